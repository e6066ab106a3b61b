"""A Discord on 127.0.0.1: seats act through its gateway, and faults can be put in its way."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import orjson
from aiohttp import web
from discord import InteractionType, Permissions

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.payloads import Seat
from tests.wire.rest import PATIENCE, ApiError, Interaction, Rest

API = "/api/v10"
TOKEN = "loopback.token"


@dataclass
class Fault:
    """Holds up or fails the requests that match a pattern such as `POST /channels/*/messages`.

    With `landed`, Discord carries the request out first, and only its answer is late or lost.
    `times=None` lasts until the fault is removed from `Loopback.faults`.
    """

    request: str
    status: int | None = None
    code: int = 0
    delay: float = 0
    times: int | None = 1
    landed: bool = False
    hangs_up: bool = False
    hits: int = 0


class Loopback:
    """Use as `async with Loopback() as discord`."""

    def __init__(self, shards=1):
        self.faults = []
        self.statuses = Counter()
        self.lag = None
        """If set, gives the seconds that each request, and each answer, spends on its way."""
        self.upload_seconds = 0
        """How long a request with a file takes to arrive."""
        self._servers = {}
        self._ids = {}
        self._changed = asyncio.Event()
        self.gateway = Gateway(self._servers, shards, self._changed.set)
        self.rest = Rest(self.gateway, self._servers)

    async def __aenter__(self):
        server = web.Server(self._serve, access_log=None, handler_cancellation=True)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}{API}"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self.gateway.close()
        await self._runner.cleanup()

    def seat(self, name, server=0, channel=0):
        """Only `gm` has Manage Server. Server number n is on shard n, modulo the shards."""
        server_id = (self.gateway.shards * 1_000_000 + server) << 22
        channel_id = self._id_of((server, channel))
        if server_id not in self._servers:
            self._servers[server_id] = {channel_id}
            self.gateway.dispatch(
                server_id, "GUILD_CREATE", payloads.server(server_id, [channel_id])
            )
        elif channel_id not in self._servers[server_id]:
            self._servers[server_id].add(channel_id)
            self.gateway.dispatch(
                server_id, "CHANNEL_CREATE", payloads.channel(server_id, channel_id)
            )
        return Seat(name, self._id_of(name), server_id, channel_id)

    def in_thread(self, seat):
        """The same person, in a thread of their channel."""
        return replace(seat, channel_id=self._id_of(seat.channel_id), parent_id=seat.channel_id)

    def in_private_thread(self, seat):
        """The bot can answer there, but cannot post or pin until `mention_bot` adds it."""
        thread = self._id_of((seat.channel_id, "private"))
        self.rest.unjoined.add(thread)
        return replace(seat, channel_id=thread, parent_id=seat.channel_id, private=True)

    def mention_bot(self, seat):
        self.rest.unjoined.remove(seat.channel_id)
        self.gateway.dispatch(seat.server_id, "THREAD_CREATE", payloads.thread(seat))

    def role(self, seat, mentionable=False):
        """A new role on the seat's server. Make it once the bot has connected."""
        role = payloads.Role(payloads.snowflake(), mentionable)
        self.rest.roles[role.id] = role
        created = {"guild_id": str(seat.server_id), "role": payloads.role(role)}
        self.gateway.dispatch(seat.server_id, "GUILD_ROLE_CREATE", created)
        return role

    def slash(self, seat, command, /, **options):
        data = payloads.command(command, options)
        return self.interact(seat, InteractionType.application_command, data)

    def suggest(self, seat, command, focus, /, **options):
        data = payloads.command(command, options, focus)
        return self.interact(seat, InteractionType.autocomplete, data)

    def press(self, seat, label, message=None):
        """Press a button by the start of its label, by default on the newest message with one."""
        for shown in [message] if message else reversed(self.seen_by(seat)):
            for control in shown.controls:
                if control.get("label", "").startswith(label):
                    return self.use(seat, shown, control)
        raise LookupError(f"{seat.name} sees no [{label}]")

    def use(self, seat, message, control, option=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if option:
            menu = seat.user_id, control["custom_id"]
            if message.picked.get(menu) == option["value"]:
                raise LookupError(f"{seat.name}'s client still has [{option['label']}] picked")
            message.picked[menu] = option["value"]
            data["values"] = [option["value"]]
        return self.interact(seat, InteractionType.component, data, message)

    def interact(self, seat, kind, data, message=None):
        """Send any interaction at once. Await the result to wait for the bot's first response."""
        payload = payloads.interaction(seat, kind, data)
        payload["app_permissions"] = str(self.rest.permissions[seat.channel_id].value)
        if message:
            payload["message"] = dict(message.payload)
        interaction = self.rest.interactions[payload["token"]] = Interaction(seat, payload, message)
        self.deliver(interaction)
        return interaction

    def deliver(self, interaction):
        """Call this to deliver an interaction a second time."""
        self.gateway.dispatch(interaction.seat.server_id, "INTERACTION_CREATE", interaction.payload)

    def seen_by(self, seat):
        messages = self.rest.channels[seat.channel_id].values()
        return [message for message in messages if message.only_for in (None, seat.user_id)]

    def dms(self, seat):
        return list(self.rest.channels[seat.user_id].values())

    def pinned(self, seat):
        return [message for message in self.seen_by(seat) if message.payload["pinned"]]

    def saying(self, seat, text):
        return [message for message in self.seen_by(seat) if text in message.text]

    async def shown(self, seat, text):
        """Wait until the seat can see a message with this text, and return the newest."""
        return (await self.until(lambda: self.saying(seat, text)))[-1]

    def deny(self, seat, *permissions):
        """Take these from the bot in the seat's channel, and give any others back."""
        denied = Permissions(**dict.fromkeys(permissions, True))
        self.rest.permissions[seat.channel_id] = payloads.BOT & ~denied

    def inject(self, request, **how):
        self.faults.append(Fault(request, **how))
        return self.faults[-1]

    async def until(self, condition):
        """Wait for the bot to make a condition true, and return its value."""
        async with asyncio.timeout(PATIENCE):
            while not (value := condition()):
                self._changed.clear()
                await self._changed.wait()
        return value

    def _id_of(self, key):
        return self._ids.setdefault(key, payloads.snowflake())

    async def _serve(self, request):
        if request.path.startswith("/gateway"):
            return await self.gateway.serve(request)
        try:
            answer = await self._answer(request)
            if self.lag:
                self._changed.set()
                await asyncio.sleep(self.lag())
            if request.path.endswith("/callback") and "with_response" not in request.query:
                answer = None
            status = 204 if answer is None else 200
        except ApiError as error:
            status, answer = error.status, {"code": error.code, "message": "Refused on loopback"}
            if status == 429:
                answer["retry_after"] = error.retry_after
        self.statuses[status] += 1
        self._changed.set()
        if answer is None:
            return web.Response(status=status)
        # discord.py parses only this exact type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=status, body=orjson.dumps(answer), headers=headers)

    async def _answer(self, request):
        method, path = request.method, request.path.removeprefix(API)
        by_token = path.startswith(("/interactions/", "/webhooks/"))
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise ApiError(401, 0)
        body = await read_body(request)
        if "files" in body:
            await asyncio.sleep(self.upload_seconds)
        if self.lag:
            await asyncio.sleep(self.lag())
        fault = self._take_fault(f"{method} {path}")
        if fault is None:
            return self.rest.call(method, path, body)
        answer = self.rest.call(method, path, body) if fault.landed else None
        self._changed.set()
        await asyncio.sleep(fault.delay)
        if fault.hangs_up:
            request.transport.abort()
            raise ApiError(500, 0)
        if fault.status:
            raise ApiError(fault.status, fault.code)
        return answer if fault.landed else self.rest.call(method, path, body)

    def _take_fault(self, request):
        for fault in self.faults:
            if fault.hits != fault.times and fnmatchcase(request, fault.request):
                fault.hits += 1
                return fault
        return None


async def read_body(request):
    if not request.content_type.startswith("multipart/"):
        return orjson.loads(await request.read() or b"{}")
    body = {"files": {}}
    async for part in await request.multipart():
        if part.filename:
            body["files"][part.filename] = bytes(await part.read())
        else:
            body |= orjson.loads(await part.read())
    return body
