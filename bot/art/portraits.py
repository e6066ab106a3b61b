"""An uploaded picture, made small enough to keep."""

from io import BytesIO
from typing import TYPE_CHECKING

from bot.uploads import MIB, require_within
from rules.errors import RuleError
from rules.message import _
from rules.state.portrait import IMAGE_BYTES

if TYPE_CHECKING:
    from PIL import Image

FILE_LIMIT = 10 * MIB
MEGAPIXELS = 25
"""As decoded. A JPEG is decoded at up to an eighth of its width, so any photo passes."""
SIDE = 192
"""Twice what Discord shows, for sharp screens."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# The last always fits: raw, it is 4 bytes for each pixel.
_ATTEMPTS = ((SIDE, 85), (SIDE, 60), (128, 60), (96, 50), (48, 50))


def require_size(name: str, size: int) -> None:
    require_within(name, size, FILE_LIMIT)


def shrunk(name: str, data: bytes) -> bytes:
    """A square WebP with none of the original's metadata, such as where a photo was taken."""
    square = _square(name, data)
    for side, quality in _ATTEMPTS:
        webp = BytesIO()
        square.resize((side, side)).save(webp, "WEBP", quality=quality, method=1)
        if webp.tell() <= IMAGE_BYTES:
            break
    return webp.getvalue()


def _square(name: str, data: bytes) -> "Image.Image":
    from PIL import Image, ImageOps  # A bot that is sent no picture never loads Pillow.

    too_large = _("{file} is too large: the most is {most} megapixels.", file=name, most=MEGAPIXELS)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.draft("RGB", (SIDE, SIDE))
            if image.width * image.height > MEGAPIXELS * 10**6:
                raise RuleError(too_large)
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):
                upright = upright.point(lambda grey: grey / 256)  # Converting clips 16 bits.
            # A tall picture has its face near the top.
            side = min(upright.size)
            left, top = (upright.width - side) // 2, (upright.height - side) // 7
            coloured = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
            square = coloured.resize(
                (SIDE, SIDE), box=(left, top, left + side, top + side), reducing_gap=1.3
            )
    except Image.DecompressionBombError:
        raise RuleError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise RuleError(
            _("{file} is not a whole PNG, JPEG, WebP or GIF image. Save it as one.", file=name)
        ) from None
    square.info.clear()
    return square
