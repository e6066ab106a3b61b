"""Adversaries, and the damage that they take."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, state
from rules.games.astro_inferno.activation import Activation, Blow
from rules.games.astro_inferno.house_rules import HIGHEST_DAMAGE
from rules.games.astro_inferno.purchase import restate
from rules.games.astro_inferno.sheets import Adversary, Rank
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.games.astro_inferno.wounds import Wounded, wound
from rules.message import _
from rules.moves import foes
from rules.moves.character_lookup import find_any
from rules.moves.seating import take_seat
from rules.state.character import Character, Secrecy
from rules.state.table import Table
from rules.text import whole_number


class Struck(Event):
    """An adversary has taken damage."""

    foe: Character
    before: Adversary
    damage: int


def make_foe(
    play: Play,
    name: str,
    sheet: Adversary,
    count: int = 1,
    secret: Secrecy | None = None,
    ally: bool = False,
) -> None:
    if sheet.heads != 1 and sheet.rank is not Rank.MINION:
        raise RuleError(
            _("Only minions come by the head. For several of a boss, use “count”.")
            if sheet.rank is Rank.BOSS
            else _("Only minions come by the head. For several of a champion, use “count”.")
        )
    if sheet.trouble:
        sheet = sheet.evolve(trouble=state.clean_phrase(sheet.trouble))
    foes.muster(play, name, sheet, count, secret, ally)


def damage(
    play: Play, target: str, amount: int, heads: int | None = None, armor: bool = True
) -> None:
    """`/astro damage`. It stands in for the oldest unapplied attack on that target alone."""
    who = find_any(play, target)
    if who.is_pc:
        play.require_gm(_("apply an attack's damage"))
        play.require_control(who)
        if play.in_conflict and who.in_play and play.table.seated_in(who) is None:
            take_seat(play, who)
        play.emit(Wounded(wound(play, who, amount, armor)))
        return
    play.require_gm(_("apply damage to an adversary"))
    if who.channel != play.table.channel:
        raise RuleError(_("{who} is not in a conflict here. Use /conflict add.", who=who))
    earlier = 0
    for held in activation.unapplied(play.table):
        if held.hit and held.hit.heads_to_hit.keys() == {who.id}:
            earlier = held.hit.dealt_to(who.id)
            heads = held.hit.heads_to_hit[who.id] if heads is None else heads
            attack = held.topic(play.table.characters)
            play.note(_("This takes the place of {attack}.", attack=attack))
            _mark_applied(play, held, amount)
            break
    _strike(play, who, amount, 1 if heads is None else heads, earlier)
    if not who.unseen:
        restate(play)


def to_apply(play: Play, prompt: str) -> tuple[Activation, Blow]:
    play.require_gm(_("apply an attack's damage"))
    held = play.table.prompt(prompt, Activation)
    if held is None or held.hit is None or not held.unapplied:
        raise RuleError(_("That damage is already settled. Add more with /astro damage."))
    return held, held.hit


def apply(play: Play, prompt: str, shown: int | None = None, amount: str = "") -> None:
    """The GM's press on an attack's own card. `shown` is the blow's `size` on that card."""
    if shown not in (None, to_apply(play, prompt)[1].size):
        raise RuleError(_("That attack has grown since. Use its newest card, or My turn."))
    held = land(play, prompt, amount)
    # Only the first card of a reply can replace the one that was pressed.
    play.events.insert(0, activation.Revised(held, ""))
    if amount.strip():
        restate(play)


def land(play: Play, prompt: str, amount: str = "") -> Activation:
    """Deal an attack's damage: as rolled, or as typed."""
    held, blow = to_apply(play, prompt)
    dealt = whole_number(amount) if amount.strip() else blow.damage
    if not 0 <= dealt <= MAX_VALUE:
        raise RuleError(_("Damage goes from 0 to {most}.", most=MAX_VALUE))
    for id, heads in blow.heads_to_hit.items():
        if foe := play.table.characters.get(id):
            _strike(play, foe, dealt, heads, blow.dealt_to(id))
        else:
            gone = next(mark.name for mark in blow.marks if mark.id == id)
            play.note(_("{who} is gone, and takes no damage.", who=gone))
    return _mark_applied(play, held, dealt)


def once_applied(table: Table, foe: Character) -> Adversary:
    """An adversary's sheet once every waiting hit has landed as rolled."""
    sheet = foe.sheet_as(Adversary)
    for held in activation.unapplied(table):
        if held.hit and (heads := held.hit.heads_to_hit.get(foe.id)) is not None:
            sheet = sheet.hit(held.hit.damage, heads, _adds_up(table), held.hit.dealt_to(foe.id))
    return sheet


def _adds_up(table: Table) -> bool:
    return table.rule(HIGHEST_DAMAGE) == "total"


def _strike(play: Play, foe: Character, amount: int, heads: int, earlier: int) -> None:
    before = play.fresh(foe).sheet_as(Adversary)
    after = before.hit(amount, heads, _adds_up(play.table), earlier)
    play.emit(Struck(play.change(foe, sheet=after), before, amount))


def _mark_applied(play: Play, held: Activation, dealt: int) -> Activation:
    if blow := held.hit:
        ruled = None if dealt == blow.damage else dealt
        blow = blow.evolve(landed=len(blow.marks), applied=blow.damage, ruled=ruled)
        held = play.revise(held, blow=blow)
    if held.lapsed:
        play.withdraw(held)
    return held
