"""Foes and allies: the roster, bringing them in, and their secrets."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves.character_lookup import among, each_name, unused_name
from rules.moves.seating import take_seat
from rules.state.caps import COMBATANTS, FOES, ROSTER
from rules.state.character import Character, Secrecy, Side
from rules.state.game_state import Sheet
from rules.text import clean_name, fold


class Prepared(Event):
    who: Character


class Entered(Event):
    """Copies of one foe or ally come in."""

    arrivals: list[Character]


class Unveiled(Event):
    who: Character
    was_unseen: bool


def muster(
    play: Play,
    name: str,
    sheet: Sheet,
    count: int = 1,
    secret: Secrecy | None = None,
    ally: bool = False,
) -> list[Character]:
    """A game's `foe` command: into the open conflict, or else privately onto the roster."""
    play.require_gm(_("make a foe"))
    foe = Character(
        id=_new_id(play),
        name=clean_name(name),
        sheet=sheet,
        side=Side.ALLY if ally else Side.FOE,
        secret=secret or Secrecy.NONE,
    )
    if play.in_conflict:
        return bring_in(play, foe, count)
    prepared = roster(play)
    for old in prepared:
        if fold(old.name) == fold(foe.name):
            foe = foe.evolve(id=old.id)
    if foe.id not in play.table.characters:
        ROSTER.require_room(len(prepared))
    play.private = True
    play.emit(Prepared(play.put(foe)))
    if count > 1:
        play.note(_("The roster keeps one of each. Give the count to /conflict add."))
    return [foe]


def roster(play: Play) -> list[Character]:
    return [who for who in play.table.unseen() if who.channel is None]


def add(
    play: Play, who: str, count: int = 1, secret: Secrecy | None = None, ally: bool | None = None
) -> None:
    """`/conflict add`: copies of prepared foes, or player characters. Commas part the names."""
    play.require_conflict()
    play.require_gm(_("add to a conflict"))
    addable = roster(play) + play.table.party()
    names = each_name(who, addable)
    found = [among(name, addable, _("prepared foe or character")) for name in names]
    if len({(secret or one.secret) is Secrecy.ALL for one in found}) > 1:
        raise RuleError(_("The table would see this command. Bring in the unseen by themselves."))
    for one in found:
        if one.is_pc:
            _add_player_character(play, one, count, secret)
        else:
            side = one.side if ally is None else Side.ALLY if ally else Side.FOE
            bring_in(play, one.evolve(secret=secret or one.secret, side=side), count)


def _add_player_character(play: Play, found: Character, count: int, secret: Secrecy | None) -> None:
    conflict = play.conflict
    if count != 1 or secret not in (None, Secrecy.NONE):
        raise RuleError(_("{who} is a player character: there is one, and no secret.", who=found))
    if conflict.seat(found.id):
        raise RuleError(_("{who} is already in {conflict}.", who=found, conflict=conflict.called))
    if not found.in_play:
        raise RuleError(_("{who} is out of play: {status}.", who=found, status=found.status))
    play.note(_("{who} joins {conflict}.", who=found, conflict=conflict.called))
    take_seat(play, found)


def bring_in(play: Play, foe: Character, count: int = 1) -> list[Character]:
    unseen = foe.secret is Secrecy.ALL
    lurking = [who for who in play.table.unseen() if who.channel is not None]
    held = len(lurking if unseen else play.conflict.seats)
    COMBATANTS.require_room(held, exempt=True, more=count)
    FOES.require_room(len(play.table.fielded()), more=count)
    # Numbering a public foe around a secret one would give the secret away.
    others = play.table.known() + (lurking if unseen else [])
    arrivals: list[Character] = []
    for _unused in range(count):
        name = unused_name(foe.name, others + arrivals, numbered=count > 1)
        copy = foe.evolve(id=_new_id(play), name=name, channel=play.table.channel)
        arrivals.append(play.put(copy))
    play.private |= unseen
    play.emit(Entered(arrivals))
    return arrivals if unseen else [take_seat(play, who) for who in arrivals]


def unveil(play: Play, who: str, numbers: bool = True) -> None:
    """Show the table a secret foe, with its numbers or without."""
    play.require_gm(_("unveil a foe"))
    foe = among(who, veiled(play), _("secret foe"), play.table.known())
    if not (numbers or foe.unseen):
        raise RuleError(_("{who} is already in sight. Unveil shows their numbers too.", who=foe))
    name = unused_name(foe.name, play.table.known()) if foe.unseen else foe.name
    shown = play.change(foe, secret=Secrecy.NONE if numbers else Secrecy.STATS, name=name)
    play.emit(Unveiled(shown, foe.unseen))
    take_seat(play, shown)


def unveil_all(play: Play, ids: list[str]) -> None:
    """Those of one arrival who are still secret."""
    play.require_gm(_("unveil a foe"))
    if not (left := [who for who in veiled(play) if who.id in ids]):
        raise RuleError(_("They are already unveiled, or gone."))
    for who in left:
        unveil(play, who.id)


def veiled(play: Play) -> list[Character]:
    here = [who for who in play.table.characters.values() if who.channel == play.table.channel]
    return [who for who in here if who.veiled]


def _new_id(play: Play) -> str:
    # Random, as a counter would show how many unseen foes were made in between.
    return f"npc.{play.dice.token(8)}"
