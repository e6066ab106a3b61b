"""PostgreSQL's event loops, which run beside the bot's."""

import asyncio
import threading

from bot.store.transactions import _loop_on


def test_a_loop_is_made_on_its_own_thread():
    """One that Windows makes on the main thread takes over the waking up for Ctrl+C."""
    made_on = []

    class Loop(asyncio.SelectorEventLoop):
        def __init__(self):
            super().__init__()
            made_on.append(threading.current_thread().name)

    loop = _loop_on("spare", Loop)
    assert asyncio.run_coroutine_threadsafe(asyncio.sleep(0, "ran"), loop).result(10) == "ran"
    assert made_on == ["spare"]
