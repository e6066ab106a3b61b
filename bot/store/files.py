"""The SQLite file itself: who can read it, whether it is open, and copies of it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import HostError
from bot.store.schema import SYNCED_COMMANDS

DRAFT = ".undercup-"
"""Starts the name of the folder that a backup is made in."""
SMALL_CACHE = "PRAGMA cache_size=-400"
"""In KB, for each connection. The system caches the file too, and a thread that has once filled
SQLite's usual 2 MB never gives them back."""


def parts(path: Path) -> list[Path]:
    """The file and its write-ahead log, as far as they exist."""
    every = (path.with_name(path.name + ending) for ending in ("", "-wal", "-shm"))
    return [part for part in every if part.exists()]


def create(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)


def keep_private(path: Path) -> None:
    for part in parts(path):
        # Another process may close the log just now, and some mounts have no modes to set.
        with suppress(FileNotFoundError, PermissionError):
            part.chmod(0o600)


def use_wal(path: Path) -> None:
    """Lets readers and the writer work at once. The file remembers it."""
    # When two processes switch together, SQLite refuses one without waiting.
    for attempts_left in reversed(range(50)):
        try:
            with closing(sqlite3.connect(path, timeout=0.1)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            time.sleep(0.02)


def empty_wal(path: Path) -> bool:
    """Old frames keep what was deleted. False if a long read is in the way."""
    with closing(sqlite3.connect(path, timeout=0.2)) as connection:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def is_open(path: Path) -> bool:
    """Every connection to a file in WAL mode holds a shared lock for as long as it lasts."""
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def check(path: Path, copy_of: str = "") -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(SMALL_CACHE)
        [verdict] = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        fault = verdict.splitlines()[-1]
        raise HostError(f"{copy_of or path} is damaged ({fault}). Use an earlier backup.")


def snapshot(source: Path, target: Path) -> None:
    """Copy one moment of a database, without holding up its writer."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        for connection in (live, copy):
            connection.execute(SMALL_CACHE)
        live.backup(copy)


@contextmanager
def new_backup(path: Path, copy_of: str) -> Iterator[Path]:
    """Yields a file to fill. It gets its real name only once it is whole, checked and on disk."""
    with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        draft = Path(folder, path.name)
        create(draft)
        yield draft
        check(draft, copy_of)
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
            # By the time this is restored, Discord may hold another version's commands.
            connection.execute("DELETE FROM memos WHERE key = ?", [SYNCED_COMMANDS])
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
