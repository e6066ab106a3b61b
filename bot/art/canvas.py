"""A surface to draw on, and lettering that needs no font of the system's."""

import unicodedata
from functools import cache
from io import BytesIO
from typing import cast

from PIL import Image, ImageDraw, ImageFont

TEXT = 26
# Pillow's own font has little beyond ASCII, so accents are strokes of ours: in pixels, from the
# top of the letter's middle.
_ACCENTS = {
    "\u0300": [[(-3, -7), (2, -3)]],
    "\u0301": [[(-2, -3), (3, -7)]],
    "\u0302": [[(-4, -3), (0, -7), (4, -3)]],
    "\u0303": [[(-5, -4), (-2, -6), (2, -4), (5, -6)]],
    "\u0308": [[(-3, -6), (-3, -4)], [(3, -6), (3, -4)]],
    "\u030a": [[(0, -3), (-2, -5), (0, -8), (2, -5), (0, -3)]],
    "\u030c": [[(-4, -7), (0, -3), (4, -7)]],
}
_HOOKS = "\u0327\u0328"
_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "’": "'", "≥": ">=", "≤": "<=", "≠": "!=", "ß": "ss"}
    | {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))


def encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


class Canvas:
    def __init__(self, width: int, height: int, ground: str) -> None:
        self.image = Image.new("RGB", (width, height), ground)
        self.pen = ImageDraw.Draw(self.image)

    def width(self, text: str) -> float:
        return sum(_letter(letter)[1] for letter in _letters(text))

    def shortened(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        text = text[:100]
        while text and self.width(text + "...") > room:
            text = text[:-1]
        return text.rstrip() + "..."

    def write(self, text: str, x: float, baseline: float, ink: str, align: float = 0) -> None:
        """`align` is the share of the text that lies to the left of `x`."""
        x -= align * self.width(text)
        for letter in _letters(text):
            mask, advance = _letter(letter)
            self.image.paste(ink, (round(x) - 4, round(baseline) - 32), mask)
            x += advance

    def png(self) -> bytes:
        return encoded(self.image)


def _letters(text: str) -> list[str]:
    """Each letter with its accent. What the font lacks is left out."""
    letters: list[str] = []
    for each in unicodedata.normalize("NFKD", text.translate(_SPELLINGS)):
        if " " <= each <= "~":
            letters.append(each)
        elif letters and (each in _ACCENTS or each in _HOOKS):
            letters[-1] = letters[-1][0] + each
    return letters


@cache
def _letter(letter: str) -> tuple[Image.Image, float]:
    """A letter's mask, whose origin is at (4, 32), and its advance."""
    base, accent, type_ = letter[0], letter[1:], font(TEXT)
    mask = Image.new("L", (40, 44))
    pen, advance = ImageDraw.Draw(mask), type_.getlength(base)
    pen.text((4, 32), base, 255, type_, anchor="ls", stroke_width=0.4)
    x = 4 + advance / 2
    if accent in _ACCENTS:
        top = 32 + type_.getbbox("x" if base == "i" else base, anchor="ls")[1]
        pen.rectangle((0, 0, 40, top - 2), 0)  # the dot of an i
        for stroke in _ACCENTS[accent]:
            pen.line([(x + dx, top + dy) for dx, dy in stroke], 255, 2)
    elif accent:
        pen.line([(x, 32), (x + 2, 36), (x - 2, 38)], 255, 2)
    return mask, advance + 0.5
