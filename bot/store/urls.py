"""Where a database is, as hosts write it."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store import postgres

_SQLITE, _POSTGRES = "sqlite+aiosqlite", "postgresql+asyncpg"
_FORMS = "write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE"


def parse_url(text: str) -> URL:
    """A URL with or without its driver, or a file's path. Errors never quote a password."""
    text = text.strip()
    if not text.lower().startswith(("sqlite:", "sqlite+", "postgres:", "postgresql")):
        if "://" in text or "=" in text:
            raise ValueError(f"only SQLite and PostgreSQL are supported; {_FORMS}")
        return file_url(text)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(f"that is not a database URL; {_FORMS}") from None
    if url.drivername.lower().startswith("sqlite"):
        if url.host:
            raise ValueError("a file needs three slashes before its path, as in sqlite:///FILE")
        return file_url(url.database or "")
    if "@" in (url.host or ""):
        raise ValueError("write an @ in the password as %40")
    postgres.arguments(url, patience=0)
    return url.set(drivername=_POSTGRES)


def file_url(path: str | Path) -> URL:
    if path in ("", ":memory:"):
        raise ValueError(f"the data needs a file to live in; {_FORMS}")
    return URL.create(_SQLITE, database=str(Path(path).expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    """None for PostgreSQL."""
    return Path(url.database or "") if url.drivername == _SQLITE else None


def shown(url: URL) -> str:
    """For messages: with no password, nor a query that could hold one."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))
