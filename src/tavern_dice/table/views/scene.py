"""What each viewer may see of the scene. As with the table, a view is built by naming what is in it."""

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import listed
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Stake, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import request_words
from tavern_dice.narration.story import holdings, terms, valuable_name
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.scene import cheating
from tavern_dice.scene.characters import SKILLS, Character, Condition
from tavern_dice.scene.den import Den, Drink, Mood
from tavern_dice.scene.state import Accusation, Attempt, Verdict
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.actions.scene.accusations import suspects
from tavern_dice.table.actions.scene.agreements import (
    game_after_agreed_deals,
    game_for,
    why_host_must_allow,
    yet_to_agree,
)
from tavern_dice.table.actions.scene.cards import as_of_now, change_of_valuables, purse_on_card
from tavern_dice.table.actions.scene.characters import why_kept_out
from tavern_dice.table.actions.talk import may_talk
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Card, Request, Table, fingerprint
from tavern_dice.table.views.contest import OwnContest, own_contest
from tavern_dice.table.views.evening import Sheet, sheet_of

_NO_DEN = Den("", "")


class StakeView(Struct, frozen=True):
    """A wager or, with no `other`, a prize."""

    player: str
    other: str | None
    head_to_head: bool
    words: str


class AccusationView(Struct, frozen=True):
    accuser: str
    accused: str
    d20: int | None
    insight: int
    total: int
    verdict: Verdict | None
    unrolled: bool
    """No d20 was thrown, since the game master says whether it worked."""
    settlement: list[str]
    """What changed hands by its verdict, or will at the break."""


class SceneView(Struct, frozen=True):
    """What anyone may see."""

    den: str
    read_aloud: str
    party: list[str]
    """Those of the den's party who have not sat down yet."""
    cheating: bool
    drink: Drink | None
    fine: int
    stakes: list[StakeView]
    accusation: AccusationView | None
    """The latest of this round."""
    paused_until: float | None
    revealed: list[str]
    mood: Mood


class RequestView(Struct, frozen=True):
    id: int
    step: Step
    by: str | None
    words: str
    waiting_for: list[str]
    needs_host: str
    """Why, or nothing."""


class CardView(Struct, frozen=True):
    name: str
    words: str
    approved: bool
    mark: int
    purse: int | None
    added: list[Valuable]
    given_up: list[Valuable]
    modifiers: dict[Skill, int]


class OwnSeatView(Struct, frozen=True):
    name: str
    modifiers: dict[Skill, int]
    may_cheat: bool
    may_accuse: list[str]
    secrets: list[str]
    """Their own attempt in this round, and what they have noticed."""
    aside: list[Stake]
    """What they have put up in wagers and as prizes."""
    may_talk: bool
    kept_out: str
    """Why they cannot sit back down by themselves, or nothing."""
    purse_on_card: int
    sheet: Sheet | None
    """Between rounds, their own character as it now stands."""


class Dossier(Struct, frozen=True):
    name: str
    character: Character
    condition: Condition


class Secrets(Struct, frozen=True):
    hook: str
    notes: str
    dossiers: list[Dossier]
    this_round: list[str]
    attempts: list[str]
    check: str
    """What the open accusation's check comes to."""
    finds: bool
    guilty: bool


class HostView(Struct, frozen=True):
    false_tells: bool
    looks: bool
    secrets: Secrets | None
    """None for a game master who also plays, until they ask."""
    ask_me: bool
    drinks: list[tuple[str, int]]
    """Each drinker whom the game master has yet to rule on, with the total that they need."""


class OwnScene(Struct, frozen=True):
    seats: list[OwnSeatView]
    requests: list[RequestView]
    cards: list[CardView]
    host: HostView | None
    charges: list[tuple[str, str]]
    """Each accusation that this viewer may make: by whom, and of whom."""
    contest: OwnContest


