"""The private card on which an action's targets, advantage and slot are chosen."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, buttons_first, one_of
from bot.cards.foes import names_of
from bot.cards.goals import open_goals_warning
from bot.cards.phrases import action_title
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.games.d20 import actions, attacks, deeds
from rules.games.d20.actions import Order
from rules.games.d20.deeds import Deed
from rules.games.d20.editions import edition_of
from rules.games.d20.rolls import Roll
from rules.games.d20.sheet import creature_of
from rules.message import Text, _, bold, capital, dotted, listed, percent
from rules.moves.character_lookup import find_several
from rules.sheets.d20.written import action_text
from rules.state.character import Character
from rules.state.table import Table

ACT = Action("d20.act", actions.act)

_TARGETS_SHOWN = 5


@view("d20.aim")
def aim(
    play: Play, name: str = "", targets: str = "", roll: Roll = "", slot: int = 0, bonus: str = ""
) -> Card:
    who, order = actions.actor(play), Order(name, targets, roll, slot, bonus)
    chosen = find_several(play, targets) if targets else []
    return _aim_card(play.table, who, order, chosen, play.is_gm)


@event_card.register
def _aiming(event: actions.Aiming, table: Table) -> Cards:
    return _aim_card(table, event.who, event.order, [], event.by_gm)


def numbers_of(deed: Deed) -> Text:
    """As the sheet has them."""
    if len(deed.actions) > 1:
        return dotted(*(action.name for action in deed.actions[:8]))
    return action_text(deed.first).partition(": ")[2]


def prospect(
    table: Table, who: Character, deed: Deed, target: Character, order: Order, by_gm: bool
) -> tuple[Text, Text]:
    """The chance to hit, unless it would give away a secret AC, and what bears on the roll."""
    aimed = deed.is_attack and attacks.aim(table, who, deed.first, target, order.roll, order.bonus)
    if not aimed:
        return "", ""
    known = (by_gm or not target.veiled) and aimed.d20.has_few_dice
    why = dotted(aimed.d20.modifiers, aimed.why)
    return percent(aimed.d20.chance(aimed.judge)) if known else "", why


def _aim_card(
    table: Table, who: Character, order: Order, chosen: list[Character], by_gm: bool
) -> Card:
    deed = deeds.chosen(who, order.deed)
    order, likely = order._replace(deed=deed.name), actions.candidates(table, who, deed)
    lines: list[Block] = [Small(numbers_of(deed))]
    alike: dict[Text, list[Character]] = {}
    for one in (chosen or likely)[:_TARGETS_SHOWN]:
        chance, why = prospect(table, who, deed, one, order, by_gm)
        line = dotted(chance and _("{chance} to hit", chance=chance), why)
        alike.setdefault(line, []).append(one)
    lines += [dotted(listed(map(bold, some)), line) for line, some in alike.items() if line]
    if deed.has_numbers and not deed.heals:
        lines.append(
            open_goals_warning(table, *(chosen or likely[: 1 if deed.is_attack else None]))
        )
    anyone = {one.id: one for one in (*likely, *(table.combatants() or table.cast()))}
    picked = {one.id for one in chosen}
    controls = [
        *_going(deed, order, chosen, likely),
        *_edges(table, deed, order),
        *_slots(who, deed, order),
        Menu(
            _("Several targets, or another"),
            [
                Option(_("Add {who}", who=one), aim(*_at(order, [*chosen, one])))
                for one in anyone.values()
                if one.id not in picked
            ],
        ),
        Menu(
            _("Something else"),
            [
                Option(other.label, aim(other.name), numbers_of(other))
                for other in deeds.ready(who)
                if other.name != deed.name
            ],
        ),
    ]
    slot = _("slot {level}", level=order.slot) if order.slot else ""
    title = action_title(who, dotted(deed.label, slot), names_of(chosen))
    return Card(title, lines, controls=buttons_first(controls), private=True).acting_as(who.id)


def _at(order: Order, targets: list[Character]) -> Order:
    return order._replace(targets=",".join(one.id for one in targets))


def _going(
    deed: Deed, order: Order, chosen: list[Character], likely: list[Character]
) -> Iterator[Control]:
    if chosen:
        yield Button(_("Go"), ACT(*order), Style.MAIN)
        return
    yield from one_of(_("Target"), [Option(w, ACT(*_at(order, [w]))) for w in likely], Style.MAIN)
    if len(likely) > 1 and not deed.is_attack:
        yield Button(_("All {count}", count=len(likely)), ACT(*_at(order, likely)), Style.MAIN)


def _edges(table: Table, deed: Deed, order: Order) -> Iterator[Control]:
    edition = edition_of(table)
    labels: dict[Roll, Text] = {
        "adv": capital(edition.advantage),
        "dis": capital(edition.disadvantage),
        "": _("Plain roll"),
    }
    for roll, label in labels.items() if deed.is_attack else ():
        if roll != order.roll:
            yield Button(label, aim(*order._replace(roll=roll)))


def _slots(who: Character, deed: Deed, order: Order) -> list[Control]:
    slots = deeds.slots_for(creature_of(who), deed.first)
    options = [
        Option(_("Slot {level}", level=level), aim(*order._replace(slot=level)))
        for level in slots
        if level != (order.slot or min(slots))
    ]
    return one_of(_("Another slot"), options)
