"""The tables. A change here needs a migration; a test holds the two together."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

# SQLite only counts up by itself in a plain INTEGER key.
Serial = BigInteger().with_variant(Integer, "sqlite")
# Text that is looked up or sorted compares byte by byte on both databases, whatever the locale.
Key = Text().with_variant(Text(collation="C"), "postgresql")

documents = Table(
    "documents",
    metadata,
    Column("campaign", Key, primary_key=True),
    Column("key", Key, primary_key=True),
    Column("guild", BigInteger, nullable=False),
    Column("live", Boolean, nullable=False),
    # The channel of an open conflict, which stays with this campaign whatever is bound there.
    Column("holds", BigInteger),
    Column("schema", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    # The action that last changed it. Undo puts the earlier stamp back.
    Column("stamp", BigInteger, nullable=False),
    Column("updated", Double, nullable=False),
    Column("body", Text, nullable=False),
    Index(None, "campaign", "live"),
    Index(None, "guild", "key"),
    Index(None, "holds", unique=True),
)

bindings = Table(
    "bindings",
    metadata,
    Column("place", BigInteger, primary_key=True, autoincrement=False),
    Column("guild", BigInteger, nullable=False),
    Column("campaign", Key, nullable=False, index=True),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Serial, primary_key=True),
    # A command's interaction id, or a digest of a press, so that neither can count twice.
    Column("action", BigInteger, nullable=False, index=True, unique=True),
    Column("interaction", BigInteger, nullable=False),
    Column("guild", BigInteger),
    Column("campaign", Key),
    Column("channel", BigInteger, nullable=False),
    Column("user", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    # This and the chronicle are sentences as JSON, or blank.
    Column("line", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("chronicle", Text),
    # Public dice only, as JSON: [[sides, count, sum], ...].
    Column("faces", Text),
    Column("dice", Text),
    # Narration, in the actor's own words.
    Column("story", Text),
    Index(None, "channel", "id"),
    Index(None, "user", "id"),
    Index(None, "guild", "campaign", "id"),
)
IN_THE_STORY = journal.c.story.is_not(None) | journal.c.chronicle.is_not(None)
# The migration makes it partial on PostgreSQL too. Saying so here would load that dialect, 2 MB.
Index("ix_journal_story", journal.c.channel, journal.c.id, sqlite_where=IN_THE_STORY)

undo = Table(
    "undo",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("action", BigInteger, nullable=False),
    Column("guild", BigInteger, nullable=False),
    Column("campaign", Key, nullable=False, index=True),
    Column("channel", BigInteger, nullable=False),
    Column("user", BigInteger, nullable=False),
    Column("line", Text, nullable=False),
    Column("rolled", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    # As JSON, by document key: [whether the action deleted it, [schema, stamp, body] or null].
    Column("images", Text, nullable=False),
    Index(None, "channel", "private", "id"),
)

# Only an erasure updates these. Hidden faces and salts are here and nowhere else.
secrets = Table(
    "secrets",
    metadata,
    Column("id", Key, primary_key=True),
    Column("guild", BigInteger),
    Column("campaign", Key, index=True),
    Column("channel", BigInteger, nullable=False),
    Column("roller", BigInteger, nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("show", Text, nullable=False),
    Column("is_fate", Boolean, nullable=False),
    Column("at", Double, nullable=False),
    Column("label", Text, nullable=False),
    Column("dice", Text, nullable=False),
    Column("faces", Text, nullable=False),
    Column("salt", Text, nullable=False),
    Column("character", Text, nullable=False, server_default=""),
    Column("told", Text, nullable=False, server_default=""),
    Index(None, "channel", "roller", "number"),
)

reveals = Table("reveals", metadata, Column("secret", Key, primary_key=True))

# Rolls whose next step has been taken. Undo leaves these be.
spent = Table(
    "spent",
    metadata,
    Column("roll", Key, primary_key=True),
    Column("guild", BigInteger, index=True),
)

owed = Table(
    "owed",
    metadata,
    Column("action", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("guild", BigInteger),
    Column("campaign", Key),
    Column("user", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("parcel", Text, nullable=False),
)

# Messages that are edited later: boards, and the DM of a covered roll.
message_refs = Table(
    "slots",
    metadata,
    Column("key", Key, primary_key=True),
    Column("guild", BigInteger),
    Column("channel", BigInteger, nullable=False),
    Column("message", BigInteger, nullable=False),
    Column("tag", Text, nullable=False),
)

# What a control does, when that is too long for its id.
long_calls = Table(
    "long_calls",
    metadata,
    Column("id", Key, primary_key=True),
    Column("guild", BigInteger, index=True),
    Column("user", BigInteger, nullable=False, index=True),
    Column("body", Text, nullable=False),
)

macros = Table(
    "macros",
    metadata,
    Column("user", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Key, primary_key=True),
    Column("dice", Text, nullable=False),
)

# Every campaign whose documents have named a user, so that /privacy need not read them all.
people = Table(
    "people",
    metadata,
    Column("user", BigInteger, primary_key=True, autoincrement=False),
    Column("campaign", Key, primary_key=True, index=True),
    Column("guild", BigInteger, nullable=False),
)

# To be erased unless reprieved: a server that removed the bot (campaign ""), or a running import.
erasures = Table(
    "erasures",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("campaign", Key, primary_key=True),
    Column("due", Double, nullable=False),
)

# How long each of a channel's waits has lasted, in a campaign that has asked for reminders.
reminders = Table(
    "reminders",
    metadata,
    Column("campaign", Key, primary_key=True),
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    Column("guild", BigInteger, nullable=False),
    # When its scene or campaign had last changed, as of this row.
    Column("seen", Double, nullable=False),
    Column("due", Double),
    # As JSON, by wait: when it began, or null once its reminder is sent.
    Column("waits", Text, nullable=False),
)

# Small facts that the bot keeps for itself, such as its last sync and unfinished erasures.
memos = Table(
    "memos",
    metadata,
    Column("key", Key, primary_key=True),
    Column("value", Text, nullable=False),
)
SYNCED_COMMANDS = "commands"

HOUSEKEEPING = {memos.name, erasures.name}
"""The tables that a bot fills just by starting."""
