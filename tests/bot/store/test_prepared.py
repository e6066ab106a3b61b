from sqlalchemy import bindparam, insert, literal, select

from bot.store.prepared import Query, write
from bot.store.schema import macros

ADD = insert(macros)
FIND = Query(
    select(macros.c.user, macros.c.name, literal(7)).where(
        macros.c.name.in_(bindparam("names", expanding=True)),
        macros.c.user.in_(bindparam("users", expanding=True)),
    )
)


async def test_a_query_finds_each_row_once_whatever_the_lengths_of_its_lists(table):
    rows = [{"dice": "d6", "name": name, "user": 2**60 + n} for n in range(10) for name in "abc"]
    await table.bot.store.write(write, ADD, rows)

    for length in range(10):
        users = [2**60 + n for n in range(length)]
        found = await table.bot.store.read(FIND.run, users=users, names={"a", "c", "z"})
        assert sorted(found) == [(user, name, 7) for user in users for name in "ac"]
