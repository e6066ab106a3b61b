"""Messages as Discord's JSON. Only this package knows their layout and its limits.

A plain roll and whatever notifies someone are text, a reveal apart. All else is a container.
"""

from bot.cards.card import Kind, Ping
from bot.cards.outgoing import NOBODY, Outgoing, Route
from bot.cards.renderer.container import as_container, with_rows
from bot.cards.renderer.controls import Controls
from bot.cards.renderer.payload import BOXED, EPHEMERAL, Json, Payload, main_of
from bot.cards.renderer.text import ROWS, as_text, summons
from bot.locales import Language

__all__ = ["BOXED", "EPHEMERAL", "Json", "Payload", "Renderer", "main_of"]

_ROLLS = {Kind.ROLL}


class Renderer:
    def __init__(self, language: Language, user: int) -> None:
        self._language = language
        self._user = user

    def message(self, message: Outgoing, boxed: bool | None = None) -> list[Payload]:
        """`boxed` overrules the cards' kind. Text that does not fit a message is boxed anyway."""
        return self._pages(message, message.ping, boxed)

    def edit(self, message: Outgoing, boxed: bool | None = None) -> list[Payload]:
        """As `message`, but with mentions of whoever is still awaited, which notify nobody."""
        return self._pages(message, message.awaited, boxed, notifies=False)

    def controls(self, message: Outgoing, shown: Payload) -> Payload:
        """An edit that keeps what is shown, and gives it the message's controls."""
        controls = [one for card in message.cards for one in card.all_controls]
        rows = Controls(self._language, self._user).rows(controls)
        parts = [with_rows(shown.components[0], rows)] if shown.boxed else rows[:ROWS]
        return Payload(components=parts, boxed=shown.boxed, controls_only=True)

    def _pages(
        self, message: Outgoing, ping: Ping, boxed: bool | None, notifies: bool = True
    ) -> list[Payload]:
        cards, language = message.cards, self._language
        if not (_is_boxed(message, ping) if boxed is None else boxed):
            pages = as_text(cards, ping, language, self._user)
            if len(pages) == 1 or message.route is Route.DM:
                return pages
        if notifies and ping:
            pages = as_container(cards, NOBODY, language, self._user)
            return [*pages, summons(cards, ping, language)]
        return as_container(cards, ping, language, self._user)


def _is_boxed(message: Outgoing, ping: Ping) -> bool:
    if message.route is Route.DM:
        return False
    kinds = {card.kind for card in message.cards}
    if kinds == _ROLLS:
        return not ping and message.has_files
    return Kind.REVEAL in kinds or not (ping or Kind.NOTICE in kinds)
