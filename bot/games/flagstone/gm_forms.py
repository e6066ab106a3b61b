"""The GM's forms for a foe, and for damage."""

from typing import Annotated

import pydantic

from bot.cards.actions import Action
from bot.cards.foe_forms import Entrance, foe_form, numbers_field
from bot.cards.form_parts import Amount, Count, at_hand, net_change, picked, who_pick
from bot.cards.forms import Choice, Form, Part, Pick, number_field
from rules.engine.play import Play
from rules.games.flagstone.game import Flagstone
from rules.games.flagstone.house_rules import NEW_FOE
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.flagstone.stats import MAX_POOL, POOLS
from rules.message import _
from rules.moves import corrections, foes


def _add(
    play: Play,
    name: str,
    health: Annotated[int, pydantic.Field(ge=1, le=MAX_POOL)] | None = None,
    numbers: str = "",
    count: Count = 1,
    entrance: Entrance = Entrance.OPENLY,
) -> None:
    play.require_game(Flagstone)
    foes.muster(play, name, foe_sheet(play, numbers, health), count, *entrance.terms)


def _deal(
    play: Play,
    who: list[str],
    damage: Amount | None = None,
    healing: Amount | None = None,
    pool: str = "health",
) -> None:
    play.require_game(Flagstone)
    change = net_change(damage, healing)
    for target in picked(play, who):
        corrections.correct(play, target.id, pool, f"{change:+}")


ADD = Action("flagstone.foe", _add)
DEAL = Action("flagstone.damage", _deal)


def foe_sheet(play: Play, text: str, health: int | None) -> FlagstoneSheet:
    return NEW_FOE.new(play.table.rules).pasted(text).pasted(f"health {health}" if health else "")


def new_foe_form(play: Play) -> Form:
    usual = _("{health}, if left empty", health=NEW_FOE.new(play.table.rules).health.most)
    others = numbers_field(hint="loadout D CDE, avoidance 2, armour 1", label=_("Other numbers"))
    return foe_form(play, ADD, number_field("health", POOLS["health"], about=usual), others)


def damage_form(play: Play) -> Form:
    pools = [Choice(name, label) for name, label in POOLS.items()]
    parts: list[Part] = [
        who_pick(at_hand(play)),
        number_field("damage", _("Damage"), about=_("After any mitigation")),
        number_field("healing", _("Healing")),
        Pick("pool", _("Pool"), pools, ["health"], required=False),
    ]
    return Form(_("Damage"), DEAL.begun(), parts)
