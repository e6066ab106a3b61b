import pytest

from bot.store.migrate import migrate
from bot.store.urls import parse_url
from tests.hosting.helpers import contents, cover_a_roll, execute
from tests.wire import payloads
from tests.wire.loopback import TOKEN


def lines(said, verdict):
    return "\n".join(line for line in said.splitlines() if line.startswith(verdict))


async def test_a_new_set_up_passes_and_nothing_is_made(discord, shell, tmp_path):
    status, said = await shell("doctor")
    assert (status, lines(said, "FAIL"), lines(said, "warn")) == (0, "", "")
    assert "is new" in said
    assert "oauth2/authorize?client_id=1000" in said
    assert TOKEN not in said
    assert (discord.gateway.identifies, discord.rest.syncs) == (0, 0)
    assert not list(tmp_path.glob("*.db"))


async def test_it_finds_a_damaged_campaign_beside_a_running_bot(discord, bot, shell, database_url):
    await bot.start()
    await cover_a_roll(discord)
    status, said = await shell("doctor")
    assert (status, "up to date, with 1 campaign." in said) == (0, True)

    await execute(database_url, "UPDATE documents SET body = '{' WHERE key = 'campaign'")
    before = await contents(database_url)
    status, said = await shell("doctor")
    assert status == 1
    assert f"in server {discord.seat('gm').server_id}" in lines(said, "FAIL")
    assert await contents(database_url) == before


@pytest.mark.sqlite
async def test_it_reports_every_problem_in_one_run(shell, tmp_path):
    for name, text in ((".env", "UNDERCUP_DATABSE_URL=x.db"), ("undercup.db", "ruined" * 1000)):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o644)
    status, said = await shell("doctor", DISCORD_TOKEN="not.the.token")
    assert status == 1
    for warning in ("Did you mean UNDERCUP_DATABASE_URL?", "chmod 600 .env", "its hidden rolls"):
        assert warning in lines(said, "warn")
    for failure in ("not a database", "Discord refused DISCORD_TOKEN"):
        assert failure in lines(said, "FAIL")
    assert "not.the.token" not in said


@pytest.mark.sqlite
async def test_it_checks_the_settings_of_the_application(shell, monkeypatch):
    monkeypatch.setitem(
        payloads.APPLICATION, "interactions_endpoint_url", "https://example.invalid"
    )
    monkeypatch.setitem(payloads.APPLICATION, "bot_require_code_grant", True)
    status, said = await shell("doctor")
    assert status == 1
    assert "Interactions Endpoint URL" in lines(said, "FAIL")
    assert "Code Grant" in lines(said, "FAIL")


async def test_it_finds_that_postgres_has_nowhere_to_put_the_tables(shell, postgres_url):
    await execute(postgres_url, "DROP SCHEMA public")
    status, said = await shell("doctor")
    assert (status, "create tables" in lines(said, "FAIL")) == (1, True)


async def test_it_finds_that_postgres_cannot_be_written_to(shell, postgres_url):
    url = parse_url(postgres_url)
    await migrate(url)
    await execute(
        postgres_url, f"ALTER DATABASE {url.database} SET default_transaction_read_only = on"
    )
    status, said = await shell("doctor")
    assert (status, "read-only" in lines(said, "FAIL")) == (1, True)
