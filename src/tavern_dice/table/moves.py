"""Making a move, and who may make it."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.narration.prompts import handy_amounts
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.talk import remark
from tavern_dice.parsing.steps import read_move
from tavern_dice.scene import cheating
from tavern_dice.scene.characters import UNDER
from tavern_dice.scene.drink import drank
from tavern_dice.table.accusations import bring, suspects
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import RequestsSet
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Mover, Table
from tavern_dice.table.throws import table_throws


def post_move(
    draft: Draft, caller: Caller, version: int, move: str, and_roll: bool = False, cheat: int | None = None
) -> Step:
    """A move without a name, for whoever's turn it is. Returns the step that it was read as."""
    caller.must_belong()
    draft.must_be_at(version)
    draft.must_be_open()
    draft.must_not_be_paused()
    table, asked = draft.table, draft.table.game.pending()
    if move.strip().lower() == "abandon":
        caller.must_host()
    if (
        asked.player in caller.seats
        and not caller.host
        and _is_under(table)
        and not real_throw_is_owed(table)
    ):
        raise Refusal("not-allowed", f"{asked.player} is under the table.")
    if asked.player is not None and not (caller.host or is_awaited(table, caller)):
        raise Refusal("not-your-turn", f"It is {asked.player}'s turn.")
    try:
        step = read_move(move, table.game, asked.player or next(iter(caller.seats), None))
    except IllegalStep as error:
        raise IllegalStep(f"{error} {asked.possible()}") from None
    play(draft, caller, step, and_roll, cheat)
    return step


def enter_bought_die(draft: Draft, caller: Caller, bought: Step, die: str) -> None:
    """With real dice, to say what one more die showed is to buy it: but only at the plain price, in coin."""
    game = draft.table.game
    if not (game.dice_kind == "real" and _is_a_wish_to_roll(bought, game) and _in_coin(draft.was, game)):
        raise IllegalStep(
            "A die can be entered with its purchase only if it is real, and a plain buy in coin."
        )
    play(draft, caller, read_move(f"rolls {die}", game, bought.player))


def _is_a_wish_to_roll(step: Step, game: Game) -> bool:
    verb = words_for(game).verbs.get(step.verb)
    return bool(verb and verb.rolls_at_once)


def _in_coin(before: Game, after: Game) -> bool:
    return before.bank.pot_valuables == after.bank.pot_valuables


def play(draft: Draft, caller: Caller, step: Step, and_roll: bool = False, cheat: int | None = None) -> None:
    """A person's step. With `and_roll`, a cheap choice that is only the wish to roll also throws the dice.

    `cheat` is the face that they try for with that throw.
    """
    game, asked = draft.table.game, draft.table.game.pending()
    draft.must_not_be_paused()
    if step.verb == "abandon":
        caller.must_host()
    if step.verb in BETWEEN_ROUNDS - {"round"}:
        raise IllegalStep(f"Seats, purses and rules are not changed by a move. {asked.possible()}")
    if cheat is not None and not draft.table.scene.options.cheating:
        raise IllegalStep("Nobody can cheat at this table.")
    if step.verb in CHANCE and game.dice_kind != "real":
        if step.dice or step.target or step.verb == "fumbles":
            raise IllegalStep('This table throws the dice and spins the dagger. Just say "rolls" or "spins".')
        if step == Step(f"{asked.kind}s", asked.player):
            throw_for(draft, "person", cheat)
            return
    take(draft, step, "person")
    wanted = cheat is not None or (and_roll and _in_coin(game, draft.table.game))
    if wanted and game.dice_kind != "real" and _is_a_wish_to_roll(step, game):
        throw_for(draft, "person", cheat)
    elif cheat is not None:
        raise IllegalStep("An attempt to cheat goes with a roll, or with buying a die.")


