"""`undercup run`: serve Discord until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp

from bot.app import Undercup, invite_link, user_install_link
from bot.cli import first_run
from bot.cli.connection import login_delay, reaching_discord
from bot.delivery import api
from bot.dispatch.logs import start_logging
from bot.errors import HostError
from bot.jobs.backups import keep_backing_up
from bot.jobs.dice_emojis import keep_dice_drawn
from bot.locales.commands import CommandTranslator
from bot.settings import Settings, load_settings
from bot.store.shard_locks import ShardLocks, shard_locks
from bot.store.urls import parse_url, shown

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


def run(log_file: str | None) -> int:
    if log_file:
        _write_output_to(Path(log_file))
    settings = load_settings()
    with reaching_discord(settings):
        if first_run.at_terminal():
            first_run.guide(settings)
            settings = load_settings()
        start_logging(settings.log_level, secrets=[settings.need_token()])
        run_loop(_serve(settings))
    return 0


def _write_output_to(path: Path) -> None:
    try:
        sys.stdout = sys.stderr = path.open("a", buffering=1, encoding="utf-8")
    except OSError as error:
        raise HostError(f"Could not write to {path}: {error.strerror}.") from None


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        url = parse_url(settings.database_url)
        log.info("The database is %s", shown(url))
        locks = shard_locks(url)
        stack.push_async_callback(locks.release)
        # Before anything is sent. With no count yet, shard 0 stands for them all.
        await locks.take(settings.shard_ids or range(settings.shard_count or 1))
        api.use_responder()
        # discord.py sets no limit, and many systems allow a process only 1024 open files.
        connector = aiohttp.TCPConnector(limit=800)
        bot = Undercup(settings, connector=connector, translator=CommandTranslator())
        await stack.enter_async_context(bot)
        if port := settings.health_port:
            await stack.enter_async_context(bot.monitor.serving(settings.health_host, port))
        await _until_stopped(*map(asyncio.create_task, (_connect(bot, locks), locks.keep())))
    log.info("Stopped")


async def _until_stopped(*tasks: asyncio.Task[None]) -> None:
    """Until a signal comes or one of them ends."""
    stop = asyncio.Event()
    for task in tasks:
        task.add_done_callback(lambda _: stop.set())
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows stops on Ctrl+C alone.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        await stop.wait()
    finally:
        # discord.py swallows a cancellation that lands while a shard is connecting.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)
    for task in tasks:
        if not task.cancelled():
            task.result()


async def _connect(bot: Undercup, locks: ShardLocks) -> None:
    await bot.login(bot.settings.need_token())
    _calm_the_collector()
    application = bot.application_id or 0
    print(f"Invite the bot to a server: {invite_link(application)}")
    print(f"Or roll anywhere, from your account: {user_install_link(application)}", flush=True)
    advised, gateway, limits = await api.gateway_advice(bot)
    api.use_gateway(bot.settings.discord_gateway or gateway)
    bot.shard_count = bot.shard_count or advised
    shards = bot.shard_ids or range(bot.shard_count)
    await locks.take(shards)
    if delay := login_delay(limits, len(shards)):
        log.warning(
            "Only %d of today's %d logins are left, so this one waits %.0f s. "
            "Look above for why the bot keeps restarting.",
            limits.remaining,
            limits.total,
            delay,
        )
        await asyncio.sleep(delay)
    async with AsyncExitStack() as stack:
        if bot.settings.backups and 0 in shards:
            backups = keep_backing_up(parse_url(bot.settings.database_url))
            stack.callback(asyncio.create_task(backups).cancel)
        if 0 in shards:
            stack.callback(asyncio.create_task(keep_dice_drawn(bot, bot.known_ids)).cancel)
        await bot.connect()


def _calm_the_collector() -> None:
    """By default it walks all that start-up made again and again: a fifth of a busy bot's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(30_000, 5, 10)
