"""Checks and saves by name, as `/roll`, `/call` and goals ask for them: `stealth adv`."""

import re
from typing import NamedTuple

from rules.dice.words import EDGES, WITH
from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.d20 import conditions, deeds, rolls
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.rolls import D20, Roll
from rules.games.d20.sheet import creature_of
from rules.message import Text, _, dotted
from rules.moves import seating
from rules.sheets.d20 import Action, Creature
from rules.sheets.d20.words import PF2_SAVES, SHORT, SKILLS, rolled_for
from rules.state.character import Character
from rules.state.table import Table
from rules.systems import Grade
from rules.text import plain

OUTCOMES = {
    Grade.GREAT: _("Critical success"),
    Grade.GOOD: _("Success"),
    Grade.BAD: _("Failure"),
    Grade.DISASTER: _("Critical failure"),
}

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]*)?")
_NAME = re.compile(rf"{_WORD.pattern}(?:[ _-]{_WORD.pattern}){{0,5}}(?!\w)")
_CHECK = re.compile(r" check\b", re.I)
_EDGES = EDGES | {"fortune": "adv", "disadv": "dis", "misfortune": "dis"}
_OPTION = re.compile(
    rf" ?(?:(?:{WITH} )?(?P<edge>{'|'.join(_EDGES)})"
    r"|(?P<bonus>[-+] ?(?:[0-9]{0,2}d[1-9][0-9]?|[0-9]{1,3}))|"
    r"(?:vs\.?|dc|(?:>=|≥)(?! ?[0-9]+ ?[-+])) ?(?P<dc>[0-9]{1,3}))"
    r"(?=$|[-+ #])",
    re.I,
)


class Named(NamedTuple):
    name: str
    d20: D20
    dc: int | None
    rest: str
    """What followed, and was not read."""
    kind: str
    attack: Action | None

    @property
    def spelling(self) -> str:
        """As its system's roll, which gives the verdict; or as plain dice, if it has more."""
        d20, target = self.d20, "" if self.dc is None else f" vs {self.dc}"
        terms = [term for term, _name in d20.terms]
        if any(term.sides for term in terms) or self.rest.lstrip().startswith(("+", "-")):
            return f"{d20.notation}{target}{self.rest}"
        edge = {1: " adv", 0: "", -1: " dis"}[d20.edge]
        start = d20.edition.system_roll(sum(term.times for term in terms), self.kind, self.attack)
        return f"{start}{edge}{target}{self.rest}"


def named(table: Table, who: Character, typed: str) -> Named | None:
    """None unless it starts with a check, a save or an attack that the sheet has a bonus for."""
    text, edition, creature = plain(typed), edition_of(table), creature_of(who)
    head = _NAME.match(text)
    for word in reversed(list(_WORD.finditer(head[0] if head else ""))):
        name, action = text[: word.end()].replace("_", " "), None
        if (bonus := creature.check(name)) is not None:
            tags = _tags(creature, creature.own_name(name))
        elif (action := creature.action(name)) and action.bonus is not None:
            bonus, tags = action.bonus, ("attack", *deeds.tags_of(action))
        else:
            continue
        causes, dc = conditions.causes(edition.conditions, who, *tags), None
        at = (_CHECK.match(text, word.end()) or word).end()
        while (option := _OPTION.match(text, at)) and not (option["dc"] and dc is not None):
            edge = _EDGES.get((option["edge"] or "").lower())
            roll: Roll = "adv" if edge == "adv" else "dis" if edge else ""
            causes += rolls.typed(roll, option["bonus"] or "")
            at, dc = option.end(), int(option["dc"]) if option["dc"] else dc
        return Named(name, D20(edition, bonus, causes), dc, text[at:], tags[0], action)
    return None


class CheckRolled(Event):
    who: Character
    name: str
    result: Text


def roll_check(play: Play, name: str) -> None:
    require_d20(play)
    who = seating.acting(play)
    play.emit(CheckRolled(who, name, play.game.basic_roll(play, who, name, None)))


def is_standard(who: Character, typed: str) -> bool:
    """Whether a full sheet would have a bonus for it."""
    creature = creature_of(who)
    name = rolled_for(creature.own_name(typed))
    return name in SKILLS[creature.game] or name in SHORT


def save_of(table: Table, who: Character, ability: str, roll: Roll = "") -> D20:
    """With no bonus on the sheet it is a bare d20, which its card must say."""
    edition = edition_of(table)
    causes = conditions.causes(edition.conditions, who, "save", ability) + rolls.typed(roll)
    return D20(edition, creature_of(who).save(ability) or 0, causes)


def fails_unrolled(d20: D20) -> Text:
    return d20.deciders and _("fails at once ({cause})", cause=d20.deciders)


def reasons(d20: D20) -> Text:
    """All that the sheet's conditions do, for a card whose arithmetic does not name them."""
    from_sheet = [cause for cause in d20.causes if cause.name]
    return dotted(d20.why, conditions.amounts(from_sheet), fails_unrolled(d20))


def _tags(creature: Creature, name: str) -> tuple[str, ...]:
    short = SHORT.get(rolled_for(name), "")
    if " sav" in name or short in PF2_SAVES:
        return "save", short
    return "check", name, short or SKILLS[creature.game].get(name, "")
