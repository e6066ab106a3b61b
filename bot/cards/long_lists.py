"""A list of people's own words, whose pages hold fewer where they are long."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from bot.cards.actions import ActionCall
from bot.cards.blocks import Small
from bot.cards.card import Button
from bot.cards.paging import NEXT, PREVIOUS, Page
from rules.message import Text, _
from rules.text import in_pages

T = TypeVar("T")


class Leaf(Generic[T]):
    """One page of it, by its number from 0."""

    def __init__(self, things: Iterable[T], size: Callable[[T], int], most: int, at: int) -> None:
        pages = in_pages(things, size, most)
        self._page = Page.at(at, 1, len(pages))
        self.shown = pages[self._page.start]

    @property
    def footer(self) -> Small:
        return Small(page_number(self._page.start, self._page.total))

    def buttons(
        self, go: Callable[[int], ActionCall], back: Text = PREVIOUS, on: Text = NEXT
    ) -> list[Button]:
        return self._page.buttons(go, back, on)


def page_number(at: int, pages: int) -> Text:
    return _("Page {page} of {pages}", page=at + 1, pages=pages) if pages > 1 else ""
