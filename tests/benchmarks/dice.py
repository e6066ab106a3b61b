"""Dice speed beside d20 and icepool, in one run: `python -m tests.benchmarks.dice`.

Times are CPU time, and the best of several interleaved rounds.
"""

import os
import platform
import time
from itertools import count
from statistics import geometric_mean

import d20
import icepool

from bot.locales import ENGLISH
from rules.dice import Dice, parse, render, roll
from rules.dice.odds import odds

ROUNDS = 5
SMALL = [
    "1d20",
    "1d20+5",
    "8d6",
    "2d20kh1+7",
    "4d6kh3",
    "2d6ro<3+4",
    "3d6e6",
    "1d8[slashing]+2d6[fire]+3",
    "(1d4+1,3,2d6kl1)kh1",
    "(1d8+4)*2",
]
LARGE = ["100d6", "100d20kh50", "100d10e10", "200d6ro<3", "500d100", "900d6"]


def fresh(sides):
    """A die that icepool has not seen, since it remembers what it worked out for each."""
    return icepool.Die(range(1, sides + 1))


ODDS = {
    "1d20+5": lambda: fresh(20) + 5,
    "3d6": lambda: 3 @ fresh(6),
    "2d6+1d8+3": lambda: 2 @ fresh(6) + fresh(8) + 3,
    "2d20kh1": lambda: fresh(20).highest(2, 1),
    "4d6kh3": lambda: fresh(6).highest(4, 3),
    "10d10kh3": lambda: fresh(10).highest(10, 3),
    "30d10kh10": lambda: fresh(10).highest(30, 10),
    "8d6ro1": lambda: 8 @ fresh(6).reroll([1], depth=1),
    "3d6!": lambda: 3 @ fresh(6).explode(depth=16),
    "12d10t8": lambda: 12 @ (fresh(10) >= 8),
    "20d6": lambda: 20 @ fresh(6),
}
LARGE_SUMS = {
    "100d6": lambda: 100 @ fresh(6),
    "50d20": lambda: 50 @ fresh(20),
    "20d100": lambda: 20 @ fresh(100),
}

_serial = count(1)


def repeated(expression):
    return expression


def never_seen(expression):
    return f"{expression}+{next(_serial)}"


def our_roll(text):
    """As the bot does it: a new seed for each request. The budget fits every die, as d20's does."""
    return ENGLISH.markdown(render(roll(parse(text), Dice(os.urandom(32))), budget=100_000))


def peer_roll(text):
    return d20.roll(text).result


def cpu_time(work, calls):
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def race(name, ours, theirs, calls):
    rounds = [(cpu_time(ours, calls), cpu_time(theirs, calls)) for _ in range(ROUNDS)]
    our_time, their_time = map(min, zip(*rounds, strict=True))
    ratio = their_time / our_time
    print(f"  {name:28}{our_time * 1e6:10.1f} µs{their_time * 1e6:12.1f} µs{ratio:8.1f}x")
    return ratio


def race_rolls(expression, vary, calls):
    return race(
        expression, lambda: our_roll(vary(expression)), lambda: peer_roll(vary(expression)), calls
    )


def race_odds(expression, peer):
    def ours():
        return odds(parse(expression))

    def theirs():
        forget()
        die = peer()
        return float(die.mean()), float(die.sd()), [float(p) for p in die.probabilities()]

    assert ours().exact
    assert abs(ours().mean - theirs()[0]) < 1e-6
    return race(expression, ours, theirs, 1 if expression in LARGE_SUMS else 5)


def forget():
    """Neither side may answer from the round before."""
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)


def report(name, ratios, target=None):
    ratio = geometric_mean(ratios)
    goal = f" (target {target}x: {'met' if ratio >= target else 'MISSED'})" if target else ""
    print(f"{name}: {ratio:.2f}x{goal}")


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}; Undercup, then the peer")
    for vary in repeated, never_seen:
        kind = vary.__name__.replace("_", " ")
        small = [race_rolls(expression, vary, 300) for expression in SMALL]
        large = [race_rolls(expression, vary, 15) for expression in LARGE]
        report(f"Rolls against d20, {kind}, all", small + large, 2)
        report(f"Rolls against d20, {kind}, under 100 dice", small, 3)
        report(f"Rolls against d20, {kind}, the least", [min(small)], 2)
        report(f"Rolls against d20, {kind}, 100 dice and up", large, 5)
    mixed = [race_odds(*case) for case in ODDS.items()]
    sums = [race_odds(*case) for case in LARGE_SUMS.items()]
    report("Odds against icepool, all", mixed + sums, 2)
    report("Odds against icepool, without large sums", mixed)
    report("Odds against icepool, large plain sums", sums, 20)


if __name__ == "__main__":
    main()
