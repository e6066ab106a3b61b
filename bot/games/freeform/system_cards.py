"""The tracker's panels, where a system rolls the sheet's numbers."""

from collections.abc import Sequence

from bot.cards.actions import view
from bot.cards.blocks import Block
from bot.cards.card import Button, Control, Menu, Option
from bot.cards.forms import Field, Form
from bot.cards.game_cards import ATTEMPT
from bot.games.freeform.cards import ROLL, FreeformCards, health_menu
from rules.engine.play import Play
from rules.games.freeform import action_deck, initiative
from rules.games.freeform.sheet import TEMP, FreeformSheet
from rules.games.freeform.system_rolls import needs_a_number
from rules.games.freeform.tracked import sheet_of
from rules.games.freeform.with_system import WithSystem
from rules.message import _, dotted, spaced
from rules.moves import goals, seating
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import NAME_LIMIT

_BUTTONS = 4


class SystemCards(FreeformCards, game=WithSystem):
    sheet_example = _(
        "Each name, then the number that you roll with it: {example}", example="hp 10, sneak 2"
    )
    player_steps = (
        _("`/track sheet` takes the numbers that you roll with: `hp 10, sneak 2`."),
        _("`/roll dice:sneak` rolls one of them in this game's way, as does **My turn**."),
        FreeformCards.player_steps[2],
    )

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        _first, *rest = super().sheet(table, who)
        chosen = table.game.names_next and not sheet_of(who).init
        turns = "" if chosen else _("initiative {roll}", roll=initiative.dice_for(table, who))
        if action_deck.deals_to(table.game, who):
            turns = _("initiative by cards")
        return [dotted(self.at_a_glance(table, who), turns), *rest]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        sheet, system = who.sheet_as(FreeformSheet), play.game.system
        assert system
        kept = ("ac", TEMP, *sheet.gauges(), *system.carried)
        names = [
            name for name in (sheet.named if system.sheet else sheet.rolls) if name not in kept
        ]
        options = [Option(name, ROLL(name), sheet.written(name)) for name in names]
        rolls: list[Control] = [Menu(_("Roll"), options)]
        if len(names) <= _BUTTONS:
            rolls = [Button(spaced(name, sheet.named[name]), ROLL(name)) for name in names]
        bare = [] if needs_a_number(system) else [Button(spaced(system.id, "+0"), ROLL(""))]
        near = [who, *play.table.opponents(who), *play.table.combatants()]
        return [*bare, *rolls, health_menu(near)]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, attempt_form(goal.id))


@view("goal.attempt.form")
def attempt_form(play: Play, goal: str) -> Form:
    play.require_game(WithSystem)
    wanted, who = goals.in_reach(play.table, goal), seating.speaking(play)
    hint = next(iter(play.game.rolls(who)), play.game.system.example if play.game.system else "")
    about = _("A name on your sheet, a number, or a whole roll")
    field = Field("skill", _("Roll"), hint=hint, long=False, limit=NAME_LIMIT, about=about)
    return Form(wanted.title, ATTEMPT(wanted.id).as_(play.actor.acting_as or ""), [field])
