"""The icon as a PNG, since neither a home screen nor a chat's preview takes an SVG."""

import io
from functools import cache


@cache
def icon_png(side: int) -> bytes:
    """A red five."""
    # Not sooner, since the pocket edition has no Pillow.
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (1000, 1000), "#160e09")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((220, 220, 780, 780), 100, "#a3261c", "#e9c06a", 16)
    for x, y in ((360, 360), (640, 360), (500, 500), (360, 640), (640, 640)):
        pen.ellipse((x - 50, y - 50, x + 50, y + 50), "#f4e7cb")
    image.resize((side, side), Image.Resampling.LANCZOS).save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()
