"""Answers that several routes give."""

import msgspec
from starlette.responses import Response


def as_json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type="application/json")


def download(text: str, media_type: str, filename: str) -> Response:
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)
