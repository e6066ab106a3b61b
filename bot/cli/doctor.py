"""`undercup doctor`: check a set-up. It changes nothing, and is safe beside a running bot."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path

import discord
from dotenv import dotenv_values
from sqlalchemy import URL, Connection, Table, false, func, select

from bot.app import invite_link
from bot.cli.connection import login_delay, reaching_discord
from bot.cli.wording import counted
from bot.delivery import api
from bot.errors import HostError
from bot.jobs import backups
from bot.settings import ENV_FILE, PREFIX, Settings, load_settings, variable
from bot.store import files, schema
from bot.store.engines import explained
from bot.store.migrate import connected, latest, version_at
from bot.store.transactions import open_transactions
from bot.store.urls import file_of, parse_url, shown
from rules.games.d20.bestiary import HOSTS
from rules.state.documents import load

OK, WARN, FAIL = "ok", "warn", "FAIL"
LOW_DISK = 100_000_000
_READ_ONLY = select(func.current_setting("transaction_read_only"))

Findings = AsyncIterator[tuple[str, str]]


def doctor() -> int:
    print(f"Undercup {version('undercup')} on Python {sys.version.split()[0]}")
    return 0 if asyncio.run(_examine()) else 1


async def _examine() -> bool:
    verdicts = set()

    def report(verdict: str, text: str) -> None:
        verdicts.add(verdict)
        print(f"{verdict:6}{text}".replace("\n", "\n      "), flush=True)

    try:
        settings = load_settings()
    except HostError as error:
        report(FAIL, str(error))
        return False
    for check in (_names, _file, _database, _backups, _discord):
        try:
            async for finding in check(settings):
                report(*finding)
        except HostError as error:
            report(FAIL, str(error))
    return FAIL not in verdicts


async def _names(_: Settings) -> Findings:
    known = [variable(field) for field in Settings.model_fields]
    given = {name.upper() for name in (*os.environ, *dotenv_values(ENV_FILE, encoding="utf-8-sig"))}
    for name in sorted(given.difference(known)):
        if name.startswith(PREFIX):
            [nearest] = get_close_matches(name, known, 1, cutoff=0)
            yield WARN, f"{name} is not a setting, and is ignored. Did you mean {nearest}?"
    if _is_shared(Path(ENV_FILE)):
        yield WARN, f"Other users can read {ENV_FILE}. Run: chmod 600 {ENV_FILE}"


async def _file(settings: Settings) -> Findings:
    url = parse_url(settings.database_url)
    if (path := file_of(url)) is None:
        return
    with explained(url):
        folder = next(folder for folder in path.parents if folder.exists())
        for needed in (folder, *files.parts(path)):
            if not os.access(needed, os.W_OK):
                yield FAIL, f"This user cannot write to {needed}."
        if _is_shared(path):
            yield WARN, f"Other users can read {path}, and its hidden rolls. Run: chmod 600 {path}"
        free = shutil.disk_usage(folder).free
        yield (WARN if free < LOW_DISK else OK), f"{free // 10**6:,} MB is free in {folder}."


async def _database(settings: Settings) -> Findings:
    url = parse_url(settings.database_url)
    path, name = file_of(url), f"The database at {shown(url)}"
    with explained(url):
        if (path and not path.exists()) or (found := await version_at(url)) is None:
            if path or await _may_create_tables(url):
                if not path:
                    await _try_writing(url, [])
                yield OK, f"{name} is new. `undercup run` will set it up."
            else:
                yield FAIL, f"{name} does not let this user create tables. Make it the owner."
            return
        if path:
            files.check(path)
        await _try_writing(url, schema.metadata.sorted_tables if found == latest() else [])
        if found != latest():
            yield WARN, f"{name} has version {found}. `undercup run` will migrate it to {latest()}."
            return
        async with connected(url, writer=False) as connection:
            owed = await connection.scalar(select(func.count()).select_from(schema.owed)) or 0
            campaigns, damaged = await connection.run_sync(_read_campaigns)
    yield OK, f"{name} is up to date, with {counted(campaigns, 'campaign')}."
    for place in damaged:
        yield FAIL, f"Could not read {place}. The other campaigns can still play."
    if owed:
        yield WARN, f"Saved and not yet shown: {counted(owed, 'message')}. The bot keeps trying."


async def _backups(settings: Settings) -> Findings:
    url = parse_url(settings.database_url)
    if not settings.backups:
        yield OK, "Daily backups are off."
    elif (age := backups.age_of_last(url)) is None:
        yield OK, f"There is no backup yet. The bot makes one daily in {backups.folder_of(url)}."
    else:
        ago = "less than an hour" if age < 3600 else f"{age / 3600:,.0f} h"
        last = backups.made(url)[-1]
        yield WARN if age > 2 * backups.DAY else OK, f"The last backup was made {ago} ago: {last}"
    for copy in _forgotten_copies(url, settings):
        yield WARN, f"Erasure does not reach {copy}. Delete it once you are sure of not needing it."


def _forgotten_copies(url: URL, settings: Settings) -> Iterator[Path]:
    """Those that Undercup made, and will never replace."""
    if not settings.backups:
        yield from backups.made(url)
    if (path := file_of(url)) and path.exists():
        left_by = (f"{path.stem}-version-", f"{path.stem}-replaced-")
        yield from sorted(copy for copy in path.parent.iterdir() if copy.name.startswith(left_by))


async def _try_writing(url: URL, tables: list[Table]) -> None:
    """On the connection that the bot's writer would have, with statements that match no row."""

    def attempt(connection: Connection) -> None:
        if not file_of(url) and connection.scalar(_READ_ONLY) == "on":
            raise HostError(f"The database at {shown(url)} is read-only. Name its primary.")
        for table in tables:
            *_, column = table.columns
            connection.execute(table.insert().from_select([column], select(column).where(false())))
            connection.execute(table.update().values({column: column}).where(false()))
            connection.execute(table.delete().where(false()))

    transactions = open_transactions(url, writer=True)
    try:
        await transactions.run(attempt)
    finally:
        await transactions.close()


