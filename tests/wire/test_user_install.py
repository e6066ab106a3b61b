"""simcord has no user installs, so these go to the real process with hand-built payloads."""

import pytest

from tests.wire import payloads

PUBLIC_THREAD, GROUP_DM = 11, 3


def on_a_strange_server(payload):
    thread = {
        "type": PUBLIC_THREAD,
        "parent_id": "77",
        "owner_id": "78",
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": "2026-01-01T00:00:00+00:00",
        },
    }
    payload["guild_id"] = "76"
    payload["channel"] |= thread | {"guild_id": "76"}


def in_a_group_dm(payload):
    del payload["guild_id"]
    payload["user"], payload["context"] = payload.pop("member")["user"], 2
    payload["channel"] = {"id": payload["channel_id"], "type": GROUP_DM, "recipients": []}


@pytest.mark.parametrize("place", [on_a_strange_server, in_a_group_dm])
async def test_dice_work_where_only_the_user_has_the_app(discord, bot, monkeypatch, place):
    usual = payloads.interaction

    def brought_along(seat, kind, data):
        payload = usual(seat, kind, data)
        payload["authorizing_integration_owners"] = {"1": str(seat.user_id)}
        place(payload)
        return payload

    monkeypatch.setattr(payloads, "interaction", brought_along)
    ana = discord.seat("ana")
    await bot.start()

    async def answer(command, **options):
        return (await discord.slash(ana, command, **options)).original.text

    assert "rolls 42" in await answer("roll", dice="2d1+40")
    assert "52 · 2d1" in await answer("roll", dice="2d1+50", show="me")
    await discord.shown(ana, "Seal 1 of 1")
    assert "reveals 52" in await answer("reveal")
    assert "no GM" in await answer("roll", dice="d6", show="blind")
    await answer("odds", dice="2d6")
    assert (await discord.shown(ana, "Mean 7")).files
    assert "Dice, anywhere" in await answer("help")
