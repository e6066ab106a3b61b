"""The database, as the rest of the bot sees it."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Select, select

from bot.store import files, schema
from bot.store.engines import PATIENCE
from bot.store.message_refs import MessageRef
from bot.store.migrate import migrate
from bot.store.shards import Shards
from bot.store.transactions import open_transactions
from bot.store.urls import file_of, parse_url
from bot.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, url: str, shards: Shards | None = None) -> None:
        self.url = parse_url(url)
        self.shards = shards or Shards()
        self._writing = open_transactions(self.url, writer=True)
        self._reading = open_transactions(self.url, writer=False)
        self._reads: set[asyncio.Future[None]] = set()
        self.purged = False
        """Whether this process knows that no erased row lingers in the files."""
        self.writer = Writer(self._writing)

    async def migrate(self) -> None:
        await migrate(self.url)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query on the readers' engine, which never holds up the writer.

        It may run on another thread, so it must leave the event loop alone.
        """
        self._reads.add(ended := asyncio.get_running_loop().create_future())
        try:
            return await self._reading.run(lambda connection: query(connection, *args, **kwargs))
        finally:
            self._reads.remove(ended)
            ended.set_result(None)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run SQL that is not a move, through the writer. If it raises, none of it is kept."""
        return await self.writer.submit(lambda batch: change(batch.direct(), *args, **kwargs))

    async def find_ref(self, key: str) -> MessageRef | None:
        """Through the writer, where it shares a query with the other tables' refs."""
        return await self.writer.submit(lambda batch: batch.refs.find(key), ref=key)

    async def swap_ref(
        self, key: str, guild: int | None, ref: MessageRef | None
    ) -> MessageRef | None:
        """Returns the one that it replaces."""
        return await self.writer.submit(lambda batch: batch.refs.swap(key, guild, ref), ref=key)

    async def purge(self) -> bool:
        """Whether SQLite's files are now free of deleted rows. PostgreSQL sees to its own."""
        path = file_of(self.url)
        return path is None or await asyncio.to_thread(files.empty_wal, path)

    async def memo(self, key: str) -> str | None:
        return await self._text(select(schema.memos.c.value).where(schema.memos.c.key == key))

    async def set_memo(self, key: str, value: str) -> None:
        await self.writer.submit(
            lambda batch: batch.add(schema.memos, {"key": key, "value": value})
        )

    async def long_call(self, id: str) -> str | None:
        calls = schema.long_calls.c
        return await self._text(select(calls.body).where(calls.id == id))

    async def _text(self, query: Select[str]) -> str | None:
        return await self.read(lambda connection: connection.scalar(query))

    async def close(self) -> None:
        # Disposing of an engine leaves open the connections that are in use.
        if self._reads:
            await asyncio.wait(self._reads, timeout=PATIENCE)
        await self.writer.drain()
        await self._writing.close()
        await self._reading.close()
