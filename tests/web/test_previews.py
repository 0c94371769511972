"""An invitation that is pasted into a chat."""

import html
import re

from tests.support.tavern import Hosted, ok


def test_an_invitation_has_a_preview_with_no_secret_and_answers_head(tavern):
    key = "p" * 40
    den = {"name": 'The "Eel" <Trap>', "game": "knucklebones", "hook": "SECRET", "notes": "SECRET"}
    saved = ok(tavern.call("POST", "/api/dens", key, den=den), 201)
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", key, den=saved["id"]), 201))
    page = tavern.http.get(f"/t/{table.id}").text
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"<>]*)"', page))
    assert html.unescape(tags["title"]) == 'Knucklebones at The "Eel" <Trap>'
    assert "SECRET" not in page
    assert tavern.http.get(tags["image"]).content.startswith(b"\x89PNG")
    for path in ("/", f"/t/{table.id}", "/t/none", "/r/none", "/healthz", table.path):
        answer = tavern.http.head(path)
        assert (answer.status_code, answer.content) == (200, b"")
