"""House rules as people read them and set them."""

from itertools import combinations, product

import pytest

from tavern_dice import Step, TavernError, new_game
from tavern_dice.core.house_rules import as_text
from tavern_dice.narration.story import narrate
from tavern_dice.registry import games
from tests.support.helpers import bones, devil, played

RULES = [(name, rule) for name, game in games().items() for rule in game.Rules.catalogue().values()]


def test_a_change_of_rules_is_told_in_words():
    assert played(devil(), "rules drinking = true, after_bargain = three-showing")[1] == (
        "The house rules change. Drinking: yes. After a bargain: three fives showing force a pass."
    )
    assert played(bones(max_raise=1), "rules max_raise = none, max_ante = 2.5, seats = 6")[1] == (
        "The house rules change. Highest raise: no limit. Highest ante: 2gp 5sp. Seats: 6."
    )


@pytest.mark.parametrize(("name", "rule"), RULES, ids=[rule.name for _, rule in RULES])
def test_no_code_word_is_told_and_what_is_told_can_be_typed(name, rule):
    game = new_game(name)
    values = {"switch": (True, False), "choice": rule.choices, "amount": ("3gp", rule.about.unset or "1gp")}
    for value in map(as_text, values[rule.kind]):
        changed, events = game.apply(Step("rules", rules=((rule.name, value),)))
        label, words = narrate(events)[0].removeprefix("The house rules change. ").rstrip(".").split(": ")
        assert label == rule.about.label
        assert words != value or value[0].isdigit()
        assert game.rules.changed({label: words}) == changed.rules


@pytest.mark.parametrize(
    ("rules", "refusal"),
    [
        ({"max_raise": "lots"}, 'Highest raise: "lots" is not an amount.'),
        ({"max_ante": 0}, "Highest ante: the amount must be at least 1cp."),
        ({"missed_death": "x"}, 'Missed Hand of Death: "x" is not a choice. It takes plays or pays.'),
        ({"ante": 2, "max_ante": 1}, "The highest ante (1gp) cannot be less than the ante (2gp)."),
        ({"max_ante": 1, "Highest ante": 2}, 'The house rule "Highest ante" is set twice.'),
    ],
)
def test_a_refusal_names_the_rule_by_its_label(rules, refusal):
    with pytest.raises(TavernError) as caught:
        new_game("knucklebones", rules=rules)
    assert str(caught.value).startswith(refusal)


def test_a_rule_that_is_given_is_kept_even_at_its_old_value():
    rules = games()["knucklebones"].Rules
    values = {"ante": ("1gp", "2gp"), "max_ante": ("2gp", "4gp", "auto"), "max_raise": ("1gp", "2gp", "none")}
    for names in (names for count in (1, 2, 3) for names in combinations(values, count)):
        for chosen in product(*(values[name] for name in names)):
            given = dict(zip(names, chosen, strict=True))
            for preset in ("friendly", "as-written"):
                assert rules.preset(preset, given).written().items() >= given.items()
                assert rules.preset(preset).rescaled(given).written().items() >= given.items()
