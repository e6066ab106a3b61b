"""A number that a table keeps for itself: experience, ammunition, gold."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.errors import RuleError
from rules.message import Text, _, code, joined
from rules.model import Model
from rules.state.game_state import in_range
from rules.text import Name, adjusted, lookup, plain, whole_number

MAX_COUNTERS = 20
LARGEST = 999_999_999

_THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9]))")


class Counter(Model):
    name: Name
    value: int = Field(default=0, ge=-LARGEST, le=LARGEST)
    most: int | None = Field(default=None, ge=1, le=LARGEST)
    maker: str = ""
    """The `Actor.tag` of whoever made one of the party's."""

    @model_validator(mode="after")
    def _within_its_maximum(self) -> Self:
        if self.most and self.value > self.most:
            raise ValueError(_("the most is {limit}", limit=self.most))
        return self

    @property
    def figures(self) -> Text:
        return joined("/", (self.value, self.most)) if self.most else self.value

    def adjusted(self, typed: str) -> Self:
        """`7` sets it, `+2` and `-3` change it, and `3/6` gives it a maximum."""
        text, slash, size = _THOUSANDS.sub("", plain(typed)).partition("/")
        value, most = adjusted(self.value, text), whole_number(size) if slash else self.most
        if text.startswith("-") and value < 0 <= self.value:
            raise RuleError(
                _(
                    "{name} is at {value}, which is too little for that. To go below zero, "
                    "type {typed}.",
                    name=self.name,
                    value=self.value,
                    typed=code(f"={value}"),
                )
            )
        if most and text.startswith("+"):
            value = min(value, most)
        elif most and not slash:
            most = max(most, value)
        with in_range(self.name):
            return self.evolve(value=value, most=most)


Counters = Annotated[tuple[Counter, ...], Field(max_length=MAX_COUNTERS)]


def named(counters: Iterable[Counter], name: str) -> Counter | None:
    """By its whole name, as part of one may be the name of a new counter."""
    return lookup(name, ((one.name, one) for one in counters), whole=True)
