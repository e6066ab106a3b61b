"""Where a message meets its reader's language."""

from collections.abc import Callable, Iterable

from bot.cards.board import closed_board, drafts
from bot.cards.card import Card
from bot.cards.form_renderer import FormRenderer
from bot.cards.forms import Form
from bot.cards.outgoing import Outgoing, Route
from bot.cards.renderer import Json, Payload, Renderer
from bot.cards.rich import APPLICATION
from bot.locales.languages import language
from rules.state.scene import Conflict
from rules.state.table import Table


def renderer_for(message: Outgoing) -> Renderer:
    return Renderer(language(message.language), message.user)


def payloads(message: Outgoing, boxed: bool | None = None) -> list[Payload]:
    return _richest(Renderer.message, message, boxed)


def edits(message: Outgoing, boxed: bool) -> list[Payload]:
    return _richest(Renderer.edit, message, boxed)


def board_payload(table: Table, conflict: Conflict) -> Payload:
    return _first_to_fit(drafts(table, conflict), table)


def closed_payload(table: Table, name: str) -> Payload:
    """What is left of the board of the conflict that had this name."""
    return _first_to_fit([closed_board(name)], table)


def form_payload(form: Form, user: int, code: str) -> Json:
    return FormRenderer(language(code), user).form(form)


def _richest(
    render: Callable[[Renderer, Outgoing, bool | None], list[Payload]],
    message: Outgoing,
    boxed: bool | None,
) -> list[Payload]:
    """With drawn dice and clickable commands, unless their length would cost another message."""
    enriched = APPLICATION.enriched(language(message.language))
    if len(rich := render(Renderer(enriched, message.user), message, boxed)) == 1:
        return rich
    return min(rich, render(renderer_for(message), message, boxed), key=len)


def _first_to_fit(cards: Iterable[Card], table: Table) -> Payload:
    for card in cards:
        board = Outgoing(Route.BOARD, table.channel, 0, [card], language=table.language)
        if len(pages := _richest(Renderer.message, board, True)) == 1:
            break
    return pages[0]
