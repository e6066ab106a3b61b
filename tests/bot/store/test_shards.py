import asyncio

from sqlalchemy import select, update

from bot.store.engines import lock_servers
from bot.store.schema import macros, message_refs
from bot.store.shards import Shards
from bot.store.store import Store

GUILDS = [None, 5, *(n * 987_654_321_987_654_321 for n in range(1, 10))]


async def test_each_server_belongs_to_the_shard_that_discord_gives_it(database_url):
    store = Store(database_url)
    await store.migrate()
    rows = [{"key": str(g), "guild": g, "channel": 1, "message": 1, "tag": ""} for g in GUILDS]
    await store.write(lambda connection: connection.execute(message_refs.insert(), rows))
    for ids in ([0], [1, 2], None):
        query = select(message_refs.c.guild).where(Shards(ids, 3).serve(message_refs.c.guild))
        served = await store.read(lambda connection, query=query: set(connection.scalars(query)))
        assert served == {g for g in GUILDS if ids is None or ((g or 0) >> 22) % 3 in ids}
    await store.close()


async def test_two_writers_on_one_server_lose_no_update(database_url):
    stores = Store(database_url), Store(database_url)
    await stores[0].migrate()
    await stores[0].write(lambda c: c.execute(macros.insert().values(user=1, name="n", dice="0")))

    def count(connection):
        lock_servers(connection, [GUILDS[-1], None])
        total = int(connection.scalar(select(macros.c.dice))) + 1
        connection.execute(update(macros).values(dice=str(total)))
        return total

    async def keep_counting(store):
        totals = [await store.write(count) for _ in range(25)]
        await store.close()
        return totals

    first, second = await asyncio.gather(*map(keep_counting, stores))
    assert sorted(first + second) == list(range(1, 51))
