"""What a wager is worth, and which ones an NPC will take or propose."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tavern_dice.coach.wording import percent
from tavern_dice.core.bank import Aside, Wager
from tavern_dice.core.chance import throw
from tavern_dice.core.dealings import wager_winner
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import worth_of
from tavern_dice.core.steps import Step
from tavern_dice.narration.story import stake_name
from tavern_dice.npcs.regulars import quick_style, regular_for
from tavern_dice.npcs.styles import npc_step

ROUNDS = 400
_PROPOSED_STAKES = 3


def wager_of(game: Game, step: Step) -> Wager:
    return game.apply(step)[0].bank.aside.wagers[-1]


def chance(game: Game, styles: Mapping[str, str], wager: Wager) -> float | None:
    """How often its maker wins it, or None if no round would settle it. People are played steadily.

    The seed is fixed, so that asking an NPC again gets the same answer.
    """
    rng = random.Random(0)
    wins = Counter[str | None]()
    if not game.pending().options or (wager.on and not game.was_dealt_in(wager.on)):
        return None
    opened, _ = replace(game, bank=replace(game.bank, aside=Aside())).apply(Step("round"))
    for _ in range(ROUNDS if opened.in_round else 0):
        now = opened
        while (asked := now.pending()).player:
            style = quick_style(styles.get(asked.player, "steady"))
            now, _ = now.apply(npc_step(style, now, rng) if asked.kind == "choice" else throw(asked, rng))
        wins[now.winner and wager_winner(wager, now.winner)] += 1
    settled = wins[wager.player] + wins[wager.other]
    return wins[wager.player] / settled if settled else None


def fair_odds(game: Game, styles: Mapping[str, str], step: Step) -> str:
    wager = wager_of(game, step)
    won = chance(game, styles, wager)
    if won is None:
        return "As the table stands, no round would settle this."
    words = f"{wager.player} wins this about {percent(won)} of the time, going by {ROUNDS} quick rounds."
    if not 0 < won < 1:
        return words
    fair = format_amount(int(float(f"{worth_of(wager.stake) * (1 - won) / won:.2g}")) or 1)
    return f"{words} A fair match for {stake_name(wager.stake)} is about {fair}."


def npc_agrees(game: Game, styles: Mapping[str, str], step: Step, name: str) -> bool:
    wager = wager_of(game, step)
    regular = regular_for(styles[name])
    won = chance(game, styles, wager)
    if won is None:
        return False
    own, theirs = (wager.stake, wager.counter) if name == wager.player else (wager.counter, wager.stake)
    won = won if name == wager.player else 1 - won
    if isinstance(own, int) and own > max(game.player(name).coin * regular.nerve // 100, game.buy_in):
        return False
    return won * worth_of(theirs) >= (1 - won) * worth_of(own) * (1 + regular.edge)


def proposal(game: Game, name: str, style: str, people: Sequence[str], rng: random.Random) -> Step | None:
    """Head to head with one of these people, for a sum that leaves both able to play on."""
    rival = game.player(rng.choice(people))
    npc = game.player(name)
    spare = min(npc.coin, rival.coin) - 5 * game.buy_in
    stakes = min(_PROPOSED_STAKES, min(spare, npc.coin * regular_for(style).nerve // 100) // game.buy_in)
    return Step("wagers", name, amount=stakes * game.buy_in, other=rival.name) if stakes > 0 else None
