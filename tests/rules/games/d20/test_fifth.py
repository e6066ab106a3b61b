from itertools import product

import pytest

from rules.games.d20 import actions, amending, attacks, blows, resting, upkeep
from rules.games.d20.sheet import Peril
from rules.games.freeform import hit_points
from rules.moves import conflicts, corrections, effects
from rules.systems import Grade
from tests.rules.games.d20.fight import ANA, Fight
from tests.rules.refusals import refused

SWORD = "sword +5 1d8+3 slashing"


def fifth(mira="", ogre="", **house_rules):
    return Fight("5e", f"{SWORD}, {mira}", f"club +6 1d12 bludgeoning, {ogre}", **house_rules)


@pytest.mark.parametrize(
    ("mira", "ogre", "dice", "damage"),
    [
        ("", "", [6], 0),
        ("", "", [7, 4], 7),
        ("", "ac 2", [1], 0),
        ("", "ac 40", [20, 4, 5], 12),
        ("axe +5 1d8+3 slashing crit 19", "ac 40", [19, 4, 5], 12),
        ("", "resist slashing", [7, 4], 3),
        ("", "vulnerable slashing", [7, 4], 14),
        ("", "resist slashing, vulnerable slashing", [7, 4], 6),
        ("", "immune slashing", [7, 4], 0),
        ("", "resist slashing (except magical)", [7, 4], 3),
        ("axe +5 1d8+3 slashing (magical)", "resist slashing (except magical)", [7, 4], 7),
        ("axe +5 1d8 slashing plus 1d6 fire", "resist fire", [20, 1, 2, 3, 4], 6),
        ("axe +5 1d4-3 slashing", "", [7, 1], 0),
        ("", "temp hp 5", [7, 4], 2),
    ],
)
def test_an_attack(mira, ogre, dice, damage):
    fight = fifth(mira, ogre)
    fight.act("Mira", "axe" if mira else "sword", "Ogre", *dice)
    assert fight.damage("Ogre") == damage


@pytest.mark.parametrize(
    ("own", "theirs", "weapon", "roll", "edge"),
    [
        ([], [], "sword", "adv", 1),
        (["Poisoned"], [], "sword", "", -1),
        (["poisoned", "Prone"], [], "sword", "adv", 0),
        ([], ["Prone"], "sword", "", 1),
        ([], ["Prone"], "longbow", "", -1),
        (["Invisible"], ["Dodging"], "sword", "", 0),
        (["Frightened (dragon)"], [], "sword", "", -1),
    ],
)
def test_conditions_give_advantage(own, theirs, weapon, roll, edge):
    fight = fifth("longbow +5 1d8 piercing")
    fight.afflict("Mira", *own)
    fight.afflict("Ogre", *theirs)
    action = fight["Mira"].sheet.creature.action(weapon)
    assert attacks.aim(fight.table, fight["Mira"], action, fight["Ogre"], roll).d20.edge == edge


@pytest.mark.parametrize(("roll", "bless"), [*product(["", "adv", "dis"], [0, 1])])
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(roll, bless):
    fight = fifth(ogre="ac 18")
    fight.afflict("Mira", *["Bless"] * bless)
    action = fight["Mira"].sheet.creature.action("sword")
    aim = attacks.aim(fight.table, fight["Mira"], action, fight["Ogre"], roll)
    keep = {"": lambda a, b: a, "adv": max, "dis": min}[roll]
    falls = [(keep(a, b), d4 * bless) for a, b, d4 in product(*[range(1, 21)] * 2, range(1, 5))]
    hits = sum(face == 20 or (face > 1 and face + 5 + more >= 18) for face, more in falls)
    assert aim.d20.chance(aim.judge) == pytest.approx(hits / len(falls))


def test_an_effect_can_say_what_it_does():
    fight = fifth()
    fight.afflict("Mira", "Power -5 attack +10 damage", "Hex +1d6 damage")
    fight.afflict("Ogre", "Shield +2 AC")
    fight.act("Mira", "sword", "Ogre", 13)
    fight.act("Mira", "sword", "Ogre", 14, 1, 2)
    assert fight.damage("Ogre") == 1 + 3 + 10 + 2


def test_a_melee_hit_on_the_paralyzed_is_critical_and_they_fail_dexterity_unrolled():
    fight = fifth()
    fight.afflict("Ogre", "Paralyzed")
    assert fight.act("Mira", "sword", "Ogre", 2, 9, 1, 1).hits[0].grade is Grade.GREAT
    fight.do(actions.save, "Ogre", "dex", 1, "10", dice=[])
    assert fight.damage("Ogre") == 15


def test_a_rider_doubles_on_a_critical_pays_its_slot_and_works_once():
    fight = fifth("smite rider 2d8 radiant level 1 higher 1d8, slots 1 1")
    blow = fight.act("Mira", "sword", "Ogre", 20, 1, 1)
    fight.do(amending.add_rider, blow.id, "smite", 2, by=ANA, dice=[2] * 6)
    assert (fight.damage("Ogre"), fight.left("slot 1"), fight.left("slot 2")) == (17, 1, 0)
    with refused("already settled"):
        fight.do(amending.add_rider, blow.id, "smite", 1, by=ANA)


