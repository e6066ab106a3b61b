"""Concentration is an effect on the caster, so that `/effect` starts and ends it too."""

from collections.abc import Iterable

from rules.engine.play import Play
from rules.games.d20 import conditions
from rules.games.d20.blow import Blow
from rules.games.d20.editions import edition_of
from rules.games.d20.sheet import sheet_of
from rules.message import _, listed
from rules.moves import effects
from rules.state.character import MAX_EFFECTS, Character, Effect
from rules.state.table import Table
from rules.text import fold

_CONDITION = "concentrating"


def holds(who: Character) -> bool:
    return bool(who.effects and conditions.names_of(who, _CONDITION))


def begin(play: Play, who: Character, spell: str) -> None:
    end(play, who)
    effects.apply(play, who, f"{_CONDITION}: {spell}")


def sustain(play: Play, who: Character, bearers: Iterable[Character], effect: str) -> None:
    pairs = [*sheet_of(play.fresh(who)).sustains, *((bearer.id, effect) for bearer in bearers)]
    play.change_sheet(who, sustains=tuple(dict.fromkeys(pairs)))


def borne(table: Table, who: Character) -> tuple[tuple[str, Effect], ...]:
    """Its own effect and all that it sustains, each with its bearer's id."""
    own = [(who.id, name) for name in conditions.names_of(who, _CONDITION)]
    return tuple(
        (id, effect)
        for id, name in dict.fromkeys((*own, *sheet_of(who).sustains))
        if id in table.characters
        for effect in table.characters[id].effects
        if fold(effect.name) == fold(name)
    )


def resume(play: Play, who: Character, sustained: Iterable[tuple[str, Effect]]) -> None:
    """The hit that broke it has been taken back."""
    for id, effect in sustained:
        bearer = play.table.characters.get(id)
        if bearer and not effects.has(bearer, effect.name) and len(bearer.effects) < MAX_EFFECTS:
            play.change(bearer, effects=(*bearer.effects, effect))
            sustain(play, who, [bearer], effect.name)
    play.note(_("{who} is concentrating after all.", who=who))


def end(play: Play, who: Character) -> None:
    """With all that it sustained. `who` may have just left play."""
    everyone = play.table.characters
    who = everyone.get(who.id, who)
    ended: dict[str, list[Character]] = {}
    for id, effect in borne(play.table, who):
        ended.setdefault(effect.name, []).append(effects.lift(play, everyone[id], effect.name))
    for name, bearers in ended.items():
        if conditions.read(name)[0] == _CONDITION:
            play.note(_("{who} stops concentrating.", who=who))
        elif known := [one for one in bearers if play.private or not one.unseen]:
            play.note(_("{effect} ends for {who}.", effect=name, who=listed(known)))
    if who.id in everyone and sheet_of(who).sustains:
        play.change_sheet(who, sustains=())
    play.drop(
        lambda p: isinstance(p, Blow) and p.characters == (who.id,) and _tests_concentration(p)
    )


def follow_up(play: Play, was: Character) -> None:
    """End it for someone who has lost its effect, is helpless or is gone."""
    who = play.table.characters.get(was.id)
    if not (holds(was) or (who and (holds(who) or sheet_of(who).sustains))):
        return
    helpless = edition_of(play.table).helpless
    if who is None or not holds(who) or not conditions.held(who).keys().isdisjoint(helpless):
        end(play, who or was)


def _tests_concentration(blow: Blow) -> bool:
    return blow.save is not None and blow.save.concentration
