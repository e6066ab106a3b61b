"""Reading an interaction: who it is from, and what was pressed."""

from collections.abc import Iterator
from typing import Any

import discord
from pydantic import InstanceOf

from bot.delivery import api
from rules.languages import nearest
from rules.state.actor import Actor
from rules.text import TypedName, clean_story, one_line

Uploaded = InstanceOf[discord.Attachment]
"""How a handler takes a form's `Upload`."""


def actor_of(interaction: discord.Interaction, acting_as: str = "", says: str = "") -> Actor:
    user = interaction.user
    roles = [role.id for role in user.roles] if isinstance(user, discord.Member) else []
    return Actor(
        user=user.id,
        name=one_line(user.display_name) or "Player",
        guild=interaction.guild_id,
        channel=interaction.channel_id or 0,
        parents=parents_of(interaction.channel),
        roles=frozenset(roles),
        manages_server=interaction.permissions.manage_guild,
        bot_absent=bot_is_absent(interaction),
        acting_as=acting_as or option(interaction, "as"),
        says=clean_story(said) if (said := says or option(interaction, "say")) else "",
        language=nearest(interaction.locale.value),
    )


def parents_of(channel: object) -> tuple[int, ...]:
    parents = []
    if isinstance(channel, discord.Thread):
        parents = [channel.parent_id, channel.parent.category_id if channel.parent else None]
    elif isinstance(channel, discord.abc.GuildChannel):
        parents = [channel.category_id]
    return tuple(filter(None, parents))


def bot_is_absent(interaction: discord.Interaction) -> bool:
    """Whether it comes from a server where only the user has installed the app."""
    brought = interaction.is_user_integration() and not interaction.is_guild_integration()
    return brought and interaction.guild_id is not None


def option(interaction: discord.Interaction, name: str) -> str | None:
    """A text option of the command being run or completed."""
    value = getattr(interaction.namespace, name)
    return TypedName(value) if isinstance(value, str) and value.strip() else None


def pressed(interaction: discord.Interaction) -> str:
    """The encoded call of a button, a menu's option or a form."""
    data: Any = interaction.data
    return str((data.get("values") or [data["custom_id"]])[0])


def form_answers(interaction: discord.Interaction) -> dict[str, object]:
    """Text, a tick, or a list of the values picked or the files uploaded."""
    data: Any = interaction.data
    files = data.get("resolved", {}).get("attachments", {})
    answers: dict[str, object] = {}
    for part in _inputs(data.get("components", ())):
        answer = part.get("values", part.get("value"))
        if part["type"] == discord.ComponentType.text_input.value:
            answer = answer or ""
        elif part["type"] == discord.ComponentType.file_upload.value:
            answer = [api.attachment(interaction, files[id]) for id in answer or ()]
        answers[part["custom_id"]] = answer
    return answers


def _inputs(components: Any) -> Iterator[Any]:
    for component in components:
        if "custom_id" in component:
            yield component
        if labelled := component.get("component"):
            yield labelled
        yield from _inputs(component.get("components", ()))
