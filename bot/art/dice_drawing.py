"""Draws a die's face. Lengths are hundredths of the picture, which is seen at about 22 px."""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.art.canvas import encoded, font
from bot.art.faces import Face

SIZE = 128
OVERSAMPLE = 3
UNIT = SIZE * OVERSAMPLE / 100

Points = Sequence[tuple[float, float]]


class Shape(NamedTuple):
    outline: Points
    front: Points
    """The face that catches the light."""
    middle: float
    """How far down the number is centred."""
    width: float
    height: float
    """The room for the number, which matters more than true geometry."""


def _star(points: int, inner: float) -> Points:
    spokes = [(step * pi / points, inner if step % 2 else 1) for step in range(2 * points)]
    return [(reach * sin(angle), -reach * cos(angle)) for angle, reach in spokes]


def _bar(half_width: float, half_height: float) -> Points:
    return [(x * half_width, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


SHAPES = {
    4: Shape([(50, 5), (97, 93), (3, 93)], [(50, 5), (84, 93), (16, 93)], 63, 36, 44),
    6: Shape(
        [(9, 9), (91, 9), (91, 91), (9, 91)], [(9, 9), (82, 9), (82, 82), (9, 82)], 49, 66, 53
    ),
    8: Shape([(50, 3), (97, 50), (50, 97), (3, 50)], [(50, 3), (86, 64), (14, 64)], 50, 58, 48),
    10: Shape(
        [(50, 3), (97, 42), (97, 63), (50, 97), (3, 63), (3, 42)],
        [(50, 3), (86, 62), (50, 85), (14, 62)],
        52,
        63,
        45,
    ),
    12: Shape(
        [(50, 4), (97, 39), (80, 95), (20, 95), (3, 39)],
        [(50, 16), (86, 43), (72, 85), (28, 85), (14, 43)],
        55,
        61,
        47,
    ),
    20: Shape(
        [(50, 3), (94, 25), (94, 75), (50, 97), (6, 75), (6, 25)],
        [(50, 3), (94, 75), (6, 75)],
        50,
        69,
        48,
    ),
}

_CROSS = [(0, -0.4), (0.55, -0.95), (0.95, -0.55), (0.4, 0), (0.95, 0.55), (0.55, 0.95)]
_CHEVRON = [(0, -0.95), (1, 0.2), (1, 0.95), (0, -0.05), (-1, 0.95), (-1, 0.2)]
# Polygons from -1 to 1. Good symbols are stars or point up; bad ones are crosses or point down.
SYMBOLS: dict[str, list[Points]] = {
    "plus": [_bar(1, 0.24), _bar(0.24, 1)],
    "minus": [_bar(1, 0.24)],
    "cup": [[(-0.46, -0.85), (0.46, -0.85), (0.67, 0.25), (-0.67, 0.25)],
            [(-0.7, 0.43), (0.7, 0.43), (0.77, 0.78), (-0.77, 0.78)]],
    "success": [_star(5, 0.5)],
    "failure": [[*_CROSS, *((-x, -y) for x, y in _CROSS)]],
    "advantage": [_CHEVRON],
    "threat": [[(x, -y) for x, y in _CHEVRON]],
    "triumph": [[(-1, -0.7), (-0.45, -0.1), (0, -0.95), (0.45, -0.1), (1, -0.7),
                 (0.75, 0.8), (-0.75, 0.8)]],
    "despair": [[(0.5, -1.15), (0.2, -0.25), (0.85, -0.25), (-0.5, 1.2), (-0.2, 0.25),
                 (-0.85, 0.25), (-0.2, -1.15)]],
}  # fmt: skip


def draw(face: Face) -> bytes:
    shape, paint = SHAPES[face.sides], face.paint
    image = Image.new("RGBA", (SIZE * OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(image)
    outline = _scaled(shape.outline)
    pen.polygon(outline, paint.facets)
    pen.polygon(_scaled(shape.front), paint.body)
    pen.line([*outline, *outline[:2]], paint.rim, round(5.5 * UNIT), joint="curve")
    if face.struck:
        # Broken in the middle, so that the number can still be read.
        for stroke in [(4, 96), (27, 73)], [(73, 27), (96, 4)]:
            pen.line(_scaled(stroke), paint.rim, round(7 * UNIT))
    if face.number:
        _write(image, face.number, shape, paint.ink)
    reach = shape.height / 2 + 2 if len(face.symbols) == 1 else shape.width / 4
    for place, symbol in enumerate(face.symbols):
        x = 50 + (2 * place + 1 - len(face.symbols)) * (reach + 2)
        _stamp(pen, symbol, x, shape.middle, reach, paint.ink)
    return encoded(image.reduce(OVERSAMPLE))


def _scaled(points: Points) -> list[tuple[float, float]]:
    return [(x * UNIT, y * UNIT) for x, y in points]


def _write(image: Image.Image, number: str, shape: Shape, ink: str) -> None:
    """Two digits are narrowed, never shortened, so every number of a die is as tall."""
    mask = Image.new("L", image.size)
    pen, x = ImageDraw.Draw(mask), 20
    for digit in number:
        left, _, right, _ = font(240).getmask(digit).getbbox()
        pen.text((x - left, 20), digit, 255, font(240), stroke_width=9)
        x += right - left + 36
    mask = mask.crop(mask.getbbox())
    height = round(shape.height * UNIT)
    width = round(min(shape.width * UNIT, mask.width * height / mask.height))
    corner = round(50 * UNIT - width / 2), round(shape.middle * UNIT - height / 2)
    image.paste(ink, corner, mask.resize((width, height)))


def _stamp(
    pen: ImageDraw.ImageDraw, symbol: str, x: float, y: float, reach: float, ink: str
) -> None:
    if symbol in ("light", "dark"):
        fill = ink if symbol == "dark" else "white"
        centre = x * UNIT, y * UNIT
        pen.circle(centre, 0.9 * reach * UNIT, fill, ink, round(5 * UNIT))
        return
    for polygon in SYMBOLS[symbol]:
        pen.polygon(_scaled([(x + dx * reach, y + dy * reach) for dx, dy in polygon]), ink)
