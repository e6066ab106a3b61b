"""What a conflict and a scene remember, and the house rules."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno.house_rules import ASPECT_PRICE, TRUTH_PRICE
from rules.message import LabelledEnum, _
from rules.model import Model
from rules.state.character import Character
from rules.state.formula_rules import Rules, setting
from rules.state.game_state import GameState
from rules.state.table import Table
from rules.stored_message import StoredText
from rules.text import clean_story, one_line

PHRASE_LIMIT = 200
MAX_FACTS = 25
MAX_VERSES_AHEAD = 9

Phrase = Annotated[str, Field(min_length=1, max_length=PHRASE_LIMIT)]


class FactKind(LabelledEnum):
    ASPECT = "aspect", _("Aspect")
    TRUTH = "truth", _("Truth")


_UNSAID = {
    FactKind.ASPECT: _("Say what the aspect is, in a few words."),
    FactKind.TRUTH: _("Say what the truth is, in a few words."),
    None: _("Say what the end trouble is, in a few words."),
}


class Fact(Model):
    id: str
    kind: FactKind
    text: Phrase
    by: StoredText = ""
    """Who bought it; blank for the GM."""


class Facts(GameState):
    """The aspects and truths of a scene."""

    kind: Literal["astro-inferno.facts"] = "astro-inferno.facts"

    facts: tuple[Fact, ...] = Field(default=(), max_length=MAX_FACTS)


class Tally(Model):
    """What one character has done and bought in this verse."""

    checks: int = 0
    extra_actions: int = 0
    extra_damage: int = 0


class Verses(GameState):
    kind: Literal["astro-inferno.verses"] = "astro-inferno.verses"

    troubles: dict[int, Phrase] = {}
    """End troubles, by the verse that they close."""
    tallies: dict[str, Tally] = {}
    surprised: tuple[str, ...] = ()
    """Who has no action in this verse."""


_NOTHING_YET = Tally()


def facts_of(table: Table) -> tuple[Fact, ...]:
    return table.scene.state.as_a(Facts).facts


def verses_of(table: Table) -> Verses:
    return table.conflict.state.as_a(Verses) if table.conflict else Verses()


def tally_of(table: Table, who: Character) -> Tally:
    return verses_of(table).tallies.get(who.id, _NOTHING_YET)


def change_verses(play: Play, **changes: Any) -> None:
    play.change_conflict(state=verses_of(play.table).evolve(**changes))


def count(play: Play, who: Character, what: str) -> Tally:
    """Add one to a number in their tally."""
    tally = tally_of(play.table, who)
    tally = tally.evolve(**{what: getattr(tally, what) + 1})
    change_verses(play, tallies=verses_of(play.table).tallies | {who.id: tally})
    return tally


def price(rules: Rules, kind: FactKind) -> int:
    return int(setting(rules, ASPECT_PRICE if kind is FactKind.ASPECT else TRUTH_PRICE))


def clean_phrase(text: str, kind: FactKind | None = None) -> str:
    """An aspect, a truth or, with no `kind`, an end trouble."""
    phrase = one_line(clean_story(text))
    if not phrase:
        raise RuleError(_UNSAID[kind])
    if len(phrase) > PHRASE_LIMIT:
        raise RuleError(
            _(
                "That text has {count} characters. The most is {most}.",
                count=len(phrase),
                most=PHRASE_LIMIT,
            )
        )
    return phrase
