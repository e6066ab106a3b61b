"""Finding the button or menu option that `[Label]` means."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from discord import ComponentType
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.practice.errors import ClientRefusalError, FailedPlayError
from bot.practice.screen import label_of
from bot.practice.simulator import Payload
from bot.practice.steps import fold

_EMOJI_PARTS = {"So", "Sk", "Mn", "Me", "Cf", "Zs"}


@dataclass(frozen=True)
class Control:
    """A button, or a menu with what was picked in it."""

    message: Message
    component: Payload
    picked: list[str]

    @property
    def is_button(self) -> bool:
        return bool(self.component["type"] == ComponentType.button.value)


def find_control(label: str, live: list[Message], replaced: list[Message]) -> Control:
    """Look from the newest message back; then at what a slow phone might still be showing."""
    disabled = False
    for message in [*reversed(live), *reversed(replaced)]:
        for control in _matches(message, label):
            if not control.component.get("disabled"):
                return control
            disabled = True
    if disabled:
        raise ClientRefusalError(f"[{label}] is disabled")
    labels = (label_of(face) for message in reversed(live) for _, face in _faces(message))
    on_show = " ".join(f"[{shown}]" for shown in list(dict.fromkeys(labels))[:25])
    raise FailedPlayError(f"There is no [{label}] to press. On show: {on_show or 'nothing'}.")


def pick(label: str, options: list[Payload]) -> Payload | None:
    """The option with just that label, or else the first whose label starts so."""
    ranked = [(rank, option) for option in options if (rank := _fit(label, option))]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _matches(message: Message, label: str) -> Iterator[Control]:
    for component, face in sorted(_faces(message), key=lambda pair: -_fit(label, pair[1])):
        if _fit(label, face):
            yield Control(message, component, [face["value"]] if "value" in face else [])
    several = re.split(r"\]\s*\[", label)
    for menu in walk_components(message.components):
        if "options" in menu:
            options = [option for part in several if (option := pick(part, menu["options"]))]
            if len(options) == len(several):
                yield Control(message, menu, [option["value"] for option in options])
        elif "custom_id" in menu and "style" not in menu and label[0] in "@#":
            yield Control(message, menu, several)


def _faces(message: Message) -> Iterator[tuple[Payload, Payload]]:
    """Each thing with a label, beside the component that it belongs to."""
    for component in walk_components(message.components):
        if "custom_id" in component:
            for face in component.get("options", [component]):
                if label_of(face):
                    yield component, face


def _fit(label: str, face: Payload) -> int:
    """2 for the very label, 1 for its start, 0 for neither."""
    wanted, shown = fold(label), fold(label_of(face))
    bare = "".join(dropwhile(lambda mark: unicodedata.category(mark) in _EMOJI_PARTS, shown))
    spellings = (shown, bare, fold(face.get("label") or ""))
    return 2 if wanted in spellings else any(text.startswith(wanted) for text in spellings)
