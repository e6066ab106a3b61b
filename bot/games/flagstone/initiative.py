"""Initiative: one card that fills in as players pick."""

from dataclasses import replace
from statistics import mode

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Tone
from bot.cards.render import Cards, awaited, event_card, prompt_card
from bot.games.flagstone.sums import sum_of
from rules.engine.play import Play
from rules.games.flagstone.attempts import Roll, counting
from rules.games.flagstone.house_rules import die_of
from rules.games.flagstone.moves import initiative
from rules.games.flagstone.moves.initiative import InitiativeCall
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.state import (
    TIMING_BONUS,
    Advantage,
    Initiative,
    fight_of,
    in_opening_round,
)
from rules.games.flagstone.stats import Attribute
from rules.message import Text, _, bold, dotted, joined, spaced
from rules.state.character import Character
from rules.state.table import Table

CALL = Action("flagstone.initiative", initiative.call)
PICK = Action("flagstone.attribute", initiative.pick)
REST = Action("flagstone.roll-rest", initiative.roll_the_rest)

ADVANTAGES = {
    Advantage.PARTY: _("the party has the timing advantage"),
    Advantage.FOES: _("the foes have the timing advantage"),
    Advantage.NOBODY: _("nobody has the timing advantage"),
}
_LISTED = 10


@view("flagstone.advantage")
def advantage_picker(play: Play) -> Card:
    play.require_gm(_("call for initiative"))
    buttons = [Button(side.label, CALL(side)) for side in ADVANTAGES]
    lines = [
        Small(_("That side adds {timing_bonus} for its first turn.", timing_bonus=TIMING_BONUS))
    ]
    return Card(_("Who has the timing advantage?"), lines, controls=buttons)


@prompt_card.register
def call_card(call: InitiativeCall, table: Table) -> Card:
    asked = awaited(table, call)
    lines: list[Block] = [
        _("Pick the attribute that governs your first action."),
        *(_dice_of(table, who) for who in asked[:_LISTED]),
        _("… and {count} more.", count=len(asked) - _LISTED) if len(asked) > _LISTED else "",
    ]
    card = _rolls_so_far(table)
    controls = [*_attributes(call.id), Button(_("Roll the rest"), REST(call.id))]
    return replace(card, lines=[*card.lines, *lines], tone=Tone.WAIT, controls=controls)


@event_card.register
def _rolled(event: initiative.InitiativeRolled, table: Table) -> Cards:
    card = call_card(event.call, table) if event.call.characters else _rolls_so_far(table)
    who, fight, updates = event.who, fight_of(table), event.call.id
    if (late := walk_in(table)) and not event.call.characters:
        lines = [*card.lines, Small(_("Anyone else: pick an attribute to join."))]
        card, updates = replace(card, lines=lines, controls=late[fight.call]), fight.call
    log = _line(who, fight.initiative[who.id]) if who else None
    return replace(card, updates=updates, log=log)


def walk_in(table: Table) -> dict[str, list[Button]]:
    """The call that latecomers can still answer, if there is one."""
    fight = fight_of(table)
    return (
        {fight.call: _attributes(fight.call)} if fight.walk_in and in_opening_round(table) else {}
    )


def initiative_with(advantage: Advantage) -> Text:
    return _("Initiative: {advantage}", advantage=ADVANTAGES[advantage])


def _attributes(call: str) -> list[Button]:
    return [Button(attribute.label, PICK(call, attribute)) for attribute in Attribute]


def _rolls_so_far(table: Table) -> Card:
    fight = fight_of(table)
    rolled = [who for who in table.combatants() if who.id in fight.initiative]
    shown = {who.id for who in sorted(rolled, key=lambda who: not who.is_pc)[:_LISTED]}
    lines: list[Block] = [
        Arithmetic(_line(who, fight.initiative[who.id])) for who in rolled if who.id in shown
    ]
    if len(rolled) > _LISTED:
        lines.append(Small(_("The board has the whole order.")))
    title = initiative_with(fight.advantage) if in_opening_round(table) else _("Initiative")
    return Card(title, lines, Tone.ROLL)


def _line(who: Character, roll: Initiative) -> Text:
    if who.veiled:
        return _("{who}: numbers secret", who=bold(who))
    terms = counting(
        (_("bonus"), roll.bonus),
        (_("timing"), TIMING_BONUS * roll.advantage),
        (_("casting"), -roll.casting),
    )
    total, extra = sum_of(Roll(roll.faces, terms, (20, roll.sides))), roll.temporary_breath
    return dotted(
        _("{who}, {attribute}: {total}", who=bold(who), attribute=roll.attribute, total=total),
        _("{count} temporary Breath", count=extra) if extra else "",
    )


def _dice_of(table: Table, who: Character) -> Small:
    dice = {
        attribute: die_of(table.rules, attribute.rating(sheet_of(who)).range)
        for attribute in Attribute
    }
    usual = mode(dice.values())
    unusual = [spaced(attribute, f"d{die}") for attribute, die in dice.items() if die != usual]
    rest = _("the rest d{sides}", sides=usual) if unusual else _("all d{sides}", sides=usual)
    return Small(joined(": ", (who, joined(", ", [*unusual, rest]))))
