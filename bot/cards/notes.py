"""Notes: the list, and the cards of adding and deleting one."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Quote, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.forms import Checkbox, Field, Form, Part
from bot.cards.homes import back_to_gm
from bot.cards.long_lists import Leaf
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import Mention, _, dotted, spaced
from rules.moves import assets, notes
from rules.state.note import Note, SecretNote
from rules.state.table import Table
from rules.text import SECRET_MARK, quoted

ADD = Action("note.add", notes.add)
DELETE = Action("note.delete", notes.delete_this)

NOTES = _("Notes")
_PAGE = 6


def note_options(play: Play) -> Iterator[Option]:
    yield Option(NOTES, panel(), _("The table's, and the GMs' own"))


@view("note.list")
def panel(play: Play, at: int = 0, search: str = "") -> Card:
    found = notes.readable(play, search)
    page = Leaf(found, lambda note: len(note.text), _PAGE, at)
    lines: list[Block] = [block for note in page.shown for block in _entry(note)]
    if not found:
        lines = [_("No note says {words}.", words=quoted(search)) if search else _("None yet.")]
    deletions = [
        Option(notes.caption(note), DELETE(note.id, _is_secret(note), notes.digest_of(note)))
        for note in page.shown
        if assets.may_change(play, note)
    ]
    controls: list[Control] = [
        Button(_("Add note"), note_form(), Style.MAIN),
        *page.buttons(lambda at: panel(at, search), _("Newer"), _("Older")),
        *back_to_gm(play),
        Menu(_("Delete a note"), deletions),
    ]
    return Card(NOTES, [*lines, page.footer], controls=controls).as_panel(panel.name)


@view("note.form")
def note_form(play: Play, secret: bool = False) -> Form:
    play.require_campaign()
    parts: list[Part] = [Field("text", _("Note"))]
    if secret:
        play.require_gm(notes.KEEPING_A_SECRET)
    if play.is_gm:
        parts.append(Checkbox("secret", _("Secret"), secret, _("Only GMs see it")))
    return Form(_("Add note"), ADD.begun(), parts)


def _is_secret(note: Note) -> bool:
    return isinstance(note, SecretNote)


def _entry(note: Note) -> list[Block]:
    secret = spaced(SECRET_MARK, _("GMs only")) if _is_secret(note) else ""
    by = Mention("user", note.author) if note.author else ""
    return [Small(dotted(by, secret) or _("Note")), Quote(note.text)]


# The log has no note's words, which someone's undo would copy out of reach of their erasure.


@event_card.register
def _added(event: notes.NoteAdded, table: Table) -> Cards:
    line = _("{who} adds a note.", who=event.by)
    if _is_secret(event.note):
        line = _("{who} adds a secret note.", who=event.by)
    return Card(lines=[line, Quote(event.note.text)])


@event_card.register
def _deleted(event: notes.NoteDeleted, table: Table) -> Cards:
    return Card(lines=[_("{who} deletes a note.", who=event.by), Quote(notes.caption(event.note))])
