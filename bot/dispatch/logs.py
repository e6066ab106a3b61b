"""The log: each line names its interaction, and none holds a token or a stored row."""

import asyncio
import logging
import re
from collections.abc import Iterable
from contextlib import suppress

# By task, not by context: the writer's task inherits a context, but works for everyone.
INTERACTIONS: dict[asyncio.Task[object], int] = {}

_GATHER_SECONDS = 0.01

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
        if lines := getattr(record, "lines", None):
            start = f"{self.formatTime(record)} {record.levelname} {record.name}"
            return "\n".join([f"{start}{_tag(id)}: {line}" for id, line in lines])
        record.interaction = _tag(_current_interaction())
        return self._private.sub(_hide, super().format(record))


class InteractionLog:
    """A line for each interaction. A record is the dear part, so lines close in time share one.

    Only the bot's own words and numbers may go here, as nothing is cut from them.
    """

    def __init__(self, log: logging.Logger) -> None:
        self._log = log
        self._lines: list[tuple[int, str]] = []

    def add(self, interaction: int, line: str) -> None:
        if not self._lines:
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self.flush)
        self._lines.append((interaction, line))

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        if lines:
            self._log.info("\n".join([line for _, line in lines]), extra={"lines": lines})


def _tag(interaction: int | None) -> str:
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
