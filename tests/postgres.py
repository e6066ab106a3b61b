"""A database that lasts for one test or benchmark."""

from contextlib import asynccontextmanager
from uuid import uuid4

import asyncpg
from sqlalchemy import make_url


@asynccontextmanager
async def new_database(server):
    name = f"undercup_test_{uuid4().hex}"

    async def execute(statement):
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    await execute(f"CREATE DATABASE {name}")
    try:
        url = make_url(server).set(drivername="postgresql+asyncpg", database=name)
        yield url.render_as_string(hide_password=False)
    finally:
        await execute(f"DROP DATABASE {name} WITH (FORCE)")
