"""The same round of play, as different chats and rollers print it. All of it is made up."""

import pytest

from tavern_dice.referee.hearing.dagger import dagger_sides, spin_by_face
from tavern_dice.referee.speakers import speakers, why_nothing
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.code_pages import decode_chat
from tavern_dice.referee.transcripts.talk import read_talk
from tests.support.helpers import after, bones, devil
from tests.support.refereeing import DEALING, KEEPING, ROLL, Book, heard


@pytest.mark.parametrize(
    "chat",
    [
        "[CHAT WINDOW TEXT] [Fri Mar 07 21:14:05] {0} : [Shout] " + ROLL,
        "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {0} [Party]: " + ROLL,
        "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {0} rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.",
        "[account7] {0}: [Talk] " + ROLL,
        "Pip: hello\n@{0} 🎲\n**my 2 bones**: 5d10 (9, **1**, 4, 9, **10**)\n**Total**: 33",
        "Pip: hello\n🎲 **{0}** Request: `5d10` Roll: `[10, 9, 9, 4, 1]` = **33** Reason: `2 gold`",
        "[9:14 PM] Dice Maiden: {0} Request: [5d10] Roll: [10, 9, 9, 4, 1] Result: 33",
        "{0} — Today at 9:14 PM\n5d10\nrollem\nAPP\n— Today at 9:14 PM\n33 ⟵ [10, 9, 9, 4, 1] 5d10",
        "[3/7/2025, 9:14:05 PM] {0}\n1d10 + 1d10 + 1d10 + 1d10 + 1d10 = 9 + 1 + 4 + 9 + 10 = 33\n-----",
        "{0}: rolling 5d10\n(\n9\n+\n1\n+\n4\n+\n9\n+\n10\n)\n=\n33",
        "{0}: my turn\nrolling 5d10 (9+1+4+9+10) = 33",
        "{0}: 5d10 33 [5d10=9, 1, 4, 9, 10]",
        "21:14, Today: {0} rolled 33 using 5d10 with rolls of 9,1,4,9,10.",
        "{0}: Rolled 5d10 : 9, 1, 4, 9, 10, total 33",
    ],
)
def test_every_roller_in_a_transcript_gives_the_roll_to_its_owner(chat):
    (step,) = heard(DEALING, chat.format("Ada")).referee.record.steps
    assert (step.player, sorted(step.dice)) == ("Ada", [1, 4, 9, 9, 10])
    assert [item.player for item in heard(DEALING, chat.format("Tom")).referee.notes.held] == ["Tom"]
    assert heard(DEALING, chat.format("Wren")).moves == ""


ROUND = [
    ("Ada", (2, 6, 6, 8, 3)),
    ("Tom", (7, 7, 10, 4, 5)),
    ("Ada", "I stay"),
    ("Tom", "I raise 3 silver"),
    ("Ada", "I call"),
    ("Ada", "Keeping my sixes"),
    ("Ada", (6, 9, 2)),
    ("Tom", "Keeping 7 7"),
    ("Tom", (3, 3, 8)),
]
PLAYED = (
    "round; rolls 2 6 6 8 3; rolls 7 7 10 4 5; stays; raises 3sp; stays; "
    "keeps 6 6; rolls 6 9 2; keeps 7 7; rolls 3 3 8"
)


def printed(talk, roll=None, singly=False):
    lines = []
    for name, said in ROUND:
        if isinstance(said, str):
            lines.append(talk.format(name=name, words=said))
            continue
        for faces in [(face,) for face in said] if singly else [said]:
            parts = {"dice": f"{len(faces)}d10", "faces": ", ".join(map(str, faces)), "total": sum(faces)}
            words = "{dice} ({faces}) = {total}".format(**parts)
            lines.append((roll or talk).format(name=name, words=words, **parts))
    return "\n".join(lines)


CHATS = {
    "a date in German": printed("[7. März 2025, 21:14] {name}: {words}"),
    "IRC": printed("21:14:05 <@{name}> {words}"),
    "a server's tag": printed("{name} [MOON],  — Gestern um 21:14 Uhr\n{words}"),
    "an export": printed("[3/7/2025 9:14 PM] {name} (pinned)\n{words}\n\n"),
    "a bot that mentions": printed(
        "{name} — Today at 9:14 PM\n{words}",
        "Avrae\nAPP\n — Today at 9:14 PM\n@{name}  🎲\nResult: {dice} ({faces})\nTotal: {total}",
    ),
    "a bot that does not": printed(
        "[9:14 PM] {name}: {words}", "[9:14 PM] {name}: {dice}\n[9:14 PM] rollem: {total} ⟵ [{faces}] {dice}"
    ),
    "a roller nobody has seen": printed("{name}: {words}", "{name}: {dice} → [{faces}] ⇒ {total}"),
    "Warcraft": printed(
        "3/7 21:14:05.120  {name}-Duskwood says: {words}",
        "3/7 21:14:05.120  {name} rolls {total} (1-10)",
        True,
    ),
    "Final Fantasy": printed(
        "[21:14]{name}: {words}", "[21:14]Random! {name} rolls a {total} (out of 10).", True
    ),
    "Fantasy Grounds": printed(
        '<font color="#000000">{name}: {words}</font><br />',
        '<font color="#660066">{name}: </font> [1d10 = {total}]<br />',
        True,
    ),
}


