"""Start-up, the log, and the health and metrics pages of the real process."""

import asyncio
import re
import socket
import stat
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from discord import Permissions
from prometheus_client.parser import text_string_to_metric_families

from bot.store.migrate import migrate
from bot.store.urls import parse_url
from tests.hosting.helpers import PAGE, contents, cover_a_roll, execute, free_port
from tests.wire.loopback import TOKEN
from tests.wire.rest import PATIENCE


@pytest.fixture
async def get(bot):
    port = bot.settings["UNDERCUP_HEALTH_PORT"] = str(free_port())
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def get(path, until=""):
            async with asyncio.timeout(PATIENCE):
                while True:
                    async with session.get(path) as answer:
                        if until in (body := await answer.text()):
                            return answer.status, body
                    await asyncio.sleep(0.02)

        yield get


async def test_commands_are_synced_only_when_they_have_changed(discord, bot, database_url):
    for syncs in (1, 1):
        await bot.start()
        await bot.stop()
        assert discord.rest.syncs == syncs
    await execute(database_url, "UPDATE memos SET value = 'older' WHERE key = 'commands'")
    await bot.start()
    assert discord.rest.syncs == 2


@pytest.mark.sqlite
async def test_the_invite_the_log_and_the_file_give_away_no_more_than_they_must(
    discord, bot, tmp_path, database_url
):
    await bot.start()
    await cover_a_roll(discord)
    roll = await discord.slash(discord.seat("ana"), "roll", dice="1d1+7654", show="me")
    assert {stat.S_IMODE(p.stat().st_mode) for p in tmp_path.glob("undercup.db*")} == {0o600}
    await bot.stop()

    invite = parse_qs(urlsplit(re.search(r"https://\S+authorize\S+", bot.output)[0]).query)
    assert {name for name, on in Permissions(int(invite["permissions"][0])) if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "pin_messages",
        "read_message_history",
    }
    assert f"interaction={roll.payload['id']}: /roll in server" in bot.output
    secrets = (await contents(database_url))["secrets"]
    hidden = [TOKEN, *discord.rest.interactions, "+7654", *(s.salt for s in secrets)]
    assert [text for text in (*hidden, *(s.faces for s in secrets)) if text in bot.output] == []


async def test_a_newer_database_stops_it_before_it_connects(discord, shell, database_url):
    await migrate(parse_url(database_url))
    await execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    status, said = await shell("run")
    assert (status, "from a newer Undercup" in said) == (2, True)
    assert (discord.gateway.identifies, discord.rest.syncs) == (0, 0)


@pytest.mark.sqlite
async def test_an_unreachable_database_is_named_without_its_password(shell):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}/undercup"
        status, said = await shell("run", UNDERCUP_DATABASE_URL=f"postgres://me:hunter2@{place}")
    assert status == 2
    assert f"Could not use the database at postgresql://me:***@{place}" in said
    assert "hunter2" not in said


@pytest.mark.sqlite
async def test_with_few_logins_left_it_waits_and_can_still_be_stopped(
    discord, bot, get, monkeypatch
):
    call = discord.rest.call

    def nearly_out(method, path, body):
        answer = call(method, path, body)
        if path == "/gateway/bot":
            answer["session_start_limit"] |= {"remaining": 110, "reset_after": 36_000_000}
        return answer

    monkeypatch.setattr(discord.rest, "call", nearly_out)
    await bot.launch()
    await discord.until(lambda: discord.rest.syncs)
    await get("/metrics", until='undercup_log_records_total{level="warning"} 1.0')
    assert await get("/health") == (503, '{"discord": false, "database": true}')
    assert await bot.stop() == 0
    assert "waits 3600 s" in bot.output
    assert discord.gateway.identifies == 0


async def test_health_and_metrics_follow_play(discord, bot, get, database_url):
    ana = discord.seat("ana")
    await bot.start()
    healthy = '{"discord": true, "database": true}'
    assert await get("/health", until=healthy) == (200, healthy)
    await discord.slash(ana, "roll", dice="1d6")
    _, page = await get("/metrics", until='undercup_interaction_seconds_count{kind="command"} 1.0')
    served = {
        f.name + "_total" * (f.type == "counter") for f in text_string_to_metric_families(page)
    }
    ours = {name for name in served if re.fullmatch(r"undercup_\w+(?<!_created)", name)}
    assert ours == set(re.findall(r"^\| `(undercup_\w+)`", PAGE, re.MULTILINE))
    assert "undercup_servers 1.0" in page

    await execute(database_url, "DROP TABLE owed")
    assert await get("/health") == (503, '{"discord": true, "database": false}')
    assert "undercup_database_up 0.0" in (await get("/metrics"))[1]


@pytest.mark.sqlite
async def test_a_health_port_in_use_gets_a_short_message(shell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, said = await shell("run", UNDERCUP_HEALTH_PORT=str(port))
    assert (status, f"Could not serve health on 127.0.0.1:{port}" in said) == (2, True)


async def test_play_goes_on_after_postgres_drops_every_connection(discord, bot, postgres_url):
    ana = discord.seat("ana")
    await bot.start()
    await discord.slash(ana, "roll", dice="1d6")
    await execute(
        postgres_url,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    assert "42" in (await discord.slash(ana, "roll", dice="1d1+41")).original.text
