"""Discord's gateway: sessions by shard, heartbeats, and replay after a resume."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REPLAYABLE = 2000


def frame(op, data, **extra):
    return orjson.dumps({"op": op, "d": data, **extra})


class Session:
    def __init__(self):
        self.id = str(payloads.snowflake())
        self.sequence = 0
        self.sent = deque(maxlen=REPLAYABLE)
        self.socket = None
        self.outbox = None

    def dispatch(self, event, data):
        self.sequence += 1
        text = frame(DISPATCH, data, t=event, s=self.sequence)
        self.sent.append((self.sequence, text))
        if self.outbox:
            self.outbox.put_nowait(text)


class Gateway:
    def __init__(self, servers, shards, on_change):
        self.url = None
        self.shards = shards
        self.sessions = {}
        self.identifies = 0
        self.resumes = 0
        self._servers = servers
        self._on_change = on_change

    def shard_of(self, server_id):
        return (server_id >> 22) % self.shards

    def connected(self):
        """The shards that have a live connection."""
        return {shard for shard, session in self.sessions.items() if session.socket is not None}

    def dispatch(self, server_id, event, data):
        """As on Discord, an event for a shard with no session is lost."""
        if session := self.sessions.get(self.shard_of(server_id)):
            session.dispatch(event, data)

    async def drop(self, shard=0, *, resumable=True):
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        socket, session.socket, session.outbox = session.socket, None, None
        await socket.close(code=4000)

    async def close(self):
        for shard in self.connected():
            await self.drop(shard)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        outbox.put_nowait(frame(HELLO, {"heartbeat_interval": 41_250}))
        writer = asyncio.create_task(self._write(socket, outbox))
        try:
            async for received in socket:
                if received.type is WSMsgType.TEXT:
                    self._handle(orjson.loads(received.data), socket, outbox)
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.socket is socket:
                    session.socket = session.outbox = None
            self._on_change()
        return socket

    def _handle(self, received, socket, outbox):
        op, data = received["op"], received["d"]
        if op == HEARTBEAT:
            outbox.put_nowait(frame(ACK, None))
        elif op == IDENTIFY:
            self._identify(data.get("shard", [0, 1]), socket, outbox)
        elif op == RESUME:
            self._resume(data, socket, outbox)
        self._on_change()

    def _identify(self, shard, socket, outbox):
        self.identifies += 1
        session = self.sessions[shard[0]] = Session()
        session.socket, session.outbox = socket, outbox
        own = [server_id for server_id in self._servers if self.shard_of(server_id) == shard[0]]
        ready = {
            "user": payloads.BOT_USER,
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in own],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for server_id in own:
            session.dispatch("GUILD_CREATE", payloads.server(server_id, self._servers[server_id]))

    def _resume(self, data, socket, outbox):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            outbox.put_nowait(frame(INVALID_SESSION, False))
            return
        self.resumes += 1
        session.socket, session.outbox = socket, outbox
        for sequence, text in session.sent:
            if sequence > data["seq"]:
                outbox.put_nowait(text)
        session.dispatch("RESUMED", {})

    @staticmethod
    async def _write(socket, outbox):
        with suppress(ConnectionError):
            while True:
                await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
