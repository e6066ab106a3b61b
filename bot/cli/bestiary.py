"""`undercup bestiary`: monsters for every server of this host."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

from sqlalchemy import URL, Connection

from bot.errors import HostError
from bot.locales import ENGLISH
from bot.settings import load_settings
from bot.store import assets
from bot.store.engines import explained
from bot.store.migrate import connected, migrate
from bot.store.urls import parse_url
from bot.transfer.sheet_files import FILE_LIMIT, require_size, stat_blocks
from rules.games.d20.bestiary import HOSTS, Monster, gaps_in, key_of, sorted_out
from rules.sheets.d20 import Found

SRD = (
    "https://raw.githubusercontent.com/downfallx/dnd-5e-srd-markdown/"
    "1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4"
)
SRD_FILES = {
    "monsters-A-Z.md": "7ed4f82bc5991ac6aeebcd894e75872c8f4ce2b13fb22fe68838dc3ecd9ddfaa",
    "animals.md": "c42082103eb868c5b8b2f6c0cbdcc8146545c149cfc7af32524f9938eed658f9",
}
# The licence asks for these very words.
ATTRIBUTION = (
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by "
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
_SECONDS = 30


def bestiary(action: str, what: str | None) -> int:
    if action != "list" and not what:
        raise HostError("Say what: `add srd`, `add FILE` or `remove NAME`.")
    url = parse_url(load_settings().database_url)
    if action == "add":
        _add(url, what or "")
    elif action == "list":
        print(*asyncio.run(_names(url)) or ["The bestiary is empty."], sep="\n")
    elif gone := asyncio.run(_remove(url, what or "")):
        print(f"Removed {gone}.")
    else:
        raise HostError(f"There is no monster called {what}. See: undercup bestiary list")
    return 0


def _add(url: URL, what: str) -> None:
    is_srd = what.casefold() == "srd"
    files = list(_download()) if is_srd else [(what, _read(Path(what).expanduser()))]
    blocks = [found for name, data in files for found in stat_blocks(name, data)]
    kept = asyncio.run(_stock(url, blocks))
    for found in blocks:
        if not found.name:
            print("Left out: a stat block with no name.")
        elif not any(found.creature == one.creature for one in kept if one.name == found.name):
            print(f"Left out: a second {found.name}.")
        elif found.missing or (found.skipped and not is_srd):
            print(f"{found.name}: {ENGLISH.plain(gaps_in(found))}")
    print(f"Added {len(kept)} to the bestiary. /track add suggests them.")
    if is_srd:
        print(ATTRIBUTION)


def _download() -> Iterator[tuple[str, bytes]]:
    for name, digest in SRD_FILES.items():
        try:
            with urlopen(f"{SRD}/{name}", timeout=_SECONDS) as answer:
                data = answer.read(FILE_LIMIT)
        except (OSError, HTTPException) as error:
            why = error.reason if isinstance(error, URLError) else error
            raise HostError(f"Could not download {SRD}/{name}: {why}") from None
        if sha256(data).hexdigest() != digest:
            raise HostError(f"{name} is not the file that was expected, so nothing was added.")
        yield name, data


def _read(path: Path) -> bytes:
    try:
        require_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise HostError(f"Could not read {path}: {error.strerror}.") from None


async def _stock(url: URL, blocks: Sequence[Found]) -> list[Found]:
    def write(connection: Connection) -> list[Found]:
        kept: list[Found] = []
        for game, host in HOSTS.items():
            usable, _others = sorted_out(blocks, game)
            held = {key_of(name): name for name in assets.ids(connection, host, Monster)}
            if len(held.keys() | usable.keys()) > Monster.cap.most:
                raise HostError(f"A bestiary holds {Monster.cap.most:,} monsters for each game.")
            monsters = [
                Monster(id=held.get(key, found.name), creature=found.creature)
                for key, found in usable.items()
            ]
            assets.put_for_host(connection, host, monsters, time.time())
            kept += usable.values()
        return kept

    await migrate(url)
    with explained(url):
        async with connected(url, writer=True) as connection:
            return await connection.run_sync(write)


async def _names(url: URL) -> list[str]:
    await migrate(url)
    async with connected(url, writer=False) as connection:
        return [
            f"{game}\t{name}"
            for game, host in HOSTS.items()
            for name in await connection.run_sync(assets.ids, host, Monster)
        ]


async def _remove(url: URL, typed: str) -> str:
    def write(connection: Connection) -> str:
        gone = ""
        for host in HOSTS.values():
            for name in assets.ids(connection, host, Monster):
                if key_of(name) == key_of(typed):
                    assets.remove_for_host(connection, host, Monster.key_for(gone := name))
        return gone

    await migrate(url)
    async with connected(url, writer=True) as connection:
        return await connection.run_sync(write)
