"""The table's notes, and the GMs' own."""

from typing import Annotated, ClassVar, Literal

from pydantic import StringConstraints

from rules.message import _
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.text import Story

_DELETE = _("Use /note delete.")


class Note(Asset):
    kind: Literal["note", "note.secret"] = "note"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("notes"), 200, _DELETE, share=25)

    id: Annotated[str, StringConstraints(pattern="^[0-9]{9}$")]
    """Its place in the order of writing."""
    text: Story


class SecretNote(Note):
    """A kind of its own, so that no count or id of the table's notes tells of it."""

    kind: Literal["note.secret"] = "note.secret"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("secret notes"), 200, _DELETE)
