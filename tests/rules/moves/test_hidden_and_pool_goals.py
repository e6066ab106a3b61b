import pytest

from rules.state.ruleset import GAMES
from tests.tables.fights import fight

HIDE = "gm: /goal add name:Cut the rope difficulty:2 rounds:1 secret:true\n"


@pytest.fixture
async def play(table):
    await table.play(fight("anima-prime") + "ana: /anima sheet text:Blades 4, strike 20")
    return table.play


def win(goal):
    return f"dice: 3,3,3,3,3\nana: /goal attempt goal:{goal} dice:1 skill:4\n"


async def test_a_hidden_goal_waits_unseen_until_it_is_revealed(table, play):
    await play(HIDE + "gm: /goal edit goal:Cut name:Cut the cable\ngm: /conflict next\n")
    await play("gm: /conflict next\n" * 3)
    assert "Cut the" not in table.seen_by("bo")
    assert await table.suggestions("bo: /goal edit goal:") == ["Bar the gate"]
    assert await table.suggestions("gm: /goal reveal goal:") == ["Cut the cable"]
    await play("bo: /goal reveal goal:Cut\nexpect: Only a GM\ngm: /goal reveal goal:Cut")
    assert "Cut the cable [2], needs 3 · 1 round left" in table.board()
    await play("gm: /goal reveal goal:Cut\nexpect: no hidden goal")


async def test_a_chain_is_revealed_in_order_and_the_board_cannot_point_into_it(play):
    await play(f"""
        {HIDE}
        gm: /goal add name:Climb difficulty:2 after:Cut secret:true
        gm: /goal reveal goal:Climb
        expect: Reveal that one first
        gm: /goal add name:Jump difficulty:2 after:Cut
        expect: Bar the gate
        gm: /goal remove goal:Cut
        gm: /goal reveal goal:Climb
        expect: Climb [2], needs 3
    """)


async def test_undo_and_the_close_tell_nothing_of_a_hidden_goal(table, play):
    await play(HIDE + "gm: /undo\ngm: [Undo]\n" + HIDE + "gm: /conflict close\ngm: [Close]")
    await play("gm: /conflict start\ngm: /goal reveal goal:Cut\nexpect: no hidden goal")
    assert "Cut the" not in table.seen_by("bo")


async def test_reversing_a_goal_gives_back_only_what_the_pool_lost(play):
    await play(f"""
        gm: /set who:Imp field:strike value:2
        gm: /goal add name:Jam difficulty:2 weakens:Imp pool:Strike change:-5 reversible:true
        {win("Jam")}
        expect: strike 2 → 0
        {win("Reverse Jam")}
        expect: strike 0 → 2
    """)


async def test_a_secret_foes_pool_stays_secret(table, play):
    await play(f"""
        gm: /anima foe name:Ogre sheet:charge 5 secret:stats
        gm: /goal add name:Feed difficulty:2 weakens:Ogre pool:charge change:3 reversible:true
        {win("Feed")}
        expect: Ogre: charge +3
    """)
    assert "−3 charge for Ogre" in table.board()


@pytest.mark.parametrize("game", [game for game in GAMES if game != "anima-prime"])
async def test_a_goal_changes_a_pool_in_every_game(table, game):
    await table.play(fight(game))
    who = "Imp" if game in ("flagstone", "freeform") else "ana"
    pool = (await table.suggestions(f"gm: /goal add weakens:{who} pool:"))[0]
    await table.play(f"gm: /goal add name:Drain difficulty:0 weakens:{who} pool:{pool} change:-1")
    shown = await table.play("ana: /goal attempt goal:Drain")
    shown += "" if game == "flagstone" else await table.play("gm: [Achieved]")
    was, now = shown.split(f"{who}: {pool} ")[1].split(".")[0].split(" → ")
    assert int(now) == int(was) - 1


async def test_the_gms_panel_adds_both_kinds_and_reveals(table, play):
    await play("""
        gm: [GM]
        gm: [Goals]
        gm: [Add goal that changes a pool]
        gm: {name: Jam, difficulty: 2, weakens: Imp, pool: Action, change: −3}
        expect: −3 action for Imp
        gm: [Add hidden goal]
        gm: {name: Cut the rope, difficulty: 2}
    """)
    assert "Cut the" not in table.seen_by("bo")
    await play("gm: [Goals]\ngm: [Reveal Cut the rope]")
    assert "Cut the rope" in table.board()


async def test_an_export_leaves_out_the_hidden_goals_of_a_channel_that_it_leaves_out(table):
    await table.play("""
        private #table/Plot: gm ana
        gm: /campaign create name:Salt game:anima-prime
        gm: /campaign gm user:bo
        gm in #table/Plot: /conflict start
        gm in #table/Plot: /goal add name:Regicide difficulty:3 secret:true
        gm in #table/Plot: /campaign export
    """)
    assert b"Regicide" in table.screen.files["salt.json"]
    await table.play("bo: /campaign export")
    assert b"Regicide" not in table.screen.files["salt.json"]
