"""Sentences as data"""

from alembic import op

from migrations import old_log, old_messages

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    old_messages.convert(op.get_bind())
    old_log.convert(op.get_bind())
    op.create_index("ix_long_calls_guild", "long_calls", ["guild"])