def scene_view(table: Table) -> SceneView:
    scene = table.scene
    aside = table.game.bank.aside
    owed = due(table)
    prizes = [
        StakeView(p.player, None, False, f"{p.player} stakes {valuable_name(p.valuable)} for the winner")
        for p in aside.prizes
    ]
    den = scene.den or _NO_DEN
    last = scene.open_accusation or next(reversed(scene.accusations), None)
    return SceneView(
        den=den.name,
        read_aloud=den.read_aloud,
        party=[person.name for person in den.party if _is_awaited(table, person.name)],
        cheating=scene.options.cheating,
        drink=scene.options.drink,
        fine=cheating.fine(table.game),
        stakes=[*prizes, *(StakeView(w.player, w.other, w.on is None, terms(w)) for w in aside.wagers)],
        accusation=_accusation(table, last) if last else None,
        paused_until=table.moved_at + owed.after
        if owed and table.paused and not owed.waits_for_host
        else None,
        revealed=[_told(attempt) for attempt in scene.attempts if attempt.revealed],
        mood=den.mood,
    )


def _is_awaited(table: Table, name: str) -> bool:
    """A campaign offers its own players, with what it remembers of them."""
    return name not in table.seats and not (table.memory and table.memory.known(name))


def _accusation(table: Table, made: Accusation) -> AccusationView:
    check = made.check
    settlement = _settlement(table, made)
    return AccusationView(
        made.accuser,
        made.accused,
        check.d20,
        made.insight,
        check.total,
        made.verdict,
        made.unrolled,
        settlement,
    )


def _settlement(table: Table, made: Accusation) -> list[str]:
    if made.fine_owed:
        fine = format_amount(cheating.fine(table.game))
        return [f"{made.accuser} will pay {made.accused} a fine of {fine} when the round ends."]
    if made.fine_paid:
        return [f"{made.accuser} has paid {made.accused} a fine of {format_amount(made.fine_paid)}."]
    handed: dict[tuple[str, str], list[Stake]] = {}
    for transfer in made.penalty:
        handed.setdefault((transfer.giver, transfer.to), []).append(transfer.what)
    lines = []
    for (giver, to), stakes in handed.items():
        coin = sum(stake for stake in stakes if isinstance(stake, int))
        things = [stake for stake in stakes if isinstance(stake, Valuable)]
        lines.append(f"{giver} hands {to} {holdings(coin, things)}.")
    return lines or (["Nothing changes hands."] if made.verdict else [])


def own_scene(table: Table, caller: Caller) -> OwnScene:
    concerned = [
        request
        for request in table.requests
        if request.step.verb != "watches"
        and (caller.host or {request.step.player, request.step.other} & {*caller.seats})
    ]
    cards = [
        _card(table, name, card) for name, card in table.cards.items() if caller.host or name in caller.seats
    ]
    return OwnScene(
        [_own_seat(table, caller, name) for name in caller.seats],
        [_request(table, r) for r in concerned],
        cards,
        _host_view(table, caller) if caller.host else None,
        _charges(table, caller),
        own_contest(table, caller),
    )


def _host_view(table: Table, caller: Caller) -> HostView:
    options = table.scene.options
    looks = options.host_looks or not caller.seats
    drinks = [(name, each.unjudged[0]) for name, each in table.scene.conditions.items() if each.unjudged]
    return HostView(options.false_tells, looks, secrets_of(table) if looks else None, options.ask_me, drinks)


def _charges(table: Table, caller: Caller) -> list[tuple[str, str]]:
    """A game master who has no seat accuses through the NPCs."""
    if not table.scene.options.cheating:
        return []
    npcs = [name for name in table.playing if caller.host and table.seat(name).npc]
    return [(accuser, accused) for accuser in caller.seats or npcs for accused in suspects(table, accuser)]


