"""The aspects and truths that stay on the board."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import state
from rules.games.astro_inferno.state import MAX_FACTS, Fact, FactKind, Facts
from rules.state.caps import Cap

FACTS = Cap("scene", "aspects and truths", MAX_FACTS, "Ask the GM to remove one.", share=10)


class Established(Event):
    fact: Fact


def establish(play: Play, kind: FactKind, text: str, by: str) -> None:
    facts = state.facts_of(play.table)
    own = {who.name for who in play.table.party() if who.owner == play.actor.user}
    FACTS.require_room(len(facts), sum(fact.by in own for fact in facts), exempt=play.is_gm)
    fact = Fact(id=play.dice.token(8), kind=kind, text=state.clean_phrase(text, kind), by=by)
    play.change_scene(state=Facts(facts=(*facts, fact)))
    play.emit(Established(fact))
    if kind is FactKind.TRUTH:
        play.chronicle(f"A truth: {fact.text}")


def declare(play: Play, kind: FactKind, text: str = "") -> None:
    """The GM's aspects and truths are free."""
    play.require_gm(f"declare a free {kind}")
    establish(play, kind, text, by="")


def strike(play: Play, fact: str) -> None:
    play.require_gm("remove an aspect or a truth")
    facts = state.facts_of(play.table)
    gone = next((one for one in facts if one.id == fact), None)
    if gone is None:
        raise RuleError("That is already off the board. /conflict show has the latest.")
    play.change_scene(state=Facts(facts=tuple(one for one in facts if one is not gone)))
    play.note(f"The {gone.kind} “{gone.text}” is off the board.")
