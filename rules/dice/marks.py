"""The dice of one throw as they are shown: in order, and with what befell each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rules.dice.results import Throw
from rules.dice.tree import PLAIN
from rules.message import Mark, Thrown

Marked: TypeAlias = tuple[Mark, tuple[int, ...]]

_REROLLS_SHOWN = 3
_WORTHS: dict[int, Mark] = {1: "success", 2: "double", -1: "failure"}


def shown_dice(throw: Throw) -> Thrown:
    faces: tuple[Any, ...] = tuple(throw.values)  # only a group's can be fractions
    if throw.mods is PLAIN and not (throw.dropped or throw.criticals or throw.fumbles):
        return Thrown(throw.sides, faces)
    marks: tuple[Marked, ...] = ()
    if throw.exploded:
        marks += (("exploded", tuple(throw.exploded)),)
    if throw.mods.success:
        marks += tuple(_counted(throw))
    if throw.criticals:
        marks += (("critical", tuple(throw.criticals)),)
    if throw.fumbles:
        marks += (("fumble", tuple(throw.fumbles - throw.criticals)),)
    if throw.dropped:
        marks += (("dropped", tuple(throw.dropped)),)
    if throw.imploded:
        faces += tuple(throw.imploded)
        marks += (("imploded", tuple(range(len(throw.values), len(faces)))),)
    thrown = Thrown(throw.sides, faces, marks, _trails(throw.replaced) if throw.replaced else ())
    return _sorted(thrown, len(throw.values), throw.mods.sort) if throw.mods.sort else thrown


def first_dice(thrown: Thrown, most: int) -> Thrown:
    return _picked(thrown, range(most))


def _sorted(thrown: Thrown, count: int, sort: str) -> Thrown:
    """Dice past the pool's own, which imploded, stay last."""
    order = sorted(range(count), key=thrown.faces.__getitem__, reverse=sort == "sd")
    return _picked(thrown, [*order, *range(count, len(thrown.faces))])


def _picked(thrown: Thrown, order: Sequence[int]) -> Thrown:
    """Only the dice at these places, in this order."""
    moved = {old: new for new, old in enumerate(order)}
    marks = [(mark, tuple([moved[p] for p in at if p in moved])) for mark, at in thrown.marks]
    earlier = [(moved[place], trail) for place, trail in thrown.earlier if place in moved]
    faces = tuple(map(thrown.faces.__getitem__, order))
    return Thrown(thrown.sides, faces, tuple(marks), tuple(earlier))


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
