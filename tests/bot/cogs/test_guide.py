import re

import pytest

import rules.games  # noqa: F401
from rules.state.ruleset import GAMES

CAMPAIGN = "gm: /conflict start game:freeform\n"


def rolls_in(out):
    return [int(total) for total in re.findall(r"rolls (\d+)", out)]


async def test_the_log_pages_both_ways(table):
    assert "Nothing has happened here yet" in await table.play("ana: /log")
    await table.together(*(f"bo: /roll {n}" for n in range(1, 31)))
    out = await table.play("ana: /log")
    assert "[table]" not in out
    assert rolls_in(out) == list(range(19, 31))
    assert "[Newer]" not in out
    await table.play("bo: /roll 31\nrestart")
    assert rolls_in(await table.play("ana: [Older]")) == list(range(7, 19))
    out = await table.play("ana: [Older]")
    assert rolls_in(out) == list(range(1, 13))
    assert "[Older]" not in out
    assert rolls_in(await table.play("ana: [Newer]\nana: [Newer]")) == list(range(13, 32))


async def test_since_my_last_action(table):
    await table.play("bo: /roll 1\nana: /roll 2\nbo: /roll 3\nana in #side: /roll 9\nbo: /roll 4")
    await table.play("ana: /macro save name:axe dice:d12")
    assert rolls_in(await table.play("ana: /log since:my last action")) == [3, 4]
    await table.play("ana: /log")
    assert rolls_in(await table.play("ana: [Since my last action]")) == [3, 4]
    assert "Nothing has happened" in await table.play("bo: /log since:my last action")
    assert rolls_in(await table.play("cy: /log since:my last action")) == [1, 2, 3, 4]


async def test_only_a_gm_sees_or_can_count_private_entries(table):
    before = await table.play(f"{CAMPAIGN}ana: /conflict join\nana: /log")
    await table.play("gm: /track add name:Wraith hp:30 secret:all")
    assert before.endswith(await table.play("ana: /log"))
    assert re.search("🔒 .*Wraith", await table.play("gm: /log"))


async def test_the_log_marks_what_was_undone(table):
    await table.play(f"{CAMPAIGN}ana: /conflict join\ngm: /undo\ngm: [Undo]")
    assert re.search(r"ana.* \(undone\)\n.*gm undid", await table.play("bo: /log"))


def steps_in(table, out):
    """The three steps, once every command on the card is known to exist."""
    known = {command.qualified_name for command in table.bot.tree.walk_commands()}
    for name, second in re.findall(r"(?<![\w/])/([a-z]+)(?: ([a-z]+)\b(?!:))?", out):
        is_group = any(other.startswith(f"{name} ") for other in known)
        assert (f"{name} {second}".strip() if is_group else name) in known
    steps = re.findall(r"^\[only [^]]+\] \d\. (.*)", out, re.M)
    assert len(steps) == 3
    return " ".join(steps)


async def test_the_commands_before_any_game(table):
    await table.play("ana: /help")
    assert "/conflict start" in steps_in(table, await table.play("ana: [Commands]"))
    assert "/conflict" not in steps_in(table, await table.play("ana in dm: /help"))


@pytest.mark.parametrize("game", GAMES)
async def test_the_commands_follow_the_game_and_the_seat(table, game):
    async def steps_for(who):
        await table.play(f"{who}: /help")
        return steps_in(table, await table.play(f"{who}: [Commands]"))

    await table.play(f"gm: /campaign create name:Ours game:{game}")
    assert "/conflict start" in await steps_for("gm")
    assert "/character create" in await steps_for("ana")
    await table.play("gm: /conflict start\nana: /conflict join")
    assert await steps_for("gm") != await steps_for("ana")


async def test_help_leads_from_nothing_to_a_turn_by_its_own_buttons(table):
    await table.play("""
        gm: /help
        gm: [Start a conflict]
        gm: [Anima Prime]
        gm: /help
        expect: [only gm] Anima Prime · you are a GM
        gm: [Add foe]
        gm: {name: Imp}
        expect: [only gm] Players press Join
        ana: /help
        ana: [Create character]
        ana: {name: Mira}
        expect: [only ana] you play Mira
        ana: [Join]
        expect: [only ana] You are in
        gm: /conflict next who:Mira
        ana: /help
        expect: [only ana] It is your turn
        ana: [End turn]
        expect: [only ana] It is Imp's turn
        gm: /set who:Mira field:wounds value:3
        ana: /help
        expect: [only ana] [Leave It To Fate] [Exit The Scene] [Blaze Of Glory]
        ana: [Exit The Scene]
        expect: [only ana] Mira is out until the next Act
    """)
