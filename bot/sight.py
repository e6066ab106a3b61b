"""Which other channels the person behind an interaction can see."""

import discord


async def can_see(interaction: discord.Interaction, channel_id: int) -> bool | None:
    """None when there is no telling, as the channel is gone or closed to the bot."""
    if channel_id == interaction.channel_id:
        return True
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member) or channel_id < 0:
        return False
    try:
        # Archived threads are not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        allowed = channel.permissions_for(member)
    except (discord.NotFound, discord.Forbidden, discord.ClientException):
        return None
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if not allowed.view_channel or not private or allowed.manage_threads:
        return allowed.view_channel
    assert isinstance(channel, discord.Thread)
    try:
        await channel.fetch_member(member.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True
