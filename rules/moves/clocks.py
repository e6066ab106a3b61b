"""`/clock`: progress that outlasts conflicts."""

from collections.abc import Iterable

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import assets
from rules.state.clock import CLOCKS, Clock, SecretClock
from rules.text import SECRET_MARK, clean_name, fold, may_be_id, pick, told_apart

USUAL_SEGMENTS = 4


class ClockAdded(Event):
    clock: Clock
    secret: bool = False


class ClockTicked(Event):
    clock: Clock
    by: int
    secret: bool


def add(play: Play, name: str, segments: int = USUAL_SEGMENTS, secret: bool = False) -> None:
    name = clean_name(name)
    clock = Clock(id=play.dice.token(8), name=name, segments=segments)
    if secret:
        play.require_gm(_("keep a secret clock"))
        _require_free_name(name, secret_clocks(play))
        assets.add(play, SecretClock(id=clock.id, clock=clock))
        play.private = True
    else:
        _put_up(play, clock)
    play.emit(ClockAdded(clock, secret))


def tick(play: Play, name: str, by: int = 1) -> None:
    clock, secret = _own(play, name, _("tick someone else's clock"))
    if by == 0:
        raise RuleError(_("Give the number of segments to fill, or a negative one to clear them."))
    if clock.full and by > 0:
        raise RuleError(_("{clock} is full already.", clock=clock.name))
    if not clock.filled and by < 0:
        raise RuleError(_("{clock} is empty already.", clock=clock.name))
    if secret:
        assets.put(play, secret.evolve(clock=_ticked(play, clock, by, secret=True)))
    else:
        advance(play, clock, by)


def advance(play: Play, clock: Clock, by: int) -> int:
    """Tick one of the table's clocks, whoever is acting. Returns how far it moved."""
    ticked = _ticked(play, clock, by, secret=False)
    clocks = [ticked if one.id == clock.id else one for one in play.campaign.clocks]
    play.change_campaign(clocks=clocks)
    if ticked.full and not clock.full:
        play.chronicle(_("The clock {clock} filled.", clock=clock.name))
    return ticked.filled - clock.filled


def remove(play: Play, name: str) -> None:
    clock, secret = _own(play, name, _("remove someone else's clock"))
    if secret:
        assets.remove(play, secret)
    else:
        play.change_campaign(clocks=[one for one in play.campaign.clocks if one.id != clock.id])
    play.note(_("The clock {clock} is removed.", clock=clock.name))


def reveal(play: Play, name: str) -> None:
    play.require_gm(_("reveal a clock"))
    secret = assets.every(play, SecretClock)
    by_id = [one for one in secret if may_be_id(name) and one.id == name]
    named = [(one.clock.name, one) for one in secret]
    found = by_id[0] if by_id else pick(name, named, _("secret clock"))
    if _called(found.clock.name, play.campaign.clocks):
        raise RuleError(
            _("The table has a clock called {name} too. Remove that first.", name=found.clock.name)
        )
    assets.remove(play, found)
    _put_up(play, found.clock)
    play.emit(ClockAdded(found.clock))


def secret_clocks(play: Play) -> list[Clock]:
    """None, for a player."""
    secret = assets.every(play, SecretClock) if play.is_gm else []
    return sorted((one.clock for one in secret), key=lambda clock: fold(clock.name))


def within_reach(play: Play) -> list[tuple[str, Clock]]:
    """Those that the actor may tick, each with a name that finds it."""
    secret = secret_clocks(play)
    table = [(_open(one, secret), one) for one in play.campaign.clocks if _may_tick(play, one)]
    return [*table, *((_marked(clock), clock) for clock in secret)]


def _may_tick(play: Play, clock: Clock) -> bool:
    return clock.maker == play.actor.tag or play.is_gm


def _marked(clock: Clock) -> str:
    """The name of a secret clock, which one of the table's may share."""
    return f"{SECRET_MARK} {clock.name}"


def _open(clock: Clock, secret: Iterable[Clock]) -> str:
    return told_apart(clock.name, [one.name for one in secret])


def on_show(play: Play, name: str) -> Clock:
    """One of the table's clocks, for something that the table will see."""
    if not may_be_id(name) and (clock := _called(name, play.campaign.clocks)):
        return clock
    clock, secret = _find(play, name)
    if secret:
        raise RuleError(
            _(
                "{clock} is secret, and the table would see this. Use /clock reveal first.",
                clock=clock.name,
            )
        )
    return clock


def _find(play: Play, name: str) -> tuple[Clock, SecretClock | None]:
    named: list[tuple[str, tuple[Clock, SecretClock | None]]]
    secret = assets.every(play, SecretClock) if play.is_gm else []
    hidden = [one.clock for one in secret]
    named = [(_open(clock, hidden), (clock, None)) for clock in play.campaign.clocks]
    for one in secret:
        shared = _called(one.clock.name, play.campaign.clocks) or SECRET_MARK in name
        named.append((_marked(one.clock) if shared else one.clock.name, (one.clock, one)))
    if not may_be_id(name):
        return pick(name, named, _("clock"))
    for _name, found in named:
        if found[0].id == name:
            return found
    raise RuleError(_("That clock is gone. /clock list has the rest."))


def _own(play: Play, name: str, doing: Text) -> tuple[Clock, SecretClock | None]:
    clock, secret = _find(play, name)
    if not _may_tick(play, clock):
        play.require_gm(doing)
    play.private = secret is not None
    return clock, secret


def _ticked(play: Play, clock: Clock, by: int, secret: bool) -> Clock:
    ticked = clock.evolve(filled=min(max(clock.filled + by, 0), clock.segments))
    if ticked != clock:
        play.emit(ClockTicked(ticked, ticked.filled - clock.filled, secret))
    return ticked


def _put_up(play: Play, clock: Clock) -> None:
    clocks, tag = play.campaign.clocks, play.actor.tag
    _require_free_name(clock.name, clocks)
    CLOCKS.require_room(len(clocks), sum(one.maker == tag for one in clocks), exempt=play.is_gm)
    play.change_campaign(clocks=(*clocks, clock.evolve(maker=tag)))


def _called(name: str, clocks: Iterable[Clock]) -> Clock | None:
    return next((clock for clock in clocks if fold(clock.name) == fold(name)), None)


def _require_free_name(name: str, others: Iterable[Clock]) -> None:
    if _called(name, others):
        raise RuleError(_("There is already a clock called {name}. Pick another name.", name=name))
