"""Discord's REST API, as far as the bot uses it. Each route is a plain method on plain state."""

import asyncio
import re
import time
from base64 import b64decode
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import InteractionResponseType as Response
from discord.utils import snowflake_time
from simcord.components import (
    COMPONENTS_V2_FLAG,
    ComponentValidationError,
    component_mentions,
    validate_message_state,
    walk_components,
)

from bot import art
from bot.cards.plain import plain
from tests.wire import payloads
from tests.wire.payloads import EPHEMERAL, LOADING

DEADLINE = 3.0
PATIENCE = 30
HOUR = 3600
EMOJI_BYTES = 256 << 10
OLD_EDITS = 3
"""Of a message over an hour old. Discord does not publish the number."""
CHECKED = ("components", "flags", "content", "embeds")
ROUTES = []


class ApiError(Exception):
    def __init__(self, status, code, retry_after=0.05):
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass
class Message:
    payload: dict
    only_for: int | None = None
    edits: int = 0
    files: dict[str, bytes] = field(default_factory=dict)
    notified: set[int] = field(default_factory=set)
    """The users and roles that it pinged. An edit pings nobody."""
    picked: dict[tuple[int, str], str] = field(default_factory=dict)
    """By user and menu: the option that their client shows as chosen, until the next edit."""

    @property
    def mentioned(self):
        """Whom it is highlighted for. Each edit is parsed afresh."""
        return set(map(int, re.findall(r"<@&?(\d+)>", self.markdown)))

    @property
    def channel_id(self):
        return int(self.payload["channel_id"])

    @property
    def controls(self):
        return [c for c in walk_components(self.payload["components"]) if "custom_id" in c]

    @property
    def markdown(self):
        parts = self.payload["content"], component_mentions(self.payload["components"])
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        return plain(self.markdown)

    def write(self, body):
        new, was = dict(self.payload), self.payload["flags"]
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                new[key] = body[key] or empty
        new["flags"] = was & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2_FLAG
        try:
            validate_message_state(**{key: new[key] for key in CHECKED})
        except ComponentValidationError:
            raise ApiError(400, 50035) from None
        self.payload |= new
        self.files |= body.get("files", {})


@dataclass(eq=False)
class Interaction:
    """Await it to wait for the bot's first response."""

    seat: payloads.Seat
    payload: dict
    original: Message | None = None
    response: dict | None = None
    followups: list[Message] = field(default_factory=list)
    sent_at: float = field(default_factory=time.perf_counter)
    latency: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), PATIENCE).__await__()
        return self


def route(method, path):
    def register(handler):
        ROUTES.append((method, re.compile(path.replace("*", "([^/]+)")), handler))
        return handler

    return register


