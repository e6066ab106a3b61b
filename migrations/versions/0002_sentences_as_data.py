"""Sentences as data"""

import sqlalchemy as sa
from alembic import op

from migrations import old_log, old_messages

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    old_messages.convert(op.get_bind())
    old_log.convert(op.get_bind())
    op.create_index("ix_long_calls_guild", "long_calls", ["guild"])
    op.add_column("secrets", sa.Column("told", sa.Text, nullable=False, server_default=""))
    op.add_column("secrets", sa.Column("character", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "spent",
        sa.Column(
            "roll", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), primary_key=True
        ),
        sa.Column("guild", sa.BigInteger),
    )
    op.create_index("ix_spent_guild", "spent", ["guild"])
    op.add_column("journal", sa.Column("story", sa.Text))
    told = sa.text("story IS NOT NULL OR chronicle IS NOT NULL")
    op.create_index(
        "ix_journal_story", "journal", ["channel", "id"], sqlite_where=told, postgresql_where=told
    )
