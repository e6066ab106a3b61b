"""Initiative, and the first turn's temporary Breath."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import breath
from rules.games.flagstone.house_rules import die_of
from rules.games.flagstone.sheet import sheet_now, sheet_of
from rules.games.flagstone.state import (
    Advantage,
    Initiative,
    change_fight,
    fight_of,
    in_opening_round,
)
from rules.games.flagstone.stats import MAX_MODIFIER, Attribute
from rules.message import Text, _
from rules.moves import seating, turns
from rules.state.character import Character
from rules.state.prompt import Prompt


class InitiativeCall(Prompt):
    kind: Literal["flagstone.initiative"] = "flagstone.initiative"
    about: ClassVar[Text] = _("an attribute for initiative")


class InitiativeRolled(Event):
    call: InitiativeCall
    """With those who have yet to pick."""
    who: Character | None


def command(
    play: Play, advantage: Advantage | None, attribute: Attribute | None, bonus: int, casting: int
) -> None:
    """`/flagstone initiative` calls for it or, given only an attribute, answers the call."""
    answering = not play.is_gm or play.table.prompts(InitiativeCall)
    if attribute and answering and advantage is None:
        pick(play, "", attribute, bonus, casting)
    elif bonus or casting:
        raise RuleError(_("A bonus or a casting time goes with “attribute”, in answer to a call."))
    else:
        call(play, advantage or Advantage.NOBODY, attribute)


def call(play: Play, advantage: Advantage, attribute: Attribute | None = None) -> None:
    """The GM's characters roll at once, with `attribute` or else their best die."""
    play.require_gm(_("call for initiative"))
    conflict = play.conflict
    play.drop(lambda prompt: isinstance(prompt, InitiativeCall))
    change_fight(play, opening_round=None)
    if not any(who.is_pc for who in play.table.combatants()):
        for who in play.table.cast():
            if who.in_play:
                seating.take_seat(play, who)
    if not play.table.standing():
        raise RuleError(_("Nobody is here to roll. Add foes, and have the players press Join."))
    turns.end_turn(play)
    seats = [seat.evolve(acted=False, initiative=None) for seat in play.conflict.seats]
    play.change_conflict(seats=seats)
    change_fight(
        play,
        opening_round=conflict.round,
        advantage=advantage,
        initiative={},
        actions={},
        attacks={},
    )
    awaited = []
    for who in play.table.combatants():
        seat = play.conflict.seat(who.id)
        if who.owner and seat and not seat.away and not sheet_of(who).dying:
            awaited.append(who.id)
        else:
            _roll(play, who, None if who.owner else attribute)
    _sort(play)
    asked = play.ask(InitiativeCall(characters=tuple(awaited)))
    # With no player seated yet, the card stays open for them to come in by.
    walk_in = not any(who.is_pc for who in play.table.combatants())
    change_fight(play, call=asked.id, walk_in=walk_in)
    if not awaited and not walk_in:
        _conclude(play, asked, None)


def pick(play: Play, prompt: str, attribute: Attribute, bonus: int = 0, casting: int = 0) -> None:
    """A player who is not yet in the conflict joins it by picking. `prompt` may be blank."""
    fight, calls = fight_of(play.table), play.table.prompts(InitiativeCall)
    if fight.opening_round is None or prompt not in ("", fight.call, *(one.id for one in calls)):
        raise RuleError(
            _(
                "Initiative is not being rolled now. "
                "A GM calls for it with /flagstone initiative, and a latecomer presses Join."
            )
        )
    if calls and (asked := calls[0]).characters and play.may_answer(asked):
        who = seating.answering(play, asked.characters)
    else:
        who = seating.acting(play)
    if who.id in fight_of(play.table).initiative:
        raise RuleError(_("{who} has already rolled initiative. The board has the order.", who=who))
    _roll(play, who, attribute, bonus, casting)
    _sort(play)
    _overtake(play, who)
    calls = play.table.prompts(InitiativeCall)
    asked = calls[0] if calls else InitiativeCall(characters=())
    if who.id in asked.characters:
        asked = play.release(asked, who)
    if asked.characters:
        play.emit(InitiativeRolled(asked, who))
    else:
        _conclude(play, asked, who)


