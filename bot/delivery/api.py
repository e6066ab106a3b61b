"""The calls that we make to Discord, in plain JSON.

They go through discord.py's HTTP layer, with its retries and rate limits. They skip its models,
which would be built for each message and its answer only to be thrown away. This layer is not
discord.py's public interface, which is why its version is pinned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import orjson
from discord import File, Interaction, InteractionResponseType
from discord.http import HTTPClient, MultipartParameters
from discord.webhook.async_ import async_context

from bot.delivery.payloads import Json


@dataclass(frozen=True, slots=True)
class Channel:
    http: HTTPClient
    id: int

    async def post(self, message: Json, nonce: str | None = None) -> Json:
        """For a few minutes, Discord takes only one message with a nonce, and hands that back."""
        once = {"nonce": nonce, "enforce_nonce": True} if nonce else {}
        return cast(Json, await self.http.send_message(self.id, params=_body(message | once)))

    async def edit(self, id: int, changes: Json) -> Json:
        return cast(Json, await self.http.edit_message(self.id, id, params=_body(changes)))

    async def delete(self, id: int) -> None:
        await self.http.delete_message(self.id, id)

    async def pin(self, id: int) -> None:
        await self.http.pin_message(self.id, id)

    async def unpin(self, id: int) -> None:
        await self.http.unpin_message(self.id, id)


async def respond(
    to: Interaction, kind: InteractionResponseType, data: Json, files: Sequence[File] = ()
) -> None:
    body = _body({"type": kind.value, "data": _listing(data, files)}, files)
    await async_context.get().create_interaction_response(
        to.id, to.token, session=to._session, params=body
    )


async def follow_up(to: Interaction, message: Json, files: Sequence[File] = ()) -> None:
    call = _webhook(to, message, files)
    await async_context.get().execute_webhook(**call, wait=True, with_components=True)


async def edit_response(to: Interaction, changes: Json, files: Sequence[File] = ()) -> None:
    call = _webhook(to, changes, files)
    await async_context.get().edit_original_interaction_response(call.pop("webhook_id"), **call)


async def response(to: Interaction) -> Json:
    found = async_context.get().get_original_interaction_response(
        to.application_id, to.token, session=to._session
    )
    return cast(Json, await found)


def _webhook(to: Interaction, message: Json, files: Sequence[File]) -> dict[str, Any]:
    body = _body(_listing(message, files), files)._asdict()
    return {"webhook_id": to.application_id, "token": to.token, "session": to._session, **body}


def _listing(message: Json, files: Sequence[File]) -> Json:
    if not files:
        return message
    return message | {"attachments": [file.to_dict(index) for index, file in enumerate(files)]}


def _body(payload: Json, files: Sequence[File] = ()) -> MultipartParameters:
    if not files:
        return MultipartParameters(payload, None, None)
    parts: list[Json] = [{"name": "payload_json", "value": orjson.dumps(payload).decode()}]
    parts += [
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    ]
    return MultipartParameters(None, parts, files)
