"""What must hold in any game, under any house rules, whatever is played."""

import random
from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tavern_dice import (
    IllegalStep,
    Player,
    Record,
    Step,
    TavernError,
    Valuable,
    format_amount,
    new_game,
    read_record,
    read_step,
)
from tavern_dice.core.events import Paid, event_kinds
from tavern_dice.core.steps import BETWEEN_ROUNDS
from tavern_dice.narration.board import board_for
from tavern_dice.narration.prompts import cheapest_choice, explain, offer
from tavern_dice.narration.story import tell
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.npcs.styles import npc_step
from tavern_dice.parsing.steps import read_move
from tavern_dice.records.exact import read_stored_record
from tavern_dice.records.ledger import ledger
from tavern_dice.registry import games
from tests.support.helpers import EVERY_GAME, random_contest_step, random_dealing, random_step

pytestmark = pytest.mark.usefixtures("third_game")
NAMES = [
    "Rules",
    "Ada",
    "Old Tom",
    "D'Arcy''",
    'Żółć "the" \\',
    "[bold]",
    "round",
    "李 #2",
    "me",
    "5",
    "spins Ada",
    '"Al" on Bo',
    "to",
    "Nip with 1gp",
    "contest named Bo",
]
THINGS = ["gem: worth 1", "map to the mine", "5gp", "for", '"a" against b', "ring"]
VERBS = ["rolls", "spins", "fumbles", "buys", "bargains", "passes", "drinks", "refuses", "antes", "stays"]
VERBS += ["raises", "out", "declares", "full out", "keeps", "round", "joins", "leaves", "purse", "dances"]
VERBS += ["pushes", "holds"]


def random_rules(game, rng):
    rules = {}
    for name, rule in games()[game].Rules.catalogue().items():
        if rule.kind == "amount":
            rules[name] = (
                rule.about.unset if rng.random() < 0.3 and rule.about.unset else f"{rng.randint(1, 9)}cp"
            )
        else:
            rules[name] = rng.choice(rule.choices or (True, False))
    if game == "knucklebones" and rules["max_ante"] != "auto":
        rules["ante"], rules["max_ante"] = sorted([rules["ante"], rules["max_ante"]])
    return rules


def random_opening(game, rng):
    rules = random_rules(game, rng)
    players = [
        Player(
            name,
            rng.choice([0, 3, 10, 25, 60, 900]),
            tuple(
                Valuable(rng.choice(THINGS), rng.choice([1, 7, 80]), rng.random() < 0.2)
                for _ in range(rng.choice([0, 0, 1, 3]))
            ),
        )
        for name in rng.sample(NAMES, rng.randint(2, new_game(game, (), rules).seats))
    ]
    return new_game(game, players, rules)


def game_masters_step(game, rng):
    if rng.random() < 0.6:
        return random_dealing(game, rng, [*(p.name for p in game.players * 3), rng.choice(NAMES)])
    if rng.random() < 0.05:
        other = rng.choice(list(games()))
        return Step(
            "game",
            target=other,
            rules=tuple((k, str(v).lower()) for k, v in random_rules(other, rng).items()),
        )
    name = rng.choice(NAMES)
    rules = tuple((k, str(v).lower()) for k, v in random_rules(game.name, rng).items())
    return rng.choice(
        [
            Step("joins", name, amount=rng.choice([0, 20, 300])),
            Step("joins", name, amount=40),
            Step("leaves", name),
            Step("purse", name, amount=rng.randint(0, 50)),
            Step("gains", name, amount=30, target="a 'cup'"),
            Step("loses", name, amount=30, target="a 'cup'"),
            Step("sits", name, amount=rng.randint(1, 4)),
            Step("dice", target=rng.choice(["real", "thrown", "loadable"])),
            Step("rules", rules=rules),
        ]
    )


def evening(game, seed, length=150):
    """Each (game, step, next game, events) of a random evening, with dice loaded towards the rare events."""
    rng = random.Random(seed)
    now = random_opening(game, rng)
    faces = rng.choice([None, None, [1, 1, 1, 1, 5], [5, 5, 6, 2], [3]])
    for _ in range(length):
        if now.contest and rng.random() < 0.05:
            step = rng.choice([Step("abandon"), Step("round"), game_masters_step(now, rng)])
        elif now.contest or (not now.in_round and rng.random() < 0.08):
            step = random_contest_step(now, rng, NAMES)
        elif not now.in_round and (not now.pending().options or rng.random() < 0.7):
            step = game_masters_step(now, rng)
        elif now.in_round and rng.random() < 0.01:
            step = Step("abandon")
        elif now.pending().kind == "roll" and faces:
            step = Step("rolls", now.pending().player, tuple(rng.choices(faces, k=now.pending().count)))
        elif now.pending().kind == "spin" and rng.random() < 0.05:
            step = Step("fumbles", now.pending().player)
        else:
            step = random_step(now, rng)
        try:
            following, events = now.apply(step)
        except IllegalStep:
            assert now.contest or step.verb in BETWEEN_ROUNDS - {"round"}
            continue
        yield now, step, following, events
        now = following


every_game = pytest.mark.parametrize("game", EVERY_GAME)
seeds = given(seed=st.integers(0, 2**32))


