"""`Add foe`: the frame that every game's form has."""

from bot.cards.actions import Action, Calls
from bot.cards.form_parts import SHEET_LIMIT, Count, count_field, name_field
from bot.cards.forms import Choice, Field, Form, Part, Pick
from rules.engine.play import Play
from rules.message import LabelledEnum, Text, _
from rules.moves import foes
from rules.state.character import Secrecy


class Entrance(LabelledEnum):
    OPENLY = "openly", _("Foe, in the open")
    VEILED = "veiled", _("Foe, numbers secret")
    UNSEEN = "unseen", _("Foe, unseen until unveiled")
    ALLY = "ally", _("Ally of the party")

    @property
    def terms(self) -> tuple[Secrecy, bool]:
        """`secret` and `ally`, as `foes.muster` takes them."""
        secrecy = {Entrance.VEILED: Secrecy.STATS, Entrance.UNSEEN: Secrecy.ALL}
        return secrecy.get(self, Secrecy.NONE), self is Entrance.ALLY


def foe_form(
    play: Play,
    add: Calls[...],
    *own: Part,
    count_about: Text = "",
    usual: Entrance = Entrance.OPENLY,
) -> Form:
    """`add` takes `name`, the game's `own` two parts at most, `count` and `entrance`."""
    choices = [Choice(one, one) for one in Entrance]
    entrance = Pick("entrance", _("Comes in as"), choices, [usual], required=False)
    if play.in_conflict:
        return Form(
            _("Add foe"), add.begun(), [name_field(), *own, count_field(count_about), entrance]
        )
    return Form(_("Prepare a foe"), add.begun(), [name_field(), *own, entrance])


def numbers_field(default: str = "", hint: Text = "", label: Text = "") -> Field:
    return Field("numbers", label or _("Numbers"), default, hint, required=False, limit=SHEET_LIMIT)


def _add_from_numbers(
    play: Play, name: str, numbers: str = "", count: Count = 1, entrance: Entrance = Entrance.OPENLY
) -> None:
    foes.muster(play, name, play.game.foe_sheet().pasted(numbers), count, *entrance.terms)


ADD_FROM_NUMBERS = Action("foe.add", _add_from_numbers)
