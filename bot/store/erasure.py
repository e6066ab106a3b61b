"""Deleting data for good."""

from sqlalchemy import Connection, delete, select

from bot.store import schema


def erase_campaign(connection: Connection, campaign: str) -> None:
    its_secrets = select(schema.secrets.c.id).where(schema.secrets.c.campaign == campaign)
    connection.execute(delete(schema.reveals).where(schema.reveals.c.secret.in_(its_secrets)))
    for table in schema.metadata.tables.values():
        if "campaign" in table.c:
            connection.execute(delete(table).where(table.c.campaign == campaign))
