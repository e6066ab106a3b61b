"""Which dice are drawn, and the emoji name of each."""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256

from bot.art import faces
from bot.art.faces import MARK_PAINTS, TINT_PAINTS, Face, Mark, Tint

EDITION = 1
"""Raise it when `dice_drawing` draws the same faces differently."""

TINTS = {
    "hunger": Tint.WINE,
    "wrath": Tint.WINE,
    "negative": Tint.WINE,
    "marvel": Tint.WINE,
    "stress": Tint.AMBER,
    "gear": Tint.AMBER,
    "wild": Tint.SKY,
    "skill": Tint.SKY,
    "hope": Tint.SKY,
    "fear": Tint.VIOLET,
    "challenge": Tint.VIOLET,
    "house": Tint.VIOLET,
}

_SIDES = (20, 6, 8, 10, 12, 4)
_TINTED = {Tint.WINE: (10, 6), Tint.SKY: (12, 6), Tint.VIOLET: (12, 10, 6), Tint.AMBER: (6,)}
_FATE = {1: "plus", 0: "blank", -1: "minus"}
_LETTERS = {
    "success": "s",
    "advantage": "a",
    "triumph": "x",
    "failure": "f",
    "threat": "t",
    "despair": "d",
    "light": "l",
    "dark": "k",
}
# Each die's distinct faces, as sorted letters.
_NARRATIVE = {
    "ability": (8, faces.GREEN, "blank s ss a as aa"),
    "difficulty": (8, faces.VIOLET, "blank f ff t ft tt"),
    "proficiency": (12, faces.GOLD, "blank s ss a as aa x"),
    "challenge": (12, faces.RED, "blank f ff t ft tt d"),
    "boost": (6, faces.SKY, "blank s a as aa"),
    "setback": (6, faces.BLACK, "blank f t"),
    "force": (12, faces.IVORY, "k kk l ll"),
}


def names() -> list[str]:
    """Every emoji's name, the most used first."""
    return list(_catalogue())


def die(
    sides: int, face: int | None, mark: Mark = Mark.PLAIN, tint: Tint | None = None
) -> str | None:
    """A numbered die, covered if it has no face.

    A tint outranks every mark but dropped; where that shape has no such tint, the mark shows. Only
    the top face is drawn critical and only 1 as a fumble: others count, or are plain.
    """
    if sides not in _SIDES:
        return None
    if face is None:
        return _known(f"d{sides}_covered")
    if tint and mark is not Mark.DROPPED and (tinted := _known(_name(sides, face, tint))):
        return tinted
    if mark is Mark.CRITICAL and face != sides:
        mark = Mark.COUNTS
    if mark is Mark.FUMBLE and face != 1:
        mark = Mark.PLAIN
    return _known(_name(sides, face, mark))


def fate(value: int) -> str | None:
    """A Fate die that shows -1, 0 or 1."""
    return _known(f"df_{_FATE.get(value)}")


def tens(value: int) -> str | None:
    """The tens die of a d100: 0, 10 ... 90."""
    return _known(f"d100_{value:02}")


def units(value: int) -> str | None:
    """The units die of a d100: 0 to 9."""
    return die(10, value) if value else "d100_0"


def percentile(face: int) -> tuple[str, str] | None:
    """A d100 as it lies on a table: 47 is 40 and 7, and 100 is 00 and 0."""
    high, low = tens(face % 100 - face % 10), units(face % 10)
    return (high, low) if high and low and 1 <= face <= 100 else None


def narrative(kind: str, symbols: Iterable[str]) -> str | None:
    """A narrative die of this kind, showing these symbols in any order."""
    letters = "".join(sorted(_LETTERS.get(symbol, "?") for symbol in symbols))
    return _known(f"{kind}_{letters or 'blank'}")


def png(name: str) -> bytes:
    from bot.art.dice_drawing import draw

    return draw(_catalogue()[name])


def fingerprint(name: str) -> str:
    return sha256(repr((EDITION, _catalogue()[name])).encode()).hexdigest()[:12]


def _name(sides: int, face: int, ending: str) -> str:
    return f"d{sides}_{face}_{ending}" if ending else f"d{sides}_{face}"


def _known(name: str) -> str | None:
    return name if name in _catalogue() else None


@cache
def _catalogue() -> dict[str, Face]:
    return dict(_entries())


def _entries() -> Iterator[tuple[str, Face]]:
    for sides in _SIDES:
        yield f"d{sides}_covered", Face(sides, faces.COVER, symbols=("cup",))
        yield from _numbered(sides, range(1, sides + 1), Mark.PLAIN)
        yield from _numbered(sides, [sides], Mark.CRITICAL)
        yield from _numbered(sides, [1], Mark.FUMBLE)
    for sides in _SIDES:
        for mark in Mark.DROPPED, Mark.COUNTS:
            yield from _numbered(sides, range(1, sides + 1), mark)
    for value, sign in _FATE.items():
        yield f"df_{sign}", Face(6, faces.IVORY, symbols=(sign,) if value else ())
    for number in "0", *(f"{digit}0" for digit in range(10)):
        yield f"d100_{number}", Face(10, faces.IVORY, number)
    for tint, shapes in _TINTED.items():
        for sides in shapes:
            for face in range(1, sides + 1):
                yield _name(sides, face, tint), Face(sides, TINT_PAINTS[tint], str(face))
    symbol_of = {letter: symbol for symbol, letter in _LETTERS.items()}
    for kind, (sides, paint, shown) in _NARRATIVE.items():
        for letters in shown.split():
            symbols = () if letters == "blank" else tuple(symbol_of[each] for each in letters)
            yield f"{kind}_{letters}", Face(sides, paint, symbols=symbols)


def _numbered(sides: int, shown: Iterable[int], mark: Mark) -> Iterator[tuple[str, Face]]:
    struck = mark is Mark.DROPPED
    for face in shown:
        yield _name(sides, face, mark), Face(sides, MARK_PAINTS[mark], str(face), struck=struck)
