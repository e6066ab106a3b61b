"""Who can see which channel, as Discord has it at this moment. It takes no privileged intent.

An answer of None means that there is no telling, as the channel is gone or closed to the bot.
An outage is an exception.
"""

import asyncio

import discord

READY_SECONDS = 10


async def can_see(interaction: discord.Interaction, channel_id: int) -> bool | None:
    """For the person behind an interaction."""
    if channel_id == interaction.channel_id:
        return True
    member = interaction.user
    return isinstance(member, discord.Member) and await _sees(member, channel_id)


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
