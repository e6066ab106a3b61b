"""Harm, and getting back up."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Tone
from bot.cards.forms import Field, Form
from bot.cards.render import Cards, awaited, event_card, prompt_card
from bot.games.contingency.tension import pools_line
from rules.engine.play import Play
from rules.games.contingency import game, harm, moves
from rules.games.contingency.dice import LOST_FROM, chance_to_empty, lost, success
from rules.games.contingency.house_rules import EMPTY_POOL_CHECK
from rules.games.contingency.sheet import UNNAMED, Hero, Pool
from rules.message import Die, Text, _, bold, dotted, faces, joined, ngettext, percent, spaced
from rules.state.character import Character
from rules.state.table import Table
from rules.text import NAME_LIMIT

HARM = Action("cy.harm", moves.take_harm)
PAY_HARM = Action("cy.pay", moves.pay_harm)
MARK = Action("cy.mark", moves.mark)
NAME_TRAUMA = Action("cy.trauma", moves.name_trauma)


def gauges(hero: Hero) -> Text:
    return dotted(*(hero.gauge(pool) for pool in Pool), bold(_("Dropped")) if hero.dropped else "")


def risks(table: Table, hero: Hero) -> Iterator[Text]:
    """What harm to each pool could do."""
    doom = percent(1 - success(0) if table.rule(EMPTY_POOL_CHECK) == "on" else 1)
    for pool in Pool:
        gauge, chance = bold(hero.gauge(pool)), percent(chance_to_empty(hero.dice(pool)))
        if hero.dice(pool):
            yield _("{gauge}: {chance} to empty it", gauge=gauge, chance=chance)
        else:
            yield _("{gauge}: {chance} to force a retirement", gauge=gauge, chance=doom)


def pool_dice(rolled: tuple[int, ...]) -> Text:
    """Those that leave the pool are red."""
    return spaced(*(Die(8, face, mark="fumble" if face >= LOST_FROM else "") for face in rolled))


@prompt_card.register
def _owed(prompt: harm.HarmOwed, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    cause = _("{attribute} had no room for a third mark.", attribute=prompt.full)
    return Card(
        _("{who} takes harm. Which pool?", who=who),
        [*risks(table, who.sheet_as(Hero)), Small(cause) if prompt.full else ""],
        controls=[Button(pool, PAY_HARM(prompt.id, pool)) for pool in Pool],
    )


@event_card.register
def _harmed(event: harm.Harmed, table: Table) -> Cards:
    who, hero, gone = event.who, event.who.sheet_as(Hero), lost(event.faces)
    loss = ngettext("{count} die lost", "{count} dice lost", gone) if gone else _("nothing lost")
    thrown, gauge = Arithmetic(dotted(pool_dice(event.faces), loss)), hero.gauge(event.pool)
    if hero.dice(event.pool):
        return Card(joined(": ", (who, gauge)), [thrown], Tone.MIXED if gone else Tone.GOOD)
    rule = Small(_("The Dropped act only by pushing, or with an assistant."))
    return Card(_("{who} is Dropped: {gauge}", who=who, gauge=gauge), [thrown, rule], Tone.BAD)


@event_card.register
def _empty_pool(event: harm.EmptyPoolHarmed, table: Table) -> Cards:
    who, pool, check = event.who, event.pool, event.check
    lines: list[Block] = [_("Harm to an empty {pool} pool.", pool=pool)]
    if check is not None:
        lines = [
            Arithmetic(faces(8, check.faces, lambda face: face == check.read)),
            Small(
                _(
                    "Harm to an empty {pool} pool: the lower die needs {least} or more.",
                    pool=pool,
                    least=LOST_FROM,
                )
            ),
        ]
        if check.succeeded:
            return Card(_("{who} is spared, and still Dropped", who=who), lines, Tone.MIXED)
    return Card(_("{who} can take no more", who=who), lines, Tone.DIRE)


@event_card.register
def _rallied(event: game.Rallied, table: Table) -> Cards:
    return Card(
        lines=[dotted(gauges(event.who.sheet_as(Hero)), _("+1d on the next action"))], log=""
    )


@event_card.register
def _returned(event: game.Returned, table: Table) -> Cards:
    who = event.who
    line = dotted(bold(who), gauges(who.sheet_as(Hero)), _("no marks"))
    return Card(lines=[line], controls=[_name_it(who)], log="", offers=_trauma_key(who))


def trauma_offers(table: Table) -> dict[str, list[Button]]:
    return {
        _trauma_key(who): [_name_it(who)]
        for who in table.party()
        if isinstance(who.sheet, Hero) and UNNAMED in who.sheet.traumas
    }


def _trauma_key(who: Character) -> str:
    return f"trauma:{who.id}"


def _name_it(who: Character) -> Button:
    return Button(_("Name {who}'s Trauma", who=who), _trauma_form(who.id))


@view("cy.trauma-form")
def _trauma_form(play: Play, who: str) -> Form:
    hint = _("Such as: fear of fire")
    field = Field("trauma", _("Trauma"), hint=hint, long=False, limit=NAME_LIMIT)
    return Form(moves.with_unnamed_trauma(play, who), NAME_TRAUMA(who), [field])


@event_card.register
def _recovered(event: game.Recovered, table: Table) -> Cards:
    line = _("Marks are wiped, and each pool gets 1 die back.")
    if event.long_rest:
        line = _("Marks are wiped, and pools refill.")
    return Card(lines=[line, Small(pools_line(table))], log="")
