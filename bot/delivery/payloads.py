"""Where a message meets its reader's language."""

from bot.cards.form_renderer import FormRenderer, Json
from bot.cards.forms import Form
from bot.cards.outgoing import Outgoing
from bot.cards.parcels import Payload, Renderer
from bot.cards.rich import APPLICATION
from bot.locales import ENGLISH


def renderer_for(user: int) -> Renderer:
    return Renderer(ENGLISH, user)


def payloads(message: Outgoing) -> list[Payload]:
    """With drawn dice and clickable commands, unless their length would cost another message."""
    rich = Renderer(APPLICATION.enriched(ENGLISH), message.user).message(message)
    if len(rich) == 1:
        return rich
    return min(rich, renderer_for(message.user).message(message), key=len)


def main_payload(message: Outgoing) -> Payload:
    return next(payload for payload in payloads(message) if payload.main)


def form_payload(form: Form, user: int) -> Json:
    return FormRenderer(ENGLISH, user).form(form)