async def _may_create_tables(url: URL) -> bool:
    async with connected(url, writer=False) as connection:
        query = select(func.has_schema_privilege(func.current_schema(), "CREATE"))
        return bool(await connection.scalar(query))


def _read_campaigns(connection: Connection) -> tuple[int, list[str]]:
    documents, damaged = schema.documents.c, []
    campaigns = connection.scalars(select(documents.campaign).distinct()).all()
    for campaign in campaigns:
        for row in connection.execute(select(*documents).where(documents.campaign == campaign)):
            try:
                load(row.key, row.schema, row.body)
            except Exception:
                damaged.append(f"{row.key} of campaign {campaign} in server {row.guild}")
    return len(set(campaigns) - set(HOSTS.values())), damaged


async def _discord(settings: Settings) -> Findings:
    with reaching_discord(settings):
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.need_token())
            application = await client.application_info()
            advised, _, limits = await api.gateway_advice(client)
    yield OK, f"Discord knows the token as {application.name}: {invite_link(application.id)}"
    if application.interactions_endpoint_url:
        yield FAIL, "Clear the app's Interactions Endpoint URL, or no command will reach the bot."
    if application.bot_require_code_grant:
        yield FAIL, "Turn off the app's Requires OAuth2 Code Grant, or the invite link will fail."
    shards = settings.shard_count or advised
    slowed = login_delay(limits, len(settings.shard_ids or range(shards)))
    yield (WARN if slowed else OK), f"{limits.remaining} of today's {limits.total} logins are left."
    yield (
        WARN if shards < advised else OK,
        f"The bot uses {counted(shards, 'shard')}, and Discord advises {advised}.",
    )


def _is_shared(path: Path) -> bool:
    """Windows has no such modes: a file takes the permissions of its folder."""
    return os.name == "posix" and path.exists() and bool(path.stat().st_mode & 0o077)
