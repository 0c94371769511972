"""`tavern-dice verify`."""

import json
import sys
from collections import Counter

import msgspec
import typer

from tavern_dice.cli.options import RecordFile, switch
from tavern_dice.core.errors import listed, printable
from tavern_dice.fair_dice.verifying import VERDICTS, CheckedRound, verify
from tavern_dice.parsing.record_file import load_record

ALTERED = 1


def command(
    record: RecordFile, as_json: bool = switch("--json", "Print every round's verdict as JSON.")
) -> None:
    """Check a record's dice against their seals, offline. Exits with 1 if any die was altered.

    Each round is verified, server-only (no player added randomness), unverifiable (real, loadable or unsealed
    dice) or altered.
    """
    rounds = verify(load_record(record))
    counts = Counter(checked.verdict for checked in rounds)
    if as_json:
        print(json.dumps({"counts": {v: counts[v] for v in VERDICTS}, "rounds": msgspec.to_builtins(rounds)}))
    else:
        for checked in rounds:
            print(_line(checked))
        tally = listed(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])
        print(f"\nIn all: {tally}." if rounds else "No round has been played, so there is nothing to check.")
    if first := next((checked for checked in rounds if checked.verdict == "altered"), None):
        sys.stdout.flush()
        alarm = f"{printable(str(record))} is altered, first in round {first.round}. {first.why}"
        print(alarm, file=sys.stderr)
        raise typer.Exit(ALTERED)


def _line(checked: CheckedRound) -> str:
    seals = "".join(f" (seal {hash_[:12]})" for hash_ in checked.hashes)
    why = "" if checked.verdict == "verified" else f" {checked.why}"
    return f"Round {checked.round}{seals}: {checked.verdict}.{why}"
