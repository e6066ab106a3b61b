"""Damage and healing. What a player does to someone else waits for their player or a GM."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from rules import dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.freeform import rolling
from rules.games.freeform.game import tracker_of
from rules.games.freeform.tracked import MAX_POINTS, is_several, sheet_of
from rules.message import Text, _, abridged, decimal, listed, signed
from rules.moves import goals, seating
from rules.moves.character_lookup import find_some
from rules.moves.notation import Reader
from rules.state.character import Character
from rules.state.prompt import Lasts, Prompt
from rules.stored_message import StoredText
from rules.text import plain

Share = Literal["all", "half", "none"]


class Proposal(Prompt):
    """Hit points outlast a conflict, so it waits for as long as any target is around."""

    kind: Literal["freeform.proposal"] = "freeform.proposal"
    about: ClassVar[Text] = _("a change of hit points")
    lasts: ClassVar[Lasts] = Lasts.FOR_GOOD

    targets: tuple[str, ...]
    amount: int
    """Negative for damage."""
    arithmetic: StoredText = ""
    type: str = ""

    def subject(self, characters: Mapping[str, Character]) -> Text:
        names = listed(characters[id] for id in self.targets if id in characters)
        return _("{change} for {who}", change=signed(self.amount), who=names)

    def without(self, who: Character) -> Self | None:
        if who.id not in self.targets:
            return self
        others = [id for id in self.targets if id != who.id]
        return self.evolve(targets=others) if others else None


class HitPointsChanged(Event):
    before: list[Character]
    after: list[Character]
    amount: int | None
    """Negative for damage; None if they were set outright."""
    arithmetic: Text = ""
    by_gm: bool = False


class SignInDoubt(Event):
    who: str
    amount: str
    acting_as: str


class LastBlowInDoubt(Event):
    who: str
    change: str
    targets: list[Character]
    acting_as: str


def change(play: Play, who: str, typed: str, confirmed: bool = False) -> None:
    """`-2d6+3` is 2d6+3 damage, `+5` heals and `=12` sets. Dice are rolled once for all."""
    game = tracker_of(play)
    targets, text = find_some(play, who), plain(typed)
    sign, amount = (text[0], text[1:].strip()) if text.startswith(("-", "+", "=")) else ("", text)
    if not amount:
        raise RuleError(_("Give a change, such as -7, -2d6+3, +5 or =20."))
    notation, _gap, word = amount.rpartition(" ")
    type = game.damage_type(word) if notation else ""
    notation = notation if type else amount
    request, secret = _read(play, notation)
    if play.private and not targets[0].unseen:
        raise RuleError(_("An unseen foe cannot act in the open. Unveil it, or leave out “as”."))
    ids = ",".join(target.id for target in targets)
    theirs = all(map(play.controls, targets))
    if not sign and not (theirs and all(sheet_of(target).is_blank for target in targets)):
        play.emit(SignInDoubt(ids, amount, _acting_as(play)))
        return
    if sign == "-" and theirs and not confirmed and _could_end_it(play, targets, request):
        play.emit(LastBlowInDoubt(ids, text, targets, _acting_as(play)))
        return
    rolled = dice.roll(request, play.dice)
    total = max(0, rolled.totals[0])
    if total > MAX_POINTS:
        raise RuleError(_("Hit points change by at most {most} at once.", most=decimal(MAX_POINTS)))
    arithmetic = "" if secret or notation.isdecimal() else dice.render(rolled, budget=200)
    if sign in ("", "="):
        _set(play, targets, total, arithmetic)
    else:
        deal = _apply if theirs else _propose
        deal(play, targets, -total if sign == "-" else total, arithmetic, type)


def change_by_form(play: Play, who: str, damage: str = "", healing: str = "") -> None:
    damage, healing = plain(damage).removeprefix("-"), plain(healing).removeprefix("+")
    if bool(damage) == bool(healing):
        raise RuleError(_("Fill in either Damage or Healing, with a number or dice."))
    change(play, who, f"-{damage}" if damage else f"+{healing}")


def settle(play: Play, prompt: str, share: Share) -> None:
    proposal = play.answer(prompt, Proposal)
    targets = [play.fresh(id) for id in proposal.targets if id in play.table.characters]
    if share == "none" or not targets:
        names = abridged(targets, 5)
        play.note(_("No change for {who}.", who=names) if targets else _("No change for anyone."))
    else:
        amount = proposal.amount if share == "all" else int(proposal.amount / 2)
        _apply(play, targets, amount, "", proposal.type)


def could_fell(who: Character, damage: int) -> bool:
    health = sheet_of(who).health
    return bool(health.dice) or health.changed_by(-damage).now == 0


def _read(play: Play, amount: str) -> tuple[dice.Request, bool]:
    """The roll, and whether it draws on a secret foe's numbers."""
    reader, who = Reader(play, openly=False), seating.current(play)
    request = reader.read(reader.meaning(reader.joined(amount)) or amount)
    if is_several(request):
        raise RuleError(_("That is several rolls. Give one, such as -2d6+3."))
    return request, bool(who and who.veiled and reader.notes)


def _acting_as(play: Play) -> str:
    """So that a later press reads the same sheet, whoever's turn it is by then."""
    who = seating.current(play)
    return who.id if who else ""


class _Highest(dice.Dice):
    def _faces(self, count: int, sides: int) -> tuple[int, ...]:
        return (sides,) * count


def _could_end_it(play: Play, targets: list[Character], request: dice.Request) -> bool:
    if not goals.at_stake(play.table, *targets):
        return False
    try:
        most = dice.roll(request, _Highest(b"")).totals[0]
    except dice.NotationError:
        most = MAX_POINTS  # The dice explode without end.
    return bool(goals.at_stake(play.table, *(who for who in targets if could_fell(who, most))))


def _set(play: Play, targets: list[Character], hp: int, arithmetic: Text) -> None:
    for who in targets:
        play.require_control(who)
    after = [play.change(who, sheet=sheet_of(who).with_hp(hp)) for who in targets]
    # A change of nothing lets the game start or end their dying before the card is made.
    after = [tracker_of(play).change_hp(play, who, 0) for who in after]
    play.emit(HitPointsChanged(targets, after, None, arithmetic, play.is_gm))


def _apply(play: Play, targets: list[Character], amount: int, arithmetic: Text, type: str) -> None:
    game = tracker_of(play)
    before = [rolling.roll_hit_dice(play, who) for who in targets]
    amounts = [game.felt(play, who, amount, type) for who in before]
    after = [game.change_hp(play, *pair) for pair in zip(before, amounts, strict=True)]
    play.emit(HitPointsChanged(before, after, amount, arithmetic, play.is_gm))
    for who, felt in zip(after, amounts, strict=True):
        if felt < 0:
            game.on_damage(play, who, -felt)


def _propose(
    play: Play, targets: list[Character], amount: int, arithmetic: Text, type: str
) -> None:
    ids = tuple(who.id for who in targets)
    alone = len(ids) == 1
    play.ask(
        Proposal(
            characters=ids if alone and targets[0].owner else (),
            concerns=ids[0] if alone else None,
            targets=ids,
            amount=amount,
            arithmetic=arithmetic,
            type=type,
        )
    )
