"""Dice of one kind: how they are thrown, and what each face adds to the tally."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from rules.dice import Dice
from rules.message import Die, Text, joined, spaced

Chain: TypeAlias = tuple[int, ...]
"""One die's face, and the faces of the dice that it set off."""
Scores: TypeAlias = Mapping[str, Callable[[int], int]]
Tally: TypeAlias = Mapping[str, int]
"""All that a verdict may know of the dice: named numbers, to which every pool contributes."""

_NONE: Scores = MappingProxyType({})


class Numbers(dict[str, int]):
    """Named numbers, of which an absent one is 0."""

    __slots__ = ()

    def __missing__(self, name: str) -> int:
        return 0


class Kind(NamedTuple):
    id: str
    label: Text = ""
    reads: Sequence[Text] = ()
    """What each side shows, if that is not its number."""
    symbols: Sequence[tuple[str, ...]] = ()
    """The ids of the symbols on each side of a narrative die."""


PLAIN = Kind("plain")


class Pool(NamedTuple):
    size: int
    sides: int
    sums: Scores = _NONE
    """Scores that are added up over every face of the kept dice."""
    kind: Kind = PLAIN
    peaks: Scores = _NONE
    """Scores, 0 or more, of which only the highest counts. Not for a pool with `keep`."""
    chains: Mapping[str, Callable[[Chain], int]] = MappingProxyType({})
    """As `sums`, but scoring each die together with those that it set off."""
    keep: int = 0
    """Keep this many of the highest dice or, if negative, of the lowest. 0 keeps all."""
    rank: Callable[[int], int] = int
    """The order of totals, for `keep`. If a verdict reads them, equals must score alike."""
    reroll: Collection[int] = ()
    """Faces of the first throw that are rerolled once."""
    explode: Collection[int] = ()
    once: bool = False
    """An added die sets off no more."""
    enough: int = 10**6
    """Once a die's explosions total this, further ones change no outcome or flag."""
    push: Collection[int] = ()
    """Faces that a push rerolls."""
    joining: int = 0
    """Dice that a push adds."""
    held: tuple[Chain | None, ...] = ()
    """Dice that stay from an earlier throw, by position."""

    def dropped(self, chains: Sequence[Chain]) -> list[int]:
        if not self.keep:
            return []
        ranks, keep = [*map(self.rank, map(sum, chains))], self.keep
        order = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=keep > 0)
        return order[abs(keep) :]


class Face(NamedTuple):
    """A die as a card draws it."""

    kind: str
    sides: int
    face: int
    """The number of its side, from 1."""
    text: Die
    symbols: tuple[str, ...]
    dropped: bool
    """It was not kept, or was rerolled."""
    added: bool
    """The die before it set it off."""
    held: bool
    """It stayed from the roll before."""


class Group(NamedTuple):
    kind: Kind
    dice: tuple[Face, ...]

    @property
    def text(self) -> Text:
        parts: list[Text] = []
        for die in self.dice:
            parts.append(joined("→", (parts.pop(), die.text)) if die.added else die.text)
        return spaced(self.kind.label, joined(", " if self.kind.symbols else " ", parts))


class Throw:
    """A pool as it fell."""

    __slots__ = ("chains", "dropped", "pool", "replaced", "thrown")

    def __init__(self, pool: Pool, dice: Dice, tally: Numbers) -> None:
        """Throws it, and adds its scores to the tally."""
        self.pool = pool
        self.replaced: dict[int, int] = {}
        self.dropped: Sequence[int] = ()
        fresh, held = pool.size, pool.held
        if held:
            fresh -= sum(map(bool, held))
        self.thrown: Sequence[int] = dice.draw(fresh, pool.sides) if fresh else ()
        """Every face that was drawn, in order."""
        chains: list[Chain] = []
        for face in self.thrown:
            chains.append((face,))
        if pool.reroll or pool.explode:
            self._follow(chains, dice)
        if held:
            new = iter(chains)
            chains = [chain or next(new) for chain in held]
            chains += new
        self.chains = chains
        if chains:
            self._score(tally)

    def _follow(self, chains: list[Chain], dice: Dice) -> None:
        pool, thrown = self.pool, [*self.thrown]
        reroll, explode = pool.reroll, pool.explode
        if reroll and (places := [at for at, face in enumerate(thrown) if face in reroll]):
            for at, face in zip(places, dice.draw(len(places), pool.sides), strict=True):
                self.replaced[at], chains[at] = chains[at][0], (face,)
                thrown.append(face)
        live = [at for at, chain in enumerate(chains) if chain[0] in explode]
        while live:
            faces = dice.draw(len(live), pool.sides)
            thrown += faces
            for at, face in zip(live, faces, strict=True):
                chains[at] += (face,)
            live = [] if pool.once else [at for at in live if chains[at][-1] in explode]
        self.thrown = thrown

    def _score(self, tally: Numbers) -> None:
        pool, kept, faces = self.pool, self.chains, self.thrown
        if pool.keep:
            self.dropped, kept = pool.dropped(kept), kept.copy()
            for at in self.dropped:
                kept[at] = ()
        if self.dropped or self.replaced or pool.held:
            faces = sum(kept, ())
        for name, score in pool.sums.items():
            total = tally.get(name, 0)
            for face in faces:
                total += score(face)
            tally[name] = total
        if pool.peaks:
            for name, score in pool.peaks.items():
                peak = tally.get(name, 0)
                for face in faces:
                    if (value := score(face)) > peak:
                        peak = value
                tally[name] = peak
        if pool.chains:
            for name, whole in pool.chains.items():
                tally[name] = sum(map(whole, filter(None, kept)), tally.get(name, 0))

    def drawn(self, unused: Collection[tuple[str, int]]) -> Group:
        kind, sides, held = self.pool.kind, self.pool.sides, self.pool.held

        def die(face: int, dropped: bool, added: bool = False, stayed: bool = False) -> Face:
            reads = kind.reads[face - 1] if kind.reads else ""
            symbols = kind.symbols[face - 1] if kind.symbols else None
            reads = "" if reads in (face, str(face)) else reads
            text = Die(sides, face, False, "dropped" if dropped else "", kind.id, symbols, reads)
            return Face(kind.id, sides, face, text, symbols or (), dropped, added, stayed)

        dice = []
        for at, chain in enumerate(self.chains):
            if at in self.replaced:
                dice.append(die(self.replaced[at], True))
            dropped = at in self.dropped or (kind.id, at) in unused
            stayed = at < len(held) and held[at] is not None
            dice += [die(face, dropped, depth > 0, stayed) for depth, face in enumerate(chain)]
        return Group(kind, tuple(dice))
