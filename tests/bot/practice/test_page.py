import asyncio
import re
import signal
import time
from datetime import datetime

import aiohttp
import pytest

from bot import art
from bot.app import Undercup
from bot.practice.page import DmMirror, Typist
from bot.practice.preview import draw_dice, follow_new_messages, keep_real_time
from tests.wire.process import UNDERCUP


async def test_a_dm_and_its_edits_are_mirrored_to_its_reader_alone(table):
    table.env.backend.subscribers.append(DmMirror(table))
    await table.play("""
        ana: /toy whisper
        expect: [only ana] Direct message ||psst||
    """)
    dm = table.world.user("ana").dm_channel.last_message
    await table.env.as_bot(dm.edit(content="turned over"))
    [mirrored] = [message for message in table.messages() if message.is_ephemeral]
    assert mirrored.content.endswith("turned over")
    assert not mirrored.visible_to(table.world.user("gm").id)


@pytest.mark.parametrize(
    ("typed", "answer", "private"),
    [
        ("/roll 2d1+3", "ana rolls 5", False),
        (" /ROLL dice: 2d1+3 show:me", "2d1 (1, 1) + 3", True),
        ("/rol 2d6", "Did you mean /roll?", True),
        ("/roll", "dice", True),
        ("/campaign import file:x.json", "To attach a file", True),
        ("hello", "hello", False),
    ],
)
@pytest.mark.parametrize("bot_type", [Undercup])
async def test_a_command_typed_out_on_the_page_is_run(table, typed, answer, private):
    await Typist(table, "ana").send(table.world.main, typed)
    [*_, message] = [m for m in table.messages() if answer in " ".join(table.screen.lines(m))]
    assert message.is_ephemeral == private
    assert message.visible_to(table.world.user("ana").id)
    assert not [m for m in table.messages() if "/" in m.content and not m.is_ephemeral]


@pytest.mark.parametrize("bot_type", [Undercup])
async def test_the_page_follows_replies_draws_dice_and_keeps_real_time(table):
    keep_real_time(table.env)
    await draw_dice(table)
    ana, began = Typist(table, "ana"), time.time()
    page = table.env.preview(table.world.main, viewers=[ana], layout="channel")
    follow_new_messages(page)
    async with page:
        table.dice.append(17)
        await ana.send(table.world.main, "Roll a d20, please")
        await ana.send(table.world.main, "roll this")
        shown = await page.snapshot()
    newest = table.messages()[-1]
    assert shown["targetId"] == str(newest.id)
    assert "<:d20_17:" in str(newest)
    assert len(art.png("d20_17")) in [asset.get("bytes") for asset in shown["assets"].values()]
    assert datetime.fromisoformat(newest.timestamp).timestamp() >= began


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_the_page_is_served_on_loopback_and_stops_cleanly(stop, tmp_path):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        UNDERCUP, "practice", "--port", "0", cwd=tmp_path, stdout=pipe, stderr=pipe
    )
    try:
        announced = await asyncio.wait_for(process.stdout.readline(), 60)
        [url] = re.findall(r"http://127\.0\.0\.1:\S+", announced.decode())
        async with aiohttp.ClientSession() as session, session.get(url) as page:
            assert (page.status, page.content_type) == (200, "text/html")
    finally:
        process.send_signal(stop)
        _, errors = await asyncio.wait_for(process.communicate(), 60)
    assert (process.returncode, errors) == (0, b"")
