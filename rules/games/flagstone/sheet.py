"""The sheet: a character's stats, pasted in and written out as text."""

import re
from difflib import get_close_matches
from typing import Literal, Self

from rules.errors import RuleError
from rules.games.flagstone import corrections
from rules.games.flagstone.abilities import read_ability, traits_of
from rules.games.flagstone.corrections import STEPS
from rules.games.flagstone.ranks import RANK, RATING, read_rating
from rules.games.flagstone.stats import MAX_ABILITIES, POOLS, WALK, Domain, Stats
from rules.table.character import Character
from rules.table.play import Play
from rules.text import entries, fold, pick, quoted

_NUMBER = r"[+-]?[0-9]{1,9}"
_AMOUNT = rf"(?P<now>{_NUMBER})(?: ?/ ?(?P<most>[0-9]{{1,9}}))?"
_POOL = re.compile(
    rf"(?P<pool>{'|'.join(POOLS)})(?: pool)? ?(?:(?P<before>{RATING}) )?{_AMOUNT}"
    rf"(?: ?(?P<after>{RATING}))?"
)
_POOL_RATING = re.compile(rf"({'|'.join(POOLS)}) ({RATING})")
_LOADOUT = re.compile(rf"loadout(?: rank)?(?: ({RANK}))?(?: rating)?(?: ({RATING}))?")
_WAY = re.compile(rf"msr ([a-z]{{2,20}}) ({RATING}|none)")
_DEFENCES = re.compile(
    rf"({'|'.join(Domain)})(?: defen[cs]es?)? ({_NUMBER}) ?/ ?({_NUMBER}) ?/ ?({_NUMBER})"
)
_FIELD = re.compile(rf"(.*?[^ +-])(?: ?({_NUMBER})| ([^ ]+))")
_ABILITY = re.compile(r"(ability|abilities|forget)\b[ :=]*(.*)", re.I)
_TRAILING = re.compile(r"(?:(?:breath )?cost[ :=]*|(?:bonus )?[+-] ?)[0-9].*", re.I)
_BULLET = re.compile(r"^(?:[-*•] )+")
_ALIASES = {
    "hp": "health",
    "armor": "physical mitigation",
    "armour": "physical mitigation",
    "movement": "msr",
    **{step: f"physical {step}" for step in STEPS},
}

_FIELD_WORDS = {
    *" ".join((*corrections.values(Stats()), *_ALIASES)).split(),
    *("pool", "rank", "defence", "defences", "defense", "defenses"),
    *("yes", "no", "on", "off", "true", "false", "none", "me", "all"),
}


