"""The GM's forms for a foe, and for damage."""

from bot.cards.actions import Action
from bot.cards.foe_forms import Entrance, foe_form, numbers_field
from bot.cards.form_parts import Count, as_typed, at_hand, short_field, who_pick
from bot.cards.forms import Form, Part
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import bestiary
from rules.games.freeform import hit_points
from rules.games.freeform.game import tracker_of
from rules.games.freeform.moves import Options
from rules.message import _
from rules.state.character import Secrecy
from rules.text import names_any


def _add(
    play: Play,
    name: str,
    hp: str = "",
    numbers: str = "",
    count: Count = 1,
    entrance: Entrance | None = None,
) -> None:
    play.require_gm(_("make a foe"))
    # The command would take that name to mean the character, and rewrite their sheet.
    if names_any(name, (who.name for who in play.table.party()), whole=True):
        raise RuleError(_("{name} is a player character. Give the foe another name.", name=name))
    secret, ally = (entrance or _usual(play)).terms
    bestiary.add(play, name, Options(None, hp.strip(), count, numbers, secret, ally))


def _deal(play: Play, who: list[str], damage: str = "", healing: str = "") -> None:
    hit_points.change_by_form(play, as_typed(who), damage, healing)


ADD = Action("track.foe", _add)
DEAL = Action("track.damage", _deal)


def new_foe_form(play: Play, example: str) -> Form:
    hp = short_field("hp", _("Hit points"), hint=_("7, or 2d6 to roll for each"))
    others = numbers_field(hint=example, label=_("Other numbers"))
    return foe_form(play, ADD, hp, others, usual=_usual(play))


def damage_form(play: Play) -> Form:
    parts: list[Part] = [
        who_pick(at_hand(play)),
        short_field("damage", _("Damage"), hint=_("7, or 2d6+3")),
        short_field("healing", _("Healing"), hint=_("5, or 2d4+2")),
    ]
    return Form(_("Damage"), DEAL.begun(), parts)


def _usual(play: Play) -> Entrance:
    secret = tracker_of(play).foe_secrecy(play) is Secrecy.STATS
    return Entrance.VEILED if secret else Entrance.OPENLY
