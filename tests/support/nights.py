"""Taking the luck out of a night on the town, on a server."""

from tests.support.tavern import ok


def hand_over_the_prize(table):
    night = table.look()["night"]
    gift = {"verb": "gives", "player": night["rival"], "thing": night["prize"], "other": night["player"]}
    table.hosting("POST", "/requests", by=night["rival"], **gift)
    for request in ok(table.call("POST", "/state", keys=[table.host]))["you"]["scene"]["requests"]:
        table.hosting("POST", "/requests/answer", request=request["id"], agrees=True)
