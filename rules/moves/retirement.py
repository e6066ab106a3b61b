"""The three retirement options, from Contingency, in every game."""

from itertools import count
from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import LabelledEnum, Text, _, spaced
from rules.moves import effects, fate_rolls
from rules.moves.character_lookup import find
from rules.moves.final_moments import retire, stop_waiting_anywhere
from rules.moves.leaving import leave_seat
from rules.moves.seating import speaking, take_seat
from rules.state.character import Character, Status
from rules.state.prompt import Lasts, Prompt
from rules.state.table import Table
from rules.text import clean_story


class Option(LabelledEnum):
    FATE = "fate", _("Leave It To Fate")
    EXIT = "exit", _("Exit The Scene")
    BLAZE = "blaze", _("Blaze Of Glory")

    @classmethod
    def _missing_(cls, value: object) -> "Option | None":
        """As 0.1.0 says it, in its documents and in the buttons that it posted."""
        was = {
            "Leave It To Fate": cls.FATE,
            "Exit The Scene": cls.EXIT,
            "Blaze Of Glory": cls.BLAZE,
        }
        return was.get(str(value))


class Choice(Prompt):
    """The game demands that they pick an option."""

    kind: Literal["retirement.choice"] = "retirement.choice"
    about: ClassVar[Text] = _("a retirement option")
    lasts: ClassVar[Lasts] = Lasts.SCENE
    blocks_close: ClassVar[bool] = True


class Offer(Prompt):
    """They may pick an option, or follow their own game's rules for falling."""

    kind: Literal["retirement.offer"] = "retirement.offer"
    about: ClassVar[Text] = _("a retirement option")
    optional: ClassVar[bool] = True


class Permission(Prompt):
    kind: Literal["retirement.permission"] = "retirement.permission"
    about: ClassVar[Text] = _("a ruling on a retirement option")

    concerns: str
    option: Option


class LastAction(Prompt):
    kind: Literal["retirement.blaze"] = "retirement.blaze"
    about: ClassVar[Text] = _("a last action")
    lasts: ClassVar[Lasts] = Lasts.SCENE
    blocks_close: ClassVar[bool] = True


class Exited(Event):
    who: Character


class Blazed(Event):
    who: Character
    action: str


def demand(play: Play, who: Character) -> None:
    """The game says that this character's career is over."""
    who = play.fresh(who)
    channel = play.table.seated_in(who)
    if channel is not None and channel != play.table.channel:
        # The choice is made where they fight, as that conflict's close reveals Fate.
        play.note(
            _("{who}'s retirement is settled in their conflict, in another channel.", who=who)
        )
        with play.elsewhere(channel):
            demand(play, who)
    elif _already_spared(who):
        fate_rolls.second_retirement(play, who)
    elif who.status is Status.ACTIVE:
        _withdraw(play, who, Offer, Permission)
        play.change(who, status=Status.CHOOSING, channel=play.table.channel)
        play.ask(Choice(characters=(who.id,)))


def offer_to_the_finished(play: Play, before: Table) -> None:
    """Offer the options to whoever has just gone down, and withdraw them from whoever got up.

    Someone who takes a seat while still down is offered them again.
    """
    table = play.table
    joined = _seated(table) - _seated(before) if table.seats is not before.seats else set()
    for id, who in table.characters.items():
        was = before.characters.get(id)
        if was is None or (was is who and id not in joined):
            continue
        if not who.is_pc or who.status is Status.RETIRED:
            continue
        finished, was_finished = play.game.is_finished(who), play.game.is_finished(was)
        if not finished:
            if was_finished:
                _withdraw(play, who, Offer)
        elif not was_finished and _already_spared(who):
            demand(play, who)
        elif who.status is Status.ACTIVE and who.id in (joined if was_finished else _seated(table)):
            _offer(play, who)


def _seated(table: Table) -> set[str]:
    return {seat.character for seat in table.seats}


def _offer(play: Play, who: Character) -> None:
    if play.game.offers_retirement:
        play.ask(Offer(characters=(who.id,)))


def options(table: Table, who: Character) -> list[Option]:
    allowed = {
        Option.FATE: table.conflict is not None or table.game.fate_outside_conflicts,
        Option.EXIT: table.game.may_exit(who, table.rules),
    }
    return [option for option in Option if allowed.get(option, True)]


def is_entitled(play: Play, who: Character) -> bool:
    """Whether an option is theirs without asking."""
    finished = play.game.is_finished(who) and not play.game.is_dead(who)
    entitled = play.is_gm or who.status is Status.CHOOSING or finished
    return entitled and not _already_spared(who)


def choose(play: Play, option: Option) -> None:
    """`/fate`: take an option, or ask a GM for it."""
    who = _ready(play, speaking(play), option)
    if is_entitled(play, who):
        _take(play, who, option)
        return
    if any((p.concerns, p.option) == (who.id, option) for p in play.table.prompts(Permission)):
        raise RuleError(_("{who} has already asked. A GM must press Allow, in /waiting.", who=who))
    _withdraw(play, who, Permission)
    play.ask(Permission(concerns=who.id, option=option))


