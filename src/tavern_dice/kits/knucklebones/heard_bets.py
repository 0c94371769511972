"""The antes and bets that a line's sayings could be."""

from collections.abc import Iterator

from msgspec.structs import replace

from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.sayings.books import english, holds
from tavern_dice.sayings.clauses import Clause
from tavern_dice.sayings.evidence import MAY_BE_TALK, Evidence
from tavern_dice.sayings.meanings import Candidate, Meaning, choose_among
from tavern_dice.sayings.sums import NUMBER, UNREADABLE

_OTHER_SUM = "The line names another sum as well."
_HOW_MUCH_IS_THE_RAISE = "It is unclear how much of that is the raise."
_NOT_FREE = "Staying is not free now."
_LIKELY_STAKES = 5
"""A number that is said alone is more likely talk, if it is more than so many times the stake."""


def ante_meant(said: Evidence, game: Knucklebones, player: str) -> Meaning:
    option = game.pending().option("antes")
    last = game.before.round.ante if game.before else 0
    amounts = [(clause, amount) for clause in said.of("ante") for amount in clause.amounts]
    if all(clause.doubt for clause, _ in amounts):
        by_word = {"same": last, "least": game.buy_in, "most": option.most if option else game.buy_in}
        amounts += [(clause, by_word[clause.means]) for clause in said.of(*by_word) if by_word[clause.means]]
    meaning = choose_among(
        Candidate(Step("antes", player, amount=amount), clause) for clause, amount in amounts
    )
    is_the_fixed_ante = game.phase != "ante" and [step.amount for step in meaning.steps] == [game.round.ante]
    return replace(meaning, steps=(Step("round"),)) if is_the_fixed_ante else meaning


def bet_meant(said: Evidence, game: Knucklebones, player: str) -> Meaning:
    bets = _Bets(said, game, player)
    raises = list(bets.raises())
    declarations = list(bets.declarations())
    stays = list(bets.stays())
    # Whoever raises or declares has stayed too.
    if any(not candidate.any_doubt for candidate in (*raises, *declarations)):
        stays = []
    if any(not candidate.any_doubt for candidate in stays):
        stays += bets.raises_beside_a_stay(raises)
    candidates = [*declarations, *raises, *stays, *bets.outs(), *bets.echoes()]
    return choose_among(map(bets.checked, candidates))


