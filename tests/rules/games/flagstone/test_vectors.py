"""Worked examples of the arithmetic. Numbers 18 to 20, 38 and 39 are played through the cog."""

import pytest

from rules.games.flagstone import breath
from rules.games.flagstone.attempts import Roll, Typed, prepare
from rules.games.flagstone.called_shots import aim_named, penalties, wound
from rules.games.flagstone.gradient import Outcome, unopposed_target
from rules.games.flagstone.house_rules import die_of
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.flagstone.state import Initiative
from rules.games.flagstone.stats import Attribute, Use

E, D, C, B, A, S = Rank


def sheet(text=""):
    return FlagstoneSheet().pasted(text)


def vectors(names, rows):
    cases = [pytest.param(*row, id=f"vector {number}") for number, row in rows.items()]
    return pytest.mark.parametrize(names, cases)


@vectors("rank, circumstances, target", {1: (E, 0, 5), 2: (C, 2, 19)})
def test_the_target(rank, circumstances, target):
    assert unopposed_target(rank, circumstances) == target


@vectors(
    "typed, total",
    {
        3: (Typed(bonus=1), 14),
        4: (Typed(loadout="none", bonus=1), 12),
        5: (Typed(potency="C", bonus=1 - 2), 15),
    },
)
def test_the_total(typed, total):
    assert Roll((11,), prepare(sheet("loadout D"), typed, {}).terms).total == total


@vectors(
    "total, target, potency, more, final",
    {
        6: (15, 15, C, {}, C),
        7: (14, 15, E, {}, E),
        8: (12, 15, C, {}, D),
        9: (10, 15, C, {}, E),
        10: (9, 15, C, {}, None),
        11: (22, 15, C, {}, B),
        12: (23, 15, D, {"natural": True}, A),
        13: (30, 10, A, {"natural": True}, S),
        14: (22, 30, D, {"natural": True}, None),
        15: (19, 15, C, {"winded": D}, D),
        16: (14, 15, S, {"gradient": False}, None),
        17: (27, 15, C, {"gradient": False}, C),
    },
)
def test_the_outcome(total, target, potency, more, final):
    assert Outcome(potency, total - target, **more).final is final


def hit(aim, final, range_=E, on=""):
    return wound(sheet(on), aim_named(aim), final, range_, {})[0]


@vectors("final, range_, lost", {21: (B, C, 6), 22: (E, E, 1)})
def test_a_torso_shot(final, range_, lost):
    assert aim_named("torso").cr == 0
    assert hit("torso", final, range_).breath.now == 14 - lost


@vectors("final, before, after", {23: (A, "BCD", "DEE"), 24: (D, "DDE", "DDE")})
def test_a_leg_shot(final, before, after):
    assert aim_named("leg").cr == 2
    assert str(hit("leg", final, on=f"MSR {before}").speed) == after


@vectors(
    "aim, final, cr, use, penalty, rounds",
    {
        25: ("arm", B, 2, Use.STRIKE, -2, (3,)),
        26: ("head", C, 4, Use.WIELD, -2, (2,)),
        27: ("sensory", B, 6, Use.SIGHT, -6, ()),
    },
)
def test_a_shot_that_gives_a_penalty(aim, final, cr, use, penalty, rounds):
    after = hit(aim, final)
    assert aim_named(aim).cr == cr
    assert sum(value for _, value in penalties(after, use)) == penalty
    assert after.wounds.arm + after.wounds.hand == rounds


@vectors("final, withering", {28: (C, 2)})
def test_a_vital_shot(final, withering):
    assert aim_named("vital").cr == 6
    assert hit("vital", final).wounds.withering == withering


@vectors(
    "faces, advantage, expected",
    {
        29: ((15, 4), True, (29, 2, 19)),
        30: ((2, 1), True, (13, 0, 3)),
        31: ((19, 6), False, (25, 0, 25)),
    },
)
def test_initiative(faces, advantage, expected):
    roll = Initiative(
        attribute=Attribute.HEALTH, range=D, faces=faces, sides=6, advantage=advantage
    )
    assert (roll.place(True)[0], roll.temporary_breath, roll.place(False)[0]) == expected


@vectors(
    "text, typed, cost",
    {
        32: ("loadout D DDE, MSR DDE", Typed(), 6),
        33: ("ability Cleave SSS cost 4, MSR DDC", Typed("Cleave"), 6),
        34: ("MSR DDE", Typed(tiles=5), 8),
    },
)
def test_the_cost(text, typed, cost):
    assert prepare(sheet(text), typed, {}).cost == cost


@vectors(
    "cost, text, expected",
    {
        35: (6, "breath 6/14, stamina 20", (0, 20, None)),
        36: (6, "breath 2/14, stamina 20", (0, 12, E)),
        37: (5, "breath 0/14, stamina 12, winded E", (0, 2, D)),
    },
)
def test_paying(cost, text, expected):
    after = breath.paid(sheet(text), breath.breath_bill(sheet(text), cost, {}))
    assert (after.breath.now, after.stamina.now, after.winded) == expected


def test_nothing_costs_less_than_one_breath():
    assert prepare(sheet("MSR SSS, ability Nod: cost 0"), Typed("Nod"), {}).cost == 1


def test_range_picks_the_die():
    assert [die_of({}, rank) for rank in Rank] == [4, 6, 8, 10, 12, 20]
