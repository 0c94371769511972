"""Made-up rolls in the shape of each roller, wherever real dice are entered."""

import json
import random
import re

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_dice import Record, TavernError, load_record, read_record, read_step
from tavern_dice.parsing.faces import read_faces
from tavern_dice.parsing.steps import read_move
from tavern_dice.table.typed_lines.answers import read_answer
from tests.support.helpers import after, bones, devil, run

FACES = [1, 4, 9, 9, 10]
TYPED = ["9 1 4 9 10", "9, 1, 4, 9, 0", "9-1-4-9-10", "9, 1, 4, 9 and 10", "9 + 1 + 4 + 9 + 10."]
PRINTED = [
    "Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33",
    "Brenna Voss rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.",
    "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] Brenna Voss: Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33",
    "[CHAT WINDOW TEXT] [Fri Mar 07 21:14:05] R2 [d4] : [Shout] <cþ  >Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33</c>",
    "5d10 (9, **1**, 4, 9, **10**) = `33`",
    "<@1234567890>  :game_die:\n**Result**: 5d10 (9, **1**, 4, 9, **10**)\n**Total**: 33",
    "@Brenna 🎲\n**for 20 gold, total: 7, not 2d6 = 7**: 5d10 (9, **1**, 4, 9, **10**)\n**Total**: 33",
    "**Result**: 5d10 (9, **1**, 4, 9, **10**)\n**Total**: 33",
    "🎲 **Brenna** Request: `5d10` Roll: `[10, 9, 9, 4, 1]` = **33** ",
    "🎲 **Brenna** Request: `5d10` Roll: `[10, 9, 9, 4, 1]` = **33** Reason: `beat 2d6 (3, 4) = 7`",
    "Brenna Request: `[5d10]` Roll: `[10, 9, 9, 4, 1]` Result: `33` ",
    "` 33 ` ⟵ [**10**, 9, 9, 4, **1**] 5d10",
    "1d10 + 1d10 + 1d10 + 1d10 + 1d10 = 9 + 1 + 4 + 9 + 10 = 33",
    "Brenna Voss: rolling 5d10 (9+1+4+9+10) = 33",
    "Brenna Voss: rolling 5d10\n(\n9\n+\n1\n+\n4\n+\n9\n+\n10\n)\n=\n33",
    "Brenna Voss:\nrolling 5d10\n\n(\n9\n\n+\n1\n+\n4\n+\n9\n+\n10\n)\n= 33",
    "5d10 33 [5d10=9, 1, 4, 9, 10]",
    "21:14, Today: Brenna Voss rolled 33 using 5d10 with rolls of 9,1,4,9,10.",
    "21:14, Today: Brenna Voss rolled 33 using 5d10 with rolls of 9,1,4,9,10.  2 gold on it.",
    "Rolled 5d10 : 9, 1, 4, 9, 10, total 33",
    "rolling 5d10 bones (9+1+4+9+10) = 33",
    "@Brenna: 5d10 = (9+1+4+9+10) = 33",
    # No roller is known to print these. They stand for all the shapes that are not listed.
    "Brenna würfelt 5d10 → [9] [1] [4] [9] [10] Ergebnis: 33",
    "Brenna rolled 5d10 and got 33 (9 1 4 9 10)",
    "🎲 5d10 for the pot: 9 | 1 | 4 | 9 | 10 (sum 33)",
    "[5d10] = {9; 1; 4; 9; 10} => 33",
]
SHAPES = list(dict.fromkeys([*TYPED, *PRINTED, *(re.sub("[*`]", "", line) for line in PRINTED)]))
DEALING = after(bones("Brenna Voss", "Old Tom"), "round")


