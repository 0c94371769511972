"""How the moves of Knucklebones are typed and spoken."""

from functools import cached_property
from pathlib import Path

from tavern_dice.core.errors import IllegalStep, Unreadable, quoted
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.pending import keeping
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.heard_bets import ante_meant, bet_meant
from tavern_dice.kits.knucklebones.heard_keeps import keep_meant
from tavern_dice.kits.knucklebones.spoken_keeps import made_with, spoken_keep
from tavern_dice.parsing.faces import typed_faces
from tavern_dice.parsing.phrases import Phrases
from tavern_dice.sayings.books import Book, Sayings, read_book
from tavern_dice.sayings.evidence import Evidence
from tavern_dice.sayings.meanings import Meaning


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
    looser_rules = {"max_ante": ("none",), "roller": ("stays", "winner")}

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

    @cached_property
    def book(self) -> Book:
        return read_book(Path(__file__).with_name("sayings.toml"))

    def sayings(self, game: Knucklebones) -> tuple[Sayings, ...]:
        if game.phase in ("ante", "deal"):
            moments = "ante", "bet"
        elif game.phase in ("keep", "reroll", "count-off"):
            moments = "keep", "ante"
        else:
            moments = "bet", "keep"
        return tuple(self.book.moments[moment] for moment in moments)

    def meant(self, said: Evidence, game: Knucklebones, player: str) -> Meaning:
        if keep := keeping(game.pending()):
            return keep_meant(said, keep.picks[-1], player, self.book)
        if game.phase in ("reroll", "count-off") or not game.in_round:
            return Meaning()
        return (ante_meant if game.phase in ("ante", "deal") else bet_meant)(said, game, player)

    def unsaid(self, game: Knucklebones) -> list[Step]:
        asked = game.pending()
        first, *_ = asked.options
        if first.most:
            last = Step("antes", asked.player, amount=game.before.round.ante if game.before else 0)
            return [last] if asked.allows(last) else first.steps(asked.player)[:1]
        if first.picks:
            made = made_with(first.picks[-1])
            likely = sorted(first.picks, key=lambda keep: (-sum(map(made.__contains__, keep)), -sum(keep)))
            return [Step("keeps", asked.player, keep) for keep in likely]
        return [Step(verb, asked.player) for verb in ("stays", "out")[: 2 if first.cost else 1]]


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
