"""Connections to PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler may give each transaction another session, so nothing here outlasts a transaction.
"""

from typing import Any

from sqlalchemy import URL, Connection, text

ABANDONED_AFTER = 60
"""Seconds. A machine that vanishes in mid-transaction must not keep its locks."""

_LIMIT_WAITS = text(
    "SELECT set_config('lock_timeout', :lock, true),"
    f" set_config('idle_in_transaction_session_timeout', '{ABANDONED_AFTER}s', true)"
)
# Hints for libpq or Prisma. asyncpg would send them to the server as settings, which it refuses.
_OTHER_CLIENTS = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "sslcompression", "sslsni", "fallback_application_name"),
    *("pgbouncer", "supa", "connection_limit", "pool_timeout"),
)


def arguments(url: URL, patience: float) -> dict[str, Any]:
    """For asyncpg. Raises ValueError for a URL that asks for what it cannot do."""
    query = {
        "sslmode" if name == "ssl" else name: values[-1]
        for name, values in url.normalized_query.items()
        if name not in _OTHER_CLIENTS
    }
    seconds = query.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise ValueError("connect_timeout is a whole number of seconds")
    if query.pop("gssencmode", "") == "require":
        raise ValueError("gssencmode=require is not supported; use sslmode=verify-full")
    # asyncpg has no channel binding. A checked certificate keeps out the same man in the middle.
    if query.pop("channel_binding", "") == "require":
        query["sslmode"] = "verify-full"
        query.setdefault("sslrootcert", "system")
    tls = {}
    if query.get("sslrootcert") == "system":
        if "sslcert" in query:
            raise ValueError("with sslcert, sslrootcert has to name a file")
        del query["sslrootcert"]
        tls = {"ssl": True}
    return {
        # asyncpg reads the URL itself, as only then does it understand sslmode and its like.
        "dsn": url.set(drivername="postgresql", query=query).render_as_string(hide_password=False),
        "timeout": int(seconds) or patience,
        "server_settings": {"application_name": "undercup"},
        # Unnamed statements, which asyncpg sends again with each use.
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
        **tls,
    }


def limit_waits(patience: float, connection: Connection) -> None:
    connection.execute(_LIMIT_WAITS, {"lock": f"{patience}s"})
