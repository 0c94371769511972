"""The tables and dens of every release can be brought into a campaign."""

import shutil

import pytest

from tests.support.releases import FIRST, PATIENT, SECOND
from tests.support.tavern import Hosted, ok, running


def held_at(table):
    return {player["name"]: (player["coin"], player["valuables"]) for player in table.look()["players"]}


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.name)
def test_every_table_of_a_release_is_kept_and_goes_on(release, tmp_path):
    shutil.copyfile(release / "tables.sqlite3", tmp_path / "tables.sqlite3")
    with running(tmp_path, setup=PATIENT) as tavern:
        listed = ok(tavern.call("GET", "/api/server/tables", tavern.owner))["tables"]
        assert len(listed) > 2
        for each in listed:
            old = Hosted(
                tavern, ok(tavern.call("POST", f"/api/server/tables/{each['id']}/hosts", tavern.owner), 201)
            )
            campaign = ok(old.call("POST", "/campaign", old.host, name="Ours"), 201)["id"]
            opened = ok(
                tavern.call("POST", f"/api/campaigns/{campaign}/evenings", old.host, close_last=True), 201
            )
            new = Hosted(tavern, {**opened, "host_key": old.host})
            for player in new.look()["campaign"]["players"]:
                new.sit(player["name"])
            people = {seat["name"] for seat in old.look()["seats"] if seat["place"] and not seat["npc"]}
            assert people <= held_at(new).keys()
            assert held_at(new) == {name: held_at(old)[name] for name in held_at(new)}
        for den in ok(tavern.call("GET", "/api/dens", tavern.owner)):
            ok(
                tavern.call(
                    "POST",
                    f"/api/campaigns/{campaign}/evenings",
                    tavern.owner,
                    den=den["id"],
                    close_last=True,
                ),
                201,
            )
        exported = tavern.call("GET", f"/api/campaigns/{campaign}/file", tavern.owner).content
        ok(tavern.http.post("/api/campaign-files", content=exported), 201)
