import pytest

from tests.support.campaigns import CELLAR, Chronicle


@pytest.fixture
def ours():
    chronicle = Chronicle()
    chronicle.open(CELLAR, "Ada", "Bram")
    return chronicle
