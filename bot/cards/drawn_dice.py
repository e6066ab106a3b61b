"""Which of our pictures show a die."""

from collections.abc import Sequence

from bot import art
from rules.message import Die

_MARKS = {"dropped": art.Mark.DROPPED, "critical": art.Mark.CRITICAL, "fumble": art.Mark.FUMBLE}


def pictures_of(die: Die) -> tuple[str, ...]:
    """The names of its emojis: two for a d100, and none where a picture would say too little."""
    return tuple(filter(None, _names(die)))


def _names(die: Die) -> Sequence[str | None]:
    sides, face = die.sides, die.face
    if face is None:
        return [art.die(10, None)] * 2 if sides == 100 else [art.die(_shape(die), None)]
    if sides not in ("F", 100) and die.symbols is None and die.text == "":
        mark = _MARKS.get(die.mark, art.Mark.COUNTS if die.counts else art.Mark.PLAIN)
        return [art.die(_shape(die), face, mark, art.TINTS.get(die.kind))]
    if die.counts or die.mark == "dropped":
        return []  # The other dice are drawn only plain.
    if die.symbols is not None:
        return [art.narrative(die.kind, die.symbols)]
    if sides == 100:
        return art.percentile(face) or []
    if sides == "F":
        return [art.fate(face)]
    match die.kind:
        case "fate":
            return [art.fate(face - 2)]
        case "tens":
            return [art.tens(face % 10 * 10)]
        case "units":
            return [art.units(face % 10)]
    return []


def _shape(die: Die) -> int:
    return 6 if die.sides == "F" else die.sides
