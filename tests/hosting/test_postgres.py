"""PostgreSQL as providers hand it out: behind PgBouncer, and with options in the URL."""

import asyncio
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url, text

from bot.store import shard_locks
from bot.store.store import Store
from bot.store.urls import parse_url
from tests.hosting.helpers import cover_a_roll, execute, free_port, reveal, roll_together


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, postgres_url):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "This test needs pgbouncer."
    url, port = make_url(postgres_url), free_port()
    with TemporaryDirectory() as folder:
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n{url.database} = host={url.host} port={url.port} "
            f"user={url.username} password={url.password}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {request.param}\nserver_round_robin = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        user = ["--user", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        pooler = await asyncio.create_subprocess_exec(
            program, *user, settings, stderr=asyncio.subprocess.PIPE
        )
        while b"process up" not in (line := await pooler.stderr.readline()):
            assert line, "pgbouncer did not start."
        query = {"connect_timeout": "10", "channel_binding": "prefer", "pgbouncer": "true"}
        yield url.set(port=port, query=query).render_as_string(hide_password=False)
        pooler.kill()
        await pooler.wait()


async def test_everything_works_through_pgbouncer(discord, bot, shell, pooled_url):
    bot.settings["UNDERCUP_DATABASE_URL"] = pooled_url
    await bot.start()
    seal = await cover_a_roll(discord)
    await roll_together(discord, [discord.seat(f"player{n}", n) for n in range(1, 20)])
    for command, status in ((["doctor"], 0), (["backup", "copy.db"], 0), (["run"], 2)):
        ended, said = await shell(*command)
        assert ended == status, said
    await bot.kill()
    await bot.start()
    assert await reveal(discord) == seal
    assert await bot.stop() == 0
    assert "ERROR" not in bot.output

    store = Store(pooled_url)
    assert await store.write(lambda c: c.scalar(text("SHOW lock_timeout"))) == "5s"
    await store.close()


async def test_channel_binding_is_never_dropped_for_an_unchecked_server(shell, postgres_url):
    url = f"{postgres_url}?sslmode=require&channel_binding=require"
    status, said = await shell("doctor", UNDERCUP_DATABASE_URL=url)
    assert (status, "SSL" in said) == (1, True)


async def test_a_shards_lock_is_taken_again_after_an_outage_or_given_up(postgres_url, monkeypatch):
    monkeypatch.setattr(shard_locks, "HEARTBEAT", 0.02)
    monkeypatch.setattr(shard_locks, "ABANDONED_AFTER", 0.1)
    ours, theirs = (shard_locks.shard_locks(parse_url(postgres_url)) for _ in range(2))
    holders = (
        "FROM pg_locks JOIN pg_database ON oid = database"
        " WHERE locktype = 'advisory' AND datname = current_database()"
    )
    cut = f"SELECT pg_terminate_backend(pid, 5000) {holders}"
    store = Store(postgres_url)
    await ours.take([0])
    await execute(postgres_url, cut)
    keeping = asyncio.create_task(ours.keep())
    async with asyncio.timeout(30):
        while not await store.read(lambda c: c.scalar(text(f"SELECT count(*) {holders}"))):
            await asyncio.sleep(0.02)
    keeping.cancel()
    await asyncio.wait([keeping])

    await execute(postgres_url, cut)
    await theirs.take([0])
    with pytest.raises(shard_locks.ShardTakenError):
        await asyncio.wait_for(ours.keep(), 30)
    await asyncio.gather(ours.release(), theirs.release(), store.close())