class _Bets:
    def __init__(self, said: Evidence, game: Knucklebones, player: str) -> None:
        self.said = said
        self.game = game
        self.player = player
        self.asked = game.pending()
        self.stake = game.round.stake
        self.stay = Step("stays", player)
        self.out = Step("full out" if self.asked.option("full out") else "out", player)
        self.cost = self.asked.cost(self.stay)

    def stays(self) -> Iterator[Candidate]:
        said = self.said
        if_dear = _NOT_FREE if self.cost else ""
        yield from (Candidate(self.stay, clause) for clause in said.of("stay"))
        for clause in said.of("pay"):
            if self.cost and all(amount == self.cost for amount in clause.amounts):
                yield Candidate(self.stay, clause)
        for clause in said.of("price"):
            if clause.price and self._is_the_price(clause.price.amount):
                yield Candidate(self.stay, clause)
        for clause in said.of("put in"):
            if clause.amounts == [self.cost]:
                yield Candidate(self.stay, clause, self._doubt_of_a_number(clause))
        for clause in (*said.of("check"), *said.against("raise", "out", "leave")):
            yield Candidate(self.stay, clause, if_dear)
        yield from (Candidate(self.stay, clause, MAY_BE_TALK) for clause in said.of("pass") if not self.cost)

    def outs(self) -> Iterator[Candidate]:
        yield from (Candidate(self.out, clause) for clause in self.said.of("out"))
        yield from (Candidate(self.out, clause, MAY_BE_TALK) for clause in self.said.of("pass"))
        for clause in self.said.against("stay", "pay", "price"):
            yield Candidate(self.out, clause, "" if self.cost else MAY_BE_TALK)

    def declarations(self) -> Iterator[Candidate]:
        for clause in self.said.of("declare"):
            is_possible = self.asked.option("declares") is not None
            # Beside a quotation, "she declares" is only "she says".
            is_narration = clause.words == "declares " and "/" in self.said.words
            if is_possible or (self.game.phase == "raise" and clause.saying.strength == "plain"):
                yield Candidate(Step("declares", self.player), clause, MAY_BE_TALK if is_narration else "")

    def echoes(self) -> Iterator[Candidate]:
        """Only in the first lap is it certain that the player before has just spoken."""
        round_ = self.game.round
        is_first = self.game.phase == "raise" and round_.at == 0
        previous = round_.lap[round_.at - 1]
        is_certain = not any(holding.declared for holding in round_.lap) and (
            self.game.phase == "raise" or previous.still_in
        )
        # After a raise, "me too" may be another raise.
        has_raised = self.cost > 0 and [holding.paid for holding in round_.lap].count(self.stake) == 1
        for clause in () if is_first else self.said.of("echo"):
            is_clear = is_certain and (not (has_raised and previous.still_in) or "same" in clause.words)
            yield Candidate(
                self.stay if previous.still_in else self.out, clause, "" if is_clear else MAY_BE_TALK
            )

    def raises(self) -> Iterator[Candidate]:
        said = self.said
        for clause in said.of("raise by"):
            is_wrong_price = clause.price is not None and not self._is_the_price(clause.price.amount)
            yield self._raise(clause.amounts[-1], clause, doubt=MAY_BE_TALK if is_wrong_price else "")
        for clause in said.of("raise to"):
            yield self._raise(clause.amounts[-1] - self.stake, clause, self._doubt_of_a_number(clause))
        for clause in said.of("more", "put in"):
            yield from self._coin_put_in(clause)
        for clause in said.of("price"):
            # With nothing to match, "in for two" can only be a bet.
            if clause.price and not self.cost and clause.price.amount != self.stake and not clause.doubt:
                yield self._raise(clause.price.amount, clause, MAY_BE_TALK)
        yield from (self._raise(self.stake, clause) for clause in said.of("double"))
        for clause in said.of("all in"):
            option = self.asked.option("raises")
            yield self._raise(option.most, clause) if option else Candidate(self.stay, clause)
        for clause in said.of("raise"):
            yield from self._raise_with_its_sum_elsewhere(clause)

    def raises_beside_a_stay(self, raises: list[Candidate]) -> Iterator[Candidate]:
        """ "I call" does not rule out a raise that is less plainly said."""
        for candidate in raises:
            is_a_loose_sum = candidate.clause.means == "put in" and candidate.clause.saying.strength == "hint"
            if not (is_a_loose_sum or candidate.clause.lead.is_hedged):
                plain = replace(candidate.clause, doubt="")
                yield Candidate(candidate.step, plain, unclear="The line may also hold a raise.")

    def checked(self, candidate: Candidate) -> Candidate:
        """Every sum in the line must be accounted for, before coin is paid on its word."""
        if candidate.step == self.out or candidate.unclear:
            return candidate
        more = candidate.step.amount or 0
        fitting = (self.cost, more, self.cost + more, self.stake, self.stake + more)
        other_sums = [
            named for named in self.said.sums if named.coin != NUMBER and named.amount not in fitting
        ]
        if other_sums or UNREADABLE in self.said.rest:
            return replace(candidate, unclear=_OTHER_SUM)
        if candidate.step == self.stay and holds(english("number"), candidate.clause.after):
            return replace(candidate, doubt="The line names a number as well.")
        return candidate

    def _is_the_price(self, amount: int) -> bool:
        return amount in (self.cost, self.stake)

    def _raise(self, amount: int, clause: Clause, doubt: str = "", unclear: str = "") -> Candidate:
        return Candidate(Step("raises", self.player, amount=amount), clause, doubt, unclear)

    def _doubt_of_a_number(self, clause: Clause) -> str:
        is_bare = clause.saying.strength != "plain" and clause.sums[-1].coin == NUMBER
        is_unlikely = clause.amounts[-1] > _LIKELY_STAKES * self.stake
        # Most lines that end in a bare number are about something else.
        has_company = clause.means == "put in" and self.said.words != clause.words
        return MAY_BE_TALK if is_bare and (is_unlikely or has_company) else ""

    def _coin_put_in(self, clause: Clause) -> Iterator[Candidate]:
        amount = clause.amounts[-1]
        doubt = self._doubt_of_a_number(clause)
        has_matched = any(not other.doubt for other in self.said.of("stay", "pay", "price", "raise"))
        if not self.cost:
            yield self._raise(amount, clause, doubt)
        elif clause.means == "more" and (
            has_matched or amount != self.cost or self.said.words.startswith("and ")
        ):
            is_on_top = has_matched or " more " in f" {clause.words}"
            yield self._raise(amount, clause, doubt, "" if is_on_top else _HOW_MUCH_IS_THE_RAISE)
        elif clause.means == "more":
            yield self._raise(amount, clause, doubt, _HOW_MUCH_IS_THE_RAISE)
            yield Candidate(self.stay, clause, doubt)
        elif amount != self.cost:
            for raised in (amount, amount - self.cost):
                yield self._raise(raised, clause, doubt, _HOW_MUCH_IS_THE_RAISE)

    def _raise_with_its_sum_elsewhere(self, clause: Clause) -> Iterator[Candidate]:
        """As in "*slides out two gold* I raise"."""
        amounts = {amount for other in self.said.of("put in", "more") for amount in other.amounts}
        is_clear = len(amounts) == 1 and not self.cost
        yield from (self._raise(amount, clause, "" if is_clear else MAY_BE_TALK) for amount in amounts)
        if not amounts and all(named.amount == self.cost for named in self.said.sums):
            yield Candidate(Step("raises", self.player), clause)