@every_game
@seeds
def test_worth_is_conserved_and_no_purse_is_negative(game, seed):
    for now, step, following, events in evening(game, seed):
        if step.verb not in ("joins", "watches", "purse", "gains", "loses"):
            assert following.bank.worth == now.bank.worth
        assert all(p.coin >= 0 and p.credit >= 0 for p in following.players)
        assert following.bank.lap() == [seat for seat, p in enumerate(following.players) if p.in_game]
        if following.in_round:
            assert following.pot == now.pot + sum(e.amount for e in events if isinstance(e, Paid))
            assert following.player(following.pending().player).in_game
        else:
            assert following.pot == following.bank.pot_worth == sum(p.credit for p in following.players) == 0
        if now.contest:
            unchanged = [(game.rounds, game.bank.seated, game.bank.aside.wagers) for game in (now, following)]
            assert unchanged[0] == unchanged[1]


@every_game
@seeds
@settings(max_examples=40)
def test_every_offered_move_applies_and_any_other_is_refused(game, seed):
    rng = random.Random(seed)
    for now, _, _, _ in evening(game, seed):
        asked, frozen = now.pending(), msgspec.json.encode(now)
        offered = asked.steps()
        assert asked.kind != "choice" or len(offered) > 1
        for step in () if asked.kind == "check" else offered:
            now.apply(read_step(str(step), now))
            assert step.player is None or asked.cost(step) <= now.player(step.player).means
        for _ in range(10 if now.in_round else 0):
            dice = tuple(sorted(rng.choices(range(12), k=rng.choice([0, 0, 0, 1, 2, 5]))))
            who = rng.choice([asked.player, asked.player, rng.choice(NAMES), None])
            step = Step(rng.choice(VERBS), who, dice, rng.choice([None, None, None, -1, 0, 4, 10**6]))
            if not within_the_offer(step, now):
                with pytest.raises(IllegalStep, match="Possible here"):
                    now.apply(step)
        assert msgspec.json.encode(now) == frozen


def within_the_offer(step, game):
    asked = game.pending()
    if asked.kind == "roll":
        fits = len(step.dice) == asked.count and set(step.dice) <= set(range(1, game.sides + 1))
        return fits and step == Step("rolls", asked.player, step.dice)
    ranged = [o for o in asked.options if step.amount and o.least <= step.amount <= o.most]
    extra = [Step("fumbles", asked.player)] * (asked.kind == "spin")
    return step in asked.steps() + extra + [Step(o.verb, asked.player, amount=step.amount) for o in ranged]


@every_game
@seeds
@settings(max_examples=60)
def test_a_written_record_replays_to_the_same_state(game, seed):
    history = list(evening(game, seed))
    record = Record.begin(history[0][0])
    for _, step, _, _ in history:
        record, _ = record.apply(step)
    again = read_record(record.to_toml())
    assert again.game == history[-1][2]
    assert read_stored_record(record.to_toml()) == again
    assert again.to_toml() == record.to_toml()
    assert record.rewound(len(history) // 2).game == history[len(history) // 2][0]
    accounts = ledger(record)
    assert sum(account.net for account in accounts.accounts) + accounts.temple == 0
    assert sum(a.coin_wagered for a in accounts.accounts) == sum(a.coin_paid for a in accounts.accounts) == 0
    assert sum(account.coin_contested for account in accounts.accounts) == 0
    edited = {step.player for step in record.steps if step.verb in ("joins", "purse", "gains", "loses")}
    assert not any(a.coin_given or a.given or a.taken for a in accounts.accounts if a.name not in edited)


@every_game
@seeds
@settings(max_examples=40)
def test_every_step_reads_back_as_itself(game, seed):
    for now, step, _, _ in evening(game, seed):
        assert read_step(str(step), now) == step


def test_random_evenings_reach_every_event_and_each_has_words():
    seen = Counter()
    for game in games():
        for seed in range(150):
            for now, _, _, events in evening(game, seed):
                assert explain(now)
                for option in () if now.contest else now.pending().options:
                    assert (
                        option.most
                        or not option.cost
                        or format_amount(option.cost) in offer(now, option).label
                    )
                for event in events:
                    assert tell(event) or isinstance(event, Paid)
                    seen[type(event)] += 1
    kinds = {kind for game in games() for kind in event_kinds(game)}
    assert set(seen) == kinds
    assert len({kind.__name__ for kind in kinds}) == len(kinds), (
        "pages and snapshots tell events apart by name"
    )


@every_game
@seeds
@settings(max_examples=20)
def test_the_kit_can_read_show_and_play_every_position(game, seed):
    rng = random.Random(seed)
    for now, step, following, _ in evening(game, seed):
        asked, board = now.pending(), board_for(now)
        assert now.in_round is False or read_move(step.move, now, step.player) == step
        if following.opener:
            assert {place.player for place in board.spread(following).places} <= set(NAMES)
            assert msgspec.json.encode(board.for_page(following))
        if asked.kind == "choice":
            chosen = [npc_step(style, now, rng) for style, regular in REGULARS.items() if not regular.thinks]
            assert all(map(asked.allows, [*chosen, cheapest_choice(now, True), cheapest_choice(now, False)]))


@pytest.mark.parametrize(
    "step",
    [
        Step("round", "Ada"),
        Step("joins", "Cy"),
        Step("joins", "Cy", amount=-1),
        Step("joins", "C:y", amount=1),
        Step("joins", amount=1),
        Step("purse", "Ada", amount=1.5),
        Step("leaves", "Ada", amount=1),
        Step("gains", "Ada", amount=1, target="a\nb"),
        Step("sits", "Ada", amount=3),
        Step("rules"),
        Step("dice", target="crooked"),
        Step("abandon"),
    ],
)
def test_malformed_steps_between_rounds_are_refused(step):
    with pytest.raises(TavernError):
        new_game("devil-fives", ["Ada", "Bram"]).apply(step)
