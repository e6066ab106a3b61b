"""A campaign's rollable tables."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.dice.limits import MAX_LENGTH
from rules.errors import RuleError
from rules.message import _
from rules.roll_tables.reading import request_of
from rules.roll_tables.rows import MAX_ROWS, Row, require_small
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.text import SECRET_MARK, Name

_DELETE = _("Use /table delete.")


class RollTable(Asset):
    kind: Literal["table", "table.secret"] = "table"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("tables"), 60, _DELETE, share=5)
    mark: ClassVar[str] = ""

    id: Name
    dice: Annotated[str, StringConstraints(max_length=MAX_LENGTH)]
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)

    @model_validator(mode="after")
    def _is_one_that_could_be_saved(self) -> Self:
        try:
            request_of(self.dice)
            require_small(self.rows)
        except RuleError:
            raise ValueError(_("/table save would not take its dice or its rows")) from None
        return self

    @property
    def name(self) -> str:
        return self.id

    @property
    def caption(self) -> str:
        """How a list or a button names it, as one of each kind may have the same name."""
        return self.mark + self.id


class SecretTable(RollTable):
    """A kind of its own, so that no name or count of the table's own tells of it."""

    kind: Literal["table.secret"] = "table.secret"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("secret tables"), 60, _DELETE)
    mark: ClassVar[str] = f"{SECRET_MARK} "
