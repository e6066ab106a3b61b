"""A GM brings combatants in, takes them out, and looks at their secrets."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.card import Card, Option
from bot.cards.foes import unveil_controls
from bot.cards.form_parts import (
    Count,
    as_typed,
    at_hand,
    count_field,
    picked,
    short_field,
    who_pick,
)
from bot.cards.forms import Form, Part
from bot.cards.game_cards import GameCards
from bot.cards.homes import Home, beneath
from rules.engine.play import Play
from rules.message import _, bold, dotted
from rules.moves import conflicts, foes, retirement
from rules.state.character import Character, Status


def _bring_in(play: Play, who: list[str], count: Count = 1) -> None:
    foes.add(play, as_typed(who), count)


def _take_out(play: Play, who: list[str], why: str = "") -> None:
    for leaver in picked(play, who):
        conflicts.remove(play, leaver.id, why.strip())


BRING_IN = Action("conflict.add", _bring_in)
TAKE_OUT = Action("conflict.remove", _take_out)
CALL_BACK = Action("fate.return", retirement.call_back)


def combatant_options(play: Play) -> Iterator[Option]:
    if play.in_conflict and _absent(play):
        yield Option(_("Bring someone in"), bring_in_form(), _("A prepared foe, or a character"))
    if play.in_conflict and _present(play):
        yield Option(_("Take someone out"), take_out_form(), _("Defeated, fled or surrendered"))
    if foes.veiled(play):
        yield Option(_("Secret foes"), secret_foes(), _("See their numbers, or unveil them"))
    for who in play.table.party():
        if who.status is Status.EXITED:
            about = _("From Exit The Scene, before the next Act")
            yield Option(_("Bring back {who}", who=who), CALL_BACK(who.id), about)


@view("foe.form")
def new_foe_form(play: Play) -> Form:
    play.require_gm(_("make a foe"))
    return GameCards.of(play.game).foe_form(play)


@view("damage.form")
def damage_form(play: Play) -> Form | Card:
    play.require_gm(_("deal damage from the GM's panel"))
    return GameCards.of(play.game).damage_form(play)


@view("conflict.add.form")
def bring_in_form(play: Play) -> Form:
    play.require_gm(_("add to a conflict"))
    parts: list[Part] = [who_pick(_absent(play)), count_field(_("Copies of each foe"))]
    return Form(_("Bring someone in"), BRING_IN.begun(), parts)


@view("conflict.remove.form")
def take_out_form(play: Play) -> Form:
    play.require_gm(_("take a foe out"))
    why = short_field("why", _("Why"), hint=_("defeated, fled, surrendered"))
    return Form(_("Take someone out"), TAKE_OUT.begun(), [who_pick(_present(play)), why])


@view("foe.secrets")
def secret_foes(play: Play) -> Card:
    play.require_gm(_("see a foe's secret numbers"))
    numbers = GameCards.of(play.game).at_a_glance
    lines = [
        dotted(bold(who), _("unseen") if who.unseen else "", numbers(play.table, who))
        for who in foes.veiled(play)
    ]
    return beneath(play, Home.GM, Card(_("Secret foes"), lines, controls=unveil_controls(play)))


def _absent(play: Play) -> list[Character]:
    table = play.table
    return foes.roster(play) + [w for w in table.party() if w.in_play and not table.seated_in(w)]


def _present(play: Play) -> list[Character]:
    return [who for who in at_hand(play) if not who.is_pc or play.conflict.seat(who.id)]
