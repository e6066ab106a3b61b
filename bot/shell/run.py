"""`undercup run`: serve Discord until told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import discord
import yarl

from bot.app import Undercup
from bot.settings import Settings
from rules.errors import RuleError

HOW_TO_GET_A_TOKEN = (
    "Get one at https://discord.com/developers/applications (your app > Bot > Reset Token), "
    "and set DISCORD_TOKEN in the environment or in .env.\n"
    "To try the bot with no token, run: undercup practice"
)


def run() -> int:
    settings = Settings(_env_file=".env")
    if settings.token is None:
        raise RuleError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    discord.utils.setup_logging(level=logging.INFO)
    if settings.discord_api:
        discord.http.Route.BASE = settings.discord_api.rstrip("/")
    if settings.discord_gateway:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway)
    try:
        asyncio.run(_serve(settings, settings.token.get_secret_value()))
    except discord.LoginFailure:
        raise RuleError(f"Discord refused DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}") from None
    return 0


async def _serve(settings: Settings, token: str) -> None:
    async with Undercup(settings) as bot:
        await bot.login(token)
        print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
        serving = asyncio.create_task(bot.connect())
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows stops on Ctrl+C alone.
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
