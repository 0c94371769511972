"""Uploaded pictures. No byte of one reaches a viewer: it is decoded, and encoded afresh."""

import base64
import io
from functools import lru_cache

from tavern_dice.core.errors import Unreadable

SIDE = 192
_MOST_PIXELS = 1024 * 1024


@lru_cache(maxsize=256)
def as_jpeg(picture: str) -> bytes:
    # Not sooner, since the pocket edition has no Pillow, and shows no pictures.
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(base64.b64decode(picture)), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            square = ImageOps.fit(image.convert("RGB"), (SIDE, SIDE))
    except Image.DecompressionBombError:
        raise Unreadable("A picture may be 1,024 by 1,024 pixels at most.") from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("That picture is damaged.") from None
    # Pillow would otherwise carry the file's comment over.
    square.info.clear()
    square.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
