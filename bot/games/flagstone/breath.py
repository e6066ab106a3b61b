"""The buttons that spend and regain Breath."""

from bot.cards.actions import Action, ActionCall, view
from bot.cards.blocks import Arithmetic
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.panels import MY_TURN
from bot.cards.render import Cards, event_card
from bot.cards.sheets import stand_in
from bot.games.flagstone.sums import thrown
from rules.engine.play import Play
from rules.games.flagstone import breath
from rules.games.flagstone.house_rules import MOVE_COST
from rules.games.flagstone.moves import economy
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import WALK
from rules.message import Text, _, bold, capital, dotted, ngettext
from rules.state.character import Character
from rules.state.table import Table

CATCH = Action("flagstone.breathe", economy.catch_breath)
RECOVER = Action("flagstone.recover", economy.recover)
MOVE = Action("flagstone.move", economy.move)
REST = Action("flagstone.rest", economy.rest)


def breath_buttons(table: Table, who: Character) -> list[Button]:
    """Each names its price, so pressing it agrees to that much Health."""
    sheet, buttons = sheet_of(who), []
    if not economy.why_not_catch(table, who):
        bill = breath.stamina_bill(sheet, breath.CATCH_COST)
        buttons.append(Button(_("Catch breath ({bill})", bill=bill), CATCH(bill.health)))
    if sheet.winded and sheet.winded > Rank.E:
        bill = breath.stamina_bill(sheet, breath.RECOVER_COST)
        buttons.append(Button(_("Recover ({bill})", bill=bill), RECOVER(1, bill.health)))
    return buttons


def health_offer(short: economy.ShortOfStamina, agree: ActionCall) -> Card:
    pay = Button(
        _("Pay {health} Health", health=short.bill.health), agree.as_(short.who.id), Style.DANGER
    )
    return Card(lines=[short.reason], controls=[pay])


@view("flagstone.moves")
def move_picker(play: Play, way: str = "") -> Card:
    who, rules = economy.able(play), play.table.rules
    sheet, options = sheet_of(who).moving_by(way or sheet_of(who).moving), []
    for strides in range(1, 13):
        tiles = strides * sheet.speed.range
        bill = breath.breath_bill(sheet, breath.price(MOVE_COST, rules, sheet, tiles=tiles), rules)
        distance = ngettext("{count} tile", "{count} tiles", tiles)
        move = MOVE(tiles, bill.health, sheet.moving)
        options.append(Option(distance, move, _("Costs {bill}", bill=bill)))
    ways = [
        Option(capital(way_label(other)), move_picker(other), _("MSR {rating}", rating=str(msr)))
        for other, msr in sheet.msrs.items()
        if other != sheet.moving
    ]
    controls: list[Control] = [Menu(_("Distance"), options), Menu(_("Move another way"), ways)]
    lines = [dotted(capital(way_label(sheet.moving)), _("MSR {rating}", rating=str(sheet.speed)))]
    card = Card(_("Move how far?"), lines, controls=[*controls, Button(_("Back"), MY_TURN())])
    return card.acting_as(stand_in(play, who))


def way_label(way: str) -> Text:
    return _("walk") if way == WALK else way


@event_card.register
def _regained(event: economy.BreathRegained, table: Table) -> Cards:
    who, pool = event.who, sheet_of(event.who).breath
    if who.veiled:
        return Card(lines=[_("{who}: Breath regained", who=bold(who))])
    rolled = thrown(event.rolled)
    line = dotted(
        _("{who}: {count} Breath regained", who=bold(who), count=event.gained),
        _("{dice}, halved for being disturbed", dice=rolled) if event.halved else rolled,
        _("Breath {now}/{most}", now=pool.now, most=pool.most),
    )
    return Card(lines=[Arithmetic(line)])
