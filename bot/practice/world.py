"""The people, roles, channels and servers of a play. Each comes to be when it is first named."""

import re

import discord
from simcord import ChannelHandle, GuildHandle, MemberActor, RoleHandle, UserHandle

from bot.practice.errors import MalformedPlayError
from bot.practice.simulator import Person, Simulator
from bot.practice.steps import Arrange, fold, squeeze
from rules.languages import LANGUAGES

HOME = "Practice"
MAIN = "#table"
DM = "dm"

_PLACE = re.compile(r"(?P<server>[^#]*?)\s*#\s*(?P<channel>[^/]+?)(?:\s*/\s*(?P<thread>.+))?")


def _locale(code: str) -> str:
    """Any of Discord's. Its region may be left out."""
    locales = sorted(locale.value for locale in discord.Locale)
    for locale in locales:
        if f"{fold(locale)}-".startswith(f"{fold(code)}-"):
            return locale
    raise MalformedPlayError(f"{code[:80]!r} is not a language. Try {', '.join(LANGUAGES)}.")


class World:
    def __init__(self, env: Simulator) -> None:
        self._env = env
        self._servers: dict[str, GuildHandle] = {}
        self._users: dict[str, UserHandle] = {}
        self.home = self.server(HOME)
        self.main = self.channel(MAIN)

    def server(self, name: str) -> GuildHandle:
        if fold(name) not in self._servers:
            self._servers[fold(name)] = self._env.create_guild(squeeze(name))
        return self._servers[fold(name)]

    def user(self, name: str) -> UserHandle:
        name = fold(name).removeprefix("@")
        if name not in self._users:
            self._users[name] = self._env.create_user(name)
            # Opened now, so that ids do not depend on the order in which the bot sends DMs.
            self._env.backend.get_dm_channel(self._users[name].id)
        return self._users[name]

    def member(self, name: str, server: GuildHandle | None = None) -> MemberActor:
        server, user = server or self.home, self.user(name)
        if user.id in server.member_ids():
            return MemberActor(self._env, server, user)
        if user.name != "gm":
            return server.add_member(user)
        admins = server.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        return server.add_member(user, roles=[admins])

    def role(self, name: str, server: GuildHandle | None = None) -> RoleHandle:
        server, name = server or self.home, squeeze(name).removeprefix("@")
        return self._find_role(name, server) or server.create_role(name)

    def channel(self, place: str, server: GuildHandle | None = None) -> ChannelHandle:
        """`#side`, `#side/thread` or `Server#side`; a category goes by its name too."""
        server, name, thread = self._locate(place, server)
        channel = server.channels.get(name) or server.create_text_channel(name)
        if not thread:
            return channel
        for existing in channel.threads:
            if fold(existing.name or "") == fold(thread):
                return existing
        return self._make_thread(server, channel, thread, discord.ChannelType.public_thread)

    def seat(self, who: str, place: str | None) -> tuple[Person, ChannelHandle]:
        """Someone, and the place in which they act."""
        if place and fold(place) == DM:
            return self.user(who), self.user(who).dm_channel
        channel = self.channel(place) if place else self.main
        if channel.is_thread:
            self._set_archived(channel, False)
        return self.member(who, channel.guild), channel

    def mentionable(self, name: str, server: GuildHandle | None) -> Person | RoleHandle:
        if server is None:
            return self.user(name)
        return self._find_role(name.removeprefix("@"), server) or self.member(name, server)

    def with_mentions(self, text: str) -> str:
        """Turn `@name` into a real mention, as Discord's text box does for people it knows."""
        return re.sub(
            r"(?<![\w<])@(\w+)",
            lambda found: user.mention if (user := self._users.get(fold(found[1]))) else found[0],
            text,
        )

    def arrange(self, step: Arrange) -> None:
        backend = self._env.backend
        listed = step.detail.replace(",", " ").split()
        match step.what:
            case "closes" | "opens":
                path = f"/channels/{self.member(step.name).user.dm_channel.id}/messages"
                backend.faults[:] = [fault for fault in backend.faults if fault["path"] != path]
                if step.what == "closes":
                    self._env.inject_error("POST", path, status=403, code=50007, times=None)
            case "leaves":
                self.home.remove_member(self.member(step.name))
            case "nickname":
                backend.get_member(self.home.id, self.member(step.name).id).nick = step.detail
            case "language":
                self._env.locales[self.user(step.name).id] = _locale(step.detail)
            case "role":
                role = self.role(step.name)
                for who in listed:
                    backend.add_member_role(self.home.id, self.member(who).id, role.id)
            case "forum":
                server, name = self._new_channel(step.name)
                server.create_forum_channel(name)
            case "category":
                server, name = self._new_channel(step.name)
                category = server.create_category(name)
                for place in listed:
                    server.create_text_channel(self._new_channel(place)[1], category=category)
            case "archive":
                self._set_archived(self.channel(step.name), True)
            case "private" if "/" in step.name:
                self._make_private_thread(step.name, listed)
            case "private":
                self._make_private(step.name, listed)

    def name_of(self, some_id: int) -> str:
        """What a play calls a user, role or channel."""
        backend = self._env.backend
        if user := backend.users.get(some_id):
            return user.name
        if channel := backend.channels.get(some_id):
            if channel.guild_id is None:
                return DM
            if channel.is_thread and channel.parent_id:
                return f"{self.name_of(channel.parent_id)}/{channel.name}"
            server = backend.guilds[channel.guild_id]
            return f"{'' if server.id == self.home.id else server.name}#{channel.name}"
        roles = (server.roles.get(some_id) for server in backend.guilds.values())
        return next((role.name.removeprefix("@") for role in roles if role), "unknown")

    def _make_private(self, place: str, people: list[str]) -> None:
        server, name = self._new_channel(place)
        bot = UserHandle(self._env, self._env.backend.bot_user)
        admitted: list[Person] = [bot, *(self.member(who, server) for who in people)]
        server.create_text_channel(
            name,
            overwrites={
                server.default_role: discord.PermissionOverwrite(view_channel=False),
                **{who: discord.PermissionOverwrite(view_channel=True) for who in admitted},
            },
        )

    def _make_thread(
        self, server: GuildHandle, parent: ChannelHandle, name: str, kind: discord.ChannelType
    ) -> ChannelHandle:
        backend, owner = self._env.backend, server.owner.id
        made = backend.create_thread(
            parent.id, squeeze(name), owner, type=kind.value, broadcast=False
        )
        backend.announce_thread_create(made)
        return ChannelHandle(self._env, server, made)

    def _make_private_thread(self, place: str, people: list[str]) -> None:
        server, _, name = self._locate(place, None)
        parent = self.channel(place.partition("/")[0])
        if any(fold(thread.name or "") == fold(name) for thread in parent.threads):
            raise MalformedPlayError(f"{place} exists already. Set it up before it is first used.")
        thread = self._make_thread(server, parent, name, discord.ChannelType.private_thread)
        backend = self._env.backend
        for user in (backend.bot_user.id, *(self.member(who, server).id for who in people)):
            backend.add_thread_member(thread.id, user)

    def _set_archived(self, thread: ChannelHandle, archived: bool) -> None:
        backend = self._env.backend
        if (metadata := backend.get_channel(thread.id).thread_metadata) is None:
            raise MalformedPlayError("Only a thread or a forum post can be archived: #side/Ambush.")
        if metadata.archived != archived:
            metadata.archived = archived
            backend.announce_channel_update(thread.id)

    def _new_channel(self, place: str) -> tuple[GuildHandle, str]:
        server, name, _ = self._locate(place, None)
        if name in server.channels:
            raise MalformedPlayError(f"#{name} exists already. Set it up before it is first used.")
        return server, name

    def _locate(self, place: str, server: GuildHandle | None) -> tuple[GuildHandle, str, str]:
        found = _PLACE.fullmatch(place.strip() if "#" in place else f"#{place.strip()}")
        if not found:
            raise MalformedPlayError(
                f"{place!r} is not a place. Write #side, #side/thread, Server#side or dm."
            )
        server = self.server(found["server"]) if found["server"] else server or self.home
        return server, fold(found["channel"]), found["thread"] or ""

    @staticmethod
    def _find_role(name: str, server: GuildHandle) -> RoleHandle | None:
        roles = {fold(known).removeprefix("@"): role for known, role in server.roles.items()}
        return roles.get(fold(name))