def _own_seat(table: Table, caller: Caller, name: str) -> OwnSeatView:
    scene = table.scene
    game = table.game
    attempt = scene.attempt(name, table.rounds_begun)
    tells = [cheating.tell_words(tell) for tell in scene.tells if tell.to == name]
    against = [accusation for accusation in scene.accusations if accusation.accused == name]
    tells += filter(None, (cheating.why_caught(scene, each, table.rounds_begun) for each in against))
    return OwnSeatView(
        name=name,
        modifiers={skill: getattr(scene.character(name), skill) for skill in SKILLS},
        may_cheat=scene.options.cheating and game.in_round and attempt is None,
        may_accuse=suspects(table, name),
        secrets=[cheating.attempt_words(attempt), *tells] if attempt else tells,
        aside=game.bank.aside.of(name),
        may_talk=may_talk(table, caller, name),
        kept_out=why_kept_out(table, caller, name),
        purse_on_card=purse_on_card(table, table.seat(name)),
        sheet=None if game.in_play else sheet_of(table, caller, name),
    )


def _request(table: Table, request: Request) -> RequestView:
    waiting = yet_to_agree(request)
    why = why_host_must_allow(table, game_for(table, request), request)
    words = request_words(
        game_after_agreed_deals(table) if waiting else game_for(table, request), request.step
    )
    return RequestView(request.id, request.step, request.by, words, waiting, why)


def _card(table: Table, name: str, card: Card) -> CardView:
    mark = fingerprint(card)
    card = card if card.held else as_of_now(table, table.seat(name), card)
    change = change_of_valuables(card)
    added = list(change.elements())
    given_up = list((-change).elements())
    purse = _purse_as_of_now(table, name, card)
    brought = [
        *([] if purse is None else [f"a purse of {format_amount(purse)}"]),
        *(_with_its_twin(table, name, thing) for thing in added),
        *(f"{skill.capitalize()} {bonus:+}" for skill, bonus in card.modifiers.items()),
    ]
    words = listed(brought) or "nothing new"
    if given_up:
        words += f", and gives up {listed(map(valuable_name, given_up))}"
    is_approved = card.held is not None
    return CardView(name, words, is_approved, mark, purse, added, given_up, card.modifiers)


def _with_its_twin(table: Table, name: str, thing: Valuable) -> str:
    """A card that was filled in from an old sheet may list what has since changed hands."""
    others = (player for player in table.game.players if player.name != name)
    holders = [player.name for player in others if thing in map(Valuable.kept, player.valuables)]
    return f"{valuable_name(thing)} like {holders[0]}'s" if holders else valuable_name(thing)


def _purse_as_of_now(table: Table, name: str, card: Card) -> int | None:
    if card.purse is None or card.start is None or card.held:
        return card.purse
    return max(0, card.purse + purse_on_card(table, table.seat(name)) - card.start.coin)


def _told(attempt: Attempt) -> str:
    return f"Round {attempt.number}: {cheating.attempt_words(attempt)}"


def secrets_of(table: Table) -> Secrets:
    scene = table.scene
    round_ = table.rounds_begun
    accusation = table.scene.open_accusation
    attempts = [cheating.attempt_words(attempt) for attempt in scene.attempts if attempt.round == round_]
    tells = [f"{t.to} has a {'true' if t.true else 'false'} tell of {t.about}." for t in scene.tells]
    needed = accusation and cheating.total_needed(scene, accusation, round_)
    check = ""
    if accusation and needed is None:
        check = f"{accusation.accused} is innocent."
    elif accusation and accusation.unrolled:
        check = f"{accusation.accused} did try. On a d20, {accusation.accuser} would need {needed}."
    elif accusation:
        check = f"{accusation.accused} did try. {accusation.accuser} needs {needed}, and has {accusation.check.total}."
    names = [name for name in table.seats if name in scene.characters or name in scene.conditions]
    return Secrets(
        hook=(scene.den or _NO_DEN).hook,
        notes=(scene.den or _NO_DEN).notes,
        dossiers=[
            Dossier(name, replace(scene.character(name), picture=""), scene.condition(name)) for name in names
        ],
        this_round=attempts + tells,
        attempts=list(map(_told, scene.attempts)),
        check=check,
        finds=bool(accusation and cheating.catches_cheat(scene, accusation, round_)),
        guilty=needed is not None,
    )
