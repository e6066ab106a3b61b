"""A new system needs nothing but its own statement."""

import pytest

from rules.message import _
from rules.systems import Flag, Grade, Outcome, Step, System, UsageError
from rules.systems.common import POOL, count, reaches, shows, successes
from rules.systems.pools import Kind, Pool
from rules.systems.shelf import Shelf
from tests.rules.systems.helpers import assert_as_brute_force, scripted

AFLOAT, SUNK = Outcome("afloat", _("Afloat"), Grade.GOOD), Outcome("sunk", _("Sunk"), Grade.BAD)


def pools(ask):
    storm = Pool(ask["storm"], 4, {"waves": int}, Kind("storm"), peaks={"kraken": shows(4)})
    return [Pool(ask.n, 8, {"oars": reaches(5)}), storm]


def steps(roll):
    yield Step("row", _("Row"), "rum", roll.rerolling(lambda pool, face: pool.sides == 8))


RAFT = System(
    "raft",
    "Raft of Fools",
    "raft 2 storm",
    POOL,
    (count("storm"),),
    pools,
    (AFLOAT, SUNK),
    judge=lambda ask, t: AFLOAT if 2 * t["oars"] > t["waves"] else SUNK,
    total=lambda ask, t: t["oars"],
    tell=lambda ask, t: [successes(t["oars"], None)],
    flags=(Flag("kraken", _("Kraken"), lambda ask, t: t["kraken"]),),
    steps=steps,
)
SHELF = Shelf([RAFT])


def test_it_is_read_rolled_priced_and_suggested():
    request = SHELF.parse("RAFT storm 1 2 the rapids")
    assert (request.spelling, request.label) == ("raft 2 storm 1", "the rapids")
    roll = request.roll(scripted(5, 1, 4))
    assert (roll.outcome, [flag.id for flag in roll.flags]) == (SUNK, ["kraken"])
    assert [group.kind.id for group in roll.groups] == ["plain", "storm"]
    assert_as_brute_force(request.odds(), request.roll)
    assert_as_brute_force(roll.odds(roll.steps[0]), lambda dice: roll.take(roll.steps[0], dice))
    assert SHELF.suggest("fools")[0].system.usage == "raft POOL [storm [N]]"
    with pytest.raises(UsageError):
        SHELF.parse("raft 2 vs 3")