def roll_the_rest(play: Play, prompt: str) -> None:
    play.require_gm(_("roll for the others"))
    settle(play, play.prompt(prompt, InitiativeCall))


def settle(play: Play, asked: InitiativeCall) -> None:
    for id in asked.characters:
        _roll(play, play.fresh(id), None)
    _sort(play)
    _conclude(play, asked.evolve(characters=()), None)


def on_join(play: Play, who: Character) -> None:
    """A latecomer rolls too, and shares their side's advantage in the opening round."""
    if fight_of(play.table).opening_round is None:
        return
    if who.owner is None:
        _roll(play, who, None)
        _sort(play)
    elif calls := play.table.prompts(InitiativeCall):
        play.revise(calls[0], characters=(*calls[0].characters, who.id))
    else:
        play.ask(InitiativeCall(characters=(who.id,)))


def on_leave(play: Play, who: Character) -> None:
    rolls = fight_of(play.table).initiative
    change_fight(play, initiative={id: roll for id, roll in rolls.items() if id != who.id})
    for asked in play.table.prompts(InitiativeCall):
        if asked.characters == (who.id,) and play.conflict.turn is None:
            _conclude(play, asked.evolve(characters=()), None)


def end_turn(play: Play, who: Character) -> None:
    if sheet_now(play, who).temporary_breath:
        play.change_sheet(who, temporary_breath=0)


def start_round(play: Play) -> None:
    """Nobody rolls again: the timing bonus comes off, and the order is sorted afresh."""
    change_fight(play, actions={}, attacks={})
    for who in play.table.combatants():
        end_turn(play, who)
    if fight_of(play.table).initiative:
        _sort(play)


def _overtake(play: Play, who: Character) -> None:
    """A slow tap does not lose the first turn, as long as nobody has used it."""
    conflict = play.conflict
    begun = fight_of(play.table).actions or any(seat.acted for seat in conflict.seats)
    leads = in_opening_round(play.table) and turns.yet_to_act(play.table)[:1] == [play.fresh(who)]
    if leads and not begun and conflict.turn != who.id:
        play.change_conflict(turn=None)


def _roll(
    play: Play, who: Character, attribute: Attribute | None, bonus: int = 0, casting: int = 0
) -> None:
    sheet, fight = sheet_now(play, who), fight_of(play.table)
    attribute = attribute or max(Attribute, key=lambda one: one.rating(sheet).range)
    rating, rules = attribute.rating(sheet), play.table.rules
    sides = die_of(rules, rating.range)
    roll = Initiative(
        attribute=attribute,
        range=rating.range,
        faces=(play.dice.die(20), play.dice.die(sides)),
        sides=sides,
        bonus=sheet.initiative + bonus,
        advantage=in_opening_round(play.table) and fight.advantage.favours(who),
        casting=casting,
        lot=play.dice.token(8),
    )
    play.change_sheet(who, temporary_breath=min(MAX_MODIFIER, roll.temporary_breath))
    roll = roll.evolve(affords=breath.affordable_actions(sheet_now(play, who), rules))
    change_fight(play, initiative=fight.initiative | {who.id: roll})


def _sort(play: Play) -> None:
    """Whoever has yet to roll goes last."""
    table, opening = play.table, in_opening_round(play.table)
    places = {id: roll.place(opening) for id, roll in fight_of(table).initiative.items()}
    counts = {id: place[0] for id, place in places.items()}
    seats = [seat.evolve(initiative=counts.get(seat.character)) for seat in play.conflict.seats]
    play.change_conflict(seats=seats)
    turns.reorder(play, lambda seat: places.get(seat.character, ()))


def _conclude(play: Play, asked: InitiativeCall, last: Character | None) -> None:
    play.withdraw(asked)
    play.emit(InitiativeRolled(asked, last))
    if play.conflict.turn is None:
        turns.advance(play)
