from pathlib import Path

import pytest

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
