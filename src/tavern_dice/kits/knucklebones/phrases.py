"""How the moves of Knucklebones are typed and spoken."""

import re

from tavern_dice.core.errors import IllegalStep, Unreadable, quoted
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.spoken_keeps import spoken_keep
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.parsing.phrases import COIN, I_WILL, Phrases

_AMOUNT = r"\d[\w ,.]{0,30}"


class KnucklebonesPhrases(Phrases[Knucklebones]):
    meanings = {
        ("antes",): "antes, ante",
        ("stays",): "stays, stay, staying, stays in, stay in, staying in, checks, check, matches, match",
        ("stays", "antes"): "calls, call, calling",
        ("raises",): "raises, raise, raising, raised",
        ("raises", "antes"): "bets, bet",
        ("out",): "out, goes out, go out, calls out, is out",
        ("full out",): "full out, full-out, fullout, full_out, calls full out, goes full out",
        ("out", "full out"): "folds, fold, folding",
        ("declares",): "declares, declare, declares hand of death, declare hand of death, hand of death",
        ("keeps",): "keeps, keep, keeping, keepin, kept, holds, hold, holding",
        ("stands",): "stands pat, stand pat, standing pat",
        ("rerolls",): "rerolls, reroll, re-rolls, re-roll, rerolling, re-rolling",
    }
    shorthand = {"out": "full out"}
    sayings = {
        r"^(?:i'm|i am) in$": "stay",
        rf"^{I_WILL}(?:see|call|match) (?:that|you|it)$": "stay",
        rf"^{I_WILL}(?:see|call|match)(?: that| you| it|(?: your)? \d\w* ?{COIN}?),? and {I_WILL}raise\b": "raise",
        r"\braise (?:you|it)\b(?: another)?": "raise",
        rf"^(?:the )?ante(?:'s| is| will be| of|:) (?={_AMOUNT})": "ante ",
        rf"^({_AMOUNT}) ante$": r"ante \1",
        rf"^{I_WILL}(?:declar(?:e|es|ing)|go|going) for (?:a |the )?hand of death$": "declare",
    }
    guesses = {rf"^{I_WILL}keep(?:ing|s)? (?:'?em|them)$": "keep all"}
    everyday = (
        rf"{I_WILL}(?:check|match|hold|hand of death|raised|kept|go(?:es)? out)",
        rf"(?:i declare|{I_WILL}bet|keep it all)$",
    )
    opening_words, unsaid = ("ante", "antes"), ("antes",)

    def read(self, verb: str, rest: str, game: Knucklebones, player: str) -> Step | None:
        if verb == "stands":
            verb, rest = "keeps", f"all {rest}".strip()
        if not rest and verb != "rerolls":
            return Step(verb, player)
        if verb in ("keeps", "rerolls"):
            return Step("keeps", player, _kept(verb, rest, game))
        if verb in ("antes", "raises"):
            return Step(verb, player, amount=parse_amount(rest) if verb == "antes" else _raise(rest, game))
        if verb == "stays" and (stay := game.pending().option(verb)) and rest[0].isdigit():
            if parse_amount(rest) == stay.cost:
                return Step(verb, player)
            raise IllegalStep(f"Staying costs {format_amount(stay.cost)}, not {quoted(rest)}.")
        return None

    def from_chat(self, words: str, game: Knucklebones) -> str:
        words = super().from_chat(words, game)
        rolling = rf"^{I_WILL}roll(?:ing|s)? (?=the |my )"
        return re.sub(rolling, "reroll ", words) if game.phase == "keep" else words


def _raise(text: str, game: Knucklebones) -> int:
    word, _, amount = text.partition(" ")
    if word.lower() != "to":
        return parse_amount(amount if word.lower() == "by" else text)
    if parse_amount(amount) <= game.round.stake:
        raise IllegalStep(f"The stake is {format_amount(game.round.stake)} already.")
    return parse_amount(amount) - game.round.stake


def _kept(verb: str, text: str, game: Knucklebones) -> Dice:
    if not text:
        raise Unreadable("Say which dice to re-roll.")
    if verb == "keeps" and (named := typed_faces(text, game.sides)):
        return tuple(sorted(named))
    keeps = game.pending().option("keeps")
    if keeps is None:
        raise IllegalStep("No dice can be kept or re-rolled now.")
    return spoken_keep(text, keeps.picks[-1], rerolling=verb == "rerolls")
