"""Where a message meets its reader's language."""

from collections.abc import Callable

from bot.cards.form_renderer import FormRenderer
from bot.cards.forms import Form
from bot.cards.outgoing import Outgoing
from bot.cards.renderer import Json, Payload, Renderer
from bot.cards.rich import APPLICATION
from bot.locales.languages import language


def renderer_for(message: Outgoing) -> Renderer:
    return Renderer(language(message.language), message.user)


def payloads(message: Outgoing, boxed: bool | None = None) -> list[Payload]:
    return _richest(message, lambda renderer: renderer.message(message, boxed))


def edits(message: Outgoing, boxed: bool) -> list[Payload]:
    return _richest(message, lambda renderer: renderer.edit(message, boxed))


def form_payload(form: Form, user: int, code: str) -> Json:
    return FormRenderer(language(code), user).form(form)


def _richest(message: Outgoing, render: Callable[[Renderer], list[Payload]]) -> list[Payload]:
    """With drawn dice and clickable commands, unless their length would cost another message."""
    rich = render(Renderer(APPLICATION.enriched(language(message.language)), message.user))
    return rich if len(rich) == 1 else min(rich, render(renderer_for(message)), key=len)
