"""Goals in a game that has no rule for them. Anima Prime's own are tested with that game."""

import pytest


@pytest.fixture
async def play(table):
    await table.play("""
        gm: /conflict start game:freeform name:The Vault
        gm: /track add name:Golem init:5 hp:20
        ana: /conflict join
        gm: /goal add name:Take the Gem difficulty:5
    """)
    return table.play


def win(goal, who="ana"):
    acting = "gm: /goal attempt as:Golem" if who == "Golem" else f"{who}: /goal attempt"
    return f"{acting} goal:{goal}\ngm: [Achieved]\n"


CLOSE = "gm: /conflict close\ngm: [Close]\n"
NEXT_ROUND = "gm: /conflict next\n" * 2


async def test_the_board_shows_what_a_goal_needs(table, play):
    await play("gm: /goal add name:Open the door [3] difficulty:3")
    assert "Take the Gem [5], needs 6\nOpen the door [3], needs 4" in table.board()


async def test_the_gm_judges_the_basic_roll(table, play):
    out = await play("dice: 4,5\nana: /goal attempt goal:take the gem [5] skill:2d6")
    assert "ana attempts Take the Gem [5]" in out
    assert "9" in out
    assert "for a GM" in await play("ana: [Achieved]")
    assert "stays open" in await play("restart\ngm: [Not yet]")
    assert "already settled" in await play("gm: [Achieved]")
    assert "needs 6" in table.board()


async def test_the_achiever_writes_the_outcome_and_it_is_locked(table, play):
    await play("bo: /goal attempt goal:Gem\n" + win("Gem"))
    assert "judge a goal" not in table.board()
    assert "for ana or a GM" in await play("bo: [Outcome]")
    await play("restart\nana: [Outcome]\nana: {outcome: The *thief* keeps it.}")
    assert "✓ Take the Gem [5] · achieved by ana · The *thief* keeps it." in table.board()
    for step in ("bo: /goal attempt goal:Gem", "gm: /goal edit goal:Gem difficulty:1"):
        assert "it is locked" in await play(step)
    assert "no open goal" in await play("gm: /goal rule goal:Gem outcome:Mine")


async def test_an_outcome_can_be_written_after_the_close(play):
    await play(win("Gem") + "gm: /conflict close\nana: [Outcome]")
    assert "Take the Gem [5] is settled" in await play("ana: {outcome: Ours.}")


async def test_the_gm_writes_a_foes_outcome(play):
    assert "Golem achieves" in await play(win("Gem", "Golem"))
    assert "for a GM" in await play("ana: [Outcome]")
    assert "Swallowed" in await play("gm: [Outcome]\ngm: {outcome: Swallowed.}")


async def test_a_secret_foes_roll_is_for_the_gm(table, play):
    await play("gm: /track add name:Shade init:1 hp:9 secret:stats")
    out = await play("dice: 17\ngm: /goal attempt goal:Gem as:Shade skill:d20+60")
    assert out.startswith("[only gm] Shade: 77")
    assert "77" not in table.seen_by("ana")


async def test_a_reversible_goal_is_won_back_and_lost_again(table, play):
    await play("gm: /goal add name:Disarm difficulty:3 weakens:Golem adds:Unarmed reversible:true")
    for _ in range(2):
        assert "Golem has Unarmed" in await play(win("Disarm"))
        assert "Reverse Disarm [3], needs 4" in table.board()
        assert "Unarmed ends for Golem" in await play(win("Reverse Disarm", "Golem"))
        assert table.board().count("Disarm [3]") == 2


async def test_a_chained_goal_waits_for_the_first(table, play):
    await play("gm: /goal add name:Escape difficulty:3 after:Gem")
    assert "after Take the Gem" in table.board()
    assert "locked until" in await play("ana: /goal attempt goal:Escape")
    assert await table.suggestions("ana: /goal attempt goal:") == ["Take the Gem"]
    assert "ana achieves Escape" in await play(win("Gem") + win("Escape"))


