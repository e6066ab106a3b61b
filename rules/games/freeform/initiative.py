"""Turn order."""

import re

from rules import dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.freeform import action_deck, rolling
from rules.games.freeform.conflict_state import Ties
from rules.games.freeform.tracked import FIXED, MAX_POINTS, sheet_of
from rules.message import _, decimal
from rules.moves import turns
from rules.sheets.local_names import among
from rules.state.character import Character
from rules.state.house_rules import HouseRule
from rules.state.table import Table

REROLL = HouseRule("initiative", _("When initiative is rolled"), "once", ("once", "every-round"))
ORDER = HouseRule("initiative-order", _("Which initiative goes first"), "high", ("high", "low"))

_LOSES_TIES = -4 * MAX_POINTS


class InitiativeRolled(Event):
    group: list[Character]
    rolled: dice.Rolled
    was: int | None = None


def group_of(table: Table, who: Character) -> list[Character]:
    """Everyone who shares their initiative, themselves included, in turn order."""
    if not (group := sheet_of(who).group):
        return [who]
    return [other for other in table.combatants() if sheet_of(other).group == group]


def enter(play: Play, who: Character) -> None:
    """Give a newcomer their place. If the round has passed it, they wait for the next."""
    if others := [other for other in group_of(play.table, who) if other.id != who.id]:
        place_beside(play, [who], others[-1], after=True)
    else:
        roll_for(play, who)
    order = [seat.character for seat in play.conflict.seats]
    if play.conflict.turn in order[order.index(who.id) + 1 :]:
        play.change_seat(who, acted=True)


def dice_for(table: Table, who: Character) -> str:
    """The sheet's own dice; or else its bonus, on the system's dice or the table's die."""
    sheet, system = sheet_of(who), table.game.system
    if not (system and system.initiative and re.fullmatch("([-+][0-9]+)?", sheet.init)):
        return sheet.initiative_roll(table.rule(rolling.DIE))
    numbers, stat = sheet.numbers(), system.initiative.stat
    number = int(sheet.init) if sheet.init else numbers.get(among(stat, numbers) or stat, 0)
    return system.initiative.notation(number if isinstance(number, int) else 0)


def roll_for(play: Play, who: Character, flag: bool = True) -> None:
    """Roll for someone's whole group. `flag` shows the number that this replaces."""
    sheet, group = sheet_of(who), group_of(play.table, who)
    seat = play.conflict.seat(who.id)
    was, last = seat.initiative if seat and flag else None, len(play.conflict.seats)
    if action_deck.deals_to(play.game, who):
        _place(play, group, action_deck.deal(play, group, was), 0, last)
        return
    rolled = rolling.roll(play, who, dice_for(play.table, who))
    result = rolled.results[0]
    if abs(result.total) > MAX_POINTS:
        raise RuleError(
            _(
                "{who}'s initiative is past {most}. Use smaller dice.",
                who=who,
                most=decimal(MAX_POINTS),
            )
        )
    on_dice = int(sum(throw.total for throw in result.throws))
    bonus = result.total - on_dice if result.throws else 0
    rank = 2 * bonus * _direction(play) + who.is_pc
    if sheet.init.startswith(FIXED) and not who.is_pc:
        rank = _LOSES_TIES
    play.emit(InitiativeRolled(group, rolled, was))
    _place(play, group, result.total, rank, last)


def roll_for_all(play: Play) -> None:
    """Fixed entries stay where they are."""
    for who in play.table.combatants():
        group = group_of(play.table, who)
        fighting = [other.id for other in group if not play.game.is_out(other)]
        if fighting[:1] == [who.id] and not sheet_of(who).init.startswith(FIXED):
            roll_for(play, who, flag=False)


def place_beside(play: Play, movers: list[Character], mark: Character, after: bool) -> None:
    ids = {who.id for who in movers}
    seats = [seat for seat in play.conflict.seats if seat.character not in ids]
    at = [seat.character for seat in seats].index(mark.id)
    _place(play, movers, seats[at].initiative or 0, _ranks(play).get(mark.id, 0), at + after)


def _place(play: Play, movers: list[Character], initiative: int, rank: int, at: int) -> None:
    """`at` counts the others' seats, and settles an exact tie."""
    ids, seats = {who.id for who in movers}, play.conflict.seats
    others = [seat for seat in seats if seat.character not in ids]
    moved = [seat.evolve(initiative=initiative) for seat in seats if seat.character in ids]
    ranks = _ranks(play) | dict.fromkeys(ids, rank)
    ranks = {seat.character: ranks.get(seat.character, 0) for seat in seats}
    state = play.conflict.state.evolve(ranks=ranks)
    play.change_conflict(seats=[*others[:at], *moved, *others[at:]], state=state)
    direction = _direction(play)
    turns.reorder(play, lambda seat: ((seat.initiative or 0) * direction, ranks[seat.character]))


def _ranks(play: Play) -> dict[str, int]:
    return play.conflict.state.as_a(Ties).ranks


def _direction(play: Play) -> int:
    # A game may offer the rule with a default of its own.
    order = next((rule for rule in play.game.house_rules if rule.name == ORDER.name), ORDER)
    return 1 if play.table.rule(order) == "high" else -1
