"""The GM's forms for an adversary, and for harm."""

from typing import Literal

from bot.cards.actions import Action
from bot.cards.foe_forms import Entrance, foe_form
from bot.cards.form_parts import Count, picked, who_pick
from bot.cards.forms import Choice, Form, Pick, number_field
from rules.engine.play import Play
from rules.games.contingency import moves
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import Adversary, Pool, Tokens
from rules.message import _
from rules.moves import foes


def _add(
    play: Play,
    name: str,
    tokens: Tokens | None = None,
    count: Count = 1,
    entrance: Entrance = Entrance.OPENLY,
) -> None:
    play.require_game(Contingency)
    sheet = Adversary() if tokens is None else Adversary(tokens=tokens)
    foes.muster(play, name, sheet, count, *entrance.terms)


def _deal(play: Play, who: list[str], what: Pool | Literal["harm", "mark"]) -> None:
    for hero in picked(play, who):
        if what == "mark":
            moves.mark(play, hero.id)
        else:
            moves.take_harm(play, hero.id, what if isinstance(what, Pool) else None)


ADD = Action("cy.foe", _add)
DEAL = Action("cy.deal", _deal)


def adversary_form(play: Play) -> Form:
    return foe_form(play, ADD, number_field("tokens", _("Tension Tokens"), Adversary().tokens))


def harm_form(play: Play) -> Form:
    choices = [
        Choice("harm", _("Harm"), _("They pick the pool")),
        *(Choice(pool, _("Harm to {pool}", pool=pool)) for pool in Pool),
        Choice("mark", _("A mark"), _("On their least marked attribute")),
    ]
    heroes = [who for who in play.table.party_here() if who.in_play]
    parts = [who_pick(heroes), Pick("what", _("They take"), choices, ["harm"])]
    return Form(_("Damage"), DEAL.begun(), parts)
