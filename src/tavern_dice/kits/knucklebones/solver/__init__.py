"""Knucklebones, solved backwards from the showdown."""

from tavern_dice.coach.solver import Solver
from tavern_dice.kits.knucklebones.solver import advice, positions, reasons, sheets

SOLVER = Solver(
    advice.advise,
    reasons.reason,
    advice.win_chances,
    sheets.odds_sheet,
    sheets.strategy_sheet,
    positions.fits,
    positions.position,
    "every seat is even before the deal",
    never_mistakes=("antes",),
    beside_chances=reasons.beside_chances,
)
