import pytest
from discord import HTTPException

from bot import art
from bot.cards.rich import APPLICATION
from bot.jobs.dice_emojis import upload_dice
from bot.jobs.known_ids import KnownIds

NAMES = ["d20_17", "d6_3"]


@pytest.fixture(autouse=True)
def two_dice(monkeypatch):
    monkeypatch.setattr(art, "names", NAMES.copy)


async def upload(table):
    await table.env.as_bot(upload_dice(table.bot, table.bot.known_ids))
    return {emoji.name: emoji.id for emoji in table.env.backend.application_emojis.values()}


async def test_only_changed_art_is_replaced(table, monkeypatch):
    theirs = table.env.backend.create_application_emoji("the_hosts_own").id
    first = await upload(table)
    await table.play("restart")
    assert await upload(table) == first

    before = art.fingerprint
    monkeypatch.setattr(art, "fingerprint", lambda name: "new" if name == "d6_3" else before(name))
    second = await upload(table)
    assert second["d6_3"] != first["d6_3"]
    assert second == {"the_hosts_own": theirs, "d20_17": first["d20_17"], "d6_3": second["d6_3"]}
    assert await upload(table) == second
    assert "ana rolls 3" in await table.play("dice: 3\nana: /roll d6")
    assert f"<:d6_3:{second['d6_3']}>" in str(table.screen.changed)


async def test_one_refused_picture_does_not_hold_up_the_rest(table):
    table.env.inject_error("POST", "/applications/*/emojis", status=400, code=50035)
    with pytest.raises(HTTPException):
        await upload(table)
    assert list(APPLICATION.emojis) == ["d6_3"]


async def test_another_process_learns_the_ids_from_the_database(table):
    ids, commands = await upload(table), APPLICATION.commands
    APPLICATION.know({}, {})
    await KnownIds(table.bot, table.bot.store).load()
    assert (APPLICATION.emojis, APPLICATION.commands) == (ids, commands)
    assert "conflict start" in commands
