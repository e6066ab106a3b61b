"""The GM's forms for adversity, and for wounds."""

from bot.cards.actions import Action
from bot.cards.foe_forms import Entrance, foe_form, numbers_field
from bot.cards.form_parts import Amount, Count, at_hand, net_change, picked, who_pick
from bot.cards.forms import Choice, Form, Part, Pick, number_field
from rules.engine.play import Play
from rules.games.anima_prime import wounds
from rules.games.anima_prime.adversity import make_foe
from rules.games.anima_prime.game import AnimaPrime
from rules.games.anima_prime.house_rules import NEW_FOE
from rules.games.anima_prime.parts import AdversityType
from rules.games.anima_prime.sheet import sheet_of
from rules.message import _, capital
from rules.moves import corrections


def _add(
    play: Play,
    name: str,
    kind: AdversityType,
    numbers: str = "",
    count: Count = 1,
    entrance: Entrance = Entrance.OPENLY,
) -> None:
    make_foe(play, name, f"type {kind}\n{numbers}", None, count, *entrance.terms)


def _deal(
    play: Play, who: list[str], dealt: Amount | None = None, healed: Amount | None = None
) -> None:
    play.require_game(AnimaPrime)
    play.require_gm(_("deal wounds without a strike"))
    change = net_change(dealt, healed)
    for target in picked(play, who):
        play.require_control(target)
        if change < 0 and play.in_conflict and play.conflict.seat(target.id):
            wounds.wound(play, target, -change)
        else:
            sheet = sheet_of(target)
            left = min(max(sheet.wounds - change, 0), sheet.wound_limit)
            corrections.correct(play, target.id, "wounds", str(left))


ADD = Action("anima.adversity", _add)
DEAL = Action("anima.wounds", _deal)


def adversity_form(play: Play) -> Form:
    kinds = [Choice(kind, capital(kind)) for kind in AdversityType]
    usual = NEW_FOE.new(play.table.rules)
    skills = "".join(f", {skill.name} {skill.rating}" for skill in usual.skills)
    text = f"defense {usual.defense}, wound limit {usual.wound_limit}{skills}"
    return foe_form(play, ADD, Pick("kind", _("Type"), kinds, [usual.type]), numbers_field(text))


def wounds_form(play: Play) -> Form:
    parts: list[Part] = [
        who_pick(at_hand(play)),
        number_field("dealt", _("Wounds")),
        number_field("healed", _("Wounds healed")),
    ]
    return Form(_("Damage"), DEAL.begun(), parts)
