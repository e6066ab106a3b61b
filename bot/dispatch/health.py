"""The health and metrics pages."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from sqlalchemy import func, select

from bot.store.schema import owed
from bot.store.store import Store
from rules.errors import RuleError

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Health:
    def __init__(
        self, client: discord.AutoShardedClient, store: Store, kinds: Iterable[str]
    ) -> None:
        self._client = client
        self._store = store
        self._registry = CollectorRegistry()
        seconds = Histogram(
            "undercup_interaction_seconds",
            "From an interaction's arrival until its last message is sent",
            ["kind"],
            buckets=_SECONDS,
            registry=self._registry,
        )
        self._seconds = {kind: seconds.labels(kind) for kind in kinds}
        self._problems = Counter(
            "undercup_log_records", "Warnings and errors", ["level"], registry=self._registry
        )
        self._gauges = {
            name: Gauge(f"undercup_{name}", about, registry=self._registry)
            for name, about in {
                "database_up": "Whether the database answers",
                "owed_messages": "Saved and not yet shown, on this process's shards",
                "queued_writes": "Moves waiting for the writer",
                "shards_down": "This process's shards that are not connected",
                "servers": "Servers on this process's shards",
            }.items()
        }

    def observe(self, kind: str, seconds: float) -> None:
        self._seconds[kind].observe(seconds)

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner, counter = web.AppRunner(app, access_log=None), _ProblemCounter(self._problems)
        await runner.setup()
        ProcessCollector(registry=self._registry)
        logging.getLogger().addHandler(counter)
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise RuleError(
                    f"Could not serve health on {host}:{port}: {error.strerror}. "
                    "Check UNDERCUP_HEALTH_HOST and UNDERCUP_HEALTH_PORT."
                ) from None
            yield
        finally:
            logging.getLogger().removeHandler(counter)
            await runner.cleanup()

    async def _health(self, _: web.Request) -> web.Response:
        checks = {"discord": not self._shards_down(), "database": await self._owed() is not None}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        count = await self._owed()
        self._gauges["database_up"].set(count is not None)
        self._gauges["owed_messages"].set(float("nan") if count is None else count)
        self._gauges["queued_writes"].set(self._store.writer.waiting)
        self._gauges["shards_down"].set(self._shards_down())
        self._gauges["servers"].set(len(self._client.guilds))
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(self._registry), headers=headers)

    def _shards_down(self) -> int:
        client = self._client
        wanted = len(client.shard_ids or range(client.shard_count or 1))
        return wanted - sum(not shard.is_closed() for shard in client.shards.values())

    async def _owed(self) -> int | None:
        """None when the database does not answer."""
        query = select(func.count()).select_from(owed).where(self._store.shards.serve(owed.c.guild))
        try:
            async with asyncio.timeout(2):
                return await self._store.read(lambda connection: connection.scalar(query))
        except Exception:
            return None


class _ProblemCounter(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._errors, self._warnings = counter.labels("error"), counter.labels("warning")

    def emit(self, record: logging.LogRecord) -> None:
        (self._errors if record.levelno >= logging.ERROR else self._warnings).inc()
