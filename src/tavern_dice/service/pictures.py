"""Uploaded pictures. No byte of one reaches a viewer: it is decoded, and encoded afresh."""

import base64
import io
from functools import lru_cache

from tavern_dice.core.errors import Unreadable

SIDE = 192
_MOST_PIXELS = 1024 * 1024
_GROUND = "#f4e7cb"
"""Parchment, for where a picture is clear."""


@lru_cache(maxsize=256)
def as_jpeg(picture: str) -> bytes:
    # Not sooner, since the pocket edition has no Pillow, and shows no pictures.
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(base64.b64decode(picture)), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Unreadable("A picture may be 1,024 by 1,024 pixels at most.") from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("That picture is damaged.") from None
    fitted = ImageOps.fit(upright, (SIDE, SIDE))
    square = Image.new("RGB", (SIDE, SIDE), _GROUND)
    square.paste(fitted, mask=fitted)
    square.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
