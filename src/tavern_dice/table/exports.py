"""What is given out of a table's history. These may run in a worker process."""

import csv
import io
import re
from decimal import Decimal

from tavern_dice.narration.story import narrate, valuable_name
from tavern_dice.records.ledger import Ledger, ledger
from tavern_dice.table.history import History
from tavern_dice.table.state import Sealing


def record_file(history: History) -> tuple[str, str]:
    """The game's name, and the record."""
    return history.record.game.name, history.record.to_toml()


def story(history: History) -> str:
    lines = [history.record.game.title]
    for step, _, events in history.record.replay():
        lines += ["", *narrate(events)] if step.verb == "round" else narrate(events)
    return "\n".join([*lines, ""])


def revealed_seal(seal_hash: str, history: History) -> Sealing | None:
    return history.revealed.get(seal_hash)


def ledger_of(history: History) -> Ledger:
    return ledger(history.record)


def ledger_csv(history: History) -> str:
    accounts = ledger(history.record)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out)
    writer.writerow(
        ["Player", "Start (gp)", "End (gp)", "Net (gp)", "Valuables won", "Valuables lost", "Drinks"]
    )
    for a in accounts.accounts:
        won, lost = (_text_cell(" / ".join(map(valuable_name, valuables))) for valuables in (a.won, a.lost))
        writer.writerow([_text_cell(a.name), *map(_gold, (a.start, a.end, a.net)), won, lost, a.drinks])
    if accounts.temple:
        writer.writerow(["The temple", *map(_gold, (0, accounts.temple, accounts.temple)), "", "", ""])
    return out.getvalue()


def _gold(copper: int) -> str:
    return f"{Decimal(copper) / 100:.2f}"


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. Some also start a new cell at a semicolon."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", text)
