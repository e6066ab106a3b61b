"""The shapes that Discord sends, with only the fields that discord.py needs."""

import time
from dataclasses import dataclass
from itertools import count

import discord

APPLICATION_ID = 1000
EPHEMERAL, LOADING = 1 << 6, 1 << 7
TIMESTAMP = "2026-01-01T00:00:00+00:00"
PLAYER = discord.Permissions(view_channel=True, send_messages=True, use_application_commands=True)
MANAGER = PLAYER | discord.Permissions(manage_guild=True)
BOT = PLAYER | discord.Permissions(
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
    send_messages_in_threads=True,
)
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
GUILD_INSTALL, USER_INSTALL = 0, 1

_serial = count()


def snowflake(age=0):
    milliseconds = int((time.time() - age) * 1000) - discord.utils.DISCORD_EPOCH
    return milliseconds << 22 | next(_serial) % (1 << 22)


@dataclass(frozen=True)
class Seat:
    """A person in a channel of a server."""

    name: str
    user_id: int
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """Set when the channel is a thread."""
    private: bool = False
    bot_absent: bool = False
    """They have installed the app for themselves, and the server has not."""


@dataclass(frozen=True)
class Role:
    id: int
    mentionable: bool


def role(some):
    return {"id": str(some.id), "name": "GMs", "permissions": "0", "mentionable": some.mentionable}


def user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION_ID, "Undercup") | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Undercup",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1, "host"),
    "verify_key": "",
}


def member(user_payload):
    return {"user": user_payload, "roles": [], "joined_at": TIMESTAMP, "flags": 0}


def channel(server_id, channel_id):
    return {
        "id": str(channel_id),
        "guild_id": str(server_id),
        "type": 0,
        "name": "table",
        "position": 0,
    }


def thread(seat):
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIMESTAMP}
    return channel(seat.server_id, seat.channel_id) | {
        "type": 12 if seat.private else 11,
        "parent_id": str(seat.parent_id),
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": state,
    }


def server(server_id, channel_ids):
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(BOT.value)}
    return {
        "id": str(server_id),
        "name": "Loopback",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "members": [member(BOT_USER)],
        "channels": [channel(server_id, channel_id) for channel_id in channel_ids],
    }


def message(channel_id, flags, age=0):
    return {
        "id": str(snowflake(age)),
        "channel_id": str(channel_id),
        "author": BOT_USER,
        "type": 0,
        "flags": flags,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "pinned": False,
        "timestamp": TIMESTAMP,
        "edited_timestamp": None,
    }


def option(name, value):
    if isinstance(value, Role):
        return {"name": name, "type": 8, "value": str(value.id)}
    return {"name": name, "type": OPTION_TYPES[type(value)], "value": value}


def command(name, options, focus=None):
    root, *path = name.removeprefix("/").split()
    nested = [option(key, value) | {"focused": key == focus} for key, value in options.items()]
    roles = {str(each.id): role(each) for each in options.values() if isinstance(each, Role)}
    # The innermost word is a subcommand (1), and one above it is a group (2).
    for kind, word in enumerate(reversed(path), 1):
        nested = [{"name": word, "type": kind, "options": nested}]
    resolved = {"resolved": {"roles": roles}} if roles else {}
    return {"id": "1", "name": root, "type": 1, "options": nested, **resolved}


def interaction(seat, kind, data):
    interaction_id = snowflake()
    permissions = MANAGER if seat.name == "gm" else PLAYER
    install, owner = (
        (USER_INSTALL, seat.user_id) if seat.bot_absent else (GUILD_INSTALL, seat.server_id)
    )
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind.value,
        "token": f"token{interaction_id}",
        "version": 1,
        "data": data,
        "guild_id": str(seat.server_id),
        "channel_id": str(seat.channel_id),
        "channel": thread(seat) if seat.parent_id else channel(seat.server_id, seat.channel_id),
        "member": member(user(seat.user_id, seat.name)) | {"permissions": str(permissions.value)},
        "app_permissions": str(BOT.value),
        "authorizing_integration_owners": {str(install): str(owner)},
        "context": 0,
        "attachment_size_limit": 10 << 20,
    }
