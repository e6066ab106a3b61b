"""The ids that Discord gave our commands and emojis, kept for later starts and other processes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson
from discord import Client

from bot.cards.rich import APPLICATION
from bot.store.store import Store


class Upload(NamedTuple):
    id: int
    fingerprint: str


class KnownIds:
    """Only the process with the first shard keeps any. The others load them now and then."""

    def __init__(self, client: Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._loaded: list[str | None] = []
        self.commands: Mapping[str, int] = {}
        self.emojis: Mapping[str, Upload] = {}

    async def load(self) -> None:
        stored = [await self._store.memo(self._key(kind)) for kind in ("commands", "emojis")]
        if stored != self._loaded:
            self._loaded = stored
            self.commands, emojis = (orjson.loads(text or "{}") for text in stored)
            self.emojis = {name: Upload(*upload) for name, upload in emojis.items()}
            self._tell_the_cards()

    async def keep_commands(self, commands: Mapping[str, int]) -> None:
        self.commands = commands
        await self._keep("commands", commands)

    async def keep_emojis(self, emojis: Mapping[str, Upload]) -> None:
        self.emojis = emojis
        await self._keep("emojis", emojis)

    async def _keep(self, kind: str, ids: Mapping[str, Any]) -> None:
        self._tell_the_cards()
        await self._store.set_memo(self._key(kind), orjson.dumps(ids, default=list).decode())

    def _tell_the_cards(self) -> None:
        APPLICATION.know({name: upload.id for name, upload in self.emojis.items()}, self.commands)

    def _key(self, kind: str) -> str:
        """A database that moves to another application must not use the old one's ids."""
        return f"ids:{self._client.application_id}:{kind}"
