"""Exact distributions as whole-number weights, and what it costs to combine them.

Every step is priced from the size of its inputs before it starts, because a thread that has
begun on a huge product cannot be stopped.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import comb, lcm
from typing import TypeAlias

from rules.dice.tree import Value

Weights: TypeAlias = dict[Value, int]
"""The number of ways to get each outcome."""

BUDGET = 350_000  # prices are rough microseconds
_WORD = 30  # bits in a digit of Python's integers


class OutOfReachError(Exception):
    """The exact answer would cost too much, or has no method here."""


def ways(weights: Weights) -> int:
    return sum(weights.values())


def _words(weights: Weights) -> float:
    return ways(weights).bit_length() / _WORD + 1


def _is_whole(weights: Weights) -> bool:
    return all(type(outcome) is int for outcome in weights)


def _ends(weights: Weights) -> tuple[int, int]:
    return int(min(weights)), int(max(weights))


def _pack(weights: Weights, width: int) -> int:
    """One integer with `width` bytes for each outcome: multiplying two adds their outcomes."""
    low, high = _ends(weights)
    slots = [weights.get(outcome, 0).to_bytes(width, "little") for outcome in range(low, high + 1)]
    return int.from_bytes(b"".join(slots), "little")


def _unpack(packed: int, width: int, low: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    slots = [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
    return {outcome: weight for outcome, weight in enumerate(slots, low) if weight}


class Calculator:
    """Arithmetic on distributions, within one budget."""

    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, price: float) -> None:
        if self.spent + price > BUDGET:
            raise OutOfReachError
        self.spent += price

    def apply(self, change: Callable[[Value], Value], weights: Weights) -> Weights:
        self.spend(len(weights) * ((0.8 if _is_whole(weights) else 6) + _words(weights) / 100))
        changed: Weights = defaultdict(int)
        for outcome, weight in weights.items():
            changed[change(outcome)] += weight
        return changed

    def combine(
        self, op: Callable[[Value, Value], Value], left: Weights, right: Weights, price: float = 0.6
    ) -> Weights:
        """Apply an operator, at this price for whole numbers, to every pair of outcomes."""
        price += 0 if _is_whole(left) and _is_whole(right) else 6
        self.spend(len(left) * len(right) * (price + _words(left) * _words(right) / 400))
        combined: Weights = defaultdict(int)
        for one, weight in left.items():
            for other, other_weight in right.items():
                combined[op(one, other)] += weight * other_weight
        return combined

    def add(self, left: Weights, right: Weights) -> Weights:
        if min(len(left), len(right)) > 8 and _is_whole(left) and _is_whole(right):
            (low, high), (other_low, other_high) = _ends(left), _ends(right)
            span = high - low + other_high - other_low + 2
            if span * 4 < len(left) * len(right):
                width = (ways(left) * ways(right)).bit_length() // 8 + 1
                self.spend(span * 1.2 + (span * width * 4 / _WORD) ** 1.585 / 80)  # Karatsuba
                return _unpack(_pack(left, width) * _pack(right, width), width, low + other_low)
        return self.combine(lambda one, other: one + other, left, right, 0.3)

    def mix(self, cases: Iterable[tuple[int, Weights]]) -> Weights:
        """One of several distributions, each chosen with its own weight."""
        parts = [(share, weights, ways(weights)) for share, weights in cases]
        words = max(total.bit_length() for _, _, total in parts) / _WORD + 1
        self.spend(len(parts) * words**2 / 100)
        common = lcm(*[total for _, _, total in parts])
        mixed: Weights = defaultdict(int)
        for share, weights, total in parts:
            scale = share * (common // total)
            price = (0.3 if _is_whole(weights) else 3) + words * scale.bit_length() / _WORD / 400
            self.spend(len(weights) * price)
            for outcome, weight in weights.items():
                mixed[outcome] += weight * scale
        return mixed

    def compare(self, left: Weights, right: Weights) -> Weights:
        """The ways for left to be below (-1), level with (0) and above (1) right."""
        self.spend((len(left) + len(right)) * (1.5 + _words(left) * _words(right) / 150))
        outcomes = sorted(right)
        up_to = [0, *accumulate(right[outcome] for outcome in outcomes)]
        above = sum(weight * up_to[bisect_left(outcomes, own)] for own, weight in left.items())
        not_below = sum(weight * up_to[bisect_right(outcomes, own)] for own, weight in left.items())
        return {-1: ways(left) * up_to[-1] - not_below, 0: not_below - above, 1: above}

    def plain_sum(self, count: int, sides: int) -> Weights:
        """The sum of fair dice, in one step for each total.

        Its generating function is f = ((1 - x^sides) / (1 - x))^count. Matching coefficients in
        f'/f gives each from three earlier ones, and the second half mirrors the first.
        """
        span = count * (sides - 1)
        self.spend(span * (1.2 + count * sides.bit_length() / _WORD / 45))
        row = [0] * sides + [1]
        for k in range(span // 2):
            following = (
                (k + count) * row[-1]
                + (k + 1 - sides - count * sides) * row[k + 1]
                + (span - k + sides) * row[k]
            )
            row.append(following // (k + 1))
        half = row[sides:]
        return dict(enumerate(half + half[: (span + 1) // 2][::-1], count))

    def repeat(self, count: int, die: Weights) -> Weights:
        """The sum of any dice that are alike, by J. C. P. Miller's recurrence for powers."""
        if count == 1:
            return die
        low, high = _ends(die)
        span, words = count * (high - low), count * ways(die).bit_length() / _WORD
        self.spend((span + 1) * (len(die) + 4) * (0.2 + words * (_words(die) + 1) / 400))
        steps = [(int(face) - low, weight) for face, weight in die.items() if face != low]
        row = [die[low] ** count]
        for k in range(1, span + 1):
            terms = [((count + 1) * j - k) * weight * row[k - j] for j, weight in steps if j <= k]
            row.append(sum(terms) // (k * die[low]))
        return {outcome: weight for outcome, weight in enumerate(row, count * low) if weight}

    def ranked(
        self, count: int, die: Weights, kept: range, worth: Callable[[Value], Value]
    ) -> Weights:
        """The summed worth of the dice at these places, when all are sorted lowest first.

        Faces are dealt out in order from the nearer end. `dealt[n]` is the packed distribution
        of the sum so far when n dice have a face; past the last kept place, nothing changes.
        """
        if not kept:
            return {0: 1}
        self.spend(len(die))
        downwards = count - kept.start <= kept.stop
        first, stop = (count - kept.stop, count - kept.start) if downwards else (kept[0], kept.stop)
        faces = [(int(worth(face)), die[face]) for face in sorted(die, reverse=downwards)]
        low, high, later = min(faces)[0], max(faces)[0], ways(die)
        width = count * later.bit_length() // 8 + 1
        size = (len(kept) * (high - low) + 1) * width * 8 / _WORD
        step = 1.5 + size * (width * 8 / _WORD / 6 + 3) / 1200 + (width * 8 / _WORD) ** 1.6 / 30
        self.spend(len(faces) * stop * (stop + 3) / 2 * step + size * _WORD / 8 / width)
        dealt, done = {0: 1}, 0
        for value, weight in faces:
            later -= weight
            shift, before, dealt = (value - low) * width * 8, dealt, defaultdict(int)
            for have, packed in before.items():
                left, counted = count - have, max(have, first)
                finishing = (weight + later) ** left
                for more in range(stop - have if later else 0):
                    choices = comb(left, more) * weight**more
                    finishing -= choices * later ** (left - more)
                    dealt[have + more] += packed * choices << shift * max(have + more - counted, 0)
                done += packed * finishing << shift * (stop - counted)
        return _unpack(done, width, low * len(kept))
