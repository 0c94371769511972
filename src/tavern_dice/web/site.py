"""What every route of one server shares."""

import hmac
from dataclasses import dataclass, field

from msgspec import Struct

from tavern_dice.service.campaigns import Campaigns
from tavern_dice.service.chat_games import ChatGames
from tavern_dice.service.coach_questions import Coach
from tavern_dice.service.dens import Dens
from tavern_dice.service.forecasts import MOST_EVENINGS
from tavern_dice.service.tables import Tables
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import hash_key, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.rate_limits import RateLimits
from tavern_dice.web.serving.reach import Reach

_OWNER_KEYS = 20


def new_owner_key(store: Store) -> str:
    """A key for whoever starts the server. Earlier ones stay good, so that open pages keep working."""
    key = new_key()
    store.change_setting("owners", lambda owners: " ".join([*owners.split(), hash_key(key)][-_OWNER_KEYS:]))
    return key


class Abilities(Struct, frozen=True):
    """What this server can do. The page offers only these, and never asks what kind of server it has."""

    invite: bool = True
    """Other devices can reach it."""
    show_pictures: bool = True
    follow_logs: bool = True
    keep_safe: bool = True
    """What it stores outlasts the clearing of a browser."""
    forecast_evenings: int = MOST_EVENINGS
    """The most that it can play while someone waits."""


@dataclass
class Site:
    tables: Tables
    reach: Reach
    rate_limits: RateLimits
    password: str | None = None
    """Needed to open a table, unless one is the server's owner."""
    can: Abilities = field(default_factory=Abilities)
    dens: Dens = field(init=False)
    coach: Coach = field(init=False)
    chat_games: ChatGames = field(init=False)
    campaigns: Campaigns = field(init=False)

    def __post_init__(self) -> None:
        self.coach = Coach(self.tables)
        self.dens = Dens(self.tables.store, self.tables.histories)
        self.chat_games = ChatGames(self.tables)
        self.campaigns = Campaigns(self.tables)

    def check_password(self, address: str, given: str | None) -> None:
        if self.password is None:
            return
        if not given:
            raise Refusal("password", "Opening a table here needs the password.")
        # Even the right one is refused then, or guessing could go on.
        self.rate_limits.wrong_passwords.check(address)
        if not hmac.compare_digest(hash_key(given), hash_key(self.password)):
            self.rate_limits.wrong_passwords.spend(address)
            raise Refusal("password", "That is not the password.")
