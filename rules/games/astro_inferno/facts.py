"""The aspects and truths that stay on the board."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import state
from rules.games.astro_inferno.state import MAX_FACTS, Fact, FactKind, Facts
from rules.message import CharacterName, Text, _
from rules.state.caps import Cap

FACTS = Cap(
    _("a scene"), _("aspects and truths"), MAX_FACTS, _("Ask the GM to remove one."), share=10
)


class Established(Event):
    fact: Fact


def establish(play: Play, kind: FactKind, text: str, by: Text = "") -> None:
    facts = state.facts_of(play.table)
    own = {who.id for who in play.table.party() if who.owner == play.actor.user}
    bought = sum(isinstance(f.by, CharacterName) and f.by.character in own for f in facts)
    FACTS.require_room(len(facts), bought, exempt=play.is_gm)
    fact = Fact(id=play.dice.token(8), kind=kind, text=state.clean_phrase(text, kind), by=by)
    play.change_scene(state=Facts(facts=(*facts, fact)))
    play.emit(Established(fact))
    if kind is FactKind.TRUTH:
        play.chronicle(_("A truth: {text}", text=fact.text))


def declare(play: Play, kind: FactKind, text: str = "") -> None:
    """The GM's aspects and truths are free."""
    require_declarer(play, kind)
    establish(play, kind, text)


def require_declarer(play: Play, kind: FactKind) -> None:
    aspect = kind is FactKind.ASPECT
    play.require_gm(_("declare a free aspect") if aspect else _("declare a free truth"))


def strike(play: Play, fact: str) -> None:
    play.require_gm(_("remove an aspect or a truth"))
    facts = state.facts_of(play.table)
    gone = next((one for one in facts if one.id == fact), None)
    if gone is None:
        raise RuleError(_("That is already off the board. /conflict show has the latest."))
    play.change_scene(state=Facts(facts=tuple(one for one in facts if one is not gone)))
    if gone.kind is FactKind.ASPECT:
        play.note(_("The aspect “{text}” is off the board.", text=gone.text))
    else:
        play.note(_("The truth “{text}” is off the board.", text=gone.text))
