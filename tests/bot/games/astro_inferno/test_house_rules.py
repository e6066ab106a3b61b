import pytest

from tests.bot.games.flagstone.test_house_rules import rule
from tests.tables.fights import fight


@pytest.fixture
async def play(table):
    await table.play(fight("astro-inferno"))
    return table.play


async def test_straining_can_roll_its_relief_and_the_button_gives_the_odds(play):
    await play(f"""
        {rule("strain-cost", "2")}
        {rule("strain-relief", "1d6")}
        dice: 14, 4
        ana: /astro check skill:PHY
        expect: Strain: 50% to help, for 2 SAN
        ana: [Strain]
        expect: 14 − 4 strain = 10
        expect: Straining cost 2 SAN, leaving 9
        {rule("strain-relief", "0")}
    """)
    assert "Strain" not in await play("dice: 11\nbo: /astro check skill:PHY")


async def test_pool_sizes_reach_every_sheet_and_undo_takes_them_back(table, play):
    await play(rule("san-size", "DRV + spr") + "cy: /conflict join")
    assert table.board().count("20/20") == 3
    await play("ana: /astro sheet\nana: {text: DRV 15}")
    assert "25/25" in table.board()
    await play(rule("san-size", "3") + "gm: /undo\ngm: [Undo]")
    assert "25/25" in table.board()


async def test_a_smaller_pool_kills_nobody(table, play):
    await play("gm: /astro damage target:ana amount:8\n" + rule("hp-size", "5"))
    assert "1/5" in table.board()


async def test_armor_damage_and_the_threshold(play):
    await play(f"""
        ana: /astro sheet text:armor 2
        {rule("wound", "damage * 3")}
        {rule("armor", "(min(armor, 9))d4")}
        {rule("threshold", "phy // 5")}
        dice: 1,2
        gm: /astro damage target:ana amount:2
        expect: armor 1 + 2 = 3 · 6 − 3 armor · HP 11 → 8 · a permanent wound truth
    """)


async def test_total_damage_counts_a_raised_blow_once(play):
    await play(f"""
        {rule("highest-damage", "total")}
        {rule("untrained", "quality * 2")}
        {rule("action-price", "3")}
        gm: /astro damage target:Imp amount:4
        dice: 5
        ana: /astro attack damage:2
        gm: [Apply 2 damage]
        ana: /astro spend buy:damage
        gm: [Apply 3 damage]
        expect: mortality 10 (3 + 7 damage)
        ana: /astro spend buy:action
        expect: That costs 3 [+]
    """)


async def test_the_surprised_lose_one_verse_and_still_defend(table, play):
    await play("""
        gm: /astro surprise skill:listen
        ana: /astro attack
        expect: First press Check to act
        dice: 4,15
        ana: [Check to act]
        bo: [Check to act]
        bo: /conflict remove who:bo
        bo: /conflict join
        bo: /goal attempt goal:Bar
        expect: no action until the next verse
        dice: 2
        bo: /astro defend skill:jump
        expect: safe and sound
    """)
    assert "To act: ana\nSurprised: bo" in table.board()
    await play("""
        gm: /astro verse
        dice: 9
        bo: /astro attack
        expect: success
        gm: /astro surprise
        expect: Only the first verse
    """)


async def test_only_a_gm_surprises_and_only_those_yet_to_act(play):
    await play("""
        ana: /astro surprise
        expect: Only a GM
        ana: /astro check skill:PHY
        gm: /astro surprise who:ana
        expect: yet to act
        gm: /astro surprise
        expect: no action in this verse: bo.
    """)
