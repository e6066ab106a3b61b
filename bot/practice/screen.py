"""What the bot has shown, and to whom, as lines of plain text."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from discord import ComponentType
from simcord.backend.access import channel_accessible
from simcord.backend.models import Message

from bot.cards.blocks import NO_BREAK
from bot.cards.plain import plain
from bot.practice.simulator import Payload, Simulator
from bot.practice.world import DM, World


@dataclass(frozen=True)
class Shown:
    """One message, form or notice in the transcript."""

    channel_id: int
    only_for: int | None
    audience: str
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join(f"[{self.audience}] {line}" for line in self.lines)


class Screen:
    def __init__(self, env: Simulator, world: World) -> None:
        self._backend = env.backend
        self._world = world
        self._seen: dict[int, Message] = {}
        self.replaced: list[Message] = []
        """Messages as they were before each edit or deletion, oldest first."""
        self.changed: list[Message] = []
        """The messages that the last look found new or edited."""
        self.pinged: set[str] = set()
        """Who was notified by them. An edit notifies nobody."""
        self.files: dict[str, bytes] = {}

    def messages(self) -> list[Message]:
        """The bot's messages in every channel and DM as they stand now, oldest first."""
        everything = (sent for inbox in self._backend.messages.values() for sent in inbox.values())
        ours = (message for message in everything if message.system_metadata is None)
        return sorted(ours, key=lambda message: message.id)

    def look(self) -> list[Shown]:
        """What has changed since the last look: in channels before DMs, the new before edits."""
        before = self._seen
        now = {message.id: message for message in self.messages()}
        self.changed = [copy(message) for key, message in now.items() if message != before.get(key)]
        self.changed.sort(key=lambda m: (self._is_dm(m), m.id in before, m.channel_id))
        deleted = [message for key, message in before.items() if key not in now]
        self.replaced += [before[m.id] for m in self.changed if m.id in before] + deleted
        self._seen = {key: message for key, message in before.items() if key in now}
        self._seen |= {message.id: message for message in self.changed}

        self.pinged = {name for m in self.changed if m.id not in before for name in self._pings(m)}
        for message in self.changed:
            for file in message.attachments:
                self.files.pop(file["filename"], None)
                self.files[file["filename"]] = self._backend.cdn.get(file["url"]) or b""
        shown = [self.show(m, self._news(m, before.get(m.id))) for m in self.changed]
        shown += [self.show(m, [f"(deleted) {self.lines(m)[0]}"]) for m in deleted]
        return [entry for entry in shown if entry.lines]

    def notice(self, channel_id: int, user_id: int, lines: list[str]) -> Shown:
        return Shown(channel_id, user_id, self._audience(channel_id, user_id), lines)

    def can_see(self, user_id: int, shown: Shown) -> bool:
        return shown.only_for in (None, user_id) and channel_accessible(
            self._backend, shown.channel_id, user_id
        )

    def lines(self, message: Message) -> list[str]:
        parts = [self._plain(message.content)]
        # Only a message that version 0.1.0 posted has an embed.
        parts += [self._plain(embed["description"]) for embed in message.embeds]
        for component in message.components:
            parts += self._layout(component)
        parts += [f"(file {file['filename']})" for file in message.attachments]
        return [line.rstrip() for part in parts for line in part.splitlines() if line.strip()] or [
            "(empty)"
        ]

    def _news(self, message: Message, earlier: Message | None) -> list[str]:
        lines = self.lines(message)
        if earlier is None:
            return ["(pinned)", *lines] if message.pinned else lines
        pin = "pinned" if message.pinned else "unpinned"
        repinned = message.pinned != earlier.pinned
        if lines != self.lines(earlier):
            return [f"(edited, {pin})" if repinned else "(edited)", *lines]
        return [f"({pin}) {lines[0]}"] if repinned else []

    def _layout(self, component: Payload) -> Iterator[str]:
        """A line for each row of controls, and a line's own button at its end."""
        inside = component.get("components", [])
        match ComponentType(component["type"]):
            case ComponentType.container:
                for part in inside:
                    yield from self._layout(part)
            case ComponentType.section:
                text = "\n".join(map(self._component, inside))
                yield f"{text} {self._component(component['accessory'])}"
            case ComponentType.media_gallery:
                for item in component["items"]:
                    yield f"(image) {item.get('description') or ''}"
            case ComponentType.action_row:
                yield " ".join(map(self._component, inside))
            case _:
                yield self._component(component)

    def _component(self, component: Payload) -> str:
        off = " (disabled)" if component.get("disabled") else ""
        if component["type"] == ComponentType.button.value:
            return f"[{label_of(component)}]{off}"
        if component["type"] == ComponentType.thumbnail.value:
            return "(portrait)"
        if "custom_id" in component:
            options = " ".join(f"[{label_of(option)}]" for option in component.get("options", []))
            return f"{component.get('placeholder') or 'Choose'}{off}: {options or '[@…]'}"
        return self._plain(component.get("content", ""))

    def _plain(self, markdown: str | None) -> str:
        return plain(markdown or "", self._world.name_of).replace(NO_BREAK, " ")

    def _pings(self, message: Message) -> list[str]:
        names = [
            self._world.name_of(some) for some in message.ping_user_ids + message.ping_role_ids
        ]
        return [*names, "everyone"] if message.mention_everyone else names

    def _is_dm(self, message: Message) -> bool:
        return self._backend.channels[message.channel_id].guild_id is None

    def show(self, message: Message, lines: list[str]) -> Shown:
        if message.is_ephemeral and message.interaction_metadata:
            return self.notice(
                message.channel_id, int(message.interaction_metadata["user"]["id"]), lines
            )
        return Shown(message.channel_id, None, self._audience(message.channel_id, None), lines)

    def _audience(self, channel_id: int, only_for: int | None) -> str:
        place = self._world.name_of(channel_id)
        if place == DM and only_for is None:
            return f"dm {self._world.name_of(self._backend.channels[channel_id].recipient_ids[0])}"
        who = f"only {self._world.name_of(only_for)}" if only_for else "table"
        return who if channel_id == self._world.main.id else f"{who} in {place}"


def label_of(control: Payload) -> str:
    """A button's or a menu option's face: its emoji, then its words."""
    emoji = (control.get("emoji") or {}).get("name")
    return " ".join(filter(None, [emoji, control.get("label")]))
