"""What buttons, menus and forms do.

A control carries a call to the same move as its command, so it works after any restart and the
move alone decides who may press it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from hashlib import blake2b
from inspect import signature
from typing import Any, Concatenate, Generic, ParamSpec, get_type_hints

import orjson

from bot.cards.answers import Parameter
from rules.engine.play import Play
from rules.errors import RuleError
from rules.frozen import frozen
from rules.message import _

P = ParamSpec("P")

VERSION = "1"
LONG_CALL = VERSION + "*"
"""Starts the id of a call that is stored, as it is too long to be its own id."""
ID_LIMIT = 100
ONCE = "!"
"""In place of a panel's name: its card asks one question, and is spent by the answer."""
STALE = _("That button no longer works. Use the command, or /conflict show for fresh buttons.")


@frozen
class ActionCall:
    action: str
    args: tuple[object, ...]
    acting_as: str = ""
    says: str = ""
    panel: str = ""
    """The view that draws the private card which this is on, to redraw it after a move."""
    page: int = 0
    """From 1, if it turns the long menus of a view's card."""
    _encoded: str = field(default="", init=False, repr=False, compare=False)

    def encode(self) -> str:
        """Once, as it is measured, stored and sent."""
        if not self._encoded:
            manner = [self.acting_as, self.says] if self.says else self.acting_as
            name = f"{self.action}#{self.page}" if self.page else self.action
            name = f"{name}@{self.panel}" if self.panel else name
            text = VERSION + orjson.dumps([name, manner, *self.args]).decode()
            self._encoded = text  # type: ignore[misc]
        return self._encoded

    @classmethod
    def decode(cls, text: str) -> "ActionCall":
        with suppress(ValueError):
            match orjson.loads(text.removeprefix(VERSION)):
                case [str(name), str(acting_as), *args]:
                    return cls._named(name, args, acting_as, "")
                case [str(name), [str(acting_as), str(says)], *args]:
                    return cls._named(name, args, acting_as, says)
        raise RuleError(STALE)

    @classmethod
    def _named(cls, name: str, args: list[object], acting_as: str, says: str) -> "ActionCall":
        name, _at, panel = name.partition("@")
        action, _hash, page = name.partition("#")
        return cls(action, tuple(args), acting_as, says, panel, int(page or 0))

    def id_for(self, user: int) -> str:
        text = self._encoded or self.encode()
        if len(text.encode()) <= ID_LIMIT:
            return text
        return LONG_CALL + blake2b(f"{user}{text}".encode(), digest_size=12).hexdigest()

    def on(self, panel: str) -> "ActionCall":
        if self.panel:
            return self
        return ActionCall(self.action, self.args, self.acting_as, self.says, panel, self.page)

    def as_(self, character: str) -> "ActionCall":
        if self.acting_as:
            return self
        return ActionCall(self.action, self.args, character, self.says, self.panel, self.page)


class Receiver:
    """A function that takes a control's arguments, after a first one of its own."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def bind(self, call: ActionCall, answers: Mapping[str, object]) -> Callable[[Any], Any]:
        """Check a press's arguments, and a form's answers, against the function's annotations."""
        parameters = self.parameters
        try:
            given = zip(list(parameters)[: len(call.args)], call.args, strict=True)
            checked = {name: parameters[name].checked(value) for name, value in given}
            for name, answer in answers.items():
                if name not in checked and parameters[name].takes(answer):
                    checked[name] = parameters[name].read(answer)
            signature(self._function).bind(None, **checked)
        except (ValueError, KeyError, TypeError):
            raise RuleError(STALE) from None
        return lambda first: self._function(first, **checked)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        hints = get_type_hints(self._function, include_extras=True)
        _first, *rest = signature(self._function).parameters.values()
        return {p.name: Parameter(p.name, hints[p.name], p.default is not p.empty) for p in rest}


class Calls(Generic[P]):
    """Makes a control's calls. Unless it is an `Action`, a cog must `handle` them."""

    def __init__(self, name: str) -> None:
        self.name = name
        """It is stored in old messages, so it must not change."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> ActionCall:
        if kwargs:
            raise TypeError("a control's arguments are positional")
        return ActionCall(self.name, args)

    def begun(self, *args: object) -> ActionCall:
        """For a form, whose answers are the rest of the arguments."""
        return ActionCall(self.name, args)


class Action(Calls[P], Receiver):
    """A move that a control can make."""

    def __init__(self, name: str, function: Callable[Concatenate[Play, P], object]) -> None:
        if ACTIONS.setdefault(name, self) is not self:
            raise ValueError(f"two actions are called {name}")
        Calls.__init__(self, name)
        Receiver.__init__(self, function)
        self.function = function


class View(Action[P]):
    """An action that saves nothing. It returns a card, shown privately, or a form."""


def view(name: str) -> Callable[[Callable[Concatenate[Play, P], object]], View[P]]:
    return lambda function: View(name, function)


ACTIONS: dict[str, Action[...]] = {}
