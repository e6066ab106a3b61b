"""The buttons that spend and regain Breath."""

from bot.cards.actions import Action, ActionCall, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.markup import bold, dice, dotted, esc
from bot.cards.panels import MY_TURN
from bot.cards.render import Cards, event_card
from bot.cards.sheets import stand_in
from rules.engine.play import Play
from rules.games.flagstone import breath
from rules.games.flagstone.attempts import plain_cost
from rules.games.flagstone.moves import economy
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_of
from rules.state.character import Character
from rules.state.table import Table
from rules.text import counted

CATCH = Action("flagstone.breathe", economy.catch_breath)
RECOVER = Action("flagstone.recover", economy.recover)
MOVE = Action("flagstone.move", economy.move)
REST = Action("flagstone.rest", economy.rest)


def breath_buttons(table: Table, who: Character) -> list[Button]:
    """Each names its price, so pressing it agrees to any Health in that price."""
    sheet, buttons = sheet_of(who), []
    if not economy.why_not_catch(table, who):
        bill = breath.stamina_bill(sheet, breath.CATCH_COST)
        buttons.append(Button(f"Catch breath ({bill})", CATCH(bill.health > 0)))
    if sheet.winded and sheet.winded > Rank.E:
        bill = breath.stamina_bill(sheet, breath.RECOVER_COST)
        buttons.append(Button(f"Recover ({bill})", RECOVER(1, bill.health > 0)))
    return buttons


def health_offer(short: economy.ShortOfStamina, agree: ActionCall) -> Card:
    pay = Button(f"Pay {short.bill.health} Health", agree.as_(short.who.id), Style.DANGER)
    return Card(lines=[esc(short.reason)], controls=[pay])


@view("flagstone.moves")
def move_picker(play: Play, way: str = "") -> Card:
    who = economy.able(play)
    sheet, options = sheet_of(who).moving_by(way or sheet_of(who).moving), []
    for strides in range(1, 13):
        tiles = strides * sheet.speed.range
        bill = breath.breath_bill(sheet, plain_cost(sheet, tiles))
        options.append(
            Option(
                counted(tiles, "tile"), MOVE(tiles, bill.health > 0, sheet.moving), f"Costs {bill}"
            )
        )
    ways = [
        Option(other.capitalize(), move_picker(other), f"MSR {msr}")
        for other, msr in sheet.msrs.items()
        if other != sheet.moving
    ]
    controls: list[Control] = [Menu("Distance", options), Menu("Move another way", ways)]
    lines = [dotted(sheet.moving.capitalize(), f"MSR {sheet.speed}")]
    card = Card("Move how far?", lines, controls=[*controls, Button("Back", MY_TURN())])
    return card.acting_as(stand_in(play, who))


@event_card.register
def _regained(event: economy.BreathRegained, table: Table) -> Cards:
    who, pool = event.who, sheet_of(event.who).breath
    if who.veiled:
        return Card(lines=[f"{bold(who.name)}: Breath regained"])
    rolled = f"{len(event.faces)}d{pool.rating.die} {dice(event.faces)}"
    line = dotted(
        f"{bold(who.name)}: {event.gained} Breath regained",
        rolled + (", halved for being disturbed" if event.halved else ""),
        f"Breath {pool.now}/{pool.most}",
    )
    return Card(lines=[line])
