"""Messages as Discord's JSON. Only this package knows their layout and its limits.

A plain roll and whatever notifies someone are text, a reveal apart. All else is a container.
"""

from dataclasses import replace

from bot.cards.card import Kind
from bot.cards.outgoing import NOBODY, Outgoing, Route
from bot.cards.renderer.container import as_container, with_rows
from bot.cards.renderer.controls import Controls
from bot.cards.renderer.payload import BOXED, EPHEMERAL, Json, Payload, main_of
from bot.cards.renderer.text import ROWS, as_text, summons
from bot.locales import Language

__all__ = ["BOXED", "EPHEMERAL", "Json", "Payload", "Renderer", "main_of"]


class Renderer:
    def __init__(self, language: Language, user: int) -> None:
        self._language = language
        self._user = user

    def message(self, message: Outgoing, boxed: bool | None = None) -> list[Payload]:
        """`boxed` overrules the cards' kind. Text that does not fit a message is boxed anyway."""
        cards, ping = message.cards, message.ping
        if not (_is_boxed(message) if boxed is None else boxed):
            pages = as_text(cards, ping, self._language, self._user)
            if len(pages) == 1 or message.route is Route.DM:
                return pages
        pages = as_container(cards, NOBODY, self._language, self._user)
        return [*pages, summons(cards, ping, self._language)] if ping else pages

    def edit(self, message: Outgoing, boxed: bool | None = None) -> list[Payload]:
        """As `message`, but with mentions of whoever is still awaited, which notify nobody."""
        pages = self.message(replace(message, ping=message.awaited), boxed)
        if message.awaited and pages[0].boxed:
            return as_container(message.cards, message.awaited, self._language, self._user)
        return pages

    def controls(self, message: Outgoing, shown: Payload) -> Payload:
        """An edit that keeps what is shown, and gives it the message's controls."""
        controls = (one for card in message.cards for one in card.all_controls)
        rows = Controls(self._language, self._user).rows(controls)
        parts = [with_rows(shown.components[0], rows)] if shown.boxed else rows[:ROWS]
        return Payload(components=parts, boxed=shown.boxed, controls_only=True)


def _is_boxed(message: Outgoing) -> bool:
    if message.route is Route.DM:
        return False
    kinds = {card.kind for card in message.cards}
    if Kind.REVEAL in kinds:
        return True
    if message.ping or Kind.NOTICE in kinds:
        return False
    return kinds != {Kind.ROLL} or message.has_files
