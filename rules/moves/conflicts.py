"""Opening, joining, leaving and closing a conflict."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Message, Text, _, listed, spaced
from rules.moves import effects, fate_rolls, goals, hidden_goals
from rules.moves.character_lookup import find_any
from rules.moves.final_moments import retire
from rules.moves.leaving import leave_seat, stop_waiting_on
from rules.moves.seating import acting, speaking
from rules.state.character import Character, Side, Status
from rules.state.goal import Goal
from rules.state.prompt import Lasts, Prompt
from rules.state.scene import Conflict
from rules.state.table import Table
from rules.text import clean_name


class Opened(Event):
    conflict: Conflict


class Closed(Event):
    conflict: Conflict


class CloseInDoubt(Event):
    """Closing would settle things, so the GM is asked first."""

    conflict: Conflict
    covered: list[Character]
    goals: list[Goal]
    waits: list[Prompt]


class NoFoesLeft(Prompt):
    kind: Literal["conflict.won"] = "conflict.won"
    about: ClassVar[Text] = _("close the conflict")
    optional: ClassVar[bool] = True


def open_conflict(play: Play, name: str | None) -> None:
    play.require_gm(_("start a conflict"))
    if play.in_conflict:
        raise RuleError(
            _(
                "{conflict} is still open here. Use /conflict close, or another channel.",
                conflict=play.conflict.title,
            )
        )
    conflict = Conflict(
        id=play.dice.token(10),
        name=clean_name(name) if name else "",
        state=play.game.conflict_state(),
    )
    play.change_scene(conflict=conflict)
    goals.clear_settled(play)
    play.emit(Opened(conflict))
    play.chronicle(_("{conflict} began.", conflict=conflict.title))
    play.game.on_start(play)


def join(play: Play) -> None:
    conflict, who = play.conflict, speaking(play)
    if conflict.seat(who.id):
        raise RuleError(
            _(
                "{who} is already in {conflict}. Press My turn to act.",
                who=who,
                conflict=conflict.called,
            )
        )
    play.note(_("{who} joins {conflict}.", who=who, conflict=conflict.called))
    acting(play)


def move_here(play: Play) -> None:
    """Take a character out of another channel's conflict and into this one."""
    who = speaking(play)
    channel = play.table.seated_in(who)
    if channel is not None and channel != play.table.channel:
        if who.channel is not None:
            raise RuleError(
                _(
                    "{who} is {status} there, and must see that conflict out.",
                    who=who,
                    status=who.status,
                )
            )
        with play.elsewhere(channel):
            play.note(_("{who} leaves for another conflict.", who=who))
            leave_seat(play, who)
    join(play)


def remove(play: Play, who: str, why: str | Message | None = None) -> None:
    conflict, leaver = play.conflict, find_any(play, who)
    play.require_control(leaver)
    if leaver.unseen and leaver.channel is not None:
        play.discard(leaver)
        play.note(_("{who} is gone, unseen.", who=leaver))
        return
    if not conflict.seat(leaver.id):
        raise RuleError(
            _(
                "{who} is not in {conflict}. /conflict show lists who is.",
                who=leaver,
                conflict=conflict.called,
            )
        )
    if leaver.status in (Status.CHOOSING, Status.BLAZING):
        raise RuleError(
            _(
                "{who} is {status}. Answer or cancel that in /waiting.",
                who=leaver,
                status=leaver.status,
            )
        )
    if leaver.fate:
        play.require_gm(_("remove a character who is in Fate's hands"))
    reason = clean_name(why) if why and isinstance(why, str) else why
    out = _("Out of {conflict}: {who}", conflict=conflict.called, who=leaver)
    play.note(_("{news} ({reason})", news=out, reason=reason) if reason else out)
    fate_rolls.void(play, leaver)
    leave_seat(play, leaver)


def close(play: Play, confirmed: str | None = None) -> None:
    """`confirmed` is the id of the conflict that the GM has agreed to close."""
    _close(play, confirmed, by_tap=False)


def close_this(play: Play, conflict: str) -> None:
    """From a panel, which may have outlived its conflict."""
    _require_same(play.conflict, conflict)
    _close(play, None, by_tap=True)


def _close(play: Play, confirmed: str | None, by_tap: bool) -> None:
    """A tap is easily a slip, so it also asks before it cancels what someone is owed."""
    conflict = play.conflict
    play.require_gm(_("close a conflict"))
    _require_same(conflict, confirmed or conflict.id)
    require_nobody_choosing(play)
    covered, unsettled = covered_by(play.table), goals.open_goals(play.table)
    owed = [p for p in play.scene.prompts if p.owed and p.lasts <= Lasts.CONFLICT]
    if confirmed is None and (covered or unsettled or (by_tap and owed)):
        play.emit(CloseInDoubt(conflict, covered, unsettled, owed))
    else:
        end(play)


def covered_by(table: Table) -> list[Character]:
    """Those whose Fate the close of this conflict reveals."""
    return [who for who in fate_rolls.covered(table) if who.fate and who.fate.conflict]


def _require_same(conflict: Conflict, id: str) -> None:
    if id != conflict.id:
        raise RuleError(_("That conflict is already closed. Use /conflict close for this one."))


def close_as_won(play: Play, prompt: str) -> None:
    play.answer(prompt, NoFoesLeft)
    end(play)


def end(play: Play, how: Text = "") -> None:
    """Every ending comes through here. `how` is for the chronicle."""
    require_nobody_choosing(play)
    conflict, channel = play.conflict, play.table.channel
    play.emit(Closed(conflict))
    play.chronicle(spaced(_("{conflict} ended.", conflict=conflict.title), how))
    doomed = fate_rolls.reveal(play, conflict.id)
    play.drop(lambda prompt: prompt.lasts <= Lasts.CONFLICT)
    play.game.on_close(play)
    for who in play.table.combatants(Side.PARTY):
        effects.end_timed(play, who)
    hidden_goals.keep(play, ())
    play.change_scene(conflict=None)
    for who in list(play.table.characters.values()):
        if not who.is_pc and who.channel == channel:
            stop_waiting_on(play, who, Lasts.FOR_GOOD)
            play.discard(who)
    goals.ask_rulings(play)
    for who in doomed:
        retire(play, who)


def require_nobody_choosing(play: Play) -> None:
    for prompt in play.scene.prompts:
        if prompt.blocks_close:
            names = listed(map(play.fresh, prompt.characters)) or _("the GM")
            topic = prompt.topic(play.table.characters)
            raise RuleError(
                _(
                    "Still waiting for {names}: {topic}. A GM can answer or cancel in /waiting.",
                    names=names,
                    topic=topic,
                )
            )


def offer_close_if_won(play: Play, before: Table) -> None:
    if not play.in_conflict:
        return
    if any(goals.contenders(play.table, Side.FOE)):
        play.drop(lambda prompt: isinstance(prompt, NoFoesLeft))
        return
    cleared = before.standing(Side.FOE) and not play.table.standing(Side.FOE)
    if (cleared or any(goals.contenders(before, Side.FOE))) and not play.table.prompts(NoFoesLeft):
        play.ask(NoFoesLeft())
