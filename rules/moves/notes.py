"""`/note`: what the table wants to remember, and what its GMs keep to themselves."""

from zlib import crc32

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Person, _
from rules.moves import assets
from rules.state.note import Note, SecretNote
from rules.text import SECRET_MARK, clean_story, one_line, plain, quoted, shorten

KEEPING_A_SECRET = _("keep a secret note")
_CAPTION = 90


class NoteAdded(Event):
    note: Note
    by: Person


class NoteDeleted(Event):
    note: Note
    by: Person


def add(play: Play, text: str, secret: bool = False) -> None:
    kind = _kind(play, secret)
    if not (text := clean_story(text)):
        raise RuleError(_("That note is blank. Type what you want to keep."))
    last = max(map(int, assets.ids(play, kind)), default=0)
    note = assets.add(play, kind(id=f"{last + 1:09}", author=play.actor.user, text=text))
    play.emit(NoteAdded(note, play.actor.label))


def delete(play: Play, typed: str) -> None:
    """By its caption, as that is suggested, or by words that only one note has."""
    found = readable(play, typed) if _searched(typed) else []
    found = [note for note in found if caption(note) == one_line(typed)] or found
    if not found:
        raise RuleError(_("No note says {words}. /note list shows them all.", words=quoted(typed)))
    if len({(note.kind, note.text) for note in found}) > 1:
        raise RuleError(
            _("Several notes say {words}. Pick one in /note list.", words=quoted(typed))
        )
    _strike(play, next((note for note in found if assets.may_change(play, note)), found[0]))


def delete_this(play: Play, id: str, secret: bool, digest: int) -> None:
    """From a list. A later note may have been given the same id."""
    note = assets.get(play, _kind(play, secret), id)
    if note is None or digest_of(note) != digest:
        raise RuleError(_("That note is already gone."))
    _strike(play, note)


def readable(play: Play, search: str = "") -> list[Note]:
    """Newest first, and for a GM the secret ones before the table's."""
    secret = assets.every(play, SecretNote) if play.is_gm else []
    table = [] if search.startswith(SECRET_MARK) and secret else assets.every(play, Note)
    notes, wanted = [*reversed(secret), *reversed(table)], _searched(search)
    return [note for note in notes if wanted in _comparable(note.text)] if wanted else notes


def caption(note: Note) -> str:
    mark = f"{SECRET_MARK} " if isinstance(note, SecretNote) else ""
    return mark + shorten(one_line(note.text[: 2 * _CAPTION]), _CAPTION)


def digest_of(note: Note) -> int:
    return crc32(note.text.encode())


def _searched(typed: str) -> str:
    """Without what a caption adds to a note's words."""
    return plain(typed.removeprefix(SECRET_MARK).removesuffix("…")).casefold()


def _comparable(text: str) -> str:
    """A note is stored clean, so most need none of the work of `plain`."""
    return (text.replace("\n", " ") if text.isascii() else plain(text)).casefold()


def _kind(play: Play, secret: bool) -> type[Note]:
    if not secret:
        return Note
    play.require_gm(KEEPING_A_SECRET)
    play.private = True
    return SecretNote


def _strike(play: Play, note: Note) -> None:
    if not assets.may_change(play, note):
        play.require_gm(_("delete someone else's note"))
    assets.remove(play, note)
    play.private = isinstance(note, SecretNote)
    play.emit(NoteDeleted(note, play.actor.label))
