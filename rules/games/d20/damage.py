"""Rolling damage by type, and what gets past a creature's defences."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import RuleError
from rules.games.d20 import conditions
from rules.games.d20.sheet import creature_of
from rules.message import Text, _, faces, spaced
from rules.sheets.d20 import Damage, Defense
from rules.sheets.d20.compact import Compact, Word
from rules.state.character import Character
from rules.text import plain, quoted

HEALING = "healing"

_TERM = re.compile(r"([-+]?)(?:([0-9]{0,3})d([1-9][0-9]{0,2})|([0-9]{1,5}))(?=[-+]|$)")
_DICE_SHOWN = 12


class Term(NamedTuple):
    times: int
    """Negative if it is taken away."""
    sides: int = 0
    """None makes it a plain number."""


class Handful(NamedTuple):
    """Damage of one type, yet to be rolled."""

    terms: tuple[Term, ...]
    type: str
    doubles: bool = True
    """What a critical hit itself adds is not doubled with the rest."""


class Part(Compact):
    amount: int
    type: Word = ""
    doubles: bool = True


@lru_cache(maxsize=256)
def terms_of(notation: str) -> tuple[Term, ...]:
    text = plain(notation).lower().replace(" ", "")
    found = list(_TERM.finditer(text))
    if "".join(term[0] for term in found) != text:
        raise RuleError(_("{text} is not numbers and dice, such as +1d4+2.", text=quoted(notation)))
    return tuple(Term(int(t[1] + (t[4] or t[2] or "1")), int(t[3] or 0)) for t in found)


def written(terms: Iterable[Term]) -> str:
    return "".join(f"{n:+}d{sides}" if sides else f"{n:+}" for n, sides in terms).removeprefix("+")


def average(terms: Iterable[Term]) -> float:
    return sum(times * (sides + 1) / 2 if sides else times for times, sides in terms)


def handfuls(parts: Iterable[Damage], usual_type: str = "") -> list[Handful]:
    """What is dealt at once, by type. A part with no type is of the first one's."""
    now = [part for part in parts if not part.persistent]
    usual_type = usual_type or (now[0].type if now else "")
    terms: dict[str, tuple[Term, ...]] = defaultdict(tuple)
    for part in now:
        terms[part.type or usual_type] += terms_of(part.dice)
    return [Handful(some, type) for type, some in terms.items()]


def roll_term(dice: Dice, term: Term) -> tuple[int, Text]:
    """Its value, and how it is shown after its sign."""
    count, sides = abs(term.times), term.sides
    if not sides:
        return term.times, count
    rolled = dice.roll(count, sides)
    shown = faces(sides, rolled) if count <= _DICE_SHOWN else f"{count}d{sides} ({sum(rolled)})"
    return sum(rolled) if term.times > 0 else -sum(rolled), shown


def sign_of(term: Term) -> str:
    return "−" if term.times < 0 else "+"


def roll(dice: Dice, handful: Handful, least: int = 0) -> tuple[Part, Text]:
    """With its arithmetic."""
    total, shown = 0, list[Text]()
    for term in filter(lambda term: term.times, handful.terms):
        value, text = roll_term(dice, term)
        total += value
        shown += [sign_of(term) if shown or value < 0 else "", text]
    part = Part(amount=max(least, total), type=handful.type, doubles=handful.doubles)
    has_dice = any(term.sides for term in handful.terms)
    working = (*shown, "=") if has_dice or len(shown) > 2 else ()
    return part, spaced(*working, part.amount, part.type)


def by_type(parts: Sequence[Part], factor: float, least: int = 0) -> dict[str, int]:
    """A half is rounded down once, over all the types."""
    amounts, exact = dict[str, int](), 0.0
    for part in parts:
        earlier = int(exact)
        exact += part.amount * (factor if part.doubles else 1)
        amounts[part.type] = amounts.get(part.type, 0) + int(exact) - earlier
    if exact and int(exact) < least:
        amounts[parts[0].type] = least
    return amounts


def is_immune(who: Character, to: str) -> bool:
    effects = conditions.held(who)
    return any(
        d.kind == "immune" and d.to == to and (not d.during or d.during in effects)
        for d in creature_of(who).defenses
    )


def felt(
    who: Character, amounts: dict[str, int], traits: Collection[str], more: Iterable[Defense] = ()
) -> tuple[int, list[Text]]:
    """The damage that they take, negative for healing, and the defences that bore on it."""
    effects, amounts = conditions.held(who), dict(amounts)
    total, notes = -amounts.pop(HEALING, 0), list[Text]()
    if len(amounts) > 1 and "precision" in amounts and not is_immune(who, "precision"):
        extra = amounts.pop("precision")
        amounts[next(iter(amounts))] += extra
    defenses = [*creature_of(who).defenses, *more]
    for type, amount in amounts.items():
        bearing = [d for d in defenses if amount and d.covers(type, traits, effects)]
        best = {d.kind: d for d in sorted(bearing, key=lambda d: d.amount)}
        if immune := best.get("immune"):
            notes.append(_("immune to {type}", type=immune.to))
            continue
        resist, weak = best.get("resist"), best.get("weak")
        if resist and not resist.amount:
            amount //= 2
        if weak:
            amount += weak.amount or amount
            notes.append(_weakness(weak))
            # A weakness to a material counts once, however many types the blow deals.
            defenses = [d for d in defenses if d is not weak or not weak.amount]
        if resist:
            amount = max(0, amount - resist.amount)
            notes.append(_("resists {type}", type=spaced(resist.to, resist.amount or "")))
        total += amount
    return total, list(dict.fromkeys(notes))


def _weakness(weak: Defense) -> Text:
    if weak.amount:
        return _("weak to {type}", type=spaced(weak.to, weak.amount))
    return _("vulnerable to {type}", type=weak.to)
