"""A secret foe trades blows. With other numbers and the same outcomes, a player sees the same."""

import pytest

from tests.tables.fights import fight
from tests.tables.test_hidden import compare, read_everything, twin  # noqa: F401

OGRES = [
    "hp 90, ac 11, {save} save +1, club +7 1d6+2 bludgeoning, gas {save} dc 12 1d4+1 poison",
    "hp 200, ac 13, {save} save +3, club +5 1d8 bludgeoning extra 1d6, resist slashing, "
    "gas {save} dc 14 1d8 poison, spit +1 1d4 acid recharge 6, legendary actions 3",
]
BLOWS = """
    gm: /track add name:Ogre init:99 numbers:{numbers}
    gm: /conflict next
    dice: 10, {four}
    gm: /track attack with:club target:ana
    gm: [Numbers]
    dice: {two}
    gm: /track attack with:gas target:ana
    dice: 15
    ana: [Roll]
    dice: 3
    ana: /track attack with:axe target:Ogre
    dice: 10, 6
    ana: /track attack with:axe target:Ogre
    ana: [Numbers]
    dice: 1,1, 12
    ana: /track attack with:blast target:Ogre
    gm: /track hp who:Ogre change:-2 slashing
"""


@pytest.mark.parametrize(("game", "save"), [("5e", "dex"), ("pf2", "ref")])
async def test_blows_tell_a_player_only_their_outcomes(twin, game, save):  # noqa: F811
    setups = [
        fight(game) + BLOWS.format(numbers=numbers.format(save=save), four=four, two=two)
        for numbers, four, two in zip(OGRES, (2, 4), (1, 2), strict=True)
    ]

    async def explore(monkey):
        await monkey.do("ana: [My turn]\nana: [Aim]\nana: [Add Ogre]")
        await read_everything(monkey, "ana")

    seen = await compare(twin, game, "ana", setups, explore)
    assert all(told in seen for told in ("Ogre hits ana", "ana misses Ogre", "ana hits Ogre"))
