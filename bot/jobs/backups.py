"""A checked backup every day, of which the last few are kept."""

import asyncio
import logging
import shutil
import time
from pathlib import Path

from sqlalchemy import URL

from bot.settings import data_folder
from bot.store import copying, files
from bot.store.urls import file_of

KEPT = 7
DAY = 24 * 60 * 60
_LOOK_EVERY = 10 * 60
"""A sleeping laptop stops the loop's clock, so one sleep of a day could last for a week."""

log = logging.getLogger(__name__)


def folder_of(database: URL) -> Path:
    path = file_of(database)
    return (path.parent if path else data_folder()) / "backups"


def made(database: URL) -> list[Path]:
    """Oldest first. Whatever a host has put beside them is not ours to count or delete."""
    prefix, folder = _prefix(database), folder_of(database)
    ours = (path for path in folder.glob("*.db") if path.stem[:-15] == prefix)
    # One that a wrong clock dated in the future must not pass for the newest.
    return sorted(ours, key=lambda path: (_age(path) >= 0, path))


def age_of_last(database: URL) -> float | None:
    return _age(backups[-1]) if (backups := made(database)) else None


def back_up_if_due(database: URL) -> None:
    age = age_of_last(database)
    if age is not None and 0 <= age < DAY:
        return
    folder = folder_of(database)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for draft in folder.glob(f"{files.DRAFT}*"):
        shutil.rmtree(draft)  # A kill left it, and it would hold erased names for good.
    path = folder / f"{_prefix(database)}{copying.timestamp()}.db"
    asyncio.run(copying.back_up(database, path))
    for old in [backup for backup in made(database) if backup != path][: 1 - KEPT]:
        old.unlink()
    log.info("Backed up the database to %s", path)


async def keep_backing_up(database: URL) -> None:
    while True:
        try:
            await asyncio.to_thread(back_up_if_due, database)
        except Exception as error:
            log.error("The daily backup failed, and will be tried again: %s", error)
        await asyncio.sleep(_LOOK_EVERY)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _prefix(database: URL) -> str:
    path = file_of(database)
    return f"{path.stem if path else database.database}-daily-"