def test_a_rider_ends_with_the_turn():
    fight = fifth("sneak attack 2d6")
    blow = fight.act("Mira", "sword", "Ogre", 10, 1)
    fight.end_turn()
    with refused("already settled"):
        fight.do(amending.add_rider, blow.id, "sneak attack", by=ANA)


def test_a_multiattack_stops_when_its_target_falls():
    fight = fifth("hp 10", "multiattack 3 club")
    blow = fight.act("Ogre", "multiattack", "Mira", 15, 6, 15, 6)
    assert len(blow.hits) == 2
    assert fight.peril() == Peril(down=True)


def test_damage_is_rolled_once_and_then_each_save_in_the_order_named():
    fight = fifth("dex 14", "dex 10, resist fire")
    fight.add("Imp", "hp 50, dex save +5")
    fight.do(actions.save, "Imp, Mira, Ogre", "dex", 15, "2d6+10 fire", dice=[3, 4, 10, 10])
    assert [fight.damage(name) for name in ("Imp", "Ogre", "Mira")] == [8, 8, 0]
    (blow,) = fight.table.scene.waits
    fight.do(blows.answer, blow.id, by=ANA, dice=[12])
    assert (fight.damage("Mira"), fight.table.scene.waits) == (17, [])
    with refused("Everyone has rolled"):
        fight.do(blows.answer, blow.id)


def test_with_half_false_a_success_takes_nothing():
    fight = fifth()
    fight.do(actions.save, "Ogre", "Dexterity", 10, "9", False, dice=[10])
    assert fight.damage("Ogre") == 0


def test_a_half_is_rounded_once_over_two_types():
    fight = fifth()
    fight.do(actions.save, "Ogre", "dex", 10, "3 fire plus 3 cold", dice=[10])
    assert fight.damage("Ogre") == 3


def test_a_hit_calls_for_its_save_which_goes_when_the_hit_is_cancelled():
    fight = fifth(ogre="sting +6 1d4 piercing con dc 11 2d6 poison half")
    fight.act("Ogre", "sting", "Mira", 15, 2, 3, 3)
    hit, save = fight.blows
    assert fight.table.scene.waits == [save]
    fight.do(amending.reduce, hit.id, 0, "none", by=ANA)
    assert (fight.damage("Mira"), fight.table.scene.waits) == (0, [])


def test_a_spell_takes_the_lowest_slot_or_the_one_named():
    fight = fifth("zap 1d4 force level 1 higher 1d4, slots 1 0 1")
    fight.act("Mira", "zap", "Ogre", 1)
    with refused("no slot of level", slot=2):
        fight.act("Mira", "zap", "Ogre", slot=2)
    fight.act("Mira", "zap", "Ogre", 1, 1, 1)
    assert (fight.damage("Ogre"), fight.left("slot 3")) == (4, 0)
    with refused("no slot of level", slot=1):
        fight.act("Mira", "zap", "Ogre")


@pytest.fixture
def holding():
    fight = fifth("con 10, hold wis dc 30 paralyzed (concentration), bless: action (concentration)")
    blow = fight.act("Mira", "hold", "Ogre", 1)
    fight.do(amending.apply_condition, blow.id, "paralyzed")
    assert fight.effects("Ogre") == ["paralyzed"]
    return fight


@pytest.mark.parametrize(
    ("damage", "face", "kept"), [(3, 10, True), (3, 9, False), (24, 11, False)]
)
def test_damage_tests_concentration(holding, damage, face, kept):
    holding.do(hit_points.change, "Mira", f"-{damage}")
    (wait,) = holding.table.scene.waits
    holding.do(blows.answer, wait.id, by=ANA, dice=[face])
    assert bool(holding.effects("Ogre")) == bool(holding.effects("Mira")) == kept


@pytest.mark.parametrize(
    "move",
    [
        (effects.remove, "Mira", "concentrating"),
        (effects.add, "Mira", "Stunned"),
        (corrections.correct, "Mira", "hp", "0"),
        (actions.act, "bless", "Mira"),
    ],
)
def test_whatever_ends_concentration_ends_its_effect(holding, move):
    holding.do(*move, acting_as="Mira")
    assert holding.effects("Ogre") == []


def test_a_foe_that_leaves_takes_its_spell_along():
    fight = fifth(ogre="hold wis dc 30 paralyzed (concentration)")
    blow = fight.act("Ogre", "hold", "Mira")
    fight.do(blows.answer_for_all, blow.id, dice=[1])
    fight.do(amending.apply_condition, blow.id, "paralyzed", by=ANA)
    assert fight.effects("Mira") == ["paralyzed"]
    fight.do(conflicts.remove, "Ogre")
    assert fight.effects("Mira") == []


@pytest.mark.parametrize(("share", "dc"), [("none", []), ("half", [10])])
def test_taking_back_a_felling_blow_gives_back_concentration(holding, share, dc):
    blow = holding.act("Ogre", "+9 40 fire", "Mira", 15)
    assert holding.effects("Ogre") == []
    holding.do(amending.reduce, blow.id, 0, share, by=ANA)
    assert holding.effects("Ogre") == ["paralyzed"]
    assert [wait.save.dc for wait in holding.table.scene.waits] == dc


