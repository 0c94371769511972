"""Answers that several routes give."""

from typing import Any

import msgspec
from pydantic import BaseModel
from starlette.responses import Response


def as_json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type="application/json")


def download(text: str, media_type: str, filename: str) -> Response:
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)


class RefusalOut(BaseModel):
    code: str
    message: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    # Given as a model, it would be described with each route's own media type.
    status: {
        "description": "Refused, and nothing has changed.",
        "content": {"application/json": {"schema": RefusalOut.model_json_schema()}},
    }
    for status in ("4XX", 503)
}
