"""Each game's waits, against every way to leave and to end. `no_wait_vanishes` is the judge."""

import pytest

from tests.tables.fights import fight

WAITS = {
    "astro-inferno": """
        dice: 5
        ana: /astro attack goal:10 damage:37
        gm: /astro defend damage:3
        dice: 20,2
        bo: [Defend]
    """,
    "contingency": """
        cy: /conflict join
        gm: /contingency group leader:ana
        gm: /contingency harm who:ana
    """,
    "flagstone": """
        ana: /flagstone consult when:all
        gm: /flagstone act as:Imp target:bo
    """,
    "anima-prime": """
        gm: /set who:bo field:tokens value:2
        gm: /set who:Imp field:strike value:5
        dice: 6,6,6,1,1
        gm: /anima strike as:Imp target:ana dice:5
        expect: @bo
    """,
    "freeform": """
        ana: /track sheet text:hp 20
        bo: /track hp who:ana change:-4
        ana: /track hp who:Imp change:-1
    """,
    "5e": """
        gm: /track save who:ana, bo, Imp ability:dex dc:12 damage:1d4
        bo: /effect add who:ana name:Prone
    """,
    "pf2": """
        gm: /track attack as:Imp with:gas target:ana
        bo: /effect add who:Imp name:Prone
    """,
}
ENDINGS = {
    "exit": "gm: /fate exit as:ana",
    "blaze": "gm: /fate blaze as:ana\nana: [Last action]\nana: {action: Run}",
    "leave": "ana: /conflict remove who:ana\ngm: /conflict remove who:Imp",
    "delete": "gm: /character delete who:ana\ngm: [Delete]",
}
END_THE_SCENE = "gm: /scene next\ngm: [Next scene]"


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("game", WAITS)
async def test_no_wait_vanishes_whoever_leaves(table, game, ending):
    await table.play(f"{fight(game)}\ngm: /call who:ana\n{WAITS[game]}")
    assert (await table.play("gm: /waiting")).count("[ana") > 0
    out = await table.play(ENDINGS[ending])
    if (game, ending) == ("contingency", "leave"):
        await table.play("gm: /scene next\nexpect: Still waiting for ana\nana: [Endurance]")
    out += await table.play(END_THE_SCENE)
    assert "No longer waiting for ana: a called roll" in out


async def test_leaving_dodges_no_blow(table):
    await table.play(f"{fight('anima-prime')}{WAITS['anima-prime']}")
    await table.play("ana: /conflict remove who:ana\nana: /character show\nexpect not: wounds 0")


async def test_an_action_goes_ahead_when_the_one_consulted_exits(table):
    await table.play(f"{fight('flagstone')}{WAITS['flagstone']}")
    await table.play(f"{ENDINGS['exit']}\nexpect: Avoidance")


async def test_the_others_wounds_land_when_the_last_defender_exits(table):
    await table.play(f"{fight('astro-inferno')}{WAITS['astro-inferno']}")
    await table.play(f"{ENDINGS['exit']}\nexpect: takes 3")
    await table.play(f"{END_THE_SCENE}\nexpect: No longer waiting for the GM: ana's 37 damage")


async def test_damage_to_a_player_outlasts_the_conflict(table):
    await table.play(f"{fight('freeform')}{WAITS['freeform']}")
    await table.play(f"{END_THE_SCENE}\nexpect: a change of hit points (-1 for Imp)")
    await table.play("ana: /waiting\nana: [Apply]\nexpect: 16")


async def test_joining_again_buys_no_second_turn(table):
    await table.play(f"{fight('anima-prime')}\ngm: /conflict next who:ana\nana: /conflict next")
    await table.play("ana: /conflict remove who:ana\nana: /conflict join")
    assert "✓ ana" in table.board()


async def test_a_timer_that_is_replaced_or_cut_short_is_said(table):
    await table.play(f"""{fight("freeform")}
        gm: /effect add who:ana name:Blessed rounds:9
        gm: /effect add who:ana name:blessed rounds:2
        expect: earlier Blessed, with 9 rounds left, is replaced
        ana: /conflict remove who:ana
        expect: blessed ends for ana
    """)
