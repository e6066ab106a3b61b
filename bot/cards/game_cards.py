"""What a game adds to the shared cards."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from bot.cards.actions import Action
from bot.cards.blocks import Block, Gauge
from bot.cards.card import Card, Control, Option
from bot.cards.corrections import whose_number
from bot.cards.foe_forms import ADD_FROM_NUMBERS, foe_form, numbers_field
from bot.cards.forms import Form
from rules.engine.play import Play
from rules.message import Text, _, dotted, spaced
from rules.moves import goals
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.ruleset import Ruleset
from rules.state.table import Table

ATTEMPT = Action("goal.attempt", goals.attempt)


class GameCards:
    """Subclass it as `class MyCards(GameCards, game=MyGame)`."""

    _by_game: ClassVar[dict[type, "GameCards"]] = {}

    sheet_example: ClassVar[Text] = ""
    """A line to paste, as the sheet form's hint."""
    pitch: ClassVar[Text] = ""
    """For a GM who is picking a game, if its title does not say what it is for."""
    player_steps: ClassVar[tuple[Text, ...]] = ()
    gm_steps: ClassVar[tuple[Text, ...]] = ()
    """A newcomer's next three commands once a conflict is open, for `/help`."""

    def __init_subclass__(cls, game: type[Ruleset]) -> None:
        cls._by_game[game] = cls()

    @classmethod
    def of(cls, game: Ruleset) -> "GameCards":
        """Its own, or those of the game that it builds on."""
        for kind in type(game).__mro__:
            if cards := cls._by_game.get(kind):
                return cards
        return GameCards()

    def can_follow(self, table: Table, who: Character | None, step: Text) -> bool:
        """Whether one of `player_steps` would work. `who` is None until they have a character."""
        return True

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, Any]:
        """By id: a frozen value with whatever each one's `summary` needs of the table, if any.

        A row of the board is drawn again only when its character or their situation changes.
        """
        return {}

    def meters(self, who: Character) -> Sequence[Gauge]:
        """What runs out or fills up, the most telling first. Never asked of a secret foe."""
        return ()

    def summary(self, who: Character, situation: Any) -> Text:
        """The few numbers that follow the meters on the board. Never asked of a secret foe."""
        return dotted(*(spaced(field, n) for field, n in who.sheet.numbers().items()))

    def glimpse(self, who: Character, situation: Any) -> Text:
        """What the board says of a secret foe."""
        return _("numbers secret")

    def initiative(self, game: Ruleset, who: Character, number: int) -> Text:
        """As the board shows it."""
        return number

    def summary_at(self, table: Table, who: Character) -> Text:
        return self.summary(who, self.situations(table, [who]).get(who.id))

    def at_a_glance(self, table: Table, who: Character) -> Text:
        return dotted(*self.meters(who), self.summary_at(table, who))

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        return [self.at_a_glance(table, who)]

    def board(self, table: Table) -> Sequence[Block]:
        """Lines that go above the combatants."""
        return ()

    def board_controls(self, table: Table) -> Sequence[Control]:
        return ()

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        """What `My turn` offers, in three rows at most. Every control will act as `who`."""
        return ()

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        """Up to three more buttons for the public card that announces their turn."""
        return ()

    def has_acted(self, table: Table, who: Character) -> bool:
        """Whether their result's card has taken the place of their turn's, which then goes dead."""
        return False

    def offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        """In a conflict, the controls that each key of `Card.offers` has now."""
        return {}

    def lasting_offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        """As `offers`, with or without a conflict."""
        return {}

    def gm_panel(self, play: Play) -> Sequence[Control]:
        """In a conflict, beside the shared tools: two buttons and a menu at most."""
        return ()

    def foe_form(self, play: Play) -> Form:
        """Behind the GM's `Add foe`. Build it with `foe_forms.foe_form`."""
        return foe_form(play, ADD_FROM_NUMBERS, numbers_field(play.game.foe_sheet().as_text()))

    def damage_form(self, play: Play) -> Form | Card:
        """Behind the GM's `Damage`."""
        return whose_number(play)

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, ATTEMPT(goal.id))
