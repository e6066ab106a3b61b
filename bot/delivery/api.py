"""The calls that we make to Discord, in plain JSON.

Messages go through discord.py's HTTP layer, with its retries and rate limits. They skip its models,
whose cost is in docs/performance.md. That layer is not discord.py's public interface, nor are its
addresses. Every such use is in this module, and its version is pinned.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple, cast

import aiohttp
import discord
import orjson
import yarl
from discord import (
    Attachment,
    Client,
    Interaction,
    InteractionResponseType,
    PartialMessage,
    SessionStartLimits,
)
from discord.gateway import DiscordWebSocket
from discord.http import MultipartParameters, Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.cards.blocks import File
from bot.cards.renderer import Json, Payload
from bot.delivery.on_show import Sent

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


@dataclass(frozen=True, slots=True)
class Channel:
    client: Client
    id: int

    async def post(self, message: Json, nonce: str | None = None) -> Json:
        """For a few minutes, Discord takes only one message with a nonce, and hands that back."""
        once = {"nonce": nonce, "enforce_nonce": True} if nonce else {}
        body = _body(message | once)
        return cast(Json, await self.client.http.send_message(self.id, params=body))

    async def post_all(self, payloads: Sequence[Payload], nonce: str) -> Sent:
        """Returns the main one."""
        posted = {}
        for number, payload in enumerate(payloads):
            sent = await self.post(payload.as_new(), f"{nonce}.{number}" if number else nonce)
            posted[payload.main] = Sent(int(sent["id"]), payload)
        return posted[True]

    async def fetch(self, id: int) -> Json:
        return cast(Json, await self.client.http.get_message(self.id, id))

    async def edit(self, id: int, changes: Json) -> Json:
        return cast(Json, await self.client.http.edit_message(self.id, id, params=_body(changes)))

    async def delete(self, id: int) -> None:
        await self._message(id).delete()

    async def pin(self, id: int) -> None:
        await self._message(id).pin()

    async def unpin(self, id: int) -> None:
        await self._message(id).unpin()

    def _message(self, id: int) -> PartialMessage:
        return self.client.get_partial_messageable(self.id).get_partial_message(id)


class Webhook(NamedTuple):
    """All that it takes to follow an interaction up, which Discord allows for 15 minutes."""

    webhook_id: int
    token: str
    session: aiohttp.ClientSession

    @classmethod
    def of(cls, interaction: Interaction) -> "Webhook":
        return cls(interaction.application_id, interaction.token, interaction._session)


class _Responder(AsyncWebhookAdapter):
    """A first response has a token to itself, so its first try needs no lock or rate limit."""

    async def request(self, route: Route, session: aiohttp.ClientSession, **call: Any) -> Any:
        if route.path == _CALLBACK and (payload := call["payload"]):
            url, query = yarl.URL(route.url, encoded=True), call["params"]
            body = aiohttp.BytesPayload(orjson.dumps(payload), content_type="application/json")
            with suppress(aiohttp.ClientConnectionError):
                async with session.post(url, data=body, params=query) as response:
                    if response.ok:
                        return orjson.loads(await response.read()) if query else None
                    if response.status < 500 and response.status != 429:
                        raise discord.HTTPException(response, await json_or_text(response))
        return await super().request(route, session, **call)


def use_responder() -> None:
    """For this task, and those that it starts."""
    async_context.set(_Responder())  # type: ignore[no-untyped-call]


def use_address(proxy: str | None) -> str:
    """Returns where the HTTP API is. discord.py has no setting for it, or for the gateway."""
    Route.BASE = (proxy or Route.BASE).rstrip("/")
    return Route.BASE


def use_gateway(address: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address)


async def gateway_advice(client: Client) -> tuple[int, str, SessionStartLimits]:
    """The shards that Discord advises, its gateway, and the day's logins."""
    shards, address, logins = await client.http.get_bot_gateway()
    return shards, address, SessionStartLimits(**logins)


async def respond(
    to: Interaction,
    kind: InteractionResponseType,
    data: Json,
    files: Sequence[File] = (),
    identify: bool = False,
) -> int | None:
    """Returns the message's id if asked to `identify` it, for which Discord sends it all back."""
    body = _body({"type": kind.value, "data": _listing(data, files)}, files)
    route = Route("POST", _CALLBACK, webhook_id=to.id, webhook_token=to.token)
    query = {"with_response": "1"} if identify else None
    answer = await async_context.get().request(route, to._session, params=query, **body._asdict())
    message = answer.get("resource", {}).get("message") if identify else None
    return int(message["id"]) if message else None


async def follow_up(to: Webhook, message: Json, files: Sequence[File] = ()) -> int:
    call = _webhook(to, message, files)
    sent: Any = await async_context.get().execute_webhook(**call, wait=True, with_components=True)
    return int(sent["id"])


async def edit_response(to: Interaction, changes: Json, files: Sequence[File] = ()) -> None:
    call = _webhook(Webhook.of(to), changes, files)
    await async_context.get().edit_original_interaction_response(call.pop("webhook_id"), **call)


async def response(to: Interaction) -> Json:
    found = async_context.get().get_original_interaction_response(
        to.application_id, to.token, session=to._session
    )
    return cast(Json, await found)


def _webhook(to: Webhook, message: Json, files: Sequence[File]) -> dict[str, Any]:
    return to._asdict() | _body(_listing(message, files), files)._asdict()


def _listing(message: Json, files: Sequence[File]) -> Json:
    if not files:
        return message
    listed = [{"id": str(index), "filename": file.name} for index, file in enumerate(files)]
    return message | {"attachments": listed}


def _body(payload: Json, files: Sequence[File] = ()) -> MultipartParameters:
    if not files:
        return MultipartParameters(payload, None, None)
    uploads = [discord.File(BytesIO(file.data), file.name) for file in files]
    parts: list[Json] = [{"name": "payload_json", "value": orjson.dumps(payload).decode()}]
    parts += [
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(uploads)
    ]
    return MultipartParameters(None, parts, uploads)


def attachment(interaction: Interaction, data: Any) -> Attachment:
    """A file that was uploaded in a form."""
    return Attachment(data=data, state=interaction._state)