class FlagstoneSheet(Stats):
    kind: Literal["flagstone.sheet"] = "flagstone.sheet"

    def numbers(self) -> dict[str, int | str]:
        return corrections.values(self)

    def field_named(self, typed: str) -> str:
        return _ALIASES.get(fold(typed)) or super().field_named(typed)

    def with_number(self, field: str, typed: str) -> Self:
        return corrections.with_value(self, field, typed)

    def as_text(self) -> str:
        pools = {name: self.pool(name) for name in POOLS}
        lines = [f"{name} {p.now}/{p.most} {p.rating}" for name, p in pools.items()]
        lines += [f"MSR {self.msr}", *(f"MSR {way} {msr}" for way, msr in self.ways.items())]
        lines.append(f"loadout {self.loadout.name} {self.loadout_rating}")
        for domain in Domain:
            defence = self.defence(domain)
            lines.append(", ".join(f"{domain} {step} {getattr(defence, step)}" for step in STEPS))
        rest = ("size", "initiative", "repeat penalty", "compensating sense", "consult")
        values = self.numbers()
        lines += [*(f"{field} {values[field]}" for field in rest), "abilities:"]
        lines += [f"ability {one.name}: {traits_of(one)}".strip() for one in self.abilities]
        return "\n".join(lines)

    def pasted(self, text: str) -> Self:
        """Under the heading “abilities”, an ability needs no word in front of it."""
        parts: list[str] = []
        listing = False
        for entry in (_BULLET.sub("", entry) for entry in entries(text)):
            if parts and _ABILITY.fullmatch(parts[-1]) and _TRAILING.fullmatch(entry):
                parts[-1] += f" {entry}"
                continue
            about = _ABILITY.fullmatch(entry)
            listing |= about is not None and about[1].lower() == "abilities"
            bare = listing and not about and not _is_a_field(entry)
            parts.append(f"ability {entry}" if bare else entry)
        return super().pasted("\n".join(parts))

    def with_entry(self, entry: str) -> Self:
        if about := _ABILITY.fullmatch(entry):
            return self._with_abilities(about[1].lower(), about[2])
        text = " ".join(re.sub(r"[:=()\[\]]", " ", fold(entry)).removesuffix(".").split())
        text = re.sub(r"^hp(?![a-z])", "health", text)
        if pool := _POOL.fullmatch(text):
            return self._with_whole_pool(pool)
        if rated := _POOL_RATING.fullmatch(text):
            return self.with_number(f"{rated[1]} rating", rated[2])
        if (loadout := _LOADOUT.fullmatch(text)) and any(loadout.groups()):
            sheet = self.with_number("loadout", loadout[1] or self.loadout.name)
            return sheet.with_number("loadout rating", loadout[2] or str(self.loadout_rating))
        if way := _WAY.fullmatch(text):
            name = WALK if way[1] == "rating" else way[1]
            return self.with_way(name, None if way[2] == "none" else read_rating(way[2]))
        if three := _DEFENCES.fullmatch(text):
            numbers = dict(zip(STEPS, map(int, three.groups()[1:]), strict=True))
            return self.with_defence(Domain(three[1]), **numbers)
        return self._with_field(entry, text)

    def _with_field(self, entry: str, text: str) -> Self:
        parts = _FIELD.fullmatch(text)
        if parts is None:
            raise RuleError(f"{quoted(entry)} needs a name, then a value, such as “health 20 CDE”.")
        try:
            field = self.field_named(parts[1])
        except RuleError:
            raise _unknown(entry, parts[1], list(self.numbers())) from None
        return self.with_number(field, f"={parts[2] or parts[3]}")

    def _with_whole_pool(self, entry: re.Match[str]) -> Self:
        name, rating = entry["pool"], entry["before"] or entry["after"]
        now, most = int(entry["now"]), int(entry["most"] or entry["now"])
        if now > most or (now < 0 and name != "health") or most < 0:
            raise RuleError(f"{quoted(entry[0])} should run from 0 to its maximum, such as 9/14.")
        if entry["before"] and entry["after"]:
            raise RuleError(f"{quoted(entry[0])} has two ratings. Keep one.")
        pool = self.pool(name).evolve(now=now, most=most)
        if rating:
            pool = pool.evolve(rating=read_rating(rating))
        return self.evolve(**{name: pool}).with_pool(name, now)

    def _with_abilities(self, verb: str, text: str) -> Self:
        if verb == "forget":
            gone = pick(text, ((one.name, one) for one in self.abilities), "ability")
            return self.evolve(abilities=[one for one in self.abilities if one is not gone])
        # The heading starts the list afresh, so that a line deleted from the form is forgotten.
        saved = {fold(one.name): one for one in self.abilities} if verb == "ability" else {}
        if text or verb == "ability":
            ability = read_ability(text)
            saved[fold(ability.name)] = ability
        if len(saved) > MAX_ABILITIES:
            raise RuleError(f"A sheet holds {MAX_ABILITIES} abilities. Drop one: “forget Cleave”.")
        return self.evolve(abilities=list(saved.values()))


def _is_a_field(entry: str) -> bool:
    """A word and then a number is a field even if misspelt, and so is all that starts with MSR."""
    text = fold(entry)
    known = (
        word in _FIELD_WORDS or re.fullmatch(f"{RANK}|{RATING}", word)
        for word in re.findall(r"[^\W\d]+", text)
    )
    return bool(re.match(r"(?:msr|moving)\b|[a-z]+[ :=]+[0-9]", text)) or all(known)


def _unknown(entry: str, name: str, fields: list[str]) -> RuleError:
    words = dict.fromkeys(word for field in fields for word in field.split())
    first = name.split()[0]
    hint = "Entries look like “health 20 CDE”, “loadout D CDE” or “physical avoidance 2”."
    if near := get_close_matches(first, words, n=1, cutoff=0.75):
        hint = hint if near[0] == first else f"Did you mean {near[0]}?"
    return RuleError(
        f"{quoted(entry)} is not part of a sheet. {hint} "
        "Put commas between entries, and abilities last: “abilities: Cleave CDE cost 4, Jab DDE”."
    )


def sheet_of(who: Character) -> FlagstoneSheet:
    return who.sheet_as(FlagstoneSheet)


def sheet_now(play: Play, who: Character) -> FlagstoneSheet:
    return sheet_of(play.fresh(who))