async def test_a_timed_goal_closes_with_the_gms_outcome(table, play):
    await play("gm: /conflict next")
    await play("gm: /goal add name:Cut the fuse difficulty:3 rounds:2 otherwise:Boom.")
    await play("gm: /goal add name:Keep the powder difficulty:3 after:Cut")
    await play(NEXT_ROUND)
    assert "1 round left" in table.board()
    assert "Boom." in await play("ana: /goal attempt goal:Cut\n" + NEXT_ROUND)
    assert "already settled" in await play("gm: [Achieved]")
    assert "is closed" in await play("ana: /goal attempt goal:Cut")
    assert "lost with Cut the fuse" in table.board()
    assert "Still open: Take the Gem." in await play("gm: /conflict close")
    assert "Keep the powder [3] was not achieved" in await play("gm: [Close]")


async def test_a_goal_lifts_a_condition(table, play):
    await play("""
        gm: /effect add who:ana name:Chained
        gm: /goal add name:Break free difficulty:3 weakens:ana lifts:chained
    """)
    assert "ends for ana" in await play(win("Break free"))
    assert "Chained" not in table.board()


async def test_a_goal_whose_target_has_left_is_still_won(play):
    await play("gm: /goal add name:Trip difficulty:1 weakens:Golem adds:Prone")
    await play("gm: /track add name:Imp init:1 hp:1\ngm: /conflict remove who:Golem")
    assert "ana achieves Trip" in await play(win("Trip"))


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("gm: [Status quo]", "Things stay as they were."),
        ("gm: [Outcome]\ngm: {outcome: It sinks.}", "It sinks."),
        ("gm: /goal rule goal:Take the Gem [5] ruling:Status quo", "Things stay as they were."),
        ("gm: /goal rule goal:gem outcome:It sinks.", "It sinks."),
    ],
)
async def test_the_gm_rules_on_an_open_goal(table, play, steps, told):
    await play(CLOSE + "restart")
    assert "for a GM" in await play("ana: [Status quo]")
    assert "awaits the GM's ruling" in await play("ana: /goal attempt goal:Gem")
    assert told in await play(steps)
    assert "already settled" in await play("gm: [Still possible]")
    await play("gm: /conflict start")
    assert "Gem" not in table.board()


@pytest.mark.parametrize("then", ["gm: /scene next", "gm: /conflict start"])
async def test_a_goal_that_is_still_possible_carries_on(play, then):
    await play(f"{CLOSE}gm: [Still possible]\n{then}")
    assert "ana achieves Take the Gem" in await play(win("Gem"))


async def test_a_goal_won_between_conflicts_stays_off_the_next_board(table, play):
    await play(f"{CLOSE}gm: [Still possible]\n{win('Gem')}gm: /conflict start")
    assert "Take the Gem [5]" not in table.board()
    assert "a goal's outcome (Take the Gem)" in table.board()


async def test_a_goal_won_while_its_foe_is_away_takes_effect_when_they_are_back(table, play):
    await play("gm: /goal add name:Trip difficulty:1 weakens:Golem adds:Prone reversible:true")
    await play(CLOSE + "gm: /goal rule goal:Trip ruling:Still possible")
    assert "when they come in" in await play(win("Trip"))
    await play("gm: /scene next\ngm: /conflict start")
    assert "awaits Golem" in table.board()
    assert "Golem has Prone" in await play("gm: /track add name:Golem init:5 hp:20")
    assert "Prone ends for Golem" in await play(win("Reverse Trip"))


async def test_a_goal_that_is_still_possible_keeps_its_timer(table, play):
    await play("gm: /goal add name:Cut the fuse difficulty:3 rounds:7")
    await play(CLOSE + "gm: /goal rule goal:Cut ruling:Still possible\ngm: /conflict start")
    assert "7 rounds left" in table.board()


