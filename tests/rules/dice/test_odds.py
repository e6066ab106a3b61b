from collections import Counter, deque
from fractions import Fraction
from itertools import product

import icepool
import pytest

from bot.locales import SHELL
from rules.dice import Dice, parse, roll
from rules.dice.odds import chart, describe, luck, odds
from rules.message import percent
from tests.rules.refusals import refused, says


def odds_of(text, versus=None):
    return odds(parse(text), versus and parse(versus))


@pytest.mark.parametrize(
    ("text", "sides", "rule"),
    [
        ("3d6", [6] * 3, sum),
        ("2d5", [5] * 2, sum),
        ("4d2", [2] * 4, sum),
        ("3d1", [1] * 3, sum),
        ("d20-d12+d10", [20, 12, 10], lambda f: f[0] - f[1] + f[2]),
        ("4d6kh3", [6] * 4, lambda f: sum(f) - min(f)),
        ("5d4kl2", [4] * 5, lambda f: sum(sorted(f)[:2])),
        ("5d4dh1dl2", [4] * 5, lambda f: sum(sorted(f)[2:4])),
        ("4d6kh2t5f1", [6] * 4, lambda f: sum((x >= 5) - (x == 1) for x in sorted(f)[2:])),
        ("4dF", [3] * 4, lambda f: sum(f) - 8),
        ("d6ro<3", [6, 6], lambda f: f[1] if f[0] < 3 else f[0]),
        ("d6xo", [6, 6], lambda f: f[0] + f[1] * (f[0] == 6)),
        ("2d6ra6", [6] * 3, lambda f: f[0] + f[1] + f[2] * (6 in f[:2])),
        ("d6/d4*2", [6, 4], lambda f: 2 * f[0] // f[1]),
        ("(d2)d6", [2, 6, 6], lambda f: sum(f[1 : 1 + f[0]])),
        ("{d4,d6,d8}k2", [4, 6, 8], lambda f: sum(f) - min(f)),
        ("{2d4+d6}k1", [4, 4, 6], max),
    ],
)
def test_odds_match_brute_force(text, sides, rule):
    totals = Counter(map(rule, product(*(range(1, n + 1) for n in sides))))
    found = odds_of(text)
    assert found.exact
    assert found.distribution == {total: ways / totals.total() for total, ways in totals.items()}


class OutOfFacesError(Exception):
    pass


class Prefix(Dice):
    def __init__(self, faces):
        super().__init__(b"")
        self.faces = deque(faces)

    def draw(self, count, sides):
        if count > len(self.faces):
            raise OutOfFacesError(sides)
        return tuple(self.faces.popleft() for _ in range(count))


def every_roll(request, floor=Fraction(1, 5000)):
    """The roller's own distribution, and the share of long runs of faces left unexplored."""
    chances, unexplored, runs = Counter(), 0, [((), Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            chances[roll(request, Prefix(faces)).totals[0]] += chance
        except OutOfFacesError as needed:
            (sides,) = needed.args
            if chance < floor:
                unexplored += chance
            else:
                runs += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances, unexplored


@pytest.mark.parametrize(
    "text",
    [
        *("2d4!", "2d4!p", "2d4!!kh1", "2d4!!p", "2d4!kh2", "2d4!dl1", "2d4!kl1", "d4e=2"),
        *("3d4rol1", "3d4roh2", "2d4i", "2d4xoi", "3d4t3f1c", "2d4adv1xo", "2d4dis1!"),
        *("2d4!t3f1", "2d4!!t5", "2d4!min2", "2d4!!max5", "d4ro1!", "2d4rr1", "2d3xokh2"),
        *("3d3x2=3", "2d4u", "2d4uo", "3d4k>2", "3d4kh2d=4", "3d4d=4kh1", "4d3km2", "3d4min3kl2"),
        *("2dF.1", "3dFkh2", "3dc", "3d4t2ds4", "3d4even", "d(d4)", "(d3-1)d4kh1", "d6^2%5"),
        *("max(d4,d6)/2", "round(d6/4)", "{d4,d6}kl1", "{d4,d6,3}t3", "(d6 > d4)*d3", "-2d4"),
    ],
)
def test_odds_match_the_roller(text):
    chances, unexplored = every_roll(parse(text))
    found = odds_of(text)
    assert found.exact
    assert unexplored < 0.01
    gaps = [found.distribution.get(t, 0) - chances[t] for t in {*chances, *found.distribution}]
    assert min(gaps) > -1e-11
    assert sum(gaps) == pytest.approx(unexplored, abs=1e-11)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("30d6+9d8", lambda: 30 @ icepool.d6 + 9 @ icepool.d8),
        ("20d10kh7", lambda: icepool.d10.highest(20, 7)),
        ("12d6ro1kl5", lambda: icepool.d6.reroll([1], depth=1).lowest(12, 5)),
        ("4d6!", lambda: 4 @ icepool.d6.explode(depth=20)),
    ],
)
def test_large_pools_match_icepool(text, die):
    found, expected = odds_of(text), die()
    assert found.mean == pytest.approx(float(expected.mean()))
    assert found.spread == pytest.approx(float(expected.sd()))
    for total, chance in found.distribution.items():
        assert chance == pytest.approx(float(expected.probability(total)), abs=1e-11)


def test_chances_of_a_test_and_of_beating_a_rival():
    assert odds_of("d20+5 >= 15").chance == 0.55
    assert odds_of("d6 > d6").chance == 15 / 36
    assert odds_of("2d6 vs < 2").chance == 0
    assert says(describe(odds_of("2d6t4"))[0], "At least one success", chance=percent(0.75))
    versus = odds_of("d6", "d4").versus
    assert (versus.win, versus.tie, versus.lose) == (14 / 24, 4 / 24, 6 / 24)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("d6 > 6", "0%"),
        ("20d6 = 120", "<0.1%"),
        ("d3 = 1", "33.3%"),
        ("d2 = 1", "50%"),
        ("100d6 > 100", ">99.9%"),
        ("d6 < 7", "100%"),
    ],
)
def test_nearly_certain_is_not_certain(text, shown):
    assert SHELL.plain(describe(odds_of(text))[0]) == f"Success: {shown}"


