from random import Random

import pytest

from rules.games.d20 import amending, blows
from rules.games.freeform import hit_points
from rules.state import documents
from rules.state.scene import Scene
from tests.rules.games.d20.fight import ANA, BO, Fight
from tests.rules.refusals import refused

pytestmark = pytest.mark.parametrize("game", ["5e", "pf2"])


def struck(game, *amounts):
    fight = Fight(game, "hp 20, temp hp 4")
    return fight, [fight.act("Ogre", f"{amount} cold", "Mira").id for amount in amounts]


def test_amended_blows_leave_what_the_smaller_blows_would_have(game):
    pick = Random(game)
    for _ in range(25):
        amounts = [pick.randint(1, 18) for _ in range(4)]
        fight, ids = struck(game, *amounts)
        for index in pick.sample(range(4), 3):
            share = pick.choice(["half", "none"])
            fight.do(amending.reduce, ids[index], 0, share, by=ANA)
            amounts[index] = amounts[index] // 2 if share == "half" else 0
        other, _ = struck(game, *filter(None, amounts))
        assert fight["Mira"].sheet.vitals == other["Mira"].sheet.vitals


def test_only_the_targets_player_or_a_gm_amends_and_only_once(game):
    fight, (id,) = struck(game, 12)
    with refused("not your character"):
        fight.do(amending.reduce, id, 0, "half", by=BO)
    fight.do(amending.reduce, id, 0, "half")
    with refused("already settled"):
        fight.do(amending.reduce, id, 0, "half")
    assert fight.damage("Mira") == 2


def test_a_blow_is_not_amended_across_another_change(game):
    fight, (id,) = struck(game, 12)
    fight.do(hit_points.change, "Mira", "+3")
    with refused("have changed since"):
        fight.do(amending.reduce, id, 0, "none")


def test_only_the_latest_blows_are_kept_and_only_until_the_attackers_turn(game):
    fight, ids = struck(game, *[1] * 12)
    assert [blow.id for blow in fight.blows] == ids[-blows.KEPT :]
    fight.end_turn()
    assert fight.blows == []


def test_a_scene_is_saved_with_its_blows_as_they_now_stand(game):
    fight = Fight(game, mira="axe +5 1d8+3 slashing")
    first = fight.act("Mira", "axe", "Ogre", 15, 4)
    documents.dump(fight.table.scene)
    fight.act("Mira", "axe", "Ogre", 15, 2)
    fight.do(amending.reduce, first.id, 0, "half")
    scene = fight.table.scene
    assert documents.dump(scene) == scene.model_dump_json()
    assert Scene.model_validate_json(documents.dump(scene)) == scene


@pytest.mark.parametrize(("numbers", "kept"), [("shown", [True]), ("hidden", [True, False])])
def test_a_miss_outlasts_its_turn_only_to_show_hidden_numbers(game, numbers, kept):
    fight = Fight(game, mira="axe +5 1d8+3 slashing", **{"foe-numbers": numbers})
    fight.act("Mira", "axe", "Ogre", 15, 4)
    fight.act("Mira", "axe", "Ogre", 2)
    fight.end_turn()
    assert [blow.stands for blow in fight.blows] == kept
