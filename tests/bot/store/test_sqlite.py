import asyncio
import threading

from bot.store.sqlite import connect


async def test_nothing_overtakes_a_call_that_a_cancelled_caller_left_running(tmp_path):
    began, release, order = threading.Event(), threading.Event(), []

    def slow():
        began.set()
        release.wait(10)
        order.append("slow")

    async with connect(tmp_path / "a.db", 1, writer=True) as connection:
        await connection.create_function("slow", 0, slow)
        await connection.create_function("quick", 0, lambda: order.append("quick"))
        await connection.execute("BEGIN IMMEDIATE")
        connection.lengthy = True
        abandoned = asyncio.ensure_future(connection.execute("SELECT slow()"))
        await asyncio.to_thread(began.wait, 10)
        abandoned.cancel()
        connection.lengthy = False
        following = asyncio.ensure_future(connection.execute("SELECT quick()"))
        await asyncio.sleep(0)
        assert not following.done()
        release.set()
        await following
    assert order == ["slow", "quick"]
