"""Who can see which channel, as Discord has it at this moment. It takes no privileged intent.

An answer of None means that there is no telling, as the channel is gone or closed to the bot.
An outage is an exception.
"""

import asyncio
from collections.abc import Collection

import discord

from rules.state.gms import Gms

READY_SECONDS = 10


async def can_see(interaction: discord.Interaction, channel_id: int) -> bool | None:
    """For the person behind an interaction."""
    if channel_id == interaction.channel_id:
        return True
    member = interaction.user
    return isinstance(member, discord.Member) and await _sees(member, channel_id)


async def seen_among(interaction: discord.Interaction, channels: Collection[int]) -> set[int]:
    answers = await asyncio.gather(*(can_see(interaction, channel) for channel in channels))
    return {channel for channel, seen in zip(channels, answers, strict=True) if seen}


async def can_read(client: discord.Client, guild_id: int, user: int, channel: int) -> bool | None:
    """For anyone, who may have left the server or never have been on it."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        await asyncio.wait_for(client.wait_until_ready(), READY_SECONDS)
        guild = client.get_guild(guild_id)
    if guild is None:
        return None
    if guild.unavailable:
        raise ConnectionError("the server is unavailable")
    try:
        member = await guild.fetch_member(user)
    except discord.NotFound:
        return False
    return await _sees(member, channel)


def is_private(interaction: discord.Interaction) -> bool:
    """Whether some of the server is shut out of the interaction's channel."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        if channel.is_private():
            return True
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    everyone = channel.guild.get_role(channel.guild.id)
    return everyone is not None and not channel.permissions_for(everyone).view_channel


async def is_shut_to(interaction: discord.Interaction, gms: Gms) -> bool:
    """Whether none of these GMs is known to see the interaction's channel."""
    guild, channel = interaction.guild, interaction.channel_id or 0
    if guild is None:
        return False
    for role in filter(None, map(guild.get_role, gms.roles)):
        if await _sees(role, channel):
            return False
    for user in gms.users:
        if await can_read(interaction.client, guild.id, user, channel):
            return False
    return True


async def _sees(who: discord.Member | discord.Role, channel_id: int) -> bool | None:
    if channel_id <= 0:
        return False
    guild = who.guild
    try:
        # Archived threads are not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        allowed = channel.permissions_for(who)
    except (discord.NotFound, discord.Forbidden, discord.ClientException):
        return None
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if not allowed.view_channel or not private or allowed.manage_threads:
        return allowed.view_channel
    assert isinstance(channel, discord.Thread)
    if isinstance(who, discord.Role):
        return False
    try:
        await channel.fetch_member(who.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True


def is_public(interaction: discord.Interaction) -> bool:
    """Whether every member of the server can see the interaction's channel."""
    channel: object = interaction.channel
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    return channel.permissions_for(channel.guild.default_role).view_channel
