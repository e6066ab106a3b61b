import asyncio
import os
import time
from functools import partial
from subprocess import Popen

import pytest

from bot.transfer import apart


async def test_a_job_runs_in_another_process_unless_it_is_small():
    run = partial(apart.Apart(60, 2**30).run, partial(os.getpid), "cut off")
    assert await run(small=True) == os.getpid() != await run()


async def test_a_bug_in_the_child_is_raised_as_one_and_not_printed(capfd):
    with pytest.raises(apart.JobError, match="ValueError: invalid literal"):
        await apart.Apart(60, 2**30).run(partial(int, "Mira"), "cut off")
    assert "Mira" not in capfd.readouterr().err


async def test_a_bot_that_stops_leaves_no_process_behind(monkeypatch):
    children = asyncio.Queue()

    def watched(*args, **kwargs):
        children.put_nowait(child := Popen(*args, **kwargs))
        return child

    monkeypatch.setattr(apart, "Popen", watched)
    running = asyncio.create_task(apart.Apart(600, 2**30).run(partial(time.sleep, 600), "cut off"))
    child = await children.get()
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert await asyncio.to_thread(child.wait, 60) != 0
