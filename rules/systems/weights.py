"""The chance of each tally that some pools can make.

Only the scores that a question reads are followed. They are packed into one integer, so that
combining two dice is one addition: peaks are in the low bits, in unary, and sums above them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, prod
from typing import TypeAlias

from rules.systems.pools import Chain, Pool

Weights: TypeAlias = dict[int, float]

PUSHED = "'"
"""After a score's name: as it would stand after a push."""
_NEGLIGIBLE = 1e-18  # far below what a float can add to a chance
_WIDTH = 16
_HALF = 1 << _WIDTH - 1


def tallies(pools: Sequence[Pool], names: Sequence[str]) -> list[tuple[dict[str, int], float]]:
    packing = _Packing(pools, names)
    weights = {0: 1.0}
    for pool in pools:
        if not packing.reads(pool):
            continue
        if pool.keep:
            weights = packing.combined(weights, _kept(pool, packing))
            continue
        held = [chain for chain in pool.held if chain]
        for chain in held:
            weights = packing.combined(weights, {packing.key(pool, chain): 1.0})
        own = {0: 1.0}
        for die in _dice(pool, packing, pool.size - len(held)):
            own = packing.combined(own, die)
        weights = packing.combined(weights, own)
    return packing.unpacked(weights)


class _Packing:
    def __init__(self, pools: Sequence[Pool], names: Sequence[str]) -> None:
        self.peaks: dict[str, tuple[int, int]] = {}
        self.sums: dict[str, int] = {}
        self.bare = {name.removesuffix(PUSHED) for name in names}
        self.pushed = any(name.endswith(PUSHED) for name in names)
        at = 0
        for name in names:
            bare = name.removesuffix(PUSHED)
            if tops := [
                max(map(pool.peaks[bare], range(1, pool.sides + 1)))
                for pool in pools
                if bare in pool.peaks
            ]:
                self.peaks[name] = at, (1 << max(tops)) - 1
                at += max(tops)
        self.unary = (1 << at) - 1
        for name in names:
            if name not in self.peaks:
                self.sums[name] = at
                at += _WIDTH

    def reads(self, pool: Pool) -> bool:
        return not self.bare.isdisjoint([*pool.sums, *pool.peaks, *pool.chains])

    def key(self, pool: Pool, chain: Chain, stage: str = "") -> int:
        key = 0
        for name, score in pool.sums.items():
            if (at := self.sums.get(name + stage)) is not None:
                key += sum(map(score, chain)) << at
        for name, whole in pool.chains.items():
            if (at := self.sums.get(name + stage)) is not None:
                key += whole(chain) << at
        for name, score in pool.peaks.items():
            if place := self.peaks.get(name + stage):
                key += (1 << max(map(score, chain))) - 1 << place[0]
        return key

    def combined(self, one: Weights, other: Weights) -> Weights:
        unary, both = self.unary, defaultdict[int, float](float)
        if len(one) < len(other):
            one, other = other, one
        for b, q in other.items():
            least, shared = _NEGLIGIBLE / q, b & unary
            for a, p in one.items():
                if p > least:
                    both[a + b - (a & shared)] += p * q
        return both

    def unpacked(self, weights: Weights) -> list[tuple[dict[str, int], float]]:
        bias = sum(_HALF << at for at in self.sums.values())
        keys, mask = [key + bias for key in weights], 2 * _HALF - 1
        found: list[dict[str, int]] = [{} for _key in keys]
        for name, at in self.sums.items():
            for tally, key in zip(found, keys, strict=True):
                tally[name] = (key >> at & mask) - _HALF
        for name, (at, bits) in self.peaks.items():
            for tally, key in zip(found, keys, strict=True):
                tally[name] = (key >> at & bits).bit_length()
        return list(zip(found, weights.values(), strict=True))


def _chains(pool: Pool) -> Iterator[tuple[Chain, float]]:
    """Each way that one die can fall."""
    faces, each = range(1, pool.sides + 1), 1 / pool.sides
    again = len(pool.reroll) * each * each
    live: list[tuple[Chain, float]] = [
        ((face,), again + each * (face not in pool.reroll)) for face in faces
    ]
    while live:
        going: dict[Chain, float] = {}
        for chain, chance in live:
            spent = (pool.once and len(chain) > 1) or sum(chain) >= pool.enough
            if chain[-1] in pool.explode and not spent and chance > _NEGLIGIBLE:
                going[chain] = chance
            else:
                yield chain, chance
        live = [((*chain, face), p * each) for chain, p in _merged(pool, going) for face in faces]


def _merged(pool: Pool, going: dict[Chain, float]) -> list[tuple[Chain, float]]:
    """Chains that have scored the same so far go on as one: the lowest of them."""
    alike: dict[tuple[int, ...], tuple[Chain, float]] = {}
    for chain, chance in sorted(going.items()):
        scores = (
            *(sum(map(score, chain)) for score in pool.sums.values()),
            *(max(map(score, chain)) for score in pool.peaks.values()),
            *(whole(chain) for whole in pool.chains.values()),
            chain[-1] if pool.chains else 0,
            sum(chain) if pool.keep else 0,
        )
        first, before = alike.get(scores, (chain, 0.0))
        alike[scores] = first, before + chance
    return list(alike.values())


def _dice(pool: Pool, packing: _Packing, count: int) -> list[Weights]:
    die, new = defaultdict[int, float](float), defaultdict[int, float](float)
    chains = list(_chains(pool))
    for chain, chance in chains if packing.pushed else ():
        new[packing.key(pool, chain, PUSHED)] += chance
    for chain, chance in chains:
        key = packing.key(pool, chain)
        if not packing.pushed:
            die[key] += chance
        elif chain[0] in pool.push:
            for after, weight in new.items():
                die[key + after] += chance * weight
        else:
            die[key + packing.key(pool, chain, PUSHED)] += chance
    return [*[die] * count, *[new] * (pool.joining if packing.pushed else 0)]


def _kept(pool: Pool, packing: _Packing) -> Weights:
    """Deals the dice out to each result, best first, until enough of them are kept."""
    done = defaultdict[int, float](float)
    if pool.held:
        ways = [[(chain, 1.0)] if chain else list(_chains(pool)) for chain in pool.held]
        for way in product(*ways):
            chains = [chain for chain, _chance in way]
            dropped = pool.dropped(chains)
            keys = [packing.key(pool, one) for at, one in enumerate(chains) if at not in dropped]
            done[sum(keys)] += prod(chance for _chain, chance in way)
        return done
    keep, sign = min(abs(pool.keep), pool.size), 1 if pool.keep > 0 else -1
    worst_first = sorted(_chains(pool), key=lambda way: sign * pool.rank(sum(way[0])))
    results, below = [], 0.0
    for chain, chance in worst_first:
        results.append((packing.key(pool, chain), chance, below))
        below += chance
    placed = [defaultdict[int, float](float) for _count in range(keep)]
    placed[0][0] = 1.0
    for key, chance, below in reversed(results):
        for count in reversed(range(keep)):
            left, wanted = pool.size - count, keep - count
            if not (states := placed[count]):
                continue
            ways_of = [comb(left, here) * chance**here for here in range(left + 1)]
            fills = sum(ways_of[here] * below ** (left - here) for here in range(wanted, left + 1))
            for here in range(1, wanted + 1):
                into, factor = (
                    (placed[count + here], ways_of[here]) if here < wanted else (done, fills)
                )
                least, gain = _NEGLIGIBLE / (factor or _NEGLIGIBLE**2), key * here
                for state, weight in states.items():
                    if weight > least:
                        into[state + gain] += weight * factor
    return done
