"""How well the referee tells moves from talk."""

import os
from collections import Counter
from pathlib import Path

from benchmarks.timing import verdict
from tests.support.helpers import ROOT
from tests.support.labelled_chat import IN_GOLD, moment, outcome, tally

ONLY_WHEN_NAMED = True
UNSEEN = ROOT / "tests" / "referee" / "labelled" / "unseen.tsv"
_POSITIONS = (("open", "3 5 7 5 5"), ("facing", "3 5 7 5 5"), ("keep", "9 9 4 4 2"), ("buy", "1 2"))


def _labelled() -> bool:
    moves, talk = tally(UNSEEN.read_text("utf-8"))
    print(f"  Of {moves.total()} moves: {dict(moves)}. Of {talk.total()} lines of talk: {dict(talk)}.")
    offered = moves["applied"] + moves["suggested"] + moves["asked"]
    wrong = moves["misapplied"] + talk["misapplied"]
    met = [
        verdict("Misapplied", f"{wrong} lines", wrong, most=0),
        verdict("Applied", f"{moves['applied']} moves", moves["applied"] / moves.total(), least=0.7),
        verdict("Applied or rightly offered", f"{offered} moves", offered / moves.total(), least=0.9),
    ]
    return all(met)


def _real_talk(lines: list[str]) -> bool:
    met = True
    for table, coins in (("a new table", {}), ("a table that counts in gold", IN_GOLD)):
        became = Counter(outcome(moment(*at), line, coins=coins)[0] for line in lines for at in _POSITIONS)
        print(f"  Of {became.total():,} trials of talk at {table}: {dict(became)}.")
        share = 20_000 / became.total()
        met &= verdict("Applied", "in 20,000 trials, against 8", became["misapplied"] * share / 8, most=1)
        met &= verdict("Asked about", "in 20,000 trials, against 100", became["asked"] * share / 100, most=1)
    return met


def run() -> bool:
    met = _labelled()
    if path := os.environ.get("TAVERN_DICE_TALK"):
        return _real_talk(Path(path).read_text("utf-8").splitlines()) and met
    print("  To try real talk too, set TAVERN_DICE_TALK to a file with one turn of speech on each line.")
    return met
