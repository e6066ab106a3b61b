"""Discord's cap on edits of a message over an hour old.

It arrives as a 429, which discord.py sleeps through without showing its code. A caller that would
rather post anew gets it as an error, by way of the client's `http_trace`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import discord
from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams

from bot.delivery.failures import Cause, cause_of

_impatient = ContextVar("impatient", default=False)


@contextmanager
def without_waiting() -> Iterator[None]:
    token = _impatient.set(True)
    try:
        yield
    finally:
        _impatient.reset(token)


def trace() -> TraceConfig:
    config = TraceConfig()
    config.on_request_end.append(_raise_if_capped)
    return config


async def _raise_if_capped(_: ClientSession, __: object, ended: TraceRequestEndParams) -> None:
    response = ended.response
    if response.status == 429 and _impatient.get() and response.content_type == "application/json":
        error = discord.HTTPException(response, await response.json())
        if cause_of(error) is Cause.TOO_OLD:
            raise error
