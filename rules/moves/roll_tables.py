"""`/table`: saving a rollable table, rolling on it and deleting it."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Person, Text, _, abridged, joined
from rules.moves import assets, hidden_rolls
from rules.roll_tables import Draft
from rules.roll_tables.entries import tables_named
from rules.roll_tables.faults import NAMED
from rules.roll_tables.rolling import MOST_TABLES, Result, Roller
from rules.state.roll_table import RollTable, SecretTable
from rules.state.secrets import Show
from rules.text import clean_name, fold, may_be_id, pick, quoted, told_apart


class TableSaved(Event):
    by: Person
    table: RollTable
    replaced: bool
    notes: tuple[Text, ...]
    faults: tuple[Text, ...]


class TableDeleted(Event):
    by: Person
    table: RollTable


class TableRolled(Event):
    by: Person
    table: RollTable
    result: Result


class Shelf:
    """The tables that the actor may know of. Each is read once, and only if it is wanted."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._ids = cache(lambda kind: {fold(id): id for id in assets.ids(play, kind)})
        self._read: dict[tuple[type[RollTable], str], RollTable | None] = {}

    def captions(self) -> dict[str, tuple[type[RollTable], str]]:
        kinds = (RollTable, SecretTable) if self._play.is_gm else (RollTable,)
        found = ((kind, id) for kind in kinds for _fold, id in sorted(self._ids(kind).items()))
        return {kind.mark + id: (kind, id) for kind, id in found}

    def names(self) -> dict[str, str]:
        """What finds each caption, when typed."""
        secret = self._ids(SecretTable) if self._play.is_gm else {}
        return {told_apart(caption, secret): caption for caption in self.captions()}

    def named(self, typed: str) -> RollTable:
        captions = self.captions()
        if not may_be_id(typed):
            typed = pick(typed, self.names().items(), _("table"))
        if typed not in captions or not (table := self.get(*captions[typed])):
            raise RuleError(_("That table is not here. /table list has those that are."))
        return table

    def has(self, kind: type[RollTable], name: str) -> bool:
        return fold(name) in self._ids(kind)

    def get(self, kind: type[RollTable], name: str) -> RollTable | None:
        if (key := (kind, fold(name))) not in self._read and self.has(kind, name):
            self._read[key] = assets.get(self._play, kind, self._ids(kind)[fold(name)])
        return self._read.get(key)

    def linked(self, start: RollTable, name: str) -> RollTable | None:
        """A table that anyone may roll never leads to a secret one."""
        return self.get(type(start), name) or self.get(RollTable, name)

    def put(self, table: RollTable) -> None:
        self._ids(type(table))[fold(table.id)] = table.id
        self._read[type(table), fold(table.id)] = table


def save(play: Play, drafts: Sequence[Draft], name: str = "", secret: bool | None = None) -> None:
    """In place of any table of that name. Unless `secret` says, a secret one stays secret."""
    shelf = Shelf(play)
    if name and len(drafts) > 1:
        raise RuleError(_("That holds several tables, each with its name. Leave out the name."))
    if not all(name or draft.name for draft in drafts):
        raise RuleError(_("That table needs a name. Give one with the option “name”."))
    names = [clean_name(name or draft.name) for draft in drafts]
    if len(set(map(fold, names))) < len(names):
        raise RuleError(_("Two of those tables have the same name. Save them one at a time."))
    # Tables that come together may roll on each other, so they are secret together.
    if secret is None:
        hidden = any(d.hidden for d in drafts) or any(shelf.has(SecretTable, n) for n in names)
        secret = hidden and play.is_gm
    if secret:
        play.require_gm(_("keep a secret table"))
    kind, play.private = SecretTable if secret else RollTable, secret
    olds = [shelf.get(kind, one) for one in names]
    assets.require_room(play, kind, olds.count(None))
    tables = [_put(play, kind, *each) for each in zip(drafts, names, olds, strict=True)]
    for table in tables:
        shelf.put(table)
    for table, draft, old in zip(tables, drafts, olds, strict=True):
        faults = (*draft.faults, *_loose_ends(shelf, table))
        play.emit(TableSaved(play.actor.label, table, old is not None, draft.notes, faults))


def delete(play: Play, name: str) -> None:
    table = Shelf(play).named(name)
    if not assets.may_change(play, table):
        play.require_gm(_("delete someone else's table"))
    assets.remove(play, table)
    play.private = isinstance(table, SecretTable)
    play.emit(TableDeleted(play.actor.label, table))


def roll(play: Play, name: str, show: Show = Show.EVERYONE) -> None:
    shelf = Shelf(play)
    table = shelf.named(name)
    roller = Roller(play.dice, partial(shelf.linked, table))
    result = roller.roll(table)
    if show is Show.EVERYONE:
        play.emit(TableRolled(play.actor.label, table, result))
        return
    cover = hidden_rolls.cover_table(play, table.caption, ";".join(roller.asked), result, show)
    play.emit(hidden_rolls.RolledHidden(play.actor.label, None, cover, (), again=False))


def _put(
    play: Play, kind: type[RollTable], draft: Draft, name: str, old: RollTable | None
) -> RollTable:
    if old and not assets.may_change(play, old):
        raise RuleError(_("{name} is someone else's table. Give yours another name.", name=old.id))
    if old and old.id != name:
        assets.remove(play, old)
    tag, user = play.actor.tag, play.actor.user
    return assets.put(play, kind(id=name, maker=tag, author=user, dice=draft.dice, rows=draft.rows))


def _loose_ends(shelf: Shelf, table: RollTable) -> Iterator[Text]:
    names = tables_named(table.rows)
    if missing := [quoted(name) for name in names if not shelf.linked(table, name)]:
        yield _(
            "No table that it can roll on is called {names}. Until one is, that stays as text.",
            names=abridged(missing, NAMED, "or"),
        )
    if loop := _loop(shelf, table, [table], set()):
        yield _(
            "Loop: {tables}. A roll stops after {most} tables.",
            tables=joined(" → ", (one.name for one in loop)),
            most=MOST_TABLES,
        )


def _loop(
    shelf: Shelf, start: RollTable, path: list[RollTable], cleared: set[str]
) -> list[RollTable]:
    """The first way from the end of `path` to a table that is already on it."""
    for name in tables_named(path[-1].rows):
        if (table := shelf.linked(start, name)) is None or table.key in cleared:
            continue
        if any(table.key == earlier.key for earlier in path):
            return [*path, table]
        if loop := _loop(shelf, start, [*path, table], cleared):
            return loop
    cleared.add(path[-1].key)
    return []
