"""What needs a clock that moves. The rest of delivery is tested on the real process."""

import pytest
from sqlalchemy import func, select

from bot.delivery import outbox
from bot.store.batch import Batch
from bot.store.message_refs import Refs
from bot.store.schema import owed
from tests.shown import markdown_of


def refuse_everything(table, status, code=0):
    """Returns the faults, which last until they are removed."""
    table.strict = False
    for path in ("/interactions/*", "/channels/*/messages"):
        table.env.inject_error("POST", path, status=status, code=code, times=None)
    return table.env.backend.faults


def disk_is_full(*_):
    raise OSError("No space left on device")


async def still_owed(table):
    return await table.bot.store.read(lambda c: c.scalar(select(func.count()).select_from(owed)))


async def test_sweeps_send_a_backlog_a_page_at_a_time_and_in_order(table, monkeypatch):
    monkeypatch.setattr(outbox, "PAGE", 2)
    faults = refuse_everything(table, 503)
    await table.play("\n".join(f"ana: /roll dice:d1+{n}0" for n in (1, 2, 3)))
    faults.clear()
    first = await table.play("wait 30 seconds")
    assert first.index("rolls 11") < first.index("rolls 21")
    assert "rolls 31" not in first
    assert "rolls 31" in await table.play("wait 30 seconds")
    assert await table.play("wait 30 seconds") == ""


@pytest.mark.parametrize(("wait", "shown"), [("6 minutes", True), ("25 hours", False)])
async def test_a_channel_that_refuses_is_rested_and_in_the_end_given_up(table, wait, shown):
    faults = refuse_everything(table, 403, 50013)
    await table.play("ana: /roll dice:d1+40")
    if not shown:
        await table.play(f"wait {wait}")
    faults.clear()
    assert await table.play("wait 30 seconds") == ""
    assert ("rolls 41" in await table.play(f"wait {wait}")) is shown
    assert await still_owed(table) == 0


async def test_what_was_sent_is_not_sent_again_while_it_cannot_be_struck_off(table, monkeypatch):
    table.strict = False
    with monkeypatch.context() as patch:
        patch.setattr(Batch, "clear_owed", disk_is_full)
        assert "rolls 41" in await table.play("ana: /roll dice:d1+40")
        assert await table.play("wait 30 seconds") == ""
        assert await still_owed(table) == 1
    assert await table.play("wait 30 seconds") == ""
    assert await still_owed(table) == 0


async def test_a_board_posted_during_a_database_outage_is_still_found_later(table, monkeypatch):
    table.strict = False
    with monkeypatch.context() as patch:
        patch.setattr(Refs, "swap", disk_is_full)
        await table.play("gm: /conflict start game:freeform name:Pit")
    await table.play("wait 30 seconds")
    await table.play("restart")
    await table.play("ana: /conflict join")
    [board] = [message for message in table.messages() if message.pinned]
    assert "ana" in markdown_of(board)
