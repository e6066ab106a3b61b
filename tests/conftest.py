import asyncio
import shutil

import pytest

import rules.games  # noqa: F401  Tests that are run for each of GAMES need it filled.
from hatch_build import compile_catalogues


def pytest_configure():
    compile_catalogues(only_changed=True)


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        metavar="URL",
        help="run the tests that use a database on this PostgreSQL server, each in a new database",
    )


def pytest_collection_modifyitems(config, items):
    """The run on SQLite and the run on PostgreSQL each leave out what only the other can add."""

    def wanted(item):
        uses = set(item.fixturenames)
        if not config.getoption("postgres"):
            return "postgres_url" not in uses
        return uses & {"database_url", "postgres_url"} and not item.get_closest_marker("sqlite")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


@pytest.fixture
def bot_type():
    """Override this to seat a subclass of the bot at the table."""
    # The bot is imported late so that the tests of the rules start without Discord.
    from bot.app import Undercup

    return Undercup


@pytest.fixture
async def postgres_url(pytestconfig):
    from tests.postgres import new_database

    async with new_database(pytestconfig.getoption("postgres")) as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    if request.config.getoption("postgres"):
        return request.getfixturevalue("postgres_url")
    return f"sqlite+aiosqlite:///{tmp_path / 'undercup.db'}"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, as that would be a quarter of each test's time."""
    from bot.store.migrate import migrate
    from bot.store.urls import parse_url

    path = tmp_path_factory.mktemp("empty") / "undercup.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate(parse_url(f"sqlite:///{path}")))
    return path


@pytest.fixture
async def table(database_url, bot_type, tmp_path, empty_database):
    """The real bot on a fresh database in a simulated server; see docs/practice.md."""
    from bot.practice.table import PracticeTable

    if database_url.endswith(str(path := tmp_path / "undercup.db")) and not path.exists():
        shutil.copy(empty_database, path)
    async with PracticeTable.open(database_url, folder=tmp_path, bot_type=bot_type) as table:
        yield table
        # pytest shows this only when the test has failed.
        print(table.transcript)
