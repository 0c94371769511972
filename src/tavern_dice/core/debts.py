"""Who owes whom. What one person owes another is one sum, and is never set against a debt the other way."""

from collections.abc import Sequence

from tavern_dice.core.bank import Debt
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.limits import MAX_AMOUNT, MAX_DEBTS
from tavern_dice.core.money import format_amount


def owed(debts: Sequence[Debt], debtor: str, creditor: str) -> int:
    return sum(debt.amount for debt in debts if (debt.debtor, debt.creditor) == (debtor, creditor))


def with_debt(debts: Sequence[Debt], debtor: str, creditor: str, amount: int) -> tuple[Debt, ...]:
    """With this as all that the one owes the other. It keeps its place, and a debt of nothing leaves the list."""
    if amount > MAX_AMOUNT:
        raise IllegalStep(f"A debt may be {format_amount(MAX_AMOUNT)} at most.")
    amounts = {(debt.debtor, debt.creditor): debt.amount for debt in debts}
    amounts[debtor, creditor] = amount
    standing = tuple([Debt(*pair, amount) for pair, amount in amounts.items() if amount])
    if len(standing) > MAX_DEBTS:
        raise IllegalStep(f"No more than {MAX_DEBTS:,} debts can stand at once.")
    return standing
