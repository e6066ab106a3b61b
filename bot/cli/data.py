"""`undercup backup`, `undercup restore` and `undercup copy-db`."""

import asyncio
import os
from pathlib import Path

from sqlalchemy import URL

from bot.cli.wording import counted
from bot.errors import HostError
from bot.settings import load_settings
from bot.store import copying
from bot.store.urls import parse_url, shown


def backup(path: str) -> int:
    database, target = _database(), Path(path).expanduser()
    if path.endswith(("/", os.sep)):  # Which a Path forgets.
        copying.need_folder(target)
    written = asyncio.run(copying.back_up(database, target))
    print(f"Backed up {shown(database)} to {written.resolve()}.")
    return 0


def restore(path: str) -> int:
    database = _database()
    replaced = asyncio.run(copying.restore(Path(path).expanduser(), database))
    print(f"Restored {path} to {shown(database)}.")
    if replaced:
        print(f"The database that was there is now {replaced}.")
    return 0


def copy_db(url: str) -> int:
    try:
        target = parse_url(url)
    except ValueError as error:
        raise HostError(f"URL: {error}.") from None
    if target == (database := _database()):
        raise HostError(
            "UNDERCUP_DATABASE_URL already names that database. "
            "Set it to the old one, copy, and only then change it."
        )
    copied = asyncio.run(copying.move(database, target))
    print(
        f"Copied {counted(sum(copied.values()), 'row')} from {shown(database)} to {shown(target)}, "
        f"with {counted(copied['secrets'], 'hidden roll')}.\n"
        "Set UNDERCUP_DATABASE_URL to the new database, and start the bot."
    )
    return 0


def _database() -> URL:
    return parse_url(load_settings().database_url)