def test_costly_odds_are_sampled_repeatably_and_say_so():
    found = odds_of("10000d6 >= 35000", "10000d6")
    assert not found.exact
    assert found == odds_of("10000d6 >= 35000", "10000d6")
    assert found.mean == pytest.approx(35000, abs=5 * 171 / found.samples**0.5)
    assert found.chance == pytest.approx(0.5, abs=0.1)
    assert found.versus.win == pytest.approx(0.5, abs=0.1)
    assert says(describe(found)[-1], "Estimated from", count=found.samples)


@pytest.mark.parametrize(
    ("text", "versus", "why"),
    [("d6;d8", None, "one roll"), ("d6", "d6 > 3", "test"), ("1/(d6-1)", None, "zero")],
)
def test_refusals(text, versus, why):
    with refused(why):
        odds_of(text, versus)


@pytest.mark.parametrize(
    "text", ["7", "d20", "3d6!", "20d100", "d100-d100", "-1d20*999999999999*50", "d30^9", "40dF"]
)
def test_a_chart_fits_a_phone_and_leaves_nothing_out(text):
    rows = SHELL.plain(chart(odds_of(text))).splitlines()
    assert len(rows) <= 14
    assert max(map(len, rows)) <= 27
    assert sum(float(row.split()[1].strip("<>%")) for row in rows) == pytest.approx(100, abs=1)


def test_luck_in_plain_words():
    lines = luck({6: (3, 18), 20: (100, 1200), 1: (5, 5), 8: (40, 180)})
    assert [*map(SHELL.plain, lines)] == [
        "Overall, 143 dice: very high. Higher than about 99 in 100 players with the same dice.",
        "d20: 100 rolled, averaging 12.00 against an expected 10.5: very high.",
        "d8: 40 rolled, averaging 4.50 against an expected 4.5: about average.",
        "d6: 3 rolled, averaging 6.00 against an expected 3.5: too few to tell.",
    ]
    assert says(luck({20: (100, 970)})[0], "a little low")
    assert says(*luck({}), "No dice rolled yet")
