"""A table reached from elsewhere: through the tunnel, and inside another site's page."""

import os

import pytest
from playwright.sync_api import expect

from tests.support import cloudflared
from tests.support.pages import DESKTOP, press, take_turns
from tests.support.pocket import hosting
from tests.support.tavern import WITH_A_HASTY_TUNNEL, WITH_A_NETWORK, eventually, ok, refused, running


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your name").press("Enter")
    expect(page.locator(".seat.mine")).to_contain_text(name)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a batch file there")
def test_a_friend_plays_through_the_tunnel_and_gets_back_when_it_moves(tmp_path, monkeypatch, visitors):
    cloudflared.install(tmp_path / "bin", monkeypatch)
    visitors.expected = ["net::ERR_", "WebSocket", "403"]
    with running(tmp_path / "tavern", setup=WITH_A_NETWORK) as tavern:
        table = tavern.table("knucklebones", "Ada", rules={"max_ante": "1gp"})
        host = visitors.at(table, "Ada", host=True, size=DESKTOP)
        host.goto(f"{host.url}#owner={tavern.owner}")
        for name in ("Invite friends", "Invite over the internet", "Open the tunnel"):
            press(host, name)
        expect(host.get_by_role("button", name="Stop sharing on the internet")).to_be_visible()
        link = host.locator(".link").inner_text()
        press(host, "Close")
        friend = visitors.visit(link)
        sit(friend, "Tom")
        take_turns(table, {"Ada": host, "Tom": friend}, "Start the round; Roll; Roll; Stay; Out")
        assert table.look()["rounds"] == 1
        ask = "key => fetch('/api/server/tables', {headers: {Authorization: `Bearer ${key}`}}).then(r => r.status)"
        assert friend.evaluate(ask, tavern.owner) == 403
        front = visitors.visit(link.partition("/t/")[0])
        expect(front.locator("main")).to_contain_text("open the link that your game master sent you")

        cloudflared.started_by(tavern).kill()
        press(host, "A link back for Tom")
        back = host.get_by_role("dialog", name="Tom’s private link").locator(".link").inner_text()
        assert not back.startswith(link)
        friend.goto(back)
        expect(friend.locator(".seat.mine")).to_contain_text("Tom")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a batch file there")
def test_the_game_master_hears_of_a_dead_link_and_has_the_ways_back_after_reopening_by_hand(
    tmp_path, monkeypatch, visitors
):
    cloudflared.install(tmp_path / "bin", monkeypatch)
    with running(tmp_path / "tavern", "--no-lan", setup=WITH_A_HASTY_TUNNEL) as tavern:
        host = visitors.at(tavern.table("knucklebones", "Tom"), host=True, size=DESKTOP)
        host.goto(f"{host.url}#owner={tavern.owner}")
        for name in ("Invite friends", "Invite over the internet", "Open the tunnel"):
            press(host, name)
        expect(host.locator(".link")).to_be_visible()
        press(host, "Close")
        cloudflared.weather("asleep").touch()
        expect(host.locator("#dock")).to_contain_text("has stopped working")
        for name in ("Invite friends", "Stop"):
            press(host, name)
        expect(host.get_by_role("button", name="Invite over the internet")).to_be_visible()
        cloudflared.weather("asleep").unlink()
        for name in ("Invite over the internet", "Open the tunnel"):
            press(host, name)
        expect(host.get_by_role("button", name="A link back for Tom")).to_be_visible()
        host.reload()
        press(host, "Invite friends")
        expect(host.get_by_role("button", name="A link back for Tom")).to_be_visible()
        visitors.leave()


TABLETOP = """<link rel=icon href=data:,><iframe width=420 height=640></iframe><script>
heard = [];
onmessage = ({data}) => heard.push(data);
document.querySelector("iframe").src = location.search.slice(1) + location.hash;
</script>"""
"""A site that frames whatever follows its "?", and keeps what it is told."""
NO_STORAGE = """if (parent !== window) for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("Denied", "SecurityError") }})"""


def test_an_allowed_site_frames_a_table_with_no_storage_and_hears_the_result(own_tavern, visitors, tmp_path):
    tavern, visitors.expected = own_tavern, ["frame-ancestors"]
    table = tavern.table("knucklebones", "Ada", rules={"max_ante": "1gp"})
    url = f"http://tavern.test:{tavern.port}/t/{table.id}"
    (tmp_path / "index.html").write_text(TABLETOP)
    with hosting(tmp_path) as allowed, hosting(tmp_path) as other:
        ok(tavern.call("PATCH", "/api/server/reach", tavern.owner, embedders=[f"{allowed}/game"]))
        page, stranger = visitors.visit(None, DESKTOP), visitors.visit(f"{other}/?{url}")
        page.add_init_script(NO_STORAGE)
        page.goto(f"{allowed}/?{url}")
        sit(frame := page.frames[1], "Tom")
        table.play("round; rolls")
        take_turns(table, {"Tom": frame}, "Roll")
        table.play("stays")
        take_turns(table, {"Tom": frame}, "Out")
        seat, result = eventually(lambda: page.evaluate("heard.length > 1 && heard"))
        assert (result["type"], result["round"], result["winner"]) == ("round", 1, "Ada")
        assert result["players"][1] == {"name": "Tom", "round_net": -100, "net": -100, "coin": 4900}
        page.goto(f"{allowed}/index.html?{url}{seat['hash']}")
        expect(page.frame_locator("iframe").locator(".seat.mine")).to_contain_text("Tom")
        assert (stranger.frames[1].locator("#stage").count(), stranger.evaluate("heard")) == (0, [])
        manifest = f"{table.path}/owlbear.json"
        assert (
            tavern.http.get(manifest, headers={"Origin": allowed}).headers["access-control-allow-origin"]
            == allowed
        )
        refused(tavern.http.get(manifest, headers={"Origin": other}), 403, "not-allowed")
        refused(tavern.http.get(table.path, headers={"Origin": allowed}), 403, "not-allowed")
        assert tavern.http.get("/").headers["content-security-policy"].endswith("frame-ancestors 'none'")
