"""The database is full, locked, out of reach or damaged, and the player is told."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest
from sqlalchemy import make_url, update

from bot.store import schema
from bot.store.store import Store
from tests.wire.steps import LATE, add_round, board_reaches, callback, open_conflict, restart, rows

NOT_SAVED = "nothing was saved"


@pytest.mark.sqlite
async def test_a_full_disk_saves_nothing_and_says_so_until_there_is_room(discord, bot, tmp_path):
    gm = discord.seat("gm")
    await bot.start()
    await open_conflict(discord, gm)
    saved = add_round(discord, gm)
    held = discord.inject(callback(saved), delay=0.5)
    await discord.until(lambda: held.hits)
    # No file can grow any more, which is how a full disk looks to SQLite.
    bot.limit("RLIMIT_FSIZE", (tmp_path / "undercup.db-wal").stat().st_size)
    assert "1 → 2" in (await saved).original.text

    for refused in await asyncio.gather(*(add_round(discord, gm) for _ in range(10))):
        assert NOT_SAVED in refused.original.text
        assert refused.original.only_for == gm.user_id
    assert "The Pit" in (await discord.slash(gm, "conflict show")).original.text
    assert "The database is unavailable" in bot.output

    bot.limit("RLIMIT_FSIZE", -1)
    assert "2 → 3" in (await add_round(discord, gm)).original.text
    assert await bot.stop() == 0
    assert saved.followups == []
    assert await rows(bot, schema.owed) == []


@pytest.mark.sqlite
async def test_a_locked_database_delays_a_move_and_then_refuses_it(discord, bot, tmp_path):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await bot.start()
    await open_conflict(discord, gm)
    with closing(sqlite3.connect(tmp_path / "undercup.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await asyncio.gather(*(add_round(discord, gm) for _ in range(20)))
        await discord.until(lambda: all(NOT_SAVED in each.original.text for each in refused))

        public, hidden = add_round(discord, gm), discord.slash(ana, "roll", dice="d1+41", show="me")
        await asyncio.gather(public, hidden)
    assert (await discord.shown(ana, "1 → 2")).only_for is None
    await discord.until(lambda: [m.only_for for m in hidden.followups] == [None])
    assert [m.only_for for m in discord.rest.messages.values() if "+ 41" in m.text] == [ana.user_id]


async def test_a_damaged_campaign_is_refused_while_the_others_play_on(discord, bot):
    body = '{"id": "1", "na'
    gm, other = discord.seat("gm"), discord.seat("gm", server=1)
    await bot.start()
    for seat in (gm, other):
        await open_conflict(discord, seat)
    down = discord.inject(f"PATCH /channels/{gm.channel_id}/*", status=503)
    await add_round(discord, gm)
    await discord.until(lambda: down.hits)
    discord.inject(callback(add_round(discord, other)), status=404, code=10062)
    down = discord.inject(f"POST /channels/{other.channel_id}/messages", status=503)
    await discord.until(lambda: down.hits)
    assert await bot.stop() == 0
    store, documents = Store(bot.settings["UNDERCUP_DATABASE_URL"]), schema.documents
    damage = update(documents).where(documents.c.holds == gm.channel_id).values(body=body)
    await store.write(lambda connection: connection.execute(damage).close())
    await store.close()

    await bot.start()
    await discord.shown(other, LATE)
    show = discord.slash(gm, "conflict show")
    *refused, played = await asyncio.gather(show, add_round(discord, gm), add_round(discord, other))
    assert all("damaged, so nothing was saved" in each.original.text for each in refused)
    assert "2 → 3" in played.original.text
    assert str(gm.channel_id) in bot.output
    assert body in [row.body for row in await rows(bot, documents)]


class Relay:
    """Stands between the bot and the tests' PostgreSQL, so that the line can be cut."""

    def __init__(self, url):
        self.up = True
        self.cut_after = None
        """The line is cut once the bot has sent these bytes."""
        self._url = make_url(url)
        self._lines = []

    async def open(self):
        self.server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self.server.sockets[0].getsockname()[1]
        url = self._url.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        return url.render_as_string(hide_password=False)

    def cut(self):
        self.up, self.cut_after = False, None
        for line in self._lines:
            line.close()

    async def _serve(self, from_bot, to_bot):
        if not self.up:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection(self._url.host, self._url.port)
        self._lines += [to_bot, to_server]
        await asyncio.gather(self._copy(from_bot, to_server), self._copy(from_server, to_bot))

    async def _copy(self, source, sink):
        with closing(sink), suppress(ConnectionError):
            while data := await source.read(1 << 16):
                sink.write(data)
                if self.cut_after and self.cut_after in data:
                    self.cut()


async def test_an_unreachable_postgres_is_refused_and_found_again(discord, bot, postgres_url):
    gm, relay = discord.seat("gm"), Relay(postgres_url)
    bot.settings["UNDERCUP_DATABASE_URL"] = await relay.open()
    async with relay.server:
        await bot.start()
        await open_conflict(discord, gm)
        relay.cut()
        for refused in (add_round(discord, gm), discord.slash(gm, "conflict show")):
            assert "cannot use its database" in (await refused).original.text

        relay.up = True
        assert "1 → 2" in (await add_round(discord, gm)).original.text
        await restart(bot)
        await discord.slash(gm, "conflict show")
        await asyncio.sleep(0.5)  # The next commit must be the move's own.
        relay.cut_after = b"COMMIT;"
        assert "If it was saved" in (await add_round(discord, gm)).original.text
        relay.up = True
        await restart(bot)
        assert "2 → 3" in (await discord.shown(gm, LATE)).text
        await board_reaches(discord, gm, 3)
        assert await bot.stop() == 0
