"""Long lists, a page at a time. The way to another page is a call, so it outlasts a restart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.cards.actions import ActionCall
from bot.cards.card import Button, Card, Control, Menu, Option
from rules.message import Text, _

T = TypeVar("T")

MENU_OPTIONS = 25
PREVIOUS, NEXT = _("Previous page"), _("Next page")


@dataclass(frozen=True, slots=True)
class Page:
    start: int
    size: int
    total: int

    @classmethod
    def at(cls, start: int, size: int, total: int) -> "Page":
        """The last page, if the list has since shrunk past `start`."""
        return cls(start if 0 <= start < total else max(total - 1, 0) // size * size, size, total)

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.start : self.start + self.size]

    @property
    def label(self) -> Text:
        last = min(self.start + self.size, self.total)
        return _("{first}–{last} of {total}", first=self.start + 1, last=last, total=self.total)

    def buttons(
        self, go: Callable[[int], ActionCall], back: Text = PREVIOUS, on: Text = NEXT
    ) -> list[Button]:
        """`go` is given the start of the page to show."""
        buttons = [Button(back, go(max(self.start - self.size, 0)))] if self.start else []
        end = self.start + self.size
        return [*buttons, Button(on, go(end))] if end < self.total else buttons


def turned_to(card: Card, source: ActionCall) -> Card:
    """A private card that `source` draws, with each very long menu at that call's page."""
    if not any(map(_must_turn, card.controls)):
        return card
    size = MENU_OPTIONS - len((PREVIOUS, NEXT))

    def go(start: int) -> ActionCall:
        return replace(source, page=start // size + 1, panel="")

    def turned(control: Control) -> Control:
        if isinstance(control, Button) or not _must_turn(control):
            return control
        page = Page.at(max(source.page - 1, 0) * size, size, len(control.options))
        shown, turns = _part(control, page), [Option(b.label, b.call) for b in page.buttons(go)]
        back = bool(page.start)
        return Menu(shown.placeholder, [*turns[:back], *shown.options, *turns[back:]])

    card = replace(card, controls=[*map(turned, card.controls)])
    return card.with_calls(lambda call: _staying(call, source)) if source.page > 1 else card


def panel_call(panel: str) -> ActionCall:
    """What redraws a panel, at the page that it was on."""
    view, _hash, page = panel.partition("#")
    return ActionCall(view, (), page=int(page) if page.isdecimal() else 0)


def _staying(call: ActionCall, source: ActionCall) -> ActionCall:
    if call.panel != source.action:
        return call
    return replace(call, panel=f"{call.panel}#{source.page}")


def spread(menu: Menu) -> list[Menu]:
    """Every page at once, for a card that the table shares or that nothing can draw again."""
    if (total := len(menu.options)) <= MENU_OPTIONS:
        return [menu] if total else []
    return [_part(menu, Page(at, MENU_OPTIONS, total)) for at in range(0, total, MENU_OPTIONS)]


def paginate(lines: Sequence[str], limit: int) -> list[str]:
    """Pages that break between lines, or within a line that is longer than a page."""
    if len(whole := "\n".join(lines).lstrip("\n")) <= limit:
        return [whole] if whole else []
    pages, page = [], ""
    for line in lines:
        if page and len(page) + 1 + len(line) > limit:
            pages.append(page)
            page = ""
        while len(line) > limit:
            cut = line.rfind(" ", limit // 2, limit) + 1 or len(line[:limit].rstrip("\\")) or limit
            pages.append(line[:cut])
            line = line[cut:]
        page = f"{page}\n{line}" if page else line.lstrip("\n")
    return [*pages, page] if page else pages


def _must_turn(control: Control) -> bool:
    """Two menus, one under the other, take fewer taps than turning a page."""
    return isinstance(control, Menu) and len(control.options) > 2 * MENU_OPTIONS


def _part(menu: Menu, page: Page) -> Menu:
    return Menu(_("{menu} ({page})", menu=menu.placeholder, page=page), page.of(menu.options))
