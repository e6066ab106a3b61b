"""What the stored parts of a creature have in common."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, SerializerFunctionWrapHandler, StringConstraints, model_serializer

from rules.model import Model
from rules.sheets.d20.words import LONGEST_NAME

Label = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME)]
Word = Annotated[str, StringConstraints(max_length=LONGEST_NAME)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Small = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=99_999)]


class Compact(Model):
    """Saved without its defaults, which are most of its fields. So a default never changes."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        defaults, values = _defaults(type(self)), self.__dict__
        return {key: value for key, value in dump(self).items() if values[key] != defaults[key]}


@cache
def _defaults(kind: type[Compact]) -> dict[str, object]:
    return {name: field.default for name, field in kind.model_fields.items()}
