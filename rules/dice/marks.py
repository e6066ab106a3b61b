"""The dice of one throw as they are shown: in order, and with what befell each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rules.dice.results import Throw
from rules.dice.tree import PLAIN, Pool
from rules.message import Mark, Sides, Thrown

Marked: TypeAlias = tuple[Mark, tuple[int, ...]]

_REROLLS_SHOWN = 3
_WORTHS: dict[int, Mark] = {1: "success", 2: "double", -1: "failure"}


def shown_dice(pool: Pool, throw: Throw, most: int) -> Thrown:
    faces: tuple[Any, ...] = tuple(throw.values)  # only a group's can be fractions
    mods = throw.mods
    kind: Sides = "F" if "F" in pool.special else throw.sides
    if mods is PLAIN and not (throw.dropped or throw.criticals or throw.fumbles):
        return Thrown(kind, faces[:most])
    marks = _marks(throw)
    if throw.imploded:
        faces += tuple(throw.imploded)
        marks += (("imploded", tuple(range(len(throw.values), len(faces)))),)
    thrown = Thrown(kind, faces, marks, _trails(throw.replaced) if throw.replaced else ())
    if not mods.sort and len(faces) <= most:
        return thrown
    order, count = list(range(len(faces))), len(throw.values)
    if mods.sort:
        order[:count] = sorted(range(count), key=faces.__getitem__, reverse=mods.sort == "sd")
    return _picked(thrown, order[:most])


def _picked(thrown: Thrown, order: list[int]) -> Thrown:
    """Only the dice at these places, in this order."""
    moved = {old: new for new, old in enumerate(order)}
    marks = [(mark, tuple([moved[p] for p in at if p in moved])) for mark, at in thrown.marks]
    earlier = [(moved[place], trail) for place, trail in thrown.earlier if place in moved]
    faces = tuple(map(thrown.faces.__getitem__, order))
    return Thrown(thrown.sides, faces, tuple(marks), tuple(earlier))


def _marks(throw: Throw) -> tuple[Marked, ...]:
    marks: tuple[Marked, ...] = ()
    if throw.exploded:
        marks += (("exploded", tuple(throw.exploded)),)
    if throw.mods.success:
        marks += tuple(_counted(throw))
    if throw.criticals:
        marks += (("critical", tuple(throw.criticals - throw.dropped)),)
    if throw.fumbles:
        marks += (("fumble", tuple(throw.fumbles - throw.criticals - throw.dropped)),)
    if throw.dropped:
        marks += (("dropped", tuple(throw.dropped)),)
    return marks


def _counted(throw: Throw) -> Iterator[Marked]:
    worths = {place: throw.mods.worth(throw.values[place]) for place in throw.kept}
    for worth, mark in _WORTHS.items():
        if places := [place for place in worths if worths[place] == worth]:
            yield mark, tuple(places)


def _trails(replaced: Mapping[int, Sequence[int]]) -> tuple[tuple[int, str], ...]:
    trails = []
    for place, faces in replaced.items():
        trails.append((place, f"{faces[0]}→" if len(faces) == 1 else _trail(faces)))
    return tuple(trails)


def _trail(faces: Sequence[int]) -> str:
    return "→".join(map(str, faces[:_REROLLS_SHOWN])) + "→…" * (len(faces) > _REROLLS_SHOWN) + "→"
