"""Someone comes to an evening of a campaign: their things, their old place, their debts, and a greeting."""

from tavern_dice.core.debts import owed
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.steps import Step
from tavern_dice.npcs.habits import Recollection
from tavern_dice.table.draft import Draft
from tavern_dice.table.stored.journal import DebtBroughtIn
from tavern_dice.table.stored.memory import Memory
from tavern_dice.table.stored.state import Table

_GRUDGES: tuple[Recollection, ...] = ("cheat", "debtor", "creditor", "nemesis")
"""The weightiest first."""
_MOST_GREETINGS = 2


def welcome_arrivals(draft: Draft) -> None:
    """Between rounds, for everyone who has only now been listed."""
    memory = draft.table.memory
    if memory is None:
        return
    arrivals = [
        player.name for player in draft.table.game.players if not draft.table.seat(player.name).welcomed
    ]
    for name in arrivals:
        draft.set_seat(name, welcomed=True)
        if known := memory.known(name):
            for step in steps_to_hold(draft.table.game.player(name), known.valuables):
                draft.step(step, "card")
        _take_old_place(draft, memory, name)
    if arrivals:
        _bring_in_debts(draft, memory)
    for name in arrivals:
        if not draft.table.seat(name).npc:
            _greet(draft, memory, name)


def _take_old_place(draft: Draft, memory: Memory, name: str) -> None:
    if name not in memory.order:
        return
    later = memory.order[memory.order.index(name) + 1 :]
    names = [player.name for player in draft.table.game.players]
    ahead = [at for at, other in enumerate(names[: names.index(name)], 1) if other in later]
    if ahead:
        draft.step(Step.sit(name, ahead[0]))


def _bring_in_debts(draft: Draft, memory: Memory) -> None:
    listed = {player.name for player in draft.table.game.players}
    for debt in memory.debts:
        if {debt.debtor, debt.creditor} <= listed:
            draft.do(DebtBroughtIn(debt))
            draft.step(Step("owes", debt.debtor, amount=debt.amount, other=debt.creditor))


def _greet(draft: Draft, memory: Memory, name: str) -> None:
    table = draft.table
    npcs = [npc for npc in table.playing if table.seat(npc).npc]
    knows = {npc: _what_they_are_to(table, memory, name, npc) for npc in npcs}
    grudges = [grudge for grudge in _GRUDGES if any(grudge in known for known in knows.values())]
    for moment in grudges[:_MOST_GREETINGS]:
        draft.say(next(npc for npc in npcs if moment in knows[npc]), moment, name)
    if npcs and not grudges:
        greeter = draft.rng(f"greeting {name}").choice(npcs)
        draft.say(greeter, "regular" if "regular" in knows[greeter] else "stranger", name)


def _what_they_are_to(table: Table, memory: Memory, name: str, npc: str) -> list[Recollection]:
    debts = table.game.bank.debts
    guest = memory.known(name)
    host = memory.known(npc)
    facts: dict[Recollection, object] = {
        "cheat": table.scene.condition(name).known_cheat,
        "debtor": owed(debts, name, npc),
        "creditor": owed(debts, npc, name),
        "nemesis": guest and host and guest.id in host.ruined_by,
        "regular": guest and host and guest.id in host.met,
    }
    return [moment for moment, holds in facts.items() if holds]
