"""How totals are shared among the bars of a chart."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import gcd

MAX_BARS = 48
TAIL = 0.0005
"""Where there are too many totals for a bar each, this much may be cut from either end."""

Distribution = Mapping[int, float]


def bins(distributions: Sequence[Distribution]) -> list[range]:
    """The totals of each bar, lowest first."""
    totals = sorted({total for each in distributions for total in each})
    least = totals[0]
    step = gcd(*(total - totals[0] for total in totals)) or 1
    if (totals[-1] - totals[0]) // step >= MAX_BARS:
        ends = [_likely_ends(each) for each in distributions]
        lowest, highest = min(low for low, _ in ends), max(high for _, high in ends)
        totals = [total for total in totals if lowest <= total <= highest]
    low, high = totals[0], totals[-1]
    if (high - low) // step < MAX_BARS:
        return [range(total, total + 1) for total in range(low, high + 1, step)]
    if len(totals) <= MAX_BARS // 2:
        return [range(total, total + 1) for total in totals]
    width = step * round_number(-(-((high - low) // step + 1) // (MAX_BARS - 1)))
    if low != least:  # the tail was cut anyway, so start on a round total
        low -= low % width
    return [range(start, start + width) for start in range(low, high + 1, width)]


def round_number(least: int) -> int:
    """The first of 1, 2, 5, 10, 20... that is at least this."""
    numbers = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(number for number in numbers if number >= least)


def _likely_ends(distribution: Distribution) -> tuple[int, int]:
    def first_likely(totals: list[int]) -> int:
        passed = 0.0
        for total in totals:
            passed += distribution[total]
            if passed > TAIL:
                break
        return total

    totals = sorted(distribution)
    return first_likely(totals), first_likely(totals[::-1])
