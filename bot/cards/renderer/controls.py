"""Buttons and menus as Discord's JSON."""

from collections.abc import Iterable
from math import ceil

from discord import ComponentType

from bot.cards.actions import VERSION
from bot.cards.card import Button, Control, Menu
from bot.cards.paging import spread
from bot.cards.renderer.payload import Json
from bot.locales import Language
from rules.message import _
from rules.text import shorten

ROW = ComponentType.action_row.value
BUTTON = ComponentType.button.value
MENU = ComponentType.select.value
BUTTONS_IN_A_ROW = 5
MORE_CHOICES = _("More choices")


class Controls:
    """Those of one message, in which no two may share an id."""

    def __init__(self, language: Language, user: int) -> None:
        self._language = language
        self._user = user
        self._reader = language, user
        self._ids: set[str] = set()

    def rows(self, controls: Iterable[Control]) -> list[Json]:
        rows: list[Json] = []
        buttons: list[Json] = []
        for control in controls:
            if isinstance(control, Menu):
                for menu in spread(control):
                    rows += _evenly(buttons)
                    numbered = self._rendered(menu) | {"custom_id": f"{VERSION}menu{len(rows)}.0"}
                    rows.append({"type": ROW, "components": [numbered]})
                    buttons = []
            elif button := self.button(control):
                buttons.append(button)
        return rows + _evenly(buttons)

    def button(self, button: Button) -> Json | None:
        """None if the message has that button already."""
        rendered = self._rendered(button)
        if (id := rendered["custom_id"]) in self._ids:
            return None
        self._ids.add(id)
        return rendered

    def _rendered(self, control: Control) -> Json:
        if not ((last := control.rendered) and last[0] == self._reader):
            made = self._menu(control) if isinstance(control, Menu) else self._button(control)
            last = control.rendered = self._reader, made  # type: ignore[misc]
        return last[1]

    def _button(self, button: Button) -> Json:
        id, label = button.call.id_for(self._user), shorten(self._language.plain(button.label), 80)
        return {"type": BUTTON, "style": int(button.style), "label": label, "custom_id": id}

    def _menu(self, menu: Menu) -> Json:
        plain, options = self._language.plain, {}
        for option in menu.options:
            value = option.call.id_for(self._user)
            options[value] = {"label": shorten(plain(option.label), 100), "value": value}
            if option.about:
                options[value]["description"] = shorten(plain(option.about), 100)
        placeholder = shorten(plain(menu.placeholder), 150)
        return {"type": MENU, "placeholder": placeholder, "options": list(options.values())}


def _evenly(buttons: list[Json]) -> list[Json]:
    """Six are three and three: a phone would wrap five, and leave the sixth alone below them."""
    if (count := len(buttons)) <= BUTTONS_IN_A_ROW:
        return [{"type": ROW, "components": buttons}] if buttons else []
    size = ceil(count / ceil(count / BUTTONS_IN_A_ROW))
    return [{"type": ROW, "components": buttons[at : at + size]} for at in range(0, count, size)]