def throw_for(draft: Draft, by: Mover, face: int | None = None) -> None:
    """The roll or spin that is owed, with any cheating, and whatever the others make of it."""
    step = table_throws(draft)
    table, name = draft.table, step.player or ""
    if face is not None and (step.verb != "rolls" or not 1 <= face <= table.game.sides):
        raise IllegalStep(
            f"An attempt to cheat goes with a roll, and names a face from 1 to {table.game.sides}."
        )
    if not (table.scene.options.cheating and step.verb == "rolls"):
        take(draft, step, by)
        return
    if face is None and table.seat(name).npc and by != "absence":
        face = cheating.npc_face(table.scene, table.game, table.rounds_begun)
    company = [p.name for p in table.game.players if p.in_game or _is_looking_on(table, p.name)]
    rng = draft.rng("cheating")
    step, secrets = cheating.watched(table.scene, table.game, table.rounds_begun, step, face, company, rng)
    draft.do(*secrets)
    take(draft, step, by)
    tell = cheating.roused(draft.table.scene, draft.table.game, secrets, table.styles, rng)
    if tell and tell.about in suspects(draft.table, tell.to):
        bring(draft, tell.to, tell.about, draft.host_here)


def _is_looking_on(table: Table, name: str) -> bool:
    """Of someone who is out of the game: a person who still has a seat, and so may accuse."""
    seat = table.seat(name)
    return seat.watcher or seat.key is not None


def take(draft: Draft, step: Step, by: Mover) -> None:
    """Take a step, and let one NPC remark on it. One remark is colour, and several at once are noise."""
    table, told = draft.table, len(draft.happenings)
    draft.step(step, by)
    events = [happening for happening in draft.happenings[told:] if isinstance(happening, Event)]
    if step.verb == "round" and draft.table.game.in_round:
        _begin_round(draft)
    elif table.game.in_round and (
        drink := drank(table.scene, table.game, draft.table.game, draft.rng("stamina"))
    ):
        draft.do(drink)
        if drink.condition.state > table.scene.condition(drink.name).state:
            draft.do(Note(f"state-{drink.condition.state}", drink.name))
    rng = draft.rng("talk")
    for player in (table.game.players[seat] for seat in table.game.bank.seated):
        style, own = table.seat(player.name).npc, table.scene.character(player.name).lines
        if style and (moment := remark(style, own, player.name, table.game, events, rng)):
            draft.say(player.name, moment)
            return


def _begin_round(draft: Draft) -> None:
    table = draft.table
    if table.scene.options.cheating:
        draft.do(*cheating.schemes(table.scene, table.styles, draft.rng("schemes")))
    # To start a round is to ignore what an NPC proposed.
    standing = tuple(r for r in table.requests if not (r.by and table.acts_alone(r.by) and not r.approved))
    if standing != table.requests:
        draft.do(RequestsSet(standing))


def is_awaited(table: Table, caller: Caller) -> bool:
    """Whether the step that is owed in a round is the caller's to take, without stepping in for anyone."""
    seat = table.asked_seat
    if seat is None or table.settings.closed or table.paused:
        return False
    # With one set of real dice, the game master may be throwing for everyone.
    if caller.host and (seat.puppet or real_throw_is_owed(table)):
        return True
    return (seat.name in caller.seats and not _is_under(table)) or bool(
        caller.seats and anyone_may_throw(table)
    )


def _is_under(table: Table) -> bool:
    return table.scene.condition(table.game.pending().player or "").state == UNDER


def real_throw_is_owed(table: Table) -> bool:
    asked = table.game.pending()
    if table.game.dice_kind != "real" or asked.kind not in ("roll", "spin"):
        return False
    return not (table.settings.npc_dice and table.acts_alone(asked.player or ""))


def anyone_may_throw(table: Table) -> bool:
    """Real dice are owed by someone with no hands, so a neighbour throws for them."""
    seat = table.asked_seat
    return bool(seat and (seat.npc or seat.leaving)) and real_throw_is_owed(table)


def postable_moves(table: Table) -> list[str]:
    """Moves that can be posted as they stand. Real dice cannot be listed: only the thrower knows them."""
    game, asked = table.game, table.game.pending()
    if table.settings.closed or table.paused:
        return []
    if asked.kind in ("roll", "spin") and game.dice_kind != "real":
        return [f"{asked.kind}s"]
    if asked.kind == "spin":
        return [*(f"spins {name}" for name in asked.targets), "fumbles"]
    listing = []
    for option in asked.options:
        if option.most:
            listing += [f"{option.verb} {format_amount(amount)}" for amount in handy_amounts(game, option)]
        else:
            listing += [step.move for step in option.steps(None)]
    return listing
