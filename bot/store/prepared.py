"""The statements of every move, compiled once. SQLAlchemy otherwise costs more than SQLite does.

Values go to the driver and come back as they are, so these are for numbers, text and booleans.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count, islice
from operator import itemgetter
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, Dialect
from sqlalchemy.sql import ClauseElement
from sqlalchemy.sql.compiler import SQLCompiler


class _Place(NamedTuple):
    """Stands in for a value while a query is compiled, to learn where the driver wants it."""

    at: int


class Query:
    """One whose parameters are all lists, for `IN`."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._forms: dict[object, tuple[str, list[Any]]] = {}

    def run(self, connection: Connection, **lists: Collection[Any]) -> Sequence[Any]:
        values: list[Any] = []
        lengths = []
        for given in lists.values():
            if not given:
                return ()
            # Repeats pad it to a power of two, so that a few forms serve every length.
            lengths.append(length := 1 << (len(given) - 1).bit_length())
            values += given
            values += values[-1:] * (length - len(given))
        shape = (connection.dialect.name, *lists, *lengths)
        if shape not in self._forms:
            self._forms[shape] = self._compile(
                connection.dialect, dict(zip(lists, lengths, strict=True))
            )
        sql, wanted = self._forms[shape]
        parameters = [values[one.at] if type(one) is _Place else one for one in wanted]
        return connection.exec_driver_sql(sql, tuple(parameters)).all()

    def _compile(self, dialect: Dialect, lengths: dict[str, int]) -> tuple[str, list[Any]]:
        places = map(_Place, count())
        lists = {name: [*islice(places, length)] for name, length in lengths.items()}
        compiled = cast(SQLCompiler, self._statement.compile(dialect=dialect))
        expanded = compiled.construct_expanded_state(lists)
        return expanded.statement, list(expanded.positional_parameters)


_Reader = Callable[[Mapping[str, Any]], tuple[Any, ...]]
_WRITES: dict[object, tuple[str, _Reader]] = {}


def write(connection: Connection, statement: ClauseElement, rows: Sequence[dict[str, Any]]) -> None:
    """Run a statement that is a constant for each of these rows, which have the same keys."""
    if not rows:
        return
    shape = (connection.dialect.name, statement, *rows[0])
    if shape not in _WRITES:
        _WRITES[shape] = _compile_write(connection.dialect, statement, list(rows[0]))
    sql, read = _WRITES[shape]
    connection.exec_driver_sql(sql, [*map(read, rows)])


def _compile_write(
    dialect: Dialect, statement: ClauseElement, keys: list[str]
) -> tuple[str, _Reader]:
    compiled = cast(
        SQLCompiler, statement.compile(dialect=dialect, column_keys=keys, for_executemany=True)
    )
    names = compiled.positiontup or []
    own = {name: value for name, value in compiled.params.items() if name not in keys}
    read: _Reader = itemgetter(*names) if len(names) > 1 else lambda row: (row[names[0]],)
    return compiled.string, (lambda row: read({**row, **own})) if own else read