@pytest.mark.parametrize(
    ("faces", "peril", "hp"),
    [
        ([10, 9, 10, 10], Peril(down=True, dying=1, saved=3), 0),
        ([9, 1], Peril(down=True, dying=3, dead=True), 0),
        ([9, 20], Peril(), 1),
    ],
)
def test_death_saves_are_rolled_once_a_turn_whether_or_not_the_player_does(faces, peril, hp):
    fight = fifth()
    fight.do(hit_points.change, "Mira", "-30")
    fight.end_turn()
    for count, face in enumerate(faces):
        fight.end_turn()
        if count % 2:
            fight.do(upkeep.roll_for_life, by=ANA, dice=[face])
            with refused("no such roll"):
                fight.do(upkeep.roll_for_life, by=ANA)
        fight.end_turn(*([] if count % 2 else [face]))
    assert (fight.peril(), fight["Mira"].sheet.hp) == (peril, hp)


def test_damage_at_0_fails_death_saves_and_only_setting_hit_points_raises_the_dead():
    fight = fifth()
    fight.do(hit_points.change, "Mira", "-59")
    fight.do(hit_points.change, "Mira", "-1")
    assert fight.peril().dying == 1
    fight.act("Ogre", "club", "Mira", 2, 15, 1, 1)
    fight.do(hit_points.change, "Mira", "+5")
    assert fight.peril().dead
    fight.do(hit_points.change, "Mira", "=5")
    assert fight.peril() == Peril()


def test_damage_past_0_that_reaches_the_maximum_kills():
    fight = fifth()
    fight.do(hit_points.change, "Mira", "-60")
    assert fight.peril().dead


def test_typed_damage_meets_defences_and_rage_brings_its_own():
    fight = fifth("rage: action 2/day, resist slashing (during rage)")
    fight.do(hit_points.change, "Mira", "-8 slashing")
    fight.do(actions.use, "rage", by=ANA)
    fight.do(hit_points.change, "Mira", "-8 slashing")
    assert (fight.damage("Mira"), fight.left("rage")) == (12, 1)


def test_a_turns_start_recharges_and_refills_legendary_actions():
    fight = fifth(ogre="breath 1d4 fire recharge 5, legendary actions 3")
    fight.act("Ogre", "breath", "Mira", 1)
    fight.do(actions.use, "legendary", "", 0, 2, acting_as="Ogre")
    assert fight.left("legendary actions", "Ogre") == 1
    fight.end_turn(4)
    assert fight.left("legendary actions", "Ogre") == 3
    with refused("not recharged"):
        fight.act("Ogre", "breath", "Mira")
    fight.end_turn()
    fight.end_turn(5)
    fight.act("Ogre", "breath", "Mira", 1)


@pytest.mark.parametrize(("edition", "hit_dice"), [("2024", 5), ("2014", 3)])
def test_rests(edition, hit_dice):
    sheet = "hp 1/30, con 14, wind 0/1 short, slot 1: 0/2, luck 0/1 never, hit dice 5d8"
    fight = fifth(sheet, edition=edition)
    fight.afflict("Mira", "Exhaustion 2")
    fight.do(actions.use, "hit dice", "", 0, 4, by=ANA, dice=[1, 1, 1, 1])
    fight.do(resting.rest, "short", by=ANA)
    assert (fight.damage("Mira"), fight.left("wind"), fight.left("slot 1")) == (17, 1, 0)
    fight.do(resting.rest, "long")
    assert (fight.damage("Mira"), fight.left("slot 1"), fight.left("luck")) == (0, 2, 0)
    assert (fight.left("hit dice d8"), fight.effects("Mira")) == (hit_dice, ["Exhaustion 1"])


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ((actions.act, "swrod", "Ogre"), "There is no"),
        ((actions.act, "sword", "Ogre", "", 0, "lots"), "not numbers and dice"),
        ((actions.act, "sword", "Ogre", "", 2), "cannot use a slot"),
        ((actions.act, "sword", "Imp"), "has no AC"),
        ((actions.use, "sword", "", 0, 2), "is for a counter"),
        ((actions.save, "Ogre", "ref", 10), "There is no"),
        ((actions.save, "Ogre", "dex", 10, "8d6 recharge 5"), "is not damage"),
        ((actions.save, "Ogre", "dex", 10, "8d6 fier"), "cannot place"),
    ],
)
def test_what_cannot_be_used_is_refused(move, why):
    fight = fifth()
    fight.add("Imp", "hp 5")
    with refused(why):
        fight.do(*move, by=ANA)


def test_an_offered_condition_passes_over_the_immune():
    fight = fifth("stink con dc 30 poisoned", "immune poisoned")
    fight.add("Imp", "hp 5")
    blow = fight.act("Mira", "stink", "Ogre, Imp", 1, 1)
    fight.do(amending.apply_condition, blow.id, "poisoned")
    assert (fight.effects("Ogre"), fight.effects("Imp")) == ([], ["poisoned"])