def choose_offered(play: Play, prompt: str, option: Option) -> None:
    offered = play.answer(prompt, Prompt)
    if not isinstance(offered, Choice | Offer):
        raise RuleError(_("That button offers no retirement option. Use /fate."))
    _take(play, _ready(play, play.fresh(offered.characters[0]), option), option)


def allow(play: Play, prompt: str, allowed: bool) -> None:
    asked = play.answer(prompt, Permission)
    who = play.fresh(asked.concerns)
    if allowed:
        _take(play, _ready(play, who, asked.option), asked.option)
    else:
        play.note(_("The GM says not now: {who} plays on.", who=who))


def blaze(play: Play, prompt: str, action: str = "") -> None:
    """The last action is a Critical, and is resolved before the character goes."""
    who = play.fresh(play.answer(prompt, LastAction).characters[0])
    action = clean_story(action)
    play.emit(Blazed(who, action))
    went = _("{who} went out in a Blaze Of Glory.", who=who)
    play.chronicle(spaced(went, action or play.actor.says))
    retire(play, who)


def act_last(play: Play, who: Character) -> None:
    """A roll typed in a Blaze Of Glory is that last action, and needs no dice."""
    for prompt in play.table.prompts(LastAction):
        if who.id in prompt.characters:
            blaze(play, prompt.id)
            return
    raise RuleError(_("{who}'s last action is due in another channel. Go on there.", who=who))


def call_back(play: Play, who: str | None = None) -> None:
    """`/fate return`: a GM ends an Exit The Scene early."""
    play.require_gm(_("bring a character back early"))
    exited = [other for other in play.table.party() if other.status is Status.EXITED]
    if who or play.actor.acting_as:
        exited = [find(play, who or play.actor.acting_as or "")]
    if len(exited) > 1:
        raise RuleError(_("Several characters have exited. Name one with the option “who”."))
    if not exited or exited[0].status is not Status.EXITED:
        raise RuleError(_("Only a character who chose Exit The Scene can return."))
    come_back(play, exited[0])


def come_back(play: Play, who: Character) -> None:
    play.note(_("{who} returns, with a Trauma.", who=who))
    play.chronicle(_("{who} returned, with a Trauma.", who=who))
    play.game.on_return(play, play.change(who, status=Status.ACTIVE))


def keep_trauma(play: Play, who: Character) -> None:
    """For a game whose sheet has no place for a Trauma, it is an effect that does not run out."""
    who = play.fresh(who)
    names = ("Trauma" if number == 1 else f"Trauma {number}" for number in count(1))
    effects.apply(play, who, next(name for name in names if not effects.has(who, name)))


def on_cancel(play: Play, prompt: Prompt) -> None:
    if isinstance(prompt, Choice | LastAction):
        play.change(play.fresh(prompt.characters[0]), status=Status.ACTIVE, channel=None)


def _already_spared(who: Character) -> bool:
    return who.status in (Status.IN_FATES_HANDS, Status.RETIRING)


def _ready(play: Play, who: Character, option: Option) -> Character:
    if not who.is_pc:
        raise RuleError(
            _("Only a player character retires. Use /conflict remove for {who}.", who=who)
        )
    if who.status is Status.BLAZING:
        raise RuleError(_("{who} is in a Blaze Of Glory. Press Last action, in /waiting.", who=who))
    if who.status is Status.EXITED:
        raise RuleError(_("{who} has exited, until the next Act or a GM's /fate return.", who=who))
    if who.channel not in (None, play.table.channel):
        raise RuleError(
            _("{who}'s retirement is under way in another channel. Go on there.", who=who)
        )
    if option is Option.EXIT and option not in options(play.table, who):
        raise RuleError(_("{who} has too little left to come back. Pick another option.", who=who))
    if option not in options(play.table, who):
        raise RuleError(_("No conflict is open here for Fate to wait on. Use /conflict start."))
    if play.in_conflict:
        return take_seat(play, who)
    if play.table.seated_in(who) is not None:
        raise RuleError(_("{who} is in a conflict in another channel. Choose there.", who=who))
    return who


def _take(play: Play, who: Character, option: Option) -> None:
    _withdraw(play, who, Choice, Offer, Permission)
    if _already_spared(who):
        fate_rolls.second_retirement(play, who)
    elif option is Option.FATE:
        fate_rolls.cover(play, who)
    elif option is Option.BLAZE:
        play.change(who, status=Status.BLAZING, channel=play.table.channel)
        play.ask(LastAction(characters=(who.id,)))
    else:
        play.emit(Exited(play.change(who, status=Status.EXITED, channel=None)))
        play.chronicle(_("{who} exited the scene.", who=who))
        if play.in_conflict:
            leave_seat(play, who)
        stop_waiting_anywhere(play, who, Lasts.SCENE)


def _withdraw(play: Play, who: Character, *kinds: type[Prompt]) -> None:
    for prompt in play.scene.prompts:
        if isinstance(prompt, kinds) and who.id in (prompt.concerns, *prompt.characters):
            play.withdraw(prompt)
