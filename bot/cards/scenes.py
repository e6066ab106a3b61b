"""One scene ends, and the next begins."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Option, Style
from bot.cards.forms import Checkbox, Form
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import _, bold, listed
from rules.moves import fate_rolls, scenes
from rules.state.table import Table

NEXT_SCENE = Action("scene.next", scenes.next_scene)


def scene_options(play: Play) -> Iterator[Option]:
    closes = _("This closes {conflict}.", conflict=play.conflict.called) if play.in_conflict else ""
    yield Option(_("Next scene or Act"), scene_form(), closes)


@view("scene.form")
def scene_form(play: Play) -> Form:
    play.require_gm(_("change the scene"))
    parts = [Checkbox("long_rest", _("Days or weeks pass"))]
    if play.is_campaign_gm:
        about = _("Whoever Exited The Scene comes back.")
        parts.append(Checkbox("new_act", _("Open a new Act"), about=about))
    return Form(_("Next scene"), NEXT_SCENE.begun(), parts)


@event_card.register
def _scene_began(event: scenes.SceneBegan, table: Table) -> Cards:
    if event.new_act:
        return Card(_("Act {number} opens", number=event.act))
    return Card(_("Scene {number} begins", number=event.number))


@event_card.register
def _scene_in_doubt(event: scenes.SceneInDoubt, table: Table) -> Cards:
    title, label, lines = _("End this scene?"), _("Next scene"), []
    if event.new_act:
        title, label = _("Open Act {number}?", number=table.campaign.act + 1), _("New Act")
        lines.append(_("Whoever Exited The Scene comes back."))
    if table.conflict:
        lines.append(_("This closes {conflict}.", conflict=bold(table.conflict.called)))
    if covered := fate_rolls.covered(table):
        lines.append(_("This reveals Fate for {who}.", who=listed(map(bold, covered))))
    go = Button(label, NEXT_SCENE(event.new_act, event.long_rest, event.moment), Style.DANGER)
    return Card(title, lines, controls=[go], private=True)
