"""`undercup run`: serve Discord until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

import aiohttp
import yarl
from discord.gateway import DiscordWebSocket
from discord.shard import SessionStartLimits

from bot.app import Undercup, invite_link
from bot.logs import start_logging
from bot.settings import Settings, load_settings
from bot.shell.connection import login_delay, reaching_discord
from bot.store.urls import shown

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


def run() -> int:
    settings = load_settings()
    start_logging(settings.log_level, secrets=[settings.need_token()])
    with reaching_discord(settings):
        run_loop(_serve(settings))
    return 0


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(Undercup(settings))
        if port := settings.health_port:
            await stack.enter_async_context(bot.monitor.serving(settings.health_host, port))
        await _until_stopped(asyncio.create_task(_connect(bot)))
    log.info("Stopped")


async def _until_stopped(serving: asyncio.Task[None]) -> None:
    stop = asyncio.Event()
    serving.add_done_callback(lambda _: stop.set())
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows stops on Ctrl+C alone.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        await stop.wait()
    finally:
        # discord.py swallows a cancellation that lands while a shard is connecting.
        while serving.cancel():
            await asyncio.wait([serving], timeout=1)
    if not serving.cancelled():
        serving.result()


async def _connect(bot: Undercup) -> None:
    log.info("The database is %s", shown(bot.store.url))
    # discord.py sets no limit, and many systems allow a process only 1024 open files.
    bot.http.connector = aiohttp.TCPConnector(limit=800)
    await bot.login(bot.settings.need_token())
    _calm_the_collector()
    print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
    advised, gateway, allowance = await bot.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(bot.settings.discord_gateway or gateway)
    bot.shard_count = bot.shard_count or advised
    limits = SessionStartLimits(**allowance)
    if delay := login_delay(limits, len(bot.shard_ids or range(bot.shard_count))):
        log.warning(
            "Only %d of today's %d logins are left, so this one waits %.0f s. "
            "Look above for why the bot keeps restarting.",
            limits.remaining,
            limits.total,
            delay,
        )
        await asyncio.sleep(delay)
    await bot.connect()


def _calm_the_collector() -> None:
    """By default it walks all that start-up made again and again: a fifth of a busy bot's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(30_000, 5, 10)
