"""Running sums, and the confidence intervals that come from them.

Every figure is a ratio, such as copper per round. Rounds of one evening are not independent, but evenings are,
so each evening counts as one sample. The sums are whole numbers: they come out the same in any order, which is
what makes the result independent of how the work was shared out.
"""

from math import sqrt

from msgspec import Struct

_Z = 1.959964
FEWEST_EVENINGS = 5
"""With fewer, no interval is given."""

Key = tuple[str, str]
"""A group of figures, and one figure in it."""


class Estimate(Struct, frozen=True):
    mean: float
    low: float | None = None
    """The ends of the 95% confidence interval."""
    high: float | None = None

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference, with the two runs taken as independent."""
        mean = self.mean - other.mean
        if self.low is None or self.high is None or other.low is None or other.high is None:
            return Estimate(mean)
        down = sqrt((self.mean - self.low) ** 2 + (other.high - other.mean) ** 2)
        up = sqrt((self.high - self.mean) ** 2 + (other.mean - other.low) ** 2)
        return Estimate(mean, mean - down, mean + up)


class Ratio(Struct):
    samples: int = 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    @classmethod
    def of(cls, x: int, y: int) -> "Ratio":
        return cls(1, x, y, x * x, x * y, y * y)

    def add(self, other: "Ratio") -> None:
        for field in self.__struct_fields__:
            setattr(self, field, getattr(self, field) + getattr(other, field))

    def estimate(self, share: bool = False) -> Estimate:
        n, x, y = self.samples, self.x, self.y
        mean = x / y
        if n < FEWEST_EVENINGS:
            return Estimate(mean)
        scatter = (self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x) / y**4
        margin = _student(n - 1) * sqrt(scatter * n / (n - 1))
        if not share:
            return Estimate(mean, mean - margin, mean + margin)
        # An event seen seldom or never has too little scatter to go by. Wilson's interval covers that case.
        centre = (x + _Z**2 / 2) / (y + _Z**2)
        reach = _Z * sqrt(x * (y - x) / y + _Z**2 / 4) / (y + _Z**2)
        low, high = min(mean - margin, centre - reach), max(mean + margin, centre + reach)
        return Estimate(mean, max(0, low), min(1, high))


def _student(freedom: int) -> float:
    """Student's t for 95%, by its series in 1/freedom. Within 0.5% from four degrees up."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term * freedom**-power for power, term in enumerate(terms))


Tally = dict[Key, Ratio]


def merge(total: Tally, more: Tally) -> None:
    for key, ratio in more.items():
        total.setdefault(key, Ratio()).add(ratio)
