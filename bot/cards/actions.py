"""What buttons, menus and forms do.

A control carries a call to the same move as its command, so it works after any restart and the
move alone decides who may press it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import signature
from typing import Any, Concatenate, Generic, ParamSpec, get_type_hints

import orjson
from pydantic import TypeAdapter

from rules.engine.play import Play
from rules.errors import RuleError

P = ParamSpec("P")

VERSION = "1"
ONCE = "!"
"""In place of a panel's name: its card asks one question, and is spent by the answer."""
STALE = "That button no longer works. Use the command, or /conflict show for fresh buttons."


@dataclass(frozen=True, slots=True)
class ActionCall:
    action: str
    args: tuple[object, ...]
    acting_as: str = ""
    says: str = ""
    panel: str = ""
    """The look that draws the private card which this is on, to redraw it after a move."""

    def encode(self) -> str:
        manner = [self.acting_as, self.says] if self.says else self.acting_as
        name = f"{self.action}@{self.panel}" if self.panel else self.action
        return VERSION + orjson.dumps([name, manner, *self.args]).decode()

    @classmethod
    def decode(cls, text: str) -> "ActionCall":
        call = None
        with suppress(ValueError):
            match orjson.loads(text.removeprefix(VERSION)):
                case [str(name), str(acting_as), *args]:
                    call = cls(name, tuple(args), acting_as)
                case [str(name), [str(acting_as), str(says)], *args]:
                    call = cls(name, tuple(args), acting_as, says)
        action, _, panel = call.action.partition("@") if call else ("", "", "")
        if call is None or action not in ACTIONS:
            raise RuleError(STALE)
        return replace(call, action=action, panel=panel)

    def on(self, panel: str) -> "ActionCall":
        return self if self.panel or self.action not in ACTIONS else replace(self, panel=panel)

    def as_(self, character: str) -> "ActionCall":
        return self if self.acting_as else replace(self, acting_as=character)


class Action(Generic[P]):
    """A move that a control can make. `name` is stored in old messages, so it must not change."""

    def __init__(self, name: str, function: Callable[Concatenate[Play, P], object]) -> None:
        if ACTIONS.setdefault(name, self) is not self:
            raise ValueError(f"two actions are called {name}")
        self.name = name
        self.function = function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> ActionCall:
        if kwargs:
            raise TypeError("a control's arguments are positional")
        return ActionCall(self.name, args)

    def bind(self, call: ActionCall, fields: Mapping[str, str]) -> Callable[[Play], object]:
        """Check a press's arguments, and a form's fields, against the function's annotations."""
        try:
            given = dict(zip(list(self.types)[: len(call.args)], call.args, strict=True))
            given |= {name: text for name, text in fields.items() if name not in given}
            checked = {name: self.types[name].validate_python(v) for name, v in given.items()}
            signature(self.function).bind(None, **checked)
        except (ValueError, KeyError, TypeError):
            raise RuleError(STALE) from None
        function: Callable[..., object] = self.function
        return lambda play: function(play, **checked)

    @cached_property
    def types(self) -> dict[str, TypeAdapter[Any]]:
        hints = get_type_hints(self.function, include_extras=True)
        _, *names = signature(self.function).parameters
        return {name: TypeAdapter(hints[name]) for name in names}


class View(Action[P]):
    """An action that saves nothing. It returns a card, shown privately, or a form."""


def view(name: str) -> Callable[[Callable[Concatenate[Play, P], object]], View[P]]:
    return lambda function: View(name, function)


ACTIONS: dict[str, Action[...]] = {}
