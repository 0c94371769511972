"""Every saying in the kits' files has an example, and the example does what its table says."""

import tomllib
from pathlib import Path

import pytest

import tavern_dice
from tavern_dice.parsing.phrases import phrases_for
from tavern_dice.referee.hearing.speech import evidence_in, opened, rates_with
from tavern_dice.sayings.books import ENGLISH, english
from tavern_dice.sayings.templates import compiled, verb_forms
from tests.support.helpers import after, bones
from tests.support.labelled_chat import IN_GOLD, moment, outcome

SOURCE = Path(tavern_dice.__file__).parent
A_ROUND_LATER = after(
    bones("Tom", "Ada", max_ante="5gp"),
    "round; Tom: antes 1gp; Tom: rolls 1 2 3 4 6; Ada: rolls 1 2 3 4 6; Tom: out",
)
POSITIONS = {
    "ante": [moment("ante", "-"), A_ROUND_LATER],
    "bet": [moment(name, "1 9 9 4 2") for name in ("open", "facing", "called")],
    "keep": [moment("keep", "9 9 7 4 2")],
    "buy": [moment("buy", "1 2"), moment("devil", "5 5"), moment("buy", "1 2 2 3 5")],
    "drink": [moment("drink", "6 2")],
}


def every_saying():
    for name, games in POSITIONS.items():
        folder = games[0].name.replace("-", "_")
        tables = tomllib.loads((SOURCE / "kits" / folder / "sayings.toml").read_text("utf-8"))[name]
        for saying in phrases_for(games[0]).book.moments[name].every:
            yield games, saying, tables[saying.means]["step"]


def became(game, saying, step):
    """What becomes of its example, if this saying is what is found in it."""
    playing = opened(game)[0]
    if not playing.pending().option(step.split()[0]) or (
        (step == "buys") != (step.startswith("buys") and not playing.pending().options[0].picks)
        and step.startswith("buys")
    ):
        return None
    found = evidence_in(
        saying.example, phrases_for(game).sayings(playing)[0], "Ada", playing, rates_with(IN_GOLD)
    )
    is_found = any(clause.saying is saying for clause in found.clauses)
    return outcome(game, saying.example, step)[0] if is_found else None


def test_every_example_is_found_by_its_own_saying_and_leads_to_its_step():
    wrong = []
    for games, saying, step in every_saying():
        wanted = (
            "suggested"
            if saying.strength == "hint" or (saying.means == "pass" and step == "out")
            else "applied"
        )
        if wanted not in (outcomes := [became(game, saying, step) for game in games]):
            wrong.append(f"{saying.means}: {saying.example} {outcomes}")
    assert not wrong, "\n".join(wrong)


def test_every_list_is_used_and_compiles():
    code = "".join(path.read_text("utf-8") for path in SOURCE.glob("[sk]*/**/*.py"))
    files = "".join(path.read_text("utf-8") for path in SOURCE.glob("[sk]*/**/*.toml"))
    books = {phrases_for(games[0]).book for games in POSITIONS.values()}
    for book in books:
        for name in book.lists:
            slot = "{" + name.removesuffix(" slot") + "}"
            assert f"<{name}>" in files + code or slot in files or f'"{name}"' in code, name
            assert name == "spoken sum" or book.list(name).pattern


@pytest.mark.parametrize(
    ("template", "fits", "misfits"),
    [
        ("fold~ [now]", ["fold", "folding now", "folded"], ["folder", "now"]),
        ("(a | b c)+ d", ["a d", "b c a d"], ["d", "b d"]),
        ("put ... in", ["put in", "put it all in"], ["put it , then in", "put it not in"]),
        ("-ly *", ["slowly goes"], ["ly goes", "slowly"]),
        ("pay {sum}", ["pay twenty five", "pay 2.5", "pay $200:gold"], ["pay up"]),
    ],
)
def test_the_notation(template, fits, misfits):
    pattern = compiled(template, ENGLISH["lists"])
    assert [words for words in fits + misfits if pattern.fullmatch(f"{words} ")] == fits


def test_verbs_take_their_forms():
    assert [" ".join(verb_forms(verb)) for verb in ("pass", "drop", "raise", "try", "pay")] == [
        "pass passes passing passed",
        "drop drops dropping dropped",
        "raise raises raising raised",
        "try tries trying tried",
        "pay pays paying paid",
    ]


def test_a_number_is_any_that_has_a_value():
    assert [word for word in ENGLISH["numbers"] if not english("number").fullmatch(f"{word} ")] == []
