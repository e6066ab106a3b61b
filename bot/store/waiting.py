"""Finding the channels where something is awaited."""

from sqlalchemy import Connection, select

from bot.store.errors import DamagedError
from bot.store.loader import TableLoader
from bot.store.schema import documents
from rules.state.table import Table


def busy_tables(connection: Connection, guild: int | None) -> list[Table]:
    """Every channel of a server with a conflict or a wait, the longest idle first."""
    query = select(documents.c.campaign, documents.c.key).where(
        documents.c.guild == guild, documents.c.live, documents.c.key.startswith("scene:")
    )
    loader = TableLoader(connection, ())
    found = connection.execute(query.order_by(documents.c.updated))
    scenes = [(campaign, channel) for campaign, key in found if (channel := channel_of(key)) > 0]
    tables = {id: playing_at(loader, id, channel) for id, channel in dict(scenes).items()}
    return [table.at(channel) for id, channel in scenes if (table := tables[id])]


def playing_at(loader: TableLoader, campaign: str, channel: int) -> Table | None:
    """None for an archived or damaged campaign, or an imported scene that has no channel yet."""
    try:
        table = loader.table(campaign, channel)
    except DamagedError:
        return None
    return table if table and channel > 0 and not table.campaign.archived else None


def channel_of(scene_key: str) -> int:
    return int(scene_key.partition(":")[2])
