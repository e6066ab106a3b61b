"""The action roll: gathering its dice, throwing them and settling what it cost."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.frozen import frozen
from rules.games.contingency import harm
from rules.games.contingency.dice import MAX_DICE, Throw, lost, throw
from rules.games.contingency.house_rules import BURDEN, PUSH_MARK
from rules.games.contingency.sheet import MAX_MARKS, Hero
from rules.games.contingency.stage import Aid, Stage, change_stage, stage_of
from rules.message import Text, _, dotted, faces, joined, listed, ngettext, spaced
from rules.state.character import Character, Status
from rules.state.fate import Outcome
from rules.state.table import Table
from rules.text import clean_name, overridden, plain


class Term(NamedTuple):
    dice: int
    source: Text


@frozen
class Intent:
    """What was asked for."""

    attribute: str = ""
    dice: int | None = None
    pressure: int = 0
    bonus: int = 0
    push: bool = False

    def __post_init__(self) -> None:
        counts = (_("Dice"), self.dice), (_("Pressure"), self.pressure), (_("Bonus"), self.bonus)
        for name, count in counts:
            if count is not None and not 0 <= count <= MAX_DICE:
                raise RuleError(
                    _(
                        "{name} must be from 0 to {most}, not {count}.",
                        name=name,
                        most=MAX_DICE,
                        count=count,
                    )
                )

    def naming(self, typed: str) -> "Intent":
        """Read `Grace`, `3`, `Grace 3d` or `Grace push`."""
        text, pushes = re.subn(r"\bpush(ed|ing)?\b", "", plain(typed), flags=re.I)
        text = text.strip(" ,+()")
        intent = replace(self, attribute=text, push=self.push or bool(pushes))
        if (number := re.fullmatch(r"(\D*?)[ :]*(-?[0-9]{1,9})(?:d8?)?", text, re.I)) is None:
            return intent
        if self.dice is not None and self.dice != int(number[2]):
            raise RuleError(
                _(
                    "That gives both {typed} and {dice} dice. Type one number.",
                    typed=number[2],
                    dice=self.dice,
                )
            )
        return replace(intent, attribute=number[1], dice=int(number[2]))


@frozen
class Hand:
    """The dice about to be thrown, and where each came from."""

    attribute: str
    d8s: tuple[Term, ...]
    d6s: tuple[Term, ...]
    pushed: bool = False
    aid: Aid | None = None

    @property
    def dice(self) -> int:
        return sum(term.dice for term in self.d8s)

    @property
    def pressure(self) -> int:
        return sum(term.dice for term in self.d6s)

    @property
    def supported(self) -> bool:
        """Enough for a Dropped character to act."""
        return self.pushed or (self.aid is not None and not self.aid.hinders)

    def plus(self, dice: int, pressure: int, source: Text) -> "Hand":
        if not (dice or pressure):
            return self
        d8s = (*self.d8s, Term(dice, source)) if dice else self.d8s
        d6s = (*self.d6s, Term(pressure, source)) if pressure else self.d6s
        return Hand(self.attribute, d8s, d6s, self.pushed, self.aid)


@frozen
class Action:
    hand: Hand
    throw: Throw
    marks: Text = ""
    """What became of their marks, if anything."""


class Acted(Event):
    name: Text
    action: Action
    bearer: Character | None = None
    """Whom the GM may deal its consequences to."""


class Shed(Event):
    who: Character
    condition: str
    faces: tuple[int, ...]
    critical: bool
    left: int


def bare_hand(intent: Intent) -> Hand:
    """Typed numbers alone."""
    if intent.dice is None:
        raise RuleError(_("There is no sheet to roll from. Type how many d8s, as in dice:3."))
    return _hand(intent, intent.attribute, Term(intent.dice, _("typed")))


def hand_of(table: Table, who: Character, intent: Intent) -> Hand:
    hero, stage = who.sheet_as(Hero), table.scene.state.as_a(Stage)
    if not intent.attribute and intent.dice is not None:
        hand = bare_hand(intent)
    elif intent.dice is not None and hero.lacks(intent.attribute):
        source = _("{attribute}, typed", attribute=clean_name(intent.attribute))
        hand = _hand(intent, "", Term(intent.dice, source))
    elif not intent.attribute:
        names = listed([*hero.attributes, _("a number of dice")], "or")
        raise RuleError(_("Say what {who} rolls: {names}.", who=who, names=names))
    else:
        attribute = hero.attribute(intent.attribute)
        base = Term(hero.attributes[attribute], attribute)
        if intent.dice is not None and intent.dice != base.dice:
            base = Term(intent.dice, joined(", ", (attribute, overridden(intent.dice, base.dice))))
        hand = _hand(intent, attribute, base).plus(0, hero.marks_on(attribute), _("marks"))
    marks_first = hand.attribute and hand.pushed and table.rule(PUSH_MARK) == "before"
    if marks_first and hero.marks_on(hand.attribute) < MAX_MARKS:
        hand = hand.plus(0, 1, _("push"))
    if BURDEN.name in table.rules:
        hand = hand.plus(0, _burden(table, hero), _("burden"))
    if aid := stage.aid.get(who.id):
        hand = replace(hand, aid=aid).plus(
            int(not aid.hinders), int(aid.hinders), _("from {name}", name=aid.name)
        )
    return hand.plus(int(who.id in stage.favoured), 0, _("Fate"))


def _burden(table: Table, hero: Hero) -> int:
    pressure = BURDEN.number(
        table.rules,
        conditions=len(hero.conditions),
        condition_dice=sum(hero.conditions.values()),
        traumas=len(hero.traumas),
        endurance=hero.endurance,
        morale=hero.morale,
    )
    return min(max(pressure, 0), MAX_DICE)


def must_push(who: Character, hand: Hand) -> bool:
    return who.sheet_as(Hero).dropped and not hand.supported


def require_able(who: Character) -> None:
    if who.status is Status.BLAZING:
        raise RuleError(
            _("{who}'s last action needs no roll. Press Last action, in /waiting.", who=who)
        )


def act(play: Play, who: Character, hand: Hand) -> tuple[Action, str]:
    """Throw a hand. Also names the attribute, if any, whose push must be paid for in harm."""
    require_able(who)
    thrown = throw(play.dice, hand.dice, hand.pressure)
    stage = stage_of(play.table)
    if stage is not play.scene.state or who.id in (*stage.favoured, *stage.aid):
        change_stage(
            play,
            favoured=[id for id in stage.favoured if id != who.id],
            aid={id: aid for id, aid in stage.aid.items() if id != who.id},
        )
    hero = who.sheet_as(Hero)
    attribute = hand.attribute or (hero.least_marked() if hand.pushed else "")
    before = hero.marks_on(attribute)
    overreached = hand.pushed and before == MAX_MARKS
    taken, shed_mark = hand.pushed and not overreached, bool(hand.attribute)
    if play.rule(PUSH_MARK) == "before":
        after = max(0, before + taken - shed_mark)
    else:
        after = max(0, before - shed_mark) + taken
    if after != before:
        play.change(who, sheet=hero.with_marks(attribute, after))
    marks: Text = _("{attribute} has no marks", attribute=attribute) if before else ""
    if after:
        marks = ngettext(
            "{attribute} has {count} mark",
            "{attribute} has {count} marks",
            after,
            attribute=attribute,
        )
    return Action(hand, thrown, marks), attribute if overreached else ""


def shed(play: Play, who: Character, condition: str, outcome: Outcome) -> None:
    """After a successful action aimed at a condition, its pool is rolled."""
    hero, critical = play.fresh(who).sheet_as(Hero), outcome is Outcome.CRITICAL
    dice = hero.conditions[condition] - critical
    rolled = tuple(play.dice.roll(dice, 8) if dice else ())
    left = dice - lost(rolled)
    play.change(who, sheet=hero.with_condition(condition, left))
    play.emit(Shed(who, condition, rolled, critical, left))


def called(play: Play, who: Character, what: str, pressure: int) -> Text:
    """A roll for `/call` or a goal. Left blank, it is their best attribute; the Dropped push."""
    intent = Intent(pressure=pressure).naming(what)
    if not isinstance(hero := who.sheet, Hero):
        hand = bare_hand(intent)
        return _summed_up(Action(hand, throw(play.dice, hand.dice, hand.pressure)))
    if not intent.attribute and intent.dice is None:
        best = max(hero.attributes, key=hero.attributes.__getitem__, default="")
        intent = replace(intent, attribute=best)
    hand = hand_of(play.table, who, intent)
    if must_push(who, hand):
        hand = hand_of(play.table, who, replace(intent, push=True))
    action, overreached = act(play, who, hand)
    if overreached:
        harm.owe(play, who, overreached)
    return _summed_up(action)


def workings(hand: Hand) -> Text:
    """Such as "3 dice (2 Grace + 1 push) · 1 Pressure (marks)"."""
    dice = _sourced(ngettext("{count} die", "{count} dice", hand.dice), hand.d8s)
    pressure = _sourced(_("{count} Pressure", count=hand.pressure), hand.d6s) if hand.d6s else ""
    return dotted(dice, pressure)


def _sourced(total: Text, terms: tuple[Term, ...]) -> Text:
    sources = terms[0].source if len(terms) == 1 else joined(" + ", (spaced(*t) for t in terms))
    return _("{total} ({sources})", total=total, sources=sources) if sources else total


def _hand(intent: Intent, attribute: str, base: Term) -> Hand:
    hand = Hand(attribute, (base,), (), intent.push).plus(intent.bonus, 0, _("bonus"))
    return hand.plus(int(intent.push), 0, _("push")).plus(0, intent.pressure, "")


def _summed_up(action: Action) -> Text:
    thrown, dice = action.throw, faces(8, action.throw.faces)
    if thrown.lower:
        result = _("{outcome} on {dice}, the lower", outcome=thrown.outcome, dice=dice)
    else:
        result = _("{outcome} on {dice}", outcome=thrown.outcome, dice=dice)
    if pressure := faces(6, thrown.pressure):
        result = _("{result} under Pressure {pressure}", result=result, pressure=pressure)
    return dotted(result, workings(action.hand), action.marks)