@pytest.mark.parametrize("ending", [CLOSE, "gm: /conflict remove who:ana\n"])
async def test_weakening_ends_with_the_conflict(table, play, ending):
    await play("ana: /track sheet text:ac 15\ngm: /goal add name:Rust difficulty:1 weakens:ana")
    await play(win("Rust", "Golem"))
    assert "AC 14" in table.board()
    assert "AC 15" in await play(ending + "ana: /character show")


async def test_a_late_outcome_leaves_a_reversed_goal_open(table, play):
    await play("gm: /goal add name:Disarm difficulty:3 reversible:true\n" + win("Disarm"))
    await play("ana: [Outcome]\n" + win("Reverse Disarm", "Golem") + "ana: {outcome: Mine.}")
    assert "\nDisarm [3], needs 4" in table.board()


async def test_a_reversal_gives_back_a_condition_with_its_timer(table, play):
    await play("""
        gm: /effect add who:ana name:Chained rounds:37
        gm: /goal add name:Break free difficulty:3 weakens:ana lifts:chained reversible:true
    """)
    await play(win("Break free") + win("Reverse Break", "Golem"))
    assert "37" in table.board()


async def test_a_reversal_gives_back_no_more_than_was_taken(table):
    await table.play("""
        gm: /conflict start game:contingency
        gm: /contingency foe name:Storm tokens:1
        gm: /goal add name:Shelter difficulty:1 weakens:Storm by:5 reversible:true
    """)
    assert "restores Storm by 1" in await table.play(win("Shelter"))


async def test_the_gm_edits_settles_and_removes(table, play):
    await play("gm: /goal edit goal:Gem name:Take the Crown difficulty:3")
    assert "Take the Crown [3], needs 4" in table.board()
    await play("gm: /goal rule goal:Crown outcome:It melts.")
    assert "✗ Take the Crown [3] · closed · It melts." in table.board()
    await play("ana: [My turn]\ngm: /goal remove goal:Crown")
    assert "Goals" not in table.board()


async def test_a_button_for_a_goal_that_is_gone_says_so(play):
    await play("ana: [My turn]\ngm: /goal remove goal:Gem")
    assert "off the board" in await play("ana: [Take the Gem]")


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("ana: /goal add name:Win difficulty:0", "Only a GM"),
        ("ana: /goal edit goal:Gem difficulty:0", "Only a GM"),
        ("ana: /goal remove goal:Gem", "Only a GM"),
        ("ana: /goal rule goal:Gem outcome:Mine", "Only a GM"),
        ("ana: /goal attempt goal:Take the Gme", "Did you mean Take the Gem?"),
        ("gm: /goal add name:TAKE  the gem difficulty:1", "already a goal"),
        ("gm: /goal add name:Wall difficulty:1 by:2", "“weakens”"),
        ("gm: /goal add name:Wall difficulty:1 otherwise:Boom", "“rounds”"),
        ("gm: /goal edit goal:Gem", "Say what to change"),
        ("gm: /goal rule goal:Gem ruling:Outcome", "type the outcome"),
        ("gm: /goal rule goal:Gem ruling:Status quo outcome:It sinks", "Either"),
    ],
)
async def test_a_refusal_is_private_and_changes_nothing(table, play, step, why):
    before = table.board()
    out = await play(step)
    assert why in out
    assert "[table]" not in out
    assert table.board() == before


async def test_forty_goals_with_long_names_fit_and_can_be_reversed(table, play):
    for number in range(39):
        await play(f"gm: /goal add name:{number:02} {'*' * 77} difficulty:99 reversible:true")
    assert "holds 40 goals" in await play("gm: /goal add name:More difficulty:1")
    assert "Attempt a goal (26–40 of 40)" in await play("ana: [My turn]")
    assert "Goal: Reverse 07" in await play(win("07"))
    assert (await play(CLOSE)).count("was not achieved") == 40
