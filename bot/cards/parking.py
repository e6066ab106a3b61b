"""Picking which of an import's parked places to resume."""

from bot.cards.actions import Action, view
from bot.cards.blocks import Small
from bot.cards.card import Card, Control, Menu, Option
from bot.cards.paging import MENU_OPTIONS, Page
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import _
from rules.moves import parking
from rules.state.table import Table

RESUME = Action("campaign.resume", parking.resume)


def resume_controls(parked: list[parking.Parked], start: int = 0) -> list[Control]:
    page = Page.at(start, MENU_OPTIONS, len(parked))
    menu = Menu(_("Resume here"), [*map(_option, page.of(parked))])
    return [menu, *page.buttons(MORE, on=_("More to resume"))] if parked else []


def _option(parked: parking.Parked) -> Option:
    conflict = parked.scene and parked.scene.conflict
    last = parked.last_line
    if conflict:
        label = _("Resume {conflict}", conflict=conflict.called)
    else:
        label = _("Resume after “{line}”", line=last) if last else _("Resume a scene")
    return Option(label, RESUME(parked.place))


def _card(parked: list[parking.Parked], start: int = 0) -> Card:
    lines = [Small(_("Everyone who can see this channel will see its conflict and its log."))]
    controls = resume_controls(parked, start)
    return Card(_("Resume an imported scene here?"), lines, controls=controls, private=True)


def _more(play: Play, start: int) -> Card:
    play.require_gm(_("resume an imported scene"))
    return _card(parking.parked(play), start)


MORE = view("campaign.parked")(_more)


@event_card.register
def _resumable(event: parking.Resumable, table: Table) -> Cards:
    return _card(event.parked)
