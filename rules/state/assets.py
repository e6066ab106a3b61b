"""What a campaign keeps that few moves need, such as notes and portraits.

Each is a document of its own, which no `Table` holds. A subclass has undo, export, import, erasure
and a cap from then on. `rules.moves.assets` reads and writes them.
"""

from typing import Annotated, ClassVar, Self

from pydantic import Field, StringConstraints

from rules.model import Variant
from rules.state.caps import Cap
from rules.state.character import Character

PREFIX = "asset:"


class Asset(Variant):
    cap: ClassVar[Cap]

    # The store counts a share by the start of the JSON, so this follows `kind`.
    maker: Annotated[str, StringConstraints(max_length=16)] = ""
    """The `Actor.tag` of whoever made it."""
    id: Annotated[str, StringConstraints(min_length=1, max_length=400)]
    """Among those of its kind."""
    author: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    """The user whose own words or picture it is. Their erasure deletes it."""

    @classmethod
    def kind_name(cls) -> str:
        return str(cls.model_fields["kind"].default)

    @classmethod
    def key_for(cls, id: str) -> str:
        return f"{PREFIX}{cls.kind_name()}:{id}"

    @property
    def key(self) -> str:
        return self.key_for(self.id)

    def portable(self) -> Self | None:
        """As an export holds it, and as an import takes it. None leaves it out."""
        return self

    def without(self, user: int) -> Self:
        """Once someone other than its author has erased their data."""
        return self

    def belongs_to(self, who: Character) -> bool:
        """Whether it goes when they do."""
        return False
