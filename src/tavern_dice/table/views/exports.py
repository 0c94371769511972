"""What is given out of a table's history. These may run in a worker process."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec
from msgspec.structs import asdict

from tavern_dice.core.bank import Debt
from tavern_dice.core.coins import Coin, coins_in_use
from tavern_dice.core.player import Valuable
from tavern_dice.narration.story import narrate, valuable_name
from tavern_dice.records.ledger import Account, ledger, worth_by_round
from tavern_dice.scene.summaries import summaries
from tavern_dice.table.stored.history import History
from tavern_dice.table.stored.state import SealWithThrows
from tavern_dice.table.views.log import as_a_line

_COLUMNS = {
    "name": "Player",
    "start": "Start ({coin})",
    "end": "End ({coin})",
    "net": "Net ({coin})",
    "won": "Valuables won",
    "lost": "Valuables lost",
    "drinks": "Drinks",
    "start_coin": "Coin at the start ({coin})",
    "coin_won": "Coin won ({coin})",
    "coin_given": "Coin from the game master ({coin})",
    "coin": "Coin now ({coin})",
    "brought": "Valuables at the start",
    "given": "Valuables from the game master",
    "taken": "Valuables taken by the game master",
    "valuables": "Valuables now",
    "coin_wagered": "Coin won in wagers ({coin})",
    "coin_paid": "Coin from other players ({coin})",
    "coin_aside": "Coin still wagered ({coin})",
    "received": "Valuables from other players",
    "gave": "Valuables given to other players",
    "aside": "Valuables still at stake",
}
"""By an account's fields. Spreadsheets and programs rely on the order, so new ones go last."""
_COLUMNS_IF_USED = {
    "coin_loaned": "Coin from loans ({coin})",
    "owes": "Owes ({coin})",
    "is_owed": "Is owed ({coin})",
    "coin_between": "Coin between evenings ({coin})",
    "coin_contested": "Coin won in contests ({coin})",
}
"""All of these follow the others, if any of them holds a sum."""


def record_file(history: History) -> tuple[str, str]:
    """The game's name, and the record."""
    return history.record.game.name, history.record.to_toml()


def story(history: History) -> str:
    said: dict[int, list[str]] = {}
    for at, line in history.said:
        said.setdefault(at, []).append(as_a_line(line, history.scene) or "")
    lines = [history.record.opening.title, *said.get(0, [])]
    for at, (step, _, events) in enumerate(history.record.replay(), 1):
        told = narrate(events, history.scene.own_pastimes)
        lines += ["", *told] if step.verb in ("round", "contest") else told
        lines += said.get(at, [])
    return "\n".join([*lines, ""])


def revealed_seal(seal_hash: str, history: History) -> SealWithThrows | None:
    return history.revealed.get(seal_hash)


def ledger_json(brief: bool, history: History) -> bytes:
    """Every player's worth after every round can be far longer than the rest, so a page leaves it out."""
    worths = {} if brief else {"history": worth_by_round(history.record)}
    return msgspec.json.encode(asdict(ledger(history.record, (), history.left_with)) | worths)


def summaries_json(history: History) -> bytes:
    return msgspec.json.encode(summaries(history.record, history.scene, history.left_with))


def ledger_csv(history: History) -> str:
    book = ledger(history.record, (), history.left_with)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    out = io.StringIO("\ufeff")
    out.seek(1)
    rows = [_row(account, book.debts) for account in book.accounts]
    has_more = any(row[name] for row in rows for name in _COLUMNS_IF_USED)
    columns = _COLUMNS | _COLUMNS_IF_USED if has_more else _COLUMNS
    writer = csv.DictWriter(out, columns, extrasaction="ignore")
    writer.writerow({name: title.format(coin=_unit().label) for name, title in columns.items()})
    if book.temple:
        worth = {"start": 0, "end": book.temple, "net": book.temple}
        coin = {"start_coin": 0, "coin_won": book.temple_coin, "coin_given": 0, "coin": book.temple_coin}
        rows.append({"name": "The temple", **worth, **coin, "valuables": book.temple_valuables})
    writer.writerows({name: _cell(name, value) for name, value in row.items()} for row in rows)
    return out.getvalue()


def _row(account: Account, debts: Sequence[Debt]) -> dict[str, Any]:
    owes = sum(debt.amount for debt in debts if debt.debtor == account.name)
    is_owed = sum(debt.amount for debt in debts if debt.creditor == account.name)
    facts = asdict(account) | {"owes": owes, "is_owed": is_owed}
    return {name: facts[name] for name in _COLUMNS | _COLUMNS_IF_USED}


def _cell(name: str, value: str | int | tuple[Valuable, ...]) -> str | int:
    if isinstance(value, int):
        return value if name == "drinks" else _in_one_coin(value)
    return _text_cell(value if isinstance(value, str) else " / ".join(map(valuable_name, value)))


def _unit() -> Coin:
    """The usual coin, unless two decimal places of it could not hold every amount."""
    coins = coins_in_use()
    return coins.least if 100 % coins.plainest.worth else coins.plainest


def _in_one_coin(amount: int) -> str | int:
    worth = _unit().worth
    return amount if worth == 1 else f"{Decimal(amount) / worth:.2f}"


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. Some also start a new cell at a semicolon."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", text)
