"""The GM's forms for an adversary, and for damage."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.foe_forms import Entrance, foe_form, numbers_field
from bot.cards.form_parts import Amount, Count, at_hand, picked, who_pick
from bot.cards.forms import Checkbox, Choice, Form, Part, Pick, number_field
from rules.engine.play import Play
from rules.games.astro_inferno import harm
from rules.games.astro_inferno.game import AstroInferno
from rules.games.astro_inferno.sheets import Adversary, Rank
from rules.message import _, capital


def _add(
    play: Play,
    name: str,
    kind: Rank,
    numbers: str = "",
    count: Count = 1,
    entrance: Entrance = Entrance.OPENLY,
) -> None:
    play.require_game(AstroInferno)
    heads, copies = (count, 1) if kind is Rank.MINION else (1, count)
    sheet = Adversary(rank=kind, heads=heads).pasted(numbers)
    harm.make_foe(play, name, sheet, copies, *entrance.terms)


def _deal(
    play: Play, who: list[str], damage: Amount, heads: Amount | None = None, pierces: bool = False
) -> None:
    play.require_game(AstroInferno)
    for target in picked(play, who):
        harm.damage(play, target.id, damage, heads, armor=not pierces)


ADD = Action("astro.foe", _add)
DEAL = Action("astro.damage", _deal)


def adversary_form(play: Play) -> Form:
    kind = Pick("kind", _("Kind"), [Choice(rank, capital(rank)) for rank in Rank], [Rank.CHAMPION])
    about = _("Higher mortality ends the conflict more easily. Damage follows a failed defense")
    numbers = replace(numbers_field("mortality 0, damage 0"), about=about, long=False)
    return foe_form(play, ADD, kind, numbers, count_about=_("Minions come as one group"))


def damage_form(play: Play) -> Form:
    parts: list[Part] = [
        who_pick(at_hand(play)),
        number_field("damage", _("Damage"), about=_("Of one hit"), required=True),
        number_field("heads", _("Minions felled"), about=_("One, if left empty")),
        Checkbox("pierces", _("Ignore armor")),
    ]
    return Form(_("Damage"), DEAL.begun(), parts)