@pytest.mark.parametrize("chat", CHATS)
def test_a_round_is_the_same_in_every_chat(chat):
    book = heard(bones("Ada", "Tom"), CHATS[chat])
    assert (book.moves, book.question) == (PLAYED, None)
    found = speakers([said for said, _ in read_talk(CHATS[chat].split("\n"))])
    assert [speaker.name for speaker in found if speaker.rolls] == ["Ada", "Tom"]


@pytest.mark.parametrize(
    "shape",
    [
        "{name} rolled a {total} on a d10",
        "{name} throws a ten-sided die and it shows {total}.",
        "{name} würfelt eine {total} (1-10)",
        "{name}'s d10 comes up {total}!",
        "[d10] {name} → {total}",
        "{total} on the d10 for {name}",
        "Dice: d10 for {name} = {total}",
        "System: {total} (d10), {name}",
        "Result for {name}: {total} (1d10)",
        "Gribble: @{name}, your d10 came up {total}",
        "Gribble: The bones say {total} on a d10, @{name}!",
        "{name}: d10 {total}",
    ],
)
def test_one_die_is_read_from_a_name_a_die_and_a_face_in_any_order(shape):
    book = heard(bones("Ada", "Tom"), printed("[21:14] {name}: {words}", f"[21:14] {shape}", singly=True))
    assert (book.moves, book.question) == (PLAYED, None)


@pytest.mark.parametrize(
    "shape",
    [
        "Gribble: @{name} you rolled {faces} with {dice}",
        "Gribble: {dice} came up {faces} for @{name}",
        "Gribble — Today at 9:14 PM\n@{name}, the fates grant you {faces} ({dice})",
    ],
)
def test_a_bot_that_answers_by_mention_is_read_in_any_words(shape):
    book = heard(bones("Ada", "Tom"), printed("[9:14 PM] {name}: {words}", shape))
    assert (book.moves, book.question) == (PLAYED, None)


@pytest.mark.parametrize(
    "line", ["I need a 7 on this d10", "I have 3 d10 in my bag", "Was that a 7 on the d10?"]
)
def test_talk_of_a_die_and_a_number_is_no_roll(line):
    keeping = after(KEEPING, "Ada: keeps 1 5 5 9")
    assert heard(keeping, f"Ada: {line}").moves == ""


def test_what_neverwinter_itself_prints_is_no_speaker():
    lines = ["Area: The Docks", "Experience Points Gained: 20", "Ada: [Talk] Evening"]
    chat = [
        said for said, _ in read_talk([f"[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {line}" for line in lines])
    ]
    assert [speaker.name for speaker in speakers(chat)] == ["Ada"]


def test_saying_whose_a_name_is_counts_its_earlier_rolls():
    chat = printed("{name}: {words}", "Avrae: @{name}_77 {dice} ({faces}) = {total}")
    book = heard(bones("Ada", "Tom"), chat.replace("Ada_", "wren").replace("Tom_", "kite"))
    book.do("also_known_as", "wren77", "Ada")
    book.do("also_known_as", "kite77", "Tom")
    assert book.moves == PLAYED


@pytest.mark.parametrize(("name", "page"), [("Łucja", "cp1250"), ("Ольга", "cp1251"), ("Zoë", "cp1252")])
def test_a_log_in_a_code_page_with_colour_bytes(name, page):
    data = b"<c\x81\xfe\x0a>" + f"{name}: </c>{ROLL}\r\n".encode(page)
    assert heard(bones(name, "Tom"), decode_chat(data, [name]).text).moves == "round; rolls 9 1 4 9 10"


@pytest.mark.parametrize(
    ("chat", "cause"),
    [
        ("once upon a time", "No line says who"),
        (f"Wren: {ROLL}", "It has Wren"),
        ("Ada: good evening", "Nobody rolls"),
        ("Ada: 2d6 (3, 4) = 7", "are d6s"),
        ("Ada: Rolled 5d10 and got 33", "only their totals"),
        (f"Tom: {ROLL}", "turn order"),
    ],
)
def test_a_chat_that_gives_nothing_says_why(chat, cause):
    assert cause in why_nothing([said for said, _ in read_talk([chat])], bones("Ada", "Tom"), ChatNames())


def test_one_person_may_throw_for_all():
    book = Book(DEALING)
    book.do("set_thrower", "tom")
    assert [step.player for step in book.read(f"Tom: {ROLL}").referee.record.steps] == ["Ada"]


@pytest.mark.parametrize("players", range(2, 11))
def test_the_dagger_die_gives_everyone_the_same_chance(players):
    asked = after(devil(*"ABCDEFGHIJ"[:players]), "round").pending()
    sides = dagger_sides(asked)
    targets = [spin_by_face(asked, face, sides).target for face in range(1, sides + 1)]
    assert [targets.count(name) for name in asked.targets] == [sides // players] * players
    assert targets.count(None) <= 1
