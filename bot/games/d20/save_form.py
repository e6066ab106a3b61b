"""The GM's form for a save that is on no sheet, such as a trap's."""

from typing import Annotated

import pydantic

from bot.cards.actions import Action, view
from bot.cards.form_parts import as_typed, choices_of, short_field
from bot.cards.forms import Checkbox, Choice, Form, Part, Pick, number_field
from rules.engine.play import Play
from rules.games.d20 import actions
from rules.games.d20.editions import require_d20
from rules.message import _


def _save(
    play: Play,
    who: list[str],
    ability: str,
    dc: Annotated[int, pydantic.Field(ge=1, le=99)],
    damage: str = "",
    half: bool = False,
) -> None:
    play.require_gm(_("call for a roll"))
    actions.save(play, as_typed(who), ability, dc, damage, half)


CALL = Action("d20.save.call", _save)


@view("d20.save.form")
def save_form(play: Play) -> Form:
    saves = require_d20(play).saves
    play.require_gm(_("call for a roll"))
    parts: list[Part] = [
        Pick("who", _("Who"), choices_of(play.table.known()), several=True),
        Pick("ability", _("Save"), [Choice(*save) for save in saves.items()]),
        number_field("dc", _("DC"), required=True),
        short_field("damage", _("Damage"), hint="8d6 fire"),
        Checkbox("half", _("A success takes half"), ticked=True),
    ]
    return Form(_("Call for a save"), CALL.begun(), parts)
