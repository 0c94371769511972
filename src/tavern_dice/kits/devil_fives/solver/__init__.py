"""Devil Fives, solved backwards from ever larger offerings."""

from tavern_dice.coach.solver import Solver
from tavern_dice.kits.devil_fives.solver import advice, positions, sheets

SOLVER = Solver(
    advice.advise,
    advice.reason,
    advice.win_chances,
    sheets.odds_sheet,
    sheets.strategy_sheet,
    positions.fits,
    positions.position,
    "no purse runs short in later turns",
    seat_values=advice.seat_values,
)
