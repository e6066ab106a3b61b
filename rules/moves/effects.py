"""Named effects on a character, which may run out by themselves."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, joined, listed, ngettext
from rules.moves.character_lookup import find_any, find_combatant, find_some
from rules.state.character import MAX_EFFECTS, MAX_ROUNDS, Character, Edge, Effect
from rules.state.prompt import Prompt
from rules.text import Name, clean_name, fold, pick


class Proposed(Prompt):
    kind: Literal["effect.proposal"] = "effect.proposal"
    about: ClassVar[Text] = _("an effect")

    concerns: str
    name: Name
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    edge: Edge | None = None
    anchor: str | None = None

    def subject(self, characters: Mapping[str, Character]) -> Text:
        return _("{effect} for {who}", effect=self.name, who=characters.get(self.concerns, ""))


def add(
    play: Play,
    who: str,
    name: str,
    rounds: int | None = None,
    edge: Edge | None = None,
    anchor: str | None = None,
) -> None:
    """A player may put effects on their own characters; a GM on anyone."""
    bearers, name, game = find_some(play, who), clean_name(name), play.game
    if (edge or anchor) and not game.takes_turns:
        raise RuleError(
            _("{game} has no turns for an effect to end on. Give only rounds.", game=game.title)
        )
    timer = find_combatant(play, anchor) if anchor else None
    if edge or timer:
        rounds = rounds or 1
    proposed = [one for one in bearers if game.takes_proposals and not play.controls(one)]
    if bearers := [one for one in bearers if one not in proposed]:
        for bearer in bearers:
            play.require_control(bearer)
        _start(play, bearers, name, rounds, edge, timer)
    for bearer in proposed:
        propose(play, bearer, name, rounds, edge, timer)


def propose(
    play: Play,
    who: Character,
    name: str,
    rounds: int | None = None,
    edge: Edge | None = None,
    timer: Character | None = None,
) -> None:
    """It waits for their player or a GM."""
    awaited, anchor = (who.id,) if who.owner else (), timer.id if timer else None
    play.ask(
        Proposed(
            characters=awaited, concerns=who.id, name=name, rounds=rounds, edge=edge, anchor=anchor
        )
    )


def settle(play: Play, prompt: str, allowed: bool) -> None:
    asked = play.answer(prompt, Proposed)
    who, timer = play.fresh(asked.concerns), play.table.characters.get(asked.anchor or "")
    if allowed:
        _start(play, [who], asked.name, asked.rounds, asked.edge, timer)
    else:
        play.note(_("No {effect} for {who}.", effect=asked.name, who=who))


def _start(
    play: Play,
    bearers: list[Character],
    name: str,
    rounds: int | None,
    edge: Edge | None,
    timer: Character | None,
) -> None:
    game = play.game
    for bearer in bearers:
        if edge or timer:
            apply(play, bearer, name, rounds, edge or "end", timer)
        else:
            game.add_condition(play, bearer, name, rounds)
    time = game.round_words.counted(rounds) if rounds else ""
    if rounds and game.takes_turns:
        time = joined(", ", (time, _until(edge, timer)))
    note_start(play, bearers, name, time)


def note_start(play: Play, bearers: list[Character], name: str, time: Text = "") -> None:
    who, count = listed(bearers), len(bearers)
    play.note(
        ngettext(
            "{who} has {effect} for {time}.",
            "{who} have {effect} for {time}.",
            count,
            who=who,
            effect=name,
            time=time,
        )
        if time
        else ngettext("{who} has {effect}.", "{who} have {effect}.", count, who=who, effect=name)
    )


def _until(edge: Edge | None, timer: Character | None) -> Text:
    if timer is None:
        return _("to the start of their turn") if edge == "start" else _("to the end of their turn")
    if edge == "start":
        return _("to the start of {who}'s turn", who=timer)
    return _("to the end of {who}'s turn", who=timer)


def remove(play: Play, who: str, name: str) -> None:
    bearer = find_any(play, who)
    play.require_control(bearer)
    effect = pick(name, ((e.name, e) for e in bearer.effects), _("effect on {who}", who=bearer))
    lift(play, bearer, effect.name)
    note_end(play, bearer, effect.name)


def note_end(play: Play, who: Character, *names: str) -> None:
    play.note(
        ngettext(
            "{effects} ends for {who}.",
            "{effects} end for {who}.",
            len(names),
            effects=listed(names),
            who=who,
        )
    )


def has(who: Character, name: str) -> bool:
    return any(fold(effect.name) == fold(name) for effect in who.effects)


def apply(
    play: Play,
    who: Character,
    name: str,
    rounds: int | None = None,
    edge: Edge = "end",
    anchor: Character | None = None,
) -> None:
    """Put an effect on someone, in place of any with the same name."""
    for old in play.fresh(who).effects:
        if fold(old.name) != fold(name):
            continue
        if old.rounds:
            time = play.game.round_words.counted(old.rounds)
            play.note(
                _(
                    "{who}'s earlier {effect}, with {time} left, is replaced.",
                    who=who,
                    effect=old.name,
                    time=time,
                )
            )
        elif rounds:
            play.note(
                _("{who}'s earlier {effect}, with no end, is replaced.", who=who, effect=old.name)
            )
    who = lift(play, who, name)
    if len(who.effects) >= MAX_EFFECTS:
        raise RuleError(
            _("{who} has {most} effects. End one with /effect remove.", who=who, most=MAX_EFFECTS)
        )
    anchor = anchor or who
    ticked = 0
    conflict = play.table.conflict
    if conflict and play.game.takes_turns and (seat := conflict.seat(anchor.id)):
        # A turn that has already begun does not count against it.
        ticked = conflict.round if seat.acted or conflict.turn == anchor.id else 0
    effect = Effect(name=name, rounds=rounds, anchor=anchor.id, edge=edge, ticked=ticked)
    play.change(who, effects=(*who.effects, effect))


def lift(play: Play, who: Character, name: str) -> Character:
    left = [effect for effect in play.fresh(who).effects if fold(effect.name) != fold(name)]
    return play.change(who, effects=left)


def tick(play: Play, turn: tuple[str, Edge] | None) -> None:
    """Run down what this edge of a turn times or, at a round's end, all that no turn has."""
    now = play.conflict.round
    for who in play.table.combatants():
        left = []
        for effect in who.effects:
            due = effect.ticked != now and turn in (None, (effect.anchor, effect.edge))
            if effect.rounds is None or not due:
                left.append(effect)
            elif effect.rounds > 1:
                left.append(effect.evolve(rounds=effect.rounds - 1, ticked=now))
            else:
                note_end(play, who, effect.name)
        if tuple(left) != who.effects:
            play.change(who, effects=left)


def end_timed(play: Play, who: Character) -> None:
    """Rounds mean nothing outside the conflict that counted them."""
    effects = play.fresh(who).effects
    if timed := [effect.name for effect in effects if effect.rounds]:
        note_end(play, who, *timed)
        play.change(who, effects=[effect for effect in effects if effect.rounds is None])
