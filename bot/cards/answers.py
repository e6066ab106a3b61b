"""Turning a form's answers into the arguments of its move."""

from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from rules.message import code
from rules.state.game_state import limit_passed, out_of_range
from rules.text import one_line, whole_number


@dataclass(frozen=True)
class Parameter:
    name: str
    hint: Any
    optional: bool

    def checked(self, value: object) -> Any:
        return self.adapter.validate_python(value)

    def takes(self, answer: object) -> bool:
        """False for an empty answer, if the default should stand in for it."""
        if isinstance(answer, str):
            return bool(one_line(answer)) or str in self._kinds or not self.optional
        return answer not in (None, []) or not self.optional

    def read(self, answer: object) -> Any:
        """A slip that a person can make is refused by its cause. Any other is a `ValueError`."""
        if list in self._kinds:
            answer = answer if isinstance(answer, list) else [answer]
        elif isinstance(answer, list):
            (answer,) = answer
        if isinstance(answer, str) and int in self._kinds and str not in self._kinds:
            answer = whole_number(answer)
        try:
            return self.checked(answer)
        except ValidationError as error:
            if limit_passed(error):
                raise out_of_range(code(self.name.replace("_", " ")), error) from None
            raise

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.hint)

    @cached_property
    def _kinds(self) -> set[object]:
        return _kinds_of(self.hint)


def _kinds_of(hint: object) -> set[object]:
    """`Annotated[int, …] | list[str]` is an `int` or a `list`."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _kinds_of(args[0])
    if origin in (Union, UnionType):
        return {kind for arg in args for kind in _kinds_of(arg)}
    return {origin or hint}
