import pytest

from rules.games.d20 import actions, attacks, blows, resting, upkeep
from rules.games.d20.sheet import Peril
from rules.games.freeform import hit_points
from tests.rules.games.d20.fight import ANA, Fight


def pathfinder(mira="", ogre=""):
    return Fight("pf2", mira, f"club +6 1d12 bludgeoning, {ogre}")


@pytest.mark.parametrize(
    ("weapon", "ogre", "dice", "damage"),
    [
        ("1d8+3 slashing", "", [6], 0),
        ("1d8+3 slashing", "", [16, 4], 7),
        ("1d8+3 slashing", "", [17, 4], 14),
        ("1d8+3 slashing", "ac 30", [20, 4], 7),
        ("1d8+3 slashing", "ac 35", [20], 0),
        ("1d8+3 slashing", "ac 6", [1], 0),
        ("1d6+3 piercing (deadly d8)", "", [17, 4, 8], 22),
        ("3d6 piercing (deadly d8)", "", [17, 1, 1, 1, 8, 8], 22),
        ("1d6+3 piercing (fatal d10)", "", [17, 10, 9], 35),
        ("1d6+3 piercing (deadly d8)", "immune critical hits", [17, 4, 8], 15),
        ("1d8+3 slashing", "resist physical 5", [7, 4], 2),
        ("1d8+3 slashing", "resist all 9, resist slashing 2", [7, 4], 0),
        ("1d8+3 slashing", "weak slashing 5, resist all 10", [7, 4], 2),
        ("1d8 slashing plus 1d6 fire (cold iron)", "weak cold iron 5", [7, 4, 1], 10),
        ("1d8 slashing plus 1d6 precision", "resist slashing 5", [7, 4, 3], 2),
        ("1d8 slashing plus 1d6 precision", "immune precision", [7, 4, 3], 4),
        ("1d4-3 slashing", "", [7, 1], 1),
    ],
)
def test_a_strike(weapon, ogre, dice, damage):
    fight = pathfinder(f"blade +5 {weapon}", ogre)
    fight.act("Mira", "blade", "Ogre", *dice)
    assert fight.damage("Ogre") == damage


def bonus_and_ac(fight, weapon):
    action = fight["Mira"].sheet.creature.action(weapon)
    aim = attacks.aim(fight.table, fight["Mira"], action, fight["Ogre"], "")
    return sum(term.times for term, _ in aim.d20.terms), aim.ac


def test_the_multiple_attack_penalty_counts_on_ones_own_turn():
    fight, seen = pathfinder("axe +5 1d8 slashing, knife +5 1d4 piercing (agile)"), []
    for _ in range(4):
        seen.append([bonus_and_ac(fight, weapon)[0] for weapon in ("axe", "knife")])
        fight.act("Mira", "axe", "Ogre", 1)
    assert seen == [[5, 5], [0, 1], [-5, -3], [-5, -3]]
    fight.end_turn()
    fight.act("Mira", "axe", "Ogre", 1)
    assert bonus_and_ac(fight, "axe")[0] == 5
    fight.end_turn()
    assert bonus_and_ac(fight, "axe")[0] == 5


def test_of_one_kind_only_the_worst_penalty_counts():
    fight = pathfinder("axe +5 1d8 slashing")
    fight.afflict("Mira", "Frightened 2", "Sickened 1", "Prone", "Bless", "Clumsy 3")
    fight.afflict("Ogre", "Flat-footed", "Prone", "Frightened 3", "frightened 1", "Raised shield")
    assert bonus_and_ac(fight, "axe") == (5 - 2 - 2 + 1, 12 - 2 - 1 + 2)
    fight.end_turn()
    assert "Frightened 1" in fight.effects("Mira")


@pytest.mark.parametrize(("face", "damage"), [(20, 0), (19, 4), (10, 4), (9, 9), (1, 18)])
def test_a_basic_save(face, damage):
    fight = pathfinder(ogre="ref +5")
    fight.do(actions.save, "Ogre", "reflex", 15, "9 fire", dice=[face])
    assert fight.damage("Ogre") == damage


def test_persistent_damage_doubles_on_a_critical_and_lasts_until_its_flat_check():
    fight = pathfinder("torch +5 1 bludgeoning plus 1d6 persistent fire", "weak fire 2")
    fight.act("Mira", "torch", "Ogre", 17)
    fight.afflict("Ogre", "Persistent fire 3")
    fight.end_turn()
    fight.end_turn(1, 2, 14)
    assert (fight.damage("Ogre"), len(fight.effects("Ogre"))) == (2 + 5, 2)
    fight.end_turn()
    fight.end_turn(1, 1, 15)
    assert (fight.damage("Ogre"), fight.effects("Ogre")) == (7 + 4, [])


@pytest.mark.parametrize(
    ("face", "peril"),
    [
        (20, Peril(down=True, wounded=1)),
        (12, Peril(down=True, dying=1)),
        (11, Peril(down=True, dying=3)),
        (2, Peril(down=True, dying=4, dead=True)),
    ],
)
def test_a_recovery_check(face, peril):
    fight = pathfinder("hp 10")
    fight.end_turn()
    fight.act("Ogre", "club", "Mira", 19, 6)
    assert fight.peril().dying == 2
    fight.end_turn()
    fight.do(upkeep.roll_for_life, by=ANA, dice=[face])
    assert fight.peril() == peril


def test_wounded_and_doomed_bring_death_nearer():
    fight = pathfinder()
    for wounded in (0, 1):
        fight.do(hit_points.change, "Mira", "-30")
        assert fight.peril() == Peril(down=True, dying=1 + wounded, wounded=wounded)
        fight.do(hit_points.change, "Mira", "+1")
    fight.afflict("Mira", "Doomed 1")
    fight.do(hit_points.change, "Mira", "-1")
    assert fight.peril().dead


def test_a_critically_failed_save_is_dying_2():
    fight = pathfinder("ref +0")
    fight.do(actions.save, "Mira", "ref", 20, "20")
    fight.do(blows.answer, fight.blows[0].id, by=ANA, dice=[5])
    assert fight.peril().dying == 2


def test_a_night_heals_level_times_constitution_and_full_health_ends_wounded():
    fight = pathfinder("level 4, con +3, hp 10/30")
    fight.afflict("Mira", "Wounded 1", "Fatigued")
    fight.do(resting.rest, "long")
    assert (fight.damage("Mira"), fight.peril().wounded, fight.effects("Mira")) == (8, 1, [])
    fight.do(resting.rest, "long")
    assert (fight.damage("Mira"), fight.peril()) == (0, Peril())
