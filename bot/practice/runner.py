"""`undercup play`: run a play and print its transcript."""

import asyncio
import io
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from bot.practice.errors import MalformedPlayError, PlayError
from bot.practice.steps import read_line, read_play
from bot.practice.table import PracticeTable

ENCODING = "utf-8-sig"
FAILED, MALFORMED, INTERRUPTED = 1, 2, 130
WELCOME = "A practice table. Try 'ana: /roll dice:2d6+3'. Ctrl-C leaves."


def main(path: str) -> int:
    """Play a file, or standard input for `-`, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    source = "standard input" if path == "-" else path
    try:
        asyncio.run(_play_input() if path == "-" else _play_file(Path(path)))
    except PlayError as error:
        print(f"{source}, {error}", file=sys.stderr)
        return MALFORMED if isinstance(error, MalformedPlayError) else FAILED
    except UnicodeDecodeError:
        print(f"{source} is not UTF-8 text. Save it as UTF-8.", file=sys.stderr)
        return MALFORMED
    except OSError as error:
        print(f"Cannot play {source}: {error.strerror}.", file=sys.stderr)
        return MALFORMED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


async def _play_file(path: Path) -> None:
    lines = read_play(path.read_text(ENCODING))
    async with PracticeTable.open(folder=path.parent) as table:
        table.on_text = print
        for line in lines:
            await table.step(line)


async def _play_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=ENCODING, errors="strict", newline=None)
    forgiving = sys.stdin.isatty()
    async with PracticeTable.open() as table:
        table.on_text = print
        if forgiving:
            print(WELCOME)
        for number, text in enumerate(_typed_lines(), 1):
            try:
                if line := read_line(text, number):
                    await table.step(line)
            except PlayError as error:
                if not forgiving:
                    raise
                print(error, file=sys.stderr)


def _typed_lines() -> Iterable[str]:
    """Blocks the event loop, which has nothing to do between steps."""
    # asyncio's own handler would hold Ctrl-C back until the next line was typed.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return sys.stdin
