from pathlib import Path

import pytest

from bot.store import postgres
from bot.store.urls import file_of, parse_url, shown


@pytest.mark.parametrize("prefix", ["", "sqlite:///", "sqlite+aiosqlite:///", " SQLite:///"])
@pytest.mark.parametrize("path", ["my data/bot.db", "/data/bot.db", "~/bot.db"])
def test_a_file_is_named_with_or_without_a_driver(prefix, path):
    assert file_of(parse_url(prefix + path)) == Path(path).expanduser().absolute()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_postgres_is_named_as_providers_do_and_shown_with_no_password(scheme):
    url = parse_url(f"{scheme}://me:p%40ss@db:6543/undercup?sslmode=require&password=p")
    assert (url.drivername, url.password, file_of(url)) == ("postgresql+asyncpg", "p@ss", None)
    assert shown(url) == "postgresql://me:***@db:6543/undercup"


@pytest.mark.parametrize(
    ("query", "kept", "timeout", "system_authorities"),
    [
        ("connect_timeout=15&sslmode=require", "?sslmode=require", 15, False),
        ("channel_binding=prefer&keepalives=1&pgbouncer=true", "", 5, False),
        ("sslmode=require&channel_binding=require", "?sslmode=verify-full", 5, True),
        ("sslmode=verify-full&sslrootcert=system", "?sslmode=verify-full", 5, True),
        ("channel_binding=require&sslrootcert=ca", "?sslmode=verify-full&sslrootcert=ca", 5, False),
    ],
)
def test_a_providers_url_loses_none_of_its_protection(query, kept, timeout, system_authorities):
    given = postgres.arguments(parse_url(f"postgres://me@db/undercup?{query}"), patience=5)
    assert given["dsn"] == f"postgresql://me@db/undercup{kept}"
    assert (given["timeout"], given.get("ssl", False)) == (timeout, system_authorities)


@pytest.mark.parametrize("query", ["connect_timeout=soon", "gssencmode=require"])
def test_an_option_that_cannot_be_honoured_is_named(query):
    with pytest.raises(ValueError, match=query.partition("=")[0]):
        parse_url(f"postgres://me@db/undercup?{query}")
