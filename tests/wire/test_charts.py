"""The chart of `/odds` is an upload, which the figures never depend on."""

import pytest

from tests.wire.rest import DEADLINE


async def test_a_slow_upload_comes_after_a_deferral(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    discord.upload_seconds = DEADLINE + 0.1
    await discord.slash(ana, "odds", dice="2d6 >= 9")
    assert list((await discord.shown(ana, "Success: 27.8%")).files) == ["odds.png"]


@pytest.mark.parametrize(
    ("upload", "share"), [("PATCH /webhooks/*", False), ("POST /webhooks/*", True)]
)
async def test_the_figures_arrive_without_a_chart_that_cannot_be_sent(discord, bot, upload, share):
    ana, bo = discord.seat("ana"), discord.seat("bo")
    await bot.start()
    refusal = discord.inject(upload, status=413, code=40005)
    await discord.slash(ana, "odds", dice="2d6 >= 9", share=share)
    assert not (await discord.shown(ana, "Success: 27.8%")).files
    assert (refusal.hits, len(discord.saying(bo, "Success"))) == (1, share)

    discord.deny(ana, "attach_files")
    assert "Mean 3.5" in (await discord.slash(ana, "odds", dice="d6", share=share)).original.text
