"""What a player is told when the database lets them down. The log has the cause."""

import logging

from sqlalchemy import exc

from rules.errors import RuleError
from rules.message import _

log = logging.getLogger(__name__)

# PostgreSQL's codes: a lock or a statement timed out; the disk is full; the server is read-only.
_TIMEOUT_STATES = {"55P03", "57014"}
_OUTAGE_STATES = _TIMEOUT_STATES | {"53100", "25006"}


class StoreError(RuleError):
    """No fault of the player's."""


class DamagedError(StoreError):
    """A stored document cannot be read."""


def is_outage(error: BaseException) -> bool:
    """Full, locked or out of reach, as opposed to a mistake in our SQL."""
    outages = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError)
    return isinstance(error, outages) or lost_connection(error) or _state(error) in _OUTAGE_STATES


def timed_out(error: BaseException) -> bool:
    return isinstance(error, TimeoutError) or _state(error) in _TIMEOUT_STATES


def lost_connection(error: BaseException) -> bool:
    dropped = isinstance(error, exc.DBAPIError) and error.connection_invalidated
    return dropped or isinstance(error, OSError)


def unavailable(error: Exception) -> StoreError:
    log.error("The database is unavailable: %s", _cause(error))
    return StoreError(
        _(
            "The bot cannot use its database just now, so nothing was saved. "
            "Try again in a moment. If it lasts, tell whoever hosts the bot."
        )
    )


def in_doubt(error: Exception) -> StoreError:
    log.error("The database went away during a commit: %s", _cause(error))
    return StoreError(
        _(
            "The bot lost its database while saving that. If it was saved, its result will be "
            "posted when the database is back. Check /log before you try again."
        )
    )


def damaged(where: str, error: Exception) -> DamagedError:
    log.error("A document of %s is damaged: %s", where, error)
    return DamagedError(
        _(
            "This campaign's saved data is damaged, so nothing was saved. Other campaigns are not "
            "affected. Ask whoever hosts the bot to restore it from a backup."
        )
    )


def _state(error: BaseException) -> str | None:
    return getattr(getattr(error, "orig", error), "sqlstate", None)


def _cause(error: Exception) -> str:
    """The first line only: later ones can quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
