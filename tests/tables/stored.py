"""What is in a table's database, as plain values to compare."""

import json

from sqlalchemy import func, select

from bot.store import schema


async def rows(table, query):
    return await table.bot.store.read(lambda connection: connection.execute(query).all())


async def documents(table):
    found = await rows(table, select(schema.documents))
    return {(row.campaign, row.key): json.loads(row.body) for row in found}


async def last_id(table, of):
    [(found,)] = await rows(table, select(func.max(of.c.id)))
    return found or 0
