"""An action that waits, with its d20 under the cup, for those who asked to be consulted."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import breath
from rules.games.flagstone.attempts import preventing
from rules.games.flagstone.house_rules import PREVENTION, PREVENTION_COST, numbers_of
from rules.games.flagstone.moves import economy
from rules.games.flagstone.moves.resolution import Declared, Preventer, resolve
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import Consult
from rules.message import Text, _
from rules.moves import sealing, seating
from rules.state.character import Character, Side
from rules.state.secrets import SealedPrompt
from rules.state.table import Table


class Pending(SealedPrompt):
    kind: Literal["flagstone.prevention"] = "flagstone.prevention"
    about: ClassVar[Text] = _("prevent an action, or let it happen")
    blocks_close: ClassVar[bool] = True
    sides: ClassVar[int] = 20

    declared: Declared
    preventers: tuple[Preventer, ...] = ()
    """They all roll together at the end, as one failure would tell the rest about the total."""
    declined: tuple[str, ...] = ()


class Answered(Event):
    pending: Pending
    who: Character


class PreventionNeedsHealth(economy.ShortOfStamina):
    def __init__(self, who: Character, bill: breath.Bill, prompt: str, bonus: int) -> None:
        super().__init__(who, bill)
        self.prompt = prompt
        self.bonus = bonus


def consult(play: Play, when: Consult) -> None:
    who = seating.speaking(play)
    play.change_sheet(who, consult=when)
    play.private |= who.veiled
    notes = {
        Consult.OFF: _("{who} is no longer consulted: actions resolve at once.", who=who),
        Consult.ME: _(
            "{who} will be consulted for prevention before any action against them.", who=who
        ),
        Consult.ALL: _(
            "{who} will be consulted for prevention before any opponent's action.", who=who
        ),
    }
    play.note(notes[when])


def consulted(table: Table, declared: Declared) -> list[str]:
    actor = table.characters[declared.actor]

    def wants(who: Character) -> bool:
        if (when := sheet_of(who).consult) is Consult.OFF:
            return False
        attacked = who.id == declared.target and not declared.willing
        opposes = (who.side is Side.FOE) != (actor.side is Side.FOE)
        return attacked or (when is Consult.ALL and opposes)

    return [who.id for who in table.present() if wants(who)]


def hold(play: Play, declared: Declared, awaited: list[str]) -> None:
    pending = Pending(characters=tuple(awaited), concerns=declared.actor, declared=declared)
    play.ask(sealing.with_sealed_die(play, pending))


def prevent(play: Play, prompt: str = "", bonus: int = 0, with_health: int = 0) -> None:
    """Anyone able may try once, whether or not the action waits for them."""
    pending = _waiting(play, prompt)
    who = _answering(play, pending)
    sheet, declared = sheet_of(who), pending.declared
    if who.id == declared.actor:
        raise RuleError(_("That is {who}'s own action. It waits for the others' answers.", who=who))
    if who.id in (*pending.declined, *(one.character for one in pending.preventers)):
        raise RuleError(_("{who} has already answered. It waits for the others.", who=who))
    if sheet.dying:
        raise RuleError(_("{who} is dying, and can prevent nothing.", who=who))
    try:
        bill = economy.pay(play, who, price(play.table, who), with_health)
    except economy.ShortOfStamina as short:
        raise PreventionNeedsHealth(who, short.bill, pending.id, bonus) from None
    rules, domain = play.table.rules, declared.attempt.domain
    formula, number = play.rule(PREVENTION), numbers_of(rules, sheet, domain)
    trying = Preventer(
        character=who.id,
        terms=preventing(rules, sheet, domain, bonus)[1],
        bill=bill,
        formula=formula,
        numbers={name: number(name) for name in PREVENTION.formula(formula).names},
    )
    _heard_from(play, play.revise(pending, preventers=(*pending.preventers, trying)), who)


def price(table: Table, who: Character) -> breath.Bill:
    sheet, rules = sheet_of(who), table.rules
    return breath.breath_bill(sheet, breath.price(PREVENTION_COST, rules, sheet), rules)


def decline(play: Play, prompt: str) -> None:
    pending = play.prompt(prompt, Pending)
    who = seating.answering(play, pending.characters)
    _heard_from(play, play.revise(pending, declined=(*pending.declined, who.id)), who)


def resolve_now(play: Play, prompt: str) -> None:
    play.require_gm(_("resolve an action that is waiting"))
    _finish(play, play.prompt(prompt, Pending))


def on_leave(play: Play, who: Character) -> None:
    for pending in play.table.prompts(Pending):
        if who.id in (pending.declared.actor, pending.declared.target):
            play.withdraw(pending)
            play.note(_("With {who} gone, the action that was waiting comes to nothing.", who=who))
            continue
        staying = [one for one in pending.preventers if one.character != who.id]
        pending = play.revise(pending, preventers=staying)
        if pending.characters == (who.id,):
            _finish(play, pending)


def _waiting(play: Play, prompt: str) -> Pending:
    """The one with that id or, without an id, the oldest that the actor is asked about."""
    waiting = [one for one in play.table.prompts(Pending) if prompt in ("", one.id)]
    if not waiting:
        raise RuleError(
            _("That is already settled. /conflict show has the latest.")
            if prompt
            else _("No action is waiting. Use /flagstone consult to be asked before the next one.")
        )
    return next(filter(play.may_answer, waiting), waiting[0])


def _answering(play: Play, pending: Pending) -> Character:
    if play.actor.acting_as or not play.may_answer(pending):
        return seating.acting(play)
    return seating.answering(play, pending.characters)


def _heard_from(play: Play, pending: Pending, who: Character) -> None:
    pending = play.release(pending, who)
    if pending.characters:
        play.emit(Answered(pending, who))
    else:
        _finish(play, pending)


def _finish(play: Play, pending: Pending) -> None:
    play.withdraw(pending)
    secret = play.records.secret(pending.secret)
    if secret is None:
        play.note(_("The sealed d20 is no longer kept, so the action is called off."))
        return
    if not play.fresh(pending.declared.actor).veiled:
        sealing.turn_over(play, secret)
    resolve(play, pending.declared, secret.faces[0], pending.preventers, secret)
