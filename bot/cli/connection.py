"""Reaching Discord from the shell: its addresses, its refusals and its allowance of logins."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord import SessionStartLimits

from bot.delivery import api
from bot.errors import HostError
from bot.settings import HOW_TO_GET_A_TOKEN, Settings

_CLOSE_CODES = {
    4004: f"Discord refused DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}",
    4010: "Discord refused a shard. Check UNDERCUP_SHARD_IDS and UNDERCUP_SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards. Raise UNDERCUP_SHARD_COUNT, or unset it.",
}


@contextmanager
def reaching_discord(settings: Settings) -> Iterator[None]:
    """Use the host's proxy, if there is one, and turn Discord's refusals into messages."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    address = api.use_address(settings.discord_api)
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_CLOSE_CODES[4004]) from None
    except discord.ConnectionClosed as error:
        raise HostError(_CLOSE_CODES.get(error.code, f"Discord hung up: {error}.")) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        why = str(error) or "it did not answer in time"
        raise HostError(f"Could not use Discord at {address}: {why}") from None


def login_delay(limits: SessionStartLimits, shards: int) -> float:
    """Seconds to wait before logging in, as Discord resets the token of a bot that runs out.

    Half of the day's logins are free. The rest are spread over what is left of the day, and the
    last tenth is kept for reconnections. Discord does the counting, so this holds across crashes,
    containers and machines.
    """
    if limits.remaining - shards >= limits.total / 2:
        return 0
    spare = limits.remaining - limits.total // 10
    return limits.reset_after / 1000 * shards / max(spare, shards)
