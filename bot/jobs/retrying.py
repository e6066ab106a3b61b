"""Trying again at something that the bot can play on without."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.delivery.failures import FAILURES, Cause, cause_of
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

RETRY_AFTER_OUTAGE, RETRY_AFTER_REFUSAL = 60, 3600


async def keep_trying(
    attempt: Callable[[], Awaitable[None]], meanwhile: str, level: int = logging.ERROR
) -> None:
    """`meanwhile` says, for the log, what has failed and what that means for players."""
    while True:
        try:
            return await attempt()
        except (*FAILURES, StoreError) as error:
            wait = RETRY_AFTER_OUTAGE if cause_of(error) is Cause.OUTAGE else RETRY_AFTER_REFUSAL
            log.log(level, "%s, and the next try is in %d s: %s", meanwhile, wait, error)
        await asyncio.sleep(wait)
