"""What the stored parts of a creature, and of a blow, have in common."""

from functools import partial
from operator import eq
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from rules.model import Model
from rules.sheets.d20.words import LONGEST_NAME

Label = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME)]
Word = Annotated[str, StringConstraints(max_length=LONGEST_NAME)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Small = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=99_999)]


class Compact(Model):
    """Saved without its defaults, which are most of its fields. So a default never changes."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        for field in cls.model_fields.values():
            field.exclude_if = None if field.is_required() else partial(eq, field.default)
