import pytest


@pytest.fixture
async def fight(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track init dice:15
        bo: /track init dice:10
        gm: [Begin]
    """)
    return table


async def reminded(table, wait):
    out = await table.play(f"wait {wait}")
    assert ("A reminder" in out) == bool(table.screen.pinged)
    assert "Late" not in out
    return table.screen.pinged


async def test_there_are_none_unless_asked_for(fight):
    assert not await reminded(fight, "9 weeks")
    await fight.play("gm: /campaign rule name:reminder value:1")
    await fight.play("gm: /campaign rule name:reminder value:0")
    assert not await reminded(fight, "9 weeks")
    await fight.play("gm: /campaign rule name:reminder value:1")
    assert await reminded(fight, "1 minute") == {"ana"}


async def test_each_wait_gets_one_with_working_buttons(fight):
    await fight.play("gm: /campaign rule name:reminder value:24")
    assert not await reminded(fight, "23 hours")
    assert await reminded(fight, "1 hour") == {"ana"}
    await fight.play("restart\nbo: /effect add who:bo name:Bored")
    assert not await reminded(fight, "3 weeks")
    await fight.play("ana: [End turn]\nexpect: bo's turn")
    assert not await reminded(fight, "23 hours")
    assert await reminded(fight, "1 hour") == {"bo"}


async def test_other_peoples_actions_do_not_put_it_off(fight):
    await fight.play("gm: /campaign rule name:reminder value:24")
    assert not await reminded(fight, "20 hours")
    await fight.play("gm: /call roll:d6 who:bo")
    assert await reminded(fight, "4 hours") == {"ana"}
    assert await reminded(fight, "20 hours") == {"bo"}


async def test_a_closed_conflict_gets_none(fight):
    await fight.play("gm: /campaign rule name:reminder value:2\nwait 1 hour\ngm: /conflict close")
    assert not await reminded(fight, "1 week")


async def test_it_reaches_an_archived_forum_post(table):
    await table.play("""
        forum #quests
        gm in #quests/Tomb: /conflict start game:astro-inferno
        gm in #quests/Tomb: /campaign rule name:reminder value:72
        ana in #quests/Tomb: [Join]
        archive #quests/Tomb
        wait 3 days
        expect: [table in #quests/Tomb] Waiting for ana: verse 1
    """)
    assert table.screen.pinged == {"ana"}


async def test_one_that_discord_refuses_is_sent_later_and_once(fight):
    await fight.play("gm: /campaign rule name:reminder value:1")
    path = f"/channels/{fight.world.main.id}/messages"
    fight.env.inject_error("POST", path, status=503, times=None)
    assert not await reminded(fight, "1 hour")
    fight.env.backend.faults.clear()
    assert await reminded(fight, "1 hour") == {"ana"}
    assert not await reminded(fight, "1 hour")
