"""Bounds on input, far above real use, so that a refusal is quick."""

MAX_AMOUNT = 100 * 10**9
"""A billion gold, in copper. Sums of these stay exact in a browser's numbers."""

MAX_NAME = 100
MAX_PLAYERS_EVER = 1000
MAX_VALUABLES = 100
MAX_ASIDE = 100
MAX_DEBTS = 1000
MAX_STEP_LENGTH = 2000
MAX_FILE_BYTES = 32 * 2**20
