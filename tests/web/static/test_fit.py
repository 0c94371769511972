"""Every phase fits every screen, with two players and with eight."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import caught_up
from tests.support.tavern import ok

SIZES = [(375, 553), (360, 600), (667, 375), (844, 340), (320, 480), (1366, 625)]
NAMES = [
    f"Sir Reginald Ponsonby the {nth}" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
]
NAMES += ["Lady Wilhelmina the First", "Lady Wilhelmina the Second"]

FAULTS = """() => {
    dispatchEvent(new Event("resize"));
    const faults = [];
    for (const part of document.querySelectorAll(
        "#stage .die:not(.empty), #dock button:not(.one-more .entry *), #dock .prompt," +
            ".seat .name, #dagger:not([hidden]), nav button, .pot .sum",
    )) {
        const { left, right, top, bottom, width } = part.getBoundingClientRect();
        const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const inView = width && left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
        const own = part.closest(".seat, .centre") ?? part.closest("button") ?? part;
        const what = part.ariaLabel || part.textContent || part.id;
        if (!inView || !own.contains(over)) faults.push(`${what} is hidden`);
    }
    const boxes = (of) => Array.from(document.querySelectorAll(of), (it) => [it, it.getBoundingClientRect()]);
    for (const [tag, a] of boxes(".tag")) {
        if (a.left < 0 || a.right > innerWidth) faults.push(`${tag.textContent} is off the edge`);
        for (const [name, b] of boxes(".seat .name"))
            if (a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2)
                faults.push(`${tag.textContent} covers ${name.title}`);
    }
    for (const line of document.querySelectorAll(".hand, .explain:not([tabindex]), .pot p"))
        if (line.scrollWidth > line.clientWidth + 1 || line.scrollHeight > line.clientHeight + 8)
            faults.push(`${line.textContent} is cut`);
    const seen = Array.from(document.querySelectorAll(".seat .name"), (name) => {
        const [range, box, text] = [new Range(), name.getBoundingClientRect(), name.firstChild];
        const ellipsis = name.scrollWidth > name.clientWidth ? 12 : 0;
        let count = text.length;
        for (range.setStart(text, 0); count; count--) {
            range.setEnd(text, count);
            const { right, bottom } = range.getBoundingClientRect();
            if (right <= box.right - ellipsis + 1 && bottom <= box.bottom + 4) break;
        }
        return text.data.slice(0, count);
    });
    if (new Set(seen).size < seen.length) faults.push(`labelled alike: ${seen}`);
    return faults;
}"""


def faults_in(phase, page, table):
    caught_up(page, table)
    page.keyboard.press("Escape")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield from (f"{phase[:20]}, {width}x{height}: {fault}" for fault in page.evaluate(FAULTS))


def devil_fives(names):
    yield from ("round", f"spins {names[1]}", "rolls 1 1", "buys; rolls 6", "drinks")
    yield from ("buys; rolls 1; buys; rolls 5", "buys 1; rolls 5", "passes")
    yield f"spins {names[0]}; rolls 1 2; buys; rolls 3; buys; rolls 4"


def knucklebones(names):
    yield from ("round", "calls 1gp", "; ".join(["rolls 1 3 4 7 9"] * len(names)))
    yield "; ".join(["stays"] * len(names))
    yield "keeps 1 9"
    yield "; ".join(["rolls 3 4 7", *["keeps 1 3 4 7 9"] * (len(names) - 1)])


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize(
    ("game", "rules", "phases"),
    [("devil-fives", {"drinking": True}, devil_fives), ("knucklebones", {"seats": 8}, knucklebones)],
)
def test_the_dice_the_buttons_and_the_turn_are_in_view(tavern, visitors, game, rules, phases, players):
    names = NAMES[:players]
    table = tavern.table(game, *names, dice="real", rules=rules)
    page, faults, kinds = visitors.at(table, *names, host=True), [], set()

    def check(phase):
        kinds.add(table.look()["asked"]["kind"])
        faults.extend(faults_in(phase, page, table))

    check("before a round")
    for moves in phases(names):
        table.play(moves)
        check(moves)
    # Through any Count Off, to the result.
    for face in range(100):
        if (now := table.look())["turn"] is None:
            break
        table.play(now["moves"][0] if now["moves"] else f"rolls {face % 10 + 1}")
        if face == players - 1:
            check("the end")
    check("the result")
    assert not faults, "\n".join(faults)
    assert table.look()["rounds"] == 1
    assert kinds >= {"round", "roll", "choice"}


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 8])
def test_they_are_in_view_with_thrown_dice_and_an_accusation(tavern, visitors, players):
    names = NAMES[:players]
    table = tavern.table("knucklebones", *names, cheating=True, rules={"seats": 8, "max_ante": 1})
    page = visitors.at(table, *names, host=True)
    table.play("round; rolls")
    faults = list(faults_in("a throw", page, table))
    ok(table.call("POST", "/accusations", table.keys[names[1]], accused=names[0], round=1))
    expect(page.get_by_role("heading", name="An accusation!")).to_be_visible()
    assert [*faults, *faults_in("an accusation", page, table)] == []
