"""How long one step of a play keeps every other table waiting."""

import asyncio
import threading
import time
from asyncio import Handle
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple
from unittest.mock import patch

from tests.benchmarks.interactions import TIMES

_TYPING = 0.002
"""Seconds. A longer callback of the player's task is the simulator's work, not its polling."""


class Stalls(NamedTuple):
    """In milliseconds."""

    cost: float = 0
    """The CPU time of its dearest interaction."""
    writer: float = 0
    """Its longest transaction: in CPU time on SQLite, and by the clock on PostgreSQL."""
    hold: float = 0
    """The CPU time of the loop's longest callback, or for which any thread kept the interpreter."""

    def worst(self, other):
        return Stalls(*map(max, self, other))


async def stalls(practice, playing):
    TIMES.clear()
    with _transactions(practice.bot.store) as transactions, _holds() as holds:
        await playing
    return Stalls(max(map(max, TIMES.values())), max(transactions, default=0), max(holds))


@contextmanager
def _transactions(store):
    run, times = store._writing.run, []
    clock = time.process_time if "sqlite" in store.url.drivername else time.perf_counter

    async def timed(work):
        began = clock()
        try:
            return await run(work)
        finally:
            times.append((clock() - began) * 1000)

    with patch.object(store._writing, "run", timed):
        yield times


@contextmanager
def _holds():
    """A thread that wakes each millisecond finds the C calls and collections that nothing cuts."""
    run, player = Handle._run, asyncio.current_task()
    holds, beats, typing, ended = [], [time.process_time()], [], threading.Event()

    def timed(handle):
        since, began = time.process_time(), time.thread_time()
        run(handle)
        seconds = time.thread_time() - began
        if getattr(handle._callback, "__self__", None) is player:
            if seconds > _TYPING:
                typing.append((since, time.process_time()))
        elif handle._loop is player.get_loop():
            holds.append(seconds * 1000)

    def beat():
        while not ended.wait(0.001):
            beats.append(time.process_time())

    (heart := threading.Thread(target=beat)).start()
    try:
        with patch.object(Handle, "_run", timed):
            yield holds
    finally:
        ended.set()
        heart.join()
    for start, end in pairwise(beats):
        if not any(since < end and start < until for since, until in typing):
            holds.append((end - start) * 1000)
