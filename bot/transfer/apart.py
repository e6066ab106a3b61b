"""Reading a large file in a process of its own, which can be cut off.

A thread could not be stopped, and a small PDF can unpack to gigabytes. It would also keep the
interpreter from every table for the whole of one parse, one search or one collection.
"""

import asyncio
import logging
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, TypeVar, cast

from rules.errors import RuleError
from rules.message import Text, _

T = TypeVar("T")

AT_ONCE = 2


class JobError(Exception):
    """A bug in the child. Its traceback comes back as text, to go through the bot's own log."""


class Apart:
    """One serves the whole bot for each kind of file, so that few are read at once."""

    def __init__(self, seconds: float, memory: int) -> None:
        """`memory` is held to on Linux only."""
        self._seconds, self._memory = seconds, memory
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def run(self, job: "partial[T]", cut_off: Text, *, small: bool = False) -> T:
        """A `small` job takes less than a process does to start, and so gets a thread."""
        if small:
            return await asyncio.to_thread(job)
        async with self._turns:
            command = sys.executable, "-m", __name__, str(self._memory)
            child = Popen(command, cwd=Path(__file__).parents[2], stdin=PIPE, stdout=PIPE)
            deadline = asyncio.get_running_loop().call_later(self._seconds, child.kill)
            try:
                refusal, bug, answer = await asyncio.to_thread(_exchange, child, job)
            except (OSError, EOFError, pickle.UnpicklingError):
                raise RuleError(cut_off) from None
            finally:
                deadline.cancel()
                child.kill()
        if refusal:
            raise RuleError(refusal)
        if bug:
            raise JobError(bug)
        return cast(T, answer)


def too_much(name: str) -> Text:
    return _("{file} takes too much time or memory to read. Nothing was saved.", file=name)


def _exchange(child: "Popen[bytes]", job: Callable[[], object]) -> Any:
    """Through the pipes piece by piece, as one copy of it all would keep the interpreter."""
    with child:
        assert child.stdin
        assert child.stdout
        pickle.dump(job, child.stdin)
        child.stdin.close()
        return pickle.load(child.stdout)


def _serve(memory: int) -> None:
    # pypdf's warnings quote the file.
    logging.disable()
    job = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    with suppress(MemoryError):
        pickle.dump(_outcome(job), sys.stdout.buffer)


def _outcome(job: Callable[[], object]) -> tuple[Text, str, object]:
    """A refusal, a bug or an answer."""
    try:
        return "", "", job()
    except RuleError as error:
        return error.message, "", None
    except MemoryError:
        raise
    except Exception:
        return "", traceback.format_exc(), None


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
