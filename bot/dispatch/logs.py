"""The log: each line names its interaction, and none holds a token or a stored row."""

import asyncio
import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

# By task, not by context: the writer's task inherits a context, but works for everyone.
INTERACTIONS: WeakKeyDictionary[asyncio.Task[object], int] = WeakKeyDictionary()

# An interaction's token in a URL, and PostgreSQL's quotations of a row or a value.
_PRIVATE = (
    r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+",
    r"(DETAIL: ).*",
    r"(invalid input for query argument ).*",
)


class Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s%(interaction)s: %(message)s")
        self._private = re.compile("|".join([*_PRIVATE, *map(re.escape, secrets)]))

    def format(self, record: logging.LogRecord) -> str:
        if not hasattr(record, "interaction"):
            record.interaction = tag(_current_interaction())
        return self._private.sub(_hide, super().format(record))


def tag(interaction: int | None) -> str:
    return f" interaction={interaction}" if interaction else ""


def start_logging(level: str, secrets: Iterable[str]) -> None:
    """There is no debug level: at that, the libraries print payloads and SQL parameters."""
    # No line shows where it was logged from, and finding out is dear: see the Logging HOWTO.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(secrets))
    logging.basicConfig(level=level.upper(), handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)


def _current_interaction() -> int | None:
    with suppress(RuntimeError):  # Off the event loop.
        if task := asyncio.current_task():
            return INTERACTIONS.get(task)
    return None


def _hide(found: re.Match[str]) -> str:
    return "".join(filter(None, found.groups())) + "[hidden]"
