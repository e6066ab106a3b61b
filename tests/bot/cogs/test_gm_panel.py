"""The GM's panel and a player's `Sheet`, off the path of the evenings' plays."""

import pytest

from tests.tables.fights import FOES, fight
from tests.tables.stored import documents

TOOLS = ["Add foe", "Add goal", "Damage", "Effect", "Call for a roll", "Take someone out"]


@pytest.mark.parametrize("game", FOES)
async def test_a_gm_who_has_stood_down_gets_nothing_from_an_open_panel_or_form(table, game):
    await table.play(f"""
        {fight(game)}
        gm: /campaign gm user:cy
        cy: [GM]
        cy: [Add foe]
        gm: /campaign gm user:cy remove:true
    """)
    before = await documents(table)
    assert "Only a GM" in await table.play("cy: {name: Ogre}")
    for tool in [*TOOLS, "Goals", "Correct a number", "Next scene", "Close conflict"]:
        assert "Imp" not in (out := await table.play(f"cy: [{tool}]"))
        assert "Only a GM" in out or tool == "Effect"
    assert await documents(table) == before


@pytest.mark.parametrize("game", FOES)
async def test_nothing_done_to_an_unseen_foe_reaches_the_table(table, game):
    await table.play(f"{fight(game)}\ngm: [GM]")
    out = await table.play("""
        gm: [Add foe]
        gm: {name: Wraith, Comes in as: unseen}
        gm: [Effect]
        gm: {who: Wraith, name: Hasted}
        expect: [only gm] Wraith has Hasted
        gm: [End an effect]
        gm: [Hasted on Wraith]
        gm: [Secret foes]
        expect: [only gm] Wraith
        gm: [Back]
        gm: [Take someone out]
        gm: {who: Wraith}
        expect: [only gm] gone, unseen
    """)
    assert "[table]" not in out


async def test_the_seen_and_the_unseen_are_not_hurt_together(table):
    await table.play(f"""
        {fight("flagstone")}
        gm: /flagstone foe name:Wraith secret:all
        gm: [GM]
        gm: [Damage]
        gm: {{who: Imp, Wraith, damage: 3}}
        expect: [only gm] Wraith is unseen
        expect not: [table] Imp
    """)


async def test_past_a_menus_length_names_are_typed(table):
    await table.play("""
        gm: /conflict start game:flagstone
        gm: [GM]
        gm: [Add foe]
        gm: {name: Rat, How many: 30}
        gm: [Damage]
        gm: {who: rat 2, Rat 30, damage: 3}
        expect: [table] Rat 2: health 14 → 11
        expect: [table] Rat 30: health 14 → 11
    """)


async def test_a_foe_is_prepared_and_brought_in_by_taps(table):
    await table.play("""
        gm: /campaign create name:Ours game:contingency
        gm: /help
        gm: [Prepare a foe]
        gm: {name: Warden}
        expect not: [table] Warden
        gm: [Start a conflict]
        gm: {}
        gm: [GM]
        gm: [Bring someone in]
        gm: {How many: 2}
        expect: [table] Enter Warden 1 and Warden 2
    """)


async def test_a_foe_with_a_characters_name_leaves_their_sheet_alone(table):
    await table.play(f"""
        {fight("freeform")}
        gm: [GM]
        gm: [Add foe]
        gm: {{name: ANA, hp: 3}}
        expect: [only gm] is a player character
    """)


async def test_goals_are_chained_edited_and_removed(table):
    await table.play(f"""
        {fight("anima-prime")}
        gm: [GM]
        gm: [Goals]
        gm: [Add timed or chained goal]
        gm: {{name: Flee, difficulty: 3, after: Bar, rounds: 2, otherwise: The roof falls.}}
        expect: [table] after Bar the gate · 2 rounds left
        gm: [Goals]
        gm: [Add goal with a condition]
        gm: {{name: Douse it, difficulty: 1, affects: Imp, gives them: Slowed}}
        expect: [table] gives Imp Slowed
        gm: [Goals]
        gm: [Edit Flee]
        gm: {{difficulty: 4}}
        expect: [table] Flee [4], needs 5 · after Bar the gate · 2 rounds left
        gm: [Goals]
        gm: [Remove Douse it]
        expect: [table] is off the board
    """)


async def test_a_new_campaign_beside_another_asks_for_its_game(table):
    await table.play("""
        gm: /conflict start game:flagstone
        gm in #side: /conflict start name:The Stair
        gm in #side: [New campaign]
        expect: Which game
        gm in #side: [Contingency]
        expect: [table in #side] The Stair begins
        gm in #side: [Anima Prime]
        expect not: begins
    """)


async def test_a_player_keeps_their_own_sheet_by_taps(table):
    await table.play(f"""
        {fight("anima-prime")}
        ana: [My turn]
        ana: [Sheet]
        ana: [Correct a number]
        ana: [charge: 0]
        ana: {{+2}}
        expect: [table] charge 0 → 2
        ana: [Undo]
        ana: [Undo]
        expect: [table] undid
        ana: [Add an effect]
        expect not: [Imp]
        ana: {{condition: Slowed}}
        ana: [End an effect]
        ana: [Slowed on ana]
        expect: [table] Slowed ends for ana
        ana: [Name your character]
        ana: {{name: bo}}
        expect: [only ana] already a character called bo
        ana: [Rename]
        ana: {{Mira}}
        expect: [table] ana is now called Mira
        expect not: Name your character
        ana: [Step away]
        ana: [Back]
        expect: [only ana] [I'm back]
    """)
