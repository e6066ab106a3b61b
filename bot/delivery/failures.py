"""What Discord's errors mean for a message."""

import logging
from enum import Enum, auto

import aiohttp
import discord

from bot.store.errors import StoreError, is_outage

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Cause(Enum):
    OUTAGE = auto()
    """Discord, the network or the database. Trying later will do."""
    EXPIRED = auto()
    ANSWERED = auto()
    MESSAGE_GONE = auto()
    TOO_OLD = auto()
    CHANNEL_GONE = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    RESTING = auto()
    PINS_FULL = auto()
    DMS_CLOSED = auto()
    DMS_TOO_FAST = auto()
    FILTERED = auto()
    MALFORMED = auto()
    REFUSED = auto()
    BUG = auto()


SHUT_OUT = (Cause.FORBIDDEN, Cause.ARCHIVED, Cause.LOCKED)
UNSPEAKABLE = (Cause.FILTERED, Cause.MALFORMED)

_CODES = {
    Cause.EXPIRED: (10062, 10015, 50027, 40094),
    Cause.ANSWERED: (40060,),
    Cause.MESSAGE_GONE: (10008,),
    Cause.TOO_OLD: (30046,),
    Cause.CHANNEL_GONE: (10003,),
    Cause.FORBIDDEN: (50001, 50013),
    Cause.ARCHIVED: (50083,),
    Cause.LOCKED: (160005,),
    Cause.PINS_FULL: (30003,),
    Cause.DMS_CLOSED: (50007, 50278),
    Cause.DMS_TOO_FAST: (40003,),
    Cause.FILTERED: (200000, 200001, 240000),
    Cause.MALFORMED: (50035, 50006, 40005),
}
_CAUSES = {code: cause for cause, codes in _CODES.items() for code in codes}


class RestingError(Exception):
    """The channel refused the bot a moment ago, so it was not asked again."""


def cause_of(error: Exception) -> Cause:
    if isinstance(error, discord.HTTPException):
        # A 401 means that the host reset the bot's token, which is no fault of this message's.
        passing = error.status in (401, 429) or error.status >= 500
        return _CAUSES.get(error.code, Cause.OUTAGE if passing else Cause.REFUSED)
    if isinstance(error, RestingError):
        return Cause.RESTING
    passing = isinstance(error, (*FAILURES, StoreError)) or is_outage(error)
    return Cause.OUTAGE if passing else Cause.BUG


def report(what: str, error: Exception) -> Cause:
    cause = cause_of(error)
    if cause in (Cause.BUG, Cause.MALFORMED):
        log.error("Could not send %s", what, exc_info=error)
    elif isinstance(error, discord.HTTPException):
        log.warning("Could not send %s: %s", what, error)
    elif cause is not Cause.RESTING:
        # Only its kind: aiohttp's own text can hold an address with the interaction's token.
        log.warning("Could not send %s: %s", what, type(error).__name__)
    return cause
