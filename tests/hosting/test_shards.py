"""Discord's sharding: in one process, and over two that share a database."""

import asyncio

import pytest

from tests.hosting.helpers import contents, reveal, roll_together
from tests.wire.loopback import Loopback
from tests.wire.process import BotProcess
from tests.wire.test_run import SEAL, found, leave_it_to_fate


@pytest.fixture
async def discord():
    async with Loopback(shards=2) as discord:
        del discord.rest.emojis["d6_1"]
        yield discord


@pytest.fixture
async def pair(discord, tmp_path, database_url):
    """Process n has shard n, which has server n."""
    shared = {"UNDERCUP_DATABASE_URL": database_url, "UNDERCUP_SHARD_COUNT": "2"}
    async with (
        BotProcess(discord, tmp_path, UNDERCUP_SHARD_IDS="0", **shared) as first,
        BotProcess(discord, tmp_path, UNDERCUP_SHARD_IDS="1", **shared) as second,
    ):
        await asyncio.gather(first.start(shards=2), second.start(shards=2))
        yield first, second
        print(first.output, second.output)


async def test_one_process_runs_every_shard_that_discord_advises(discord, bot):
    seats = [discord.seat("ana", server) for server in (0, 1)]
    await bot.start()
    assert discord.gateway.connected() == {0, 1}
    await roll_together(discord, seats)


async def test_two_that_start_together_migrate_once_and_serve_at_once(discord, pair, database_url):
    assert sorted("Migrated" in process.output for process in pair) == [False, True]
    assert discord.rest.syncs == 1
    seats = [discord.seat(f"player{n}", server=n % 2) for n in range(60)]
    rolls = await roll_together(discord, seats)
    await discord.until(lambda: discord.rest.uploads)
    assert sorted("drawn dice" in process.output for process in pair) == [False, True]
    for process in pair:
        assert await process.stop() == 0
    assert all(len(discord.seen_by(seat)) >= 30 for seat in seats)
    journal = (await contents(database_url))["journal"]
    assert sorted(row.interaction for row in journal) == rolls
    for n, roll in enumerate(rolls):
        assert [str(roll) in process.output for process in pair] == [
            n % 2 == 0,
            n % 2 == 1,
        ]


async def test_what_a_killed_process_owed_waits_for_that_process(discord, pair, database_url):
    first, second = pair
    gm, ana, bo = discord.seat("gm", 1), discord.seat("ana", 1), discord.seat("bo", 0)
    stuck = discord.inject(f"POST /channels/{ana.user_id}/messages", delay=60)
    await leave_it_to_fate(discord, gm, ana)
    await discord.until(lambda: stuck.hits)
    await second.kill()
    owed = set((await contents(database_url))["owed"])

    # A restart makes the first sweep. It finds a DM of its own, behind the second's in the queue.
    stuck = discord.inject(f"POST /channels/{bo.user_id}/messages", delay=60)
    await leave_it_to_fate(discord, discord.seat("gm", 0), bo)
    await discord.until(lambda: stuck.hits)
    await first.kill()
    await first.start(shards=1)
    await discord.until(lambda: discord.dms(bo))
    await first.stop()
    assert discord.dms(ana) == []
    assert owed <= set((await contents(database_url))["owed"])

    await second.start(shards=1)
    [seal] = await discord.until(lambda: found(SEAL, discord.dms(ana)))
    assert await reveal(discord, server=1) == seal
    assert len(discord.dms(ana)) == len(discord.dms(bo)) == 1


async def test_a_shard_has_one_process_until_that_one_is_killed(discord, bot, shell):
    await bot.start()
    for shards in ({}, {"UNDERCUP_SHARD_COUNT": "2", "UNDERCUP_SHARD_IDS": "1"}):
        status, said = await shell("run", **shards)
        assert "undercup service remove" in said
        assert (status, f"already running shard {int(bool(shards))}" in said) == (2, True)
    assert discord.gateway.identifies == 2
    await bot.kill()
    await bot.start()
    await roll_together(discord, [discord.seat("ana")])
