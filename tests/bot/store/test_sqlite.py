import asyncio
import threading

import pytest

from bot.store.store import Store

pytestmark = pytest.mark.sqlite


@pytest.fixture
async def store(database_url):
    store = Store(database_url)
    await store.migrate()
    yield store
    await store.close()


async def test_a_commit_reaches_the_disk_and_erased_text_leaves_it(store):
    def settings(connection):
        names = ("synchronous", "fullfsync", "secure_delete")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await store.write(settings) == [2, 1, 1]


async def test_a_long_write_holds_up_neither_the_loop_nor_the_readers(store):
    began, release = threading.Event(), threading.Event()

    def slow(_):
        began.set()
        return release.wait(10)

    writing = asyncio.ensure_future(store.write(slow))
    await asyncio.to_thread(began.wait, 10)
    assert await store.memo("none") is None
    release.set()
    assert await writing


@pytest.mark.parametrize("turns", range(1, 12))
async def test_closing_waits_for_a_read_that_was_cancelled(store, turns):
    before = asyncio.all_tasks()
    reading = asyncio.create_task(store.memo("none"))
    for _ in range(turns):
        await asyncio.sleep(0)
    reading.cancel()
    await store.close()
    assert asyncio.all_tasks() == before
