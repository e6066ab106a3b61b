import pytest
from sqlalchemy import func, select

from bot.store import schema
from tests.bot.transfer.exports import CAMPAIGN, carried, export
from tests.tables.stored import documents, rows

THERE = "gm in Elsewhere#hall"


@pytest.fixture
async def exported(table):
    await table.play(CAMPAIGN)
    return await export(table)


async def bring_in(table, tmp_path, data, name="edited.json"):
    (tmp_path / name).write_bytes(data)
    return await table.play(f"{THERE}: /campaign import file:{name}")


async def everything(table):
    counts = [select(func.count()).select_from(each) for each in schema.metadata.sorted_tables]
    return [await rows(table, count) for count in counts], await documents(table)


async def test_on_another_server_it_is_equal_in_everything_exported(table, exported):
    await table.play(f"{THERE}: /campaign import file:*.json\nexpect: Ash and Salt is imported")
    assert table.board("Elsewhere#hall") == table.board()
    assert carried(await export(table, THERE)) == carried(exported)


async def test_play_goes_on_where_it_stopped(table, exported):
    await table.play("""
        gm: /campaign delete
        gm: [Delete]
        gm: /campaign import file:*.json
        gm in #den: /campaign bind
        expect: resumes here
    """)
    assert "Find the key" in "".join(await table.suggestions("gm in #den: /goal attempt goal:"))
