"""Throwing one pool: reroll, make unique, explode, implode, clamp, keep, mark."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from rules.dice.results import Throw
from rules.dice.source import Drawn
from rules.dice.tree import (
    PLAIN,
    ByFace,
    ByRank,
    Explode,
    Faces,
    Modifiers,
    Unique,
    Value,
    faces_of,
)
from rules.message import Sides

Draw: TypeAlias = Callable[[int, int, str], Drawn]
"""Gives faces for a count, sides, and any key of SPECIAL_DICE."""

_NATURAL_20, _NATURAL_1 = Faces("=", 20), Faces("=", 1)


class Hand:
    """The dice of a pool while its modifiers change their faces."""

    __slots__ = ("draw", "faces", "mods", "replaced", "sides", "special")

    def __init__(self, draw: Draw, special: str, sides: int, mods: Modifiers) -> None:
        self.draw = draw
        self.special = special
        self.sides = sides
        self.mods = mods
        self.faces: list[int]
        self.replaced: dict[int, list[int]] = {}

    def throw(self, count: int, kind: Sides) -> Throw:
        mods = self.mods
        places: Sequence[int] = range(count + abs(mods.edge))
        self.faces = self._fresh(places)
        if mods.reroll_rank:
            self._reroll_by_rank(mods.reroll_rank)
        if mods.unique:
            self._make_unique(mods.unique)
        throw = Throw(self.faces, mods, kind)
        if mods.edge:
            throw.dropped = dropped(self.faces, (mods.edge_drop,))
            places = throw.kept
        implosions = mods.implode and throw.showing(mods.implode)
        if mods.explode:
            throw.exploded = self._explode(mods.explode, places)
        if implosions:
            throw.imploded = self.draw(implosions, self.sides, self.special)
        if mods.minimum is not None or mods.maximum is not None:
            self._clamp()
        throw.replaced = self.replaced
        return settled(throw)

    def _fresh(self, places: Sequence[int]) -> list[int]:
        """A face for each of these places, after any rerolls."""
        faces, reroll = [*self.draw(len(places), self.sides, self.special)], self.mods.reroll
        if not reroll:
            return faces
        again: Sequence[int] = range(len(faces))
        while again := _among_any(reroll, faces, again):
            latest = self.draw(len(again), self.sides, self.special)
            for nth, at in enumerate(again):
                self._note(places[at], faces[at])
                faces[at] = latest[nth]
            if self.mods.reroll_once:
                break
        return faces

    def _note(self, place: int, face: int) -> None:
        """The die showed this face, which is about to be replaced."""
        self.replaced.setdefault(place, []).append(face)

    def _reroll_by_rank(self, rule: ByRank) -> None:
        faces = self.faces
        places = sorted(rule.survivors(sorted(range(len(faces)), key=faces.__getitem__)))
        for place in places:
            self._note(place, faces[place])
        for place, face in zip(places, self._fresh(places), strict=True):
            faces[place] = face

    def _make_unique(self, unique: Unique) -> None:
        faces, seen = self.faces, set[int]()
        for place in range(len(faces)):
            while faces[place] in seen and (not unique.faces or faces[place] in unique.faces):
                self._note(place, faces[place])
                (faces[place],) = self._fresh([place])
                if unique.once:
                    break
            seen.add(faces[place])

    def _explode(self, explode: Explode, places: Sequence[int]) -> set[int]:
        """Returns the places of the dice that exploded."""
        faces, spare = self.faces, explode.cap
        exploded: set[int] = set()
        trigger = explode.faces or faces_of("=", self.sides)
        sources = trigger.among(faces, places)
        while sources and (sources := sources[:spare]):
            exploded.update(sources)
            places = sources if explode.compound else range(len(faces), len(faces) + len(sources))
            latest = self._fresh(places)
            sources = []
            for nth, face in enumerate(latest):
                if explode.compound:
                    faces[places[nth]] += face - explode.penetrate
                else:
                    faces.append(face - explode.penetrate)
                if face in trigger and not explode.once:
                    sources.append(places[nth])
            if spare is not None:
                spare -= len(places)
        return exploded

    def _clamp(self) -> None:
        for place, face in enumerate(self.faces):
            if (clamped := self.mods.clamp(face)) != face:
                self._note(place, face)
                self.faces[place] = clamped


def _among_any(conditions: Sequence[Faces], faces: list[int], places: Sequence[int]) -> list[int]:
    if len(conditions) == 1:
        return conditions[0].among(faces, places)
    return sorted({place for one in conditions for place in one.among(faces, places)})


def settled(throw: Throw) -> Throw:
    """Once its faces are final: keep or drop, mark, and add up."""
    mods = throw.mods
    if mods.select:
        throw.dropped = dropped(throw.values, mods.select)
    if throw.sides == 20 or mods.crit or mods.fumble:
        _mark_criticals(throw)
    throw.add_up()
    return throw


@lru_cache(maxsize=1024)
def few_dice(faces: Drawn, sides: Sides, mods: Modifiers = PLAIN) -> Throw:
    """One or two dice fall in few ways, and most rolls are of one or two."""
    return settled(Throw(faces, mods, sides))


def dropped(values: Sequence[Value], select: tuple[ByRank | ByFace, ...]) -> set[int]:
    """The places that these keeps and drops, applied in turn, leave out."""
    kept = ranked = sorted(range(len(values)), key=values.__getitem__)
    for rule in select:
        kept = rule.survivors(kept) if isinstance(rule, ByRank) else _by_face(rule, values, kept)
    return set(ranked).difference(kept)


def _by_face(rule: ByFace, values: Sequence[Value], places: list[int]) -> list[int]:
    return [place for place in places if (values[place] in rule.faces) == rule.keep]


def _mark_criticals(throw: Throw) -> None:
    """Mark the ranges asked for; or, when one d20 stands, a natural 20 or 1."""
    mods, values = throw.mods, throw.values
    crit, fumble = mods.crit, mods.fumble
    if throw.sides == 20 and len(values) - len(throw.dropped) == 1 and not mods.success:
        if 20 in values:
            crit = crit or _NATURAL_20
        if 1 in values:
            fumble = fumble or _NATURAL_1
    if crit:
        throw.criticals = _naturally(throw, crit)
    if fumble:
        throw.fumbles = _naturally(throw, fumble)


def _naturally(throw: Throw, faces: Faces) -> set[int]:
    """The places of the kept dice that show these faces, and not for having been clamped."""
    places = set(faces.among(throw.values, range(len(throw.values))))
    for place in throw.replaced:
        if throw.values[place] in (throw.mods.minimum, throw.mods.maximum):
            places.discard(place)
    places -= throw.dropped
    return places
