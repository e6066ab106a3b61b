"""The dice of one throw as they are shown: in order, and with what befell each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.dice.results import Throw
from rules.dice.tree import PLAIN, Pool
from rules.message import Mark, Sides, Thrown

_REROLLS_SHOWN = 3
_WORTHS: dict[int, Mark] = {1: "success", 2: "double", -1: "failure"}


def shown_dice(pool: Pool, throw: Throw, most: int) -> Thrown:
    faces: tuple[Any, ...] = tuple(throw.values)  # only a group's can be fractions
    mods, count = throw.mods, len(faces)
    kind: Sides = "F" if "F" in pool.special else throw.sides
    if mods is PLAIN and not (throw.dropped or throw.criticals or throw.fumbles):
        return Thrown(kind, faces[:most])
    marks = _marks(throw)
    earlier = _trails(throw.replaced) if throw.replaced else []
    if throw.imploded:
        faces += tuple(throw.imploded)
        marks.append(("imploded", tuple(range(count, len(faces)))))
    thrown = Thrown(kind, faces, tuple(marks), tuple(earlier))
    if not mods.sort and len(faces) <= most:
        return thrown
    order = list(range(len(faces)))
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


def _marks(throw: Throw) -> list[tuple[Mark, tuple[int, ...]]]:
    marks: list[tuple[Mark, tuple[int, ...]]] = []
    if throw.exploded:
        marks.append(("exploded", tuple(throw.exploded)))
    if throw.mods.success:
        marks += _counted(throw)
    if throw.criticals:
        marks.append(("critical", tuple(throw.criticals - throw.dropped)))
    if throw.fumbles:
        marks.append(("fumble", tuple(throw.fumbles - throw.criticals - throw.dropped)))
    if throw.dropped:
        marks.append(("dropped", tuple(throw.dropped)))
    return marks


def _counted(throw: Throw) -> Iterator[tuple[Mark, tuple[int, ...]]]:
    worths = {place: throw.mods.worth(throw.values[place]) for place in throw.kept}
    for worth, mark in _WORTHS.items():
        if places := [place for place in worths if worths[place] == worth]:
            yield mark, tuple(places)


def _trails(replaced: Mapping[int, Sequence[int]]) -> list[tuple[int, str]]:
    return [(at, f"{was[0]}→" if len(was) == 1 else _trail(was)) for at, was in replaced.items()]


def _trail(faces: Sequence[int]) -> str:
    return "→".join(map(str, faces[:_REROLLS_SHOWN])) + "→…" * (len(faces) > _REROLLS_SHOWN) + "→"