@pytest.mark.parametrize("pasted", SHAPES)
def test_every_shape_is_read_as_faces_as_a_move_and_at_a_prompt(pasted):
    assert sorted(read_faces(pasted, 10)) == FACES
    for step in (
        read_move(f"rolls {pasted}", DEALING, "Brenna Voss"),
        read_step(f"Brenna Voss: rolls {pasted}", DEALING),
        read_answer(pasted, DEALING),
    ):
        assert (step.verb, step.player, sorted(step.dice)) == ("rolls", "Brenna Voss", FACES)


@pytest.mark.parametrize("pasted", PRINTED)
def test_a_wrong_total_or_kind_is_refused_in_every_shape(pasted):
    with pytest.raises(TavernError, match="add up to 33, but the total says 34"):
        read_faces(pasted.replace("33", "34"), 10)
    with pytest.raises(TavernError, match="roll of 5d12, and the dice here are d10s"):
        read_faces(pasted.replace("d10", "d12"), 10)


@pytest.mark.parametrize(
    "pasted",
    [
        "Roll 1d6: 4 = Total: 4",
        "1d6 = 4 = 4",
        "Ada rolled 4 using 1d6.",
        "` 4 ` ⟵ [4] d6",
        "Rolled 1d6 : 4, total 4",
        "9/26 20:15:04.310  Brenna rolls 4 (1-6)",
        "Random! Brenna Voss rolls a 4 (out of 6).",
        "Brenna: [1d6 = 4]",
        "1d6 4 [1d6=4]",
        "Brenna Roll: [4] Result: 4",
    ],
)
def test_one_die(pasted):
    assert read_faces(pasted, 6) == (4,)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("5d10 = 33 = 33", r"not the faces.* 1d10 \+ 1d10"),
        ("Brenna rolled 33 using 5d10.", "not the faces"),
        ("**Total**: 33", "total with no faces"),
        ("33", "each die's face"),
        ("!r 5d10", "faces are missing"),
        ("Roll 5d10: 9 + 1 + 4 + 9 + 1", "faces are missing"),
        ("5d10 (9, 1, 4, 9) = `23`", "says 5d10 but lists 4"),
        ("5d10 (9, 1, 4, 9, 11) = `34`", "d10 has no 11"),
        ("5d10 (9, 1, 4, 9, 10) + 2 = `35`", "modifier"),
        ("Result: 2 + 5d10 (9, 1, 4, 9, 10)", "modifier"),
        ("Roll 5d10: 9 + 1 + 4 + 9 + 10 + Modifier: 4 = Total: 37", "modifier"),
        ("Spot Check, Roll 1d20: 7 + Modifier: 4 = Total: 11", "roll of 1d20"),
        ("6d10kh5 (9, ~~1~~, 4, 9, 10, 2) = `34`", "drops"),
        ("4d10 (9, 1, 4, 9) + 1d6 (3) = `26`", r"4d10 \+ 1d6"),
        (f"{PRINTED[0]}\n{PRINTED[0]}", "2 rolls"),
        ("5d10 (" + "1, " * 5000, "too long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(TavernError, match=cause):
        read_faces(pasted, 10)


def test_the_count_must_be_what_the_game_asked_for():
    with pytest.raises(TavernError, match="That is 3 dice, and this roll is of 2"):
        after(devil("A", "B"), "round; A: spins B; B: Roll 3d6: 1 + 2 + 3 = Total: 6")


def dice_in(node):
    if isinstance(node, d20.Dice):
        return [die.total for die in node.values]
    return [face for child in node.children for face in dice_in(child)]


def test_real_output_of_the_d20_library(monkeypatch):
    rng = random.Random(20)
    monkeypatch.setattr("d20.expression.random", rng)
    for _ in range(500):
        count, sides = rng.randint(1, 5), rng.choice([6, 10])
        asked = rng.choice(
            [f"{count}d{sides}", f"{count}d{sides} [luck 7]", " + ".join([f"d{sides}"] * count)]
        )
        result = d20.roll(asked)
        thrown = dice_in(result.expr)
        assert len(thrown) == count
        for printed in (str(result), d20.SimpleStringifier().stringify(result.expr)):
            assert read_faces(printed, sides) == tuple(thrown), printed


@given(st.lists(st.sampled_from([*"()[]+-=:,. \n*", "5d10", "d10", "0d10", "9", "33", "total", "⟵", "٣"])))
def test_odd_text_gives_real_faces_or_a_refusal(parts):
    try:
        assert set(read_faces("".join(parts), 10)) <= set(range(1, 11))
    except TavernError as error:
        assert str(error).endswith(".")


def test_a_record_with_pasted_rolls_is_written_back_plainly():
    steps = (
        "round\nBrenna Voss rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.\nOld Tom: 5d10 (2, 3, 4, 5, 7) = `21`\n"
    )
    text = Record.begin(bones("Brenna Voss", "Old Tom")).to_toml().replace("'''\n'''", f"'''\n{steps}'''")
    assert "round\nBrenna Voss: rolls 9 1 4 9 10\nOld Tom: rolls 2 3 4 5 7\n" in read_record(text).to_toml()


def test_every_shape_pasted_at_the_terminal_prompt_is_one_roll(tmp_path):
    pastes = [*SHAPES, "Result: 5d10 (9, 1, 4, 9, 10)"]
    rounds = "\n".join(f"{pasted}\n2 3 4 5 7\nout\n" for pasted in pastes)
    wrong = "Result: 5d10 (9, 1, 4, 9, 10)\nTotal: 34\n"
    people = ["--player", "Brenna Voss", "--player", "Old Tom", "--roller", "stays", "--max-ante", "1gp"]
    saved = tmp_path / "game.toml"
    shown = run(
        "play", "knucklebones", "--real-dice", "--record", saved, *people, typed=wrong + rounds
    ).stdout
    assert "total says 34" in shown
    rolls = [s for s in load_record(saved).steps if (s.verb, s.player) == ("rolls", "Brenna Voss")]
    assert [sorted(step.dice) for step in rolls] == [FACES] * len(pastes)


def test_naming_a_hand_loads_neither_the_solver_nor_the_server():
    imported = run("hand", "1 5 5 7 9", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "parsing.faces" in imported
    assert not re.search("numpy|sqlalchemy|fastapi", imported)


def test_hand_and_advise_take_a_quoted_line():
    assert json.loads(run("hand", PRINTED[2], "--json").stdout)["plays"] == [10, 10, 9, 9, 4]
    refused = run("hand", "5d10 = 33 = 33")
    assert (refused.returncode, refused.stdout) == (2, "")
    asked = run(
        "advise", "5d10 (3, 5, 7, 5, 5) = `25` against Rolled 5d10 : 9, 9, 4, 4, 2, total 28", "--json"
    )
    best = json.loads(asked.stdout)["moves"][0]
    assert (best["move"], best["win"]) == ("keeps 5 5 5", pytest.approx(0.44))


def test_a_web_table_with_real_dice_takes_a_paste_with_its_newlines(tavern):
    opened = tavern.http.post("/api/tables", json={"game": "knucklebones", "dice": "real"}).json()
    table, host = f"/api/tables/{opened['id']}", {"Authorization": f"Bearer {opened['host_key']}"}
    for name in ("Ada", "Tom"):
        tavern.http.post(f"{table}/seats", json={"name": name})

    def post(move):
        body = {"version": tavern.http.get(table).json()["version"], "move": move}
        return tavern.http.post(f"{table}/moves", json=body, headers=host)

    moves = ["round", "antes 1gp", "rolls 5d10 = 33 = 33", f"rolls {PRINTED[6]}", f"rolls {PRINTED[14]}"]
    assert [post(move).status_code for move in moves] == [200, 200, 422, 200, 200]
    assert "Ada: rolls 9 1 4 9 10\nTom: rolls 9 1 4 9 10\n" in tavern.http.get(f"{table}/record").text