class Rest:
    def __init__(self, gateway, servers):
        self.messages = {}
        self.interactions = {}
        self.commands = []
        self.syncs = 0
        self.emojis = {name: payloads.snowflake() for name in art.names()}
        """Ids by name. They begin as after a first run, so that other tests wait for no upload."""
        self.uploads = []
        """The name and picture of each emoji that the bot has made."""
        self.unknown_routes = []
        self.channels = defaultdict(dict)
        self.permissions = defaultdict(lambda: payloads.BOT)
        """The bot's own, by channel."""
        self.blocked_word = None
        """AutoMod refuses any message that holds it, unless the message is private."""
        self.unjoined = set()
        """The private threads that the bot is not a member of."""
        self.roles = {}
        self.age = 0
        """New messages are dated this many seconds ago."""
        self.nonces = {}
        self._gateway = gateway
        self._servers = servers

    def call(self, method, path, body):
        for known, pattern, handler in ROUTES:
            if method == known and (found := pattern.fullmatch(path)):
                return handler(self, body, *found.groups())
        self.unknown_routes.append(f"{method} {path}")
        raise ApiError(404, 0)

    @route("POST", "/interactions/*/*/callback")
    def respond(self, body, interaction_id, token):
        interaction = self.interactions[token]
        if interaction.response:
            raise ApiError(400, 40060)
        latency = time.perf_counter() - interaction.sent_at
        if latency > DEADLINE:
            raise ApiError(404, 10062)
        kind, data = Response(body["type"]), body.get("data") or {}
        data["files"] = body.get("files", {})
        if kind is Response.message_update:
            self._edit(interaction.original, data)
        elif kind in (Response.channel_message, Response.deferred_channel_message):
            interaction.original = self._reply(interaction, data)
            if kind is Response.deferred_channel_message:
                interaction.original.payload["flags"] |= LOADING
        interaction.response, interaction.latency = body, latency
        interaction.answered.set()
        answer = {"interaction": {"id": interaction_id, "type": interaction.payload["type"]}}
        if kind in (Response.channel_message, Response.message_update):
            answer["interaction"]["response_message_id"] = interaction.original.payload["id"]
            answer["resource"] = {"type": kind.value, "message": interaction.original.payload}
        return answer

    @route("PATCH", "/channels/*/messages/*")
    def edit(self, body, channel_id, message_id):
        self._require(channel_id, "view_channel")
        message = self._message(message_id)
        age = datetime.now(UTC) - snowflake_time(int(message_id))
        if age.total_seconds() > HOUR and message.edits >= OLD_EDITS:
            raise ApiError(429, 30046, retry_after=PATIENCE)
        return self._edit(message, body)

    @route("POST", "/channels/*/messages")
    def send(self, body, channel_id):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        self._require(channel_id, "view_channel", "send_messages")
        message = self.nonces.get(nonce) or self._create(channel_id, body)
        if nonce:
            self.nonces[nonce] = message
        return self._message(message.payload["id"]).payload

    @route("GET", "/channels/*/messages/*")
    def fetch(self, _, channel_id, message_id):
        self._require(channel_id, "view_channel", "read_message_history")
        return self._message(message_id).payload

    @route("DELETE", "/channels/*/messages/*")
    def delete(self, _, channel_id, message_id):
        self.remove(self._message(message_id))

    @route("PUT", "/channels/*/messages/pins/*")
    def pin(self, _, channel_id, message_id):
        self._require(channel_id, "view_channel", "pin_messages", "read_message_history")
        self._message(message_id).payload["pinned"] = True

    @route("DELETE", "/channels/*/messages/pins/*")
    def unpin(self, _, channel_id, message_id):
        self._message(message_id).payload["pinned"] = False

    @route("POST", "/webhooks/[0-9]+/*")
    def follow_up(self, body, token):
        interaction = self._answered(token)
        # The first follow-up after a defer fills the placeholder, whatever privacy it asks for.
        if interaction.original and interaction.original.payload["flags"] & LOADING:
            return self._edit(interaction.original, body)
        interaction.followups.append(self._reply(interaction, body))
        return interaction.followups[-1].payload

    @route("GET", "/webhooks/[0-9]+/*/messages/*")
    def fetch_reply(self, _, token, message_id):
        return self._by_token(token, message_id).payload

    @route("PATCH", "/webhooks/[0-9]+/*/messages/*")
    def edit_reply(self, body, token, message_id):
        return self._edit(self._by_token(token, message_id), body)

    @route("DELETE", "/webhooks/[0-9]+/*/messages/*")
    def delete_reply(self, _, token, message_id):
        self.remove(self._by_token(token, message_id))

    @route("POST", "/users/@me/channels")
    def open_dm(self, body):
        """A DM channel has the id of its user, which makes it easy to find in a test."""
        user_id = body["recipient_id"]
        return {"id": str(user_id), "type": 1, "recipients": [payloads.user(user_id, "player")]}

    @route("GET", "/channels/*")
    def fetch_channel(self, _, channel_id):
        for server_id, channel_ids in self._servers.items():
            if int(channel_id) in channel_ids:
                return payloads.channel(server_id, channel_id)
        raise ApiError(404, 10003)

    @route("GET", "/guilds/*/members/*")
    def fetch_member(self, _, server_id, user_id):
        return payloads.member(payloads.user(user_id, "player"))

    @route("GET", "/users/@me")
    def log_in(self, _):
        return payloads.BOT_USER

    @route("GET", "/oauth2/applications/@me")
    def application(self, _):
        return payloads.APPLICATION

    @route("GET", "/gateway/bot")
    def find_gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = self._gateway
        return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": limit}

    @route("GET", "/applications/[0-9]+/commands")
    def list_commands(self, _):
        return self.commands

    @route("PUT", "/applications/[0-9]+/commands")
    def sync_commands(self, body):
        self.syncs += 1
        stamp = {"description": "", "application_id": str(payloads.APPLICATION_ID), "version": "1"}
        ids = {command["name"]: command["id"] for command in self.commands}
        self.commands = [
            stamp | command | {"id": ids.get(command["name"], str(payloads.snowflake()))}
            for command in body
        ]
        return self.commands

    @route("GET", "/applications/[0-9]+/emojis")
    def list_emojis(self, _):
        return {"items": [{"id": str(id), "name": name} for name, id in self.emojis.items()]}

    @route("POST", "/applications/[0-9]+/emojis")
    def upload_emoji(self, body):
        name, picture = body["name"], b64decode(body["image"].partition(",")[2])
        if name in self.emojis or not re.fullmatch(r"\w{2,32}", name) or len(picture) > EMOJI_BYTES:
            raise ApiError(400, 50035)
        self.emojis[name] = payloads.snowflake()
        self.uploads.append((name, picture))
        return {"id": str(self.emojis[name]), "name": name}

    @route("DELETE", "/applications/[0-9]+/emojis/*")
    def delete_emoji(self, _, emoji_id):
        if int(emoji_id) not in self.emojis.values():
            raise ApiError(404, 10014)
        self.emojis = {name: id for name, id in self.emojis.items() if id != int(emoji_id)}

    def remove(self, message):
        del self.messages[message.payload["id"]]
        del self.channels[message.channel_id][message.payload["id"]]

    def offered(self, seat):
        """A command that names no installs takes the application's, which has both."""
        install = payloads.USER_INSTALL if seat.bot_absent else payloads.GUILD_INSTALL
        return {
            command["name"]
            for command in self.commands
            if install in (command.get("integration_types") or [install])
        }

    def _require(self, channel_id, *permissions):
        if int(channel_id) in self.unjoined:
            raise ApiError(403, 50001)
        for permission in permissions:
            if not getattr(self.permissions[int(channel_id)], permission):
                raise ApiError(403, 50001 if permission == "view_channel" else 50013)

    def _moderate(self, body, flags):
        if self.blocked_word and not flags & EPHEMERAL and self.blocked_word in str(body):
            raise ApiError(400, 200000)

    def _create(self, channel_id, body):
        self._moderate(body, body.get("flags") or 0)
        message = Message(payloads.message(channel_id, body.get("flags") or 0, self.age))
        message.write(body)
        message.notified = message.mentioned & self._may_ping(message.channel_id, body)
        self.messages[message.payload["id"]] = message
        self.channels[message.channel_id][message.payload["id"]] = message
        return message

    def _may_ping(self, channel_id, body):
        allowed = body.get("allowed_mentions") or {}
        any_role = self.permissions[channel_id].mention_everyone
        roles = map(int, allowed.get("roles", ()))
        reached = [id for id in roles if any_role or self.roles[id].mentionable]
        return {*map(int, allowed.get("users", ())), *reached}

    def _reply(self, interaction, body):
        message = self._create(interaction.seat.channel_id, body)
        if message.payload["flags"] & EPHEMERAL:
            message.only_for = interaction.seat.user_id
        return message

    def _edit(self, message, body):
        self._moderate(body, message.payload["flags"])
        message.write(body)
        message.edits += 1
        message.picked.clear()
        message.payload["edited_timestamp"] = datetime.now(UTC).isoformat()
        return message.payload

    def _message(self, message_id):
        if message_id not in self.messages:
            raise ApiError(404, 10008)
        return self.messages[message_id]

    def _answered(self, token):
        interaction = self.interactions.get(token)
        if not (interaction and interaction.response):
            raise ApiError(404, 10015)
        return interaction

    def _by_token(self, token, message_id):
        original = self._answered(token).original
        if message_id == "@original" and original:
            message_id = original.payload["id"]
        return self._message(message_id)
