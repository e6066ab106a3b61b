"""Picking which of an import's parked places to resume."""

from bot.cards.actions import Action, view
from bot.cards.blocks import Small
from bot.cards.card import Button, Card, Control, Menu, Option
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import _
from rules.moves import parking
from rules.state.table import Table

RESUME = Action("campaign.resume", parking.resume)

_PAGE = 25


def resume_controls(parked: list[parking.Parked], start: int = 0) -> list[Control]:
    options = [_option(one) for one in parked[start : start + _PAGE]]
    more = [Button(_("More to resume"), MORE(start + _PAGE))] if parked[start + _PAGE :] else []
    return [Menu(_("Resume here"), options), *more] if options else []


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
    parked = parking.parked(play)
    return _card(parked, start if start < len(parked) else 0)


MORE = view("campaign.parked")(_more)


@event_card.register
def _resumable(event: parking.Resumable, table: Table) -> Cards:
    return _card(event.parked)
