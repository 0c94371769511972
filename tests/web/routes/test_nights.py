"""Beginning a night on the town, and going on from den to den."""

from tests.support.nights import hand_over_the_prize
from tests.support.tavern import Hosted, ok, refused

CELLAR = {
    "name": "Cellar",
    "game": "knucklebones",
    "npcs": [{"name": "Sal", "valuables": [{"name": "map", "worth": "9gp", "pocketed": True}]}],
    "night": {"prize": "map", "price": "1gp", "reward": "7gp", "next": "The Loft"},
}
KEEPER = "k" * 32


def begin(tavern, **body):
    begun = ok(tavern.call("POST", "/api/nights", KEEPER, name="Ada", **body), 201)
    return begun["id"], Hosted(tavern, {"id": begun["table"], "host_key": begun["host_key"]})


def go_on(campaign, table, evening):
    keys = {"Authorization": f"Bearer {table.host}", "X-Other-Keys": KEEPER}
    return table.tavern.http.post(f"/api/campaigns/{campaign}/night", headers=keys, json={"evening": evening})


def entered(table, answer):
    return Hosted(table.tavern, {"id": ok(answer, 201)["id"], "host_key": table.host})


def test_only_the_prize_opens_the_next_door_and_its_reward_is_paid_once(tavern):
    campaign, table = begin(tavern)
    assert ok(table.call("POST", "/state", keys=[table.host]))["you"]["seats"] == ["Ada"]
    table = entered(table, go_on(campaign, table, 1))
    assert table.look()["scene"]["den"] == "The Sleeping Goose"
    hand_over_the_prize(table)
    table = entered(table, go_on(campaign, table, 2))
    refused(go_on(campaign, table, 2), 409, "stale")
    seen = table.look()
    ada = next(seat for seat in seen["seats"] if seat["name"] == "Ada")
    assert (seen["scene"]["den"], ada["coin"], len(ada["valuables"])) == ("The Harvest Feast", 2700, 1)


def test_a_game_masters_own_dens_make_a_night(tavern):
    cellar = ok(tavern.call("POST", "/api/dens", KEEPER, den=CELLAR), 201)["id"]
    campaign, table = begin(tavern, den=cellar)
    hand_over_the_prize(table)
    assert "you have none of that name" in go_on(campaign, table, 1).json()["message"]
    loft = ok(tavern.call("POST", "/api/dens", KEEPER, den={**CELLAR, "name": "The Loft"}), 201)["id"]
    assert "is won already" in go_on(campaign, table, 1).json()["message"]
    sal = {"name": "Sal", "valuables": [{"name": "ring", "worth": "9gp", "pocketed": True}]}
    mended = {**CELLAR, "name": "The Loft", "npcs": [sal], "night": {"prize": "ring", "price": "1gp"}}
    ok(tavern.call("PUT", f"/api/dens/{loft}", KEEPER, den=mended))
    ok(tavern.call("POST", "/api/dens", KEEPER, den={"name": "The Loft", "game": "devil-fives"}), 201)
    table = entered(table, go_on(campaign, table, 1))
    assert (table.look()["scene"]["den"], table.look()["night"]["first_den"]) == ("The Loft", cellar)


def test_a_den_with_no_night_cannot_be_played_alone(tavern):
    den = ok(tavern.call("POST", "/api/dens", KEEPER, den={"name": "Yard", "game": "devil-fives"}), 201)["id"]
    assert "Yard has no [night]" in tavern.call("POST", "/api/nights", KEEPER, name="Ada", den=den).text
