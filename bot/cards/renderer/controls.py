"""Buttons and menus as Discord's JSON."""

from collections.abc import Iterable
from math import ceil

from discord import ComponentType

from bot.cards.actions import VERSION
from bot.cards.card import Button, Control, Menu
from bot.cards.paging import spread
from bot.cards.renderer.payload import Json
from bot.locales import Language
from rules.message import Text, _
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
        self._ids: set[str] = set()

    def rows(self, controls: Iterable[Control]) -> list[Json]:
        rows: list[list[Json]] = []
        buttons: list[Json] = []
        for control in controls:
            if isinstance(control, Menu):
                for menu in spread(control):
                    rows += _evenly(buttons)
                    rows.append([self._menu(menu, len(rows))])
                    buttons = []
            elif button := self.button(control):
                buttons.append(button)
        return [{"type": ROW, "components": row} for row in rows + _evenly(buttons)]

    def button(self, button: Button) -> Json | None:
        """None if the message has that button already."""
        if (id := button.call.id_for(self._user)) in self._ids:
            return None
        self._ids.add(id)
        label = self._label(button.label, 80)
        return {"type": BUTTON, "style": int(button.style), "label": label, "custom_id": id}

    def _menu(self, menu: Menu, row: int) -> Json:
        options = {}
        for option in menu.options:
            value = option.call.id_for(self._user)
            about = {"description": self._label(option.about, 100)} if option.about else {}
            options[value] = {"label": self._label(option.label, 100), "value": value, **about}
        return {
            "type": MENU,
            "custom_id": f"{VERSION}menu{row}.0",
            "placeholder": self._label(menu.placeholder, 150),
            "options": list(options.values()),
        }

    def _label(self, text: Text, limit: int) -> str:
        return shorten(self._language.plain(text), limit)


def _evenly(buttons: list[Json]) -> list[list[Json]]:
    """Six are three and three: a phone would wrap five, and leave the sixth alone below them."""
    if not buttons:
        return []
    size = ceil(len(buttons) / ceil(len(buttons) / BUTTONS_IN_A_ROW))
    return [buttons[at : at + size] for at in range(0, len(buttons), size)]
