"""A typed sheet: `hp 24, ac 16, str 16, longsword +5 1d8+3 slashing, resist fire`."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from rules.errors import RuleError
from rules.message import _
from rules.sheets import Entry, Gauge, read
from rules.sheets.d20 import defenses
from rules.sheets.d20.actions import Step
from rules.sheets.d20.creature import MAX_ENTRIES, Counter, Creature, Rest, put
from rules.sheets.d20.typed_action import (
    STARTS,
    USES,
    counter_of,
    is_all_terms,
    read_action,
    require_save,
)
from rules.sheets.d20.words import (
    ABILITIES,
    CONDITION,
    DICE,
    SHORT,
    SIGNED,
    SKILLS,
    TYPE,
    entry_name,
    modifier_of,
    notation,
    term,
)
from rules.sheets.local_names import english, translations
from rules.sheets.pools import filled, pool_and_part
from rules.text import fold, lookup, quoted

SIGNED_NUMBERS = ("spell attack", "prof", "shield bonus")
_KEYWORDS = (defenses.LABEL, "trait", "multiattack")
_FIELDS = {"ac": "ac", "init": "init", "level": "level", "temp hp": "temp_hp"}
_SYNONYMS = {
    "hit points": "hp",
    "maxhp": "max hp",
    "armor class": "ac",
    "armour class": "ac",
    "initiative": "init",
    "lvl": "level",
    "challenge": "cr",
    "hd": "hit dice",
    "focus points": "focus",
    "spell save dc": "spell dc",
    "spell attack bonus": "spell attack",
    **dict.fromkeys(("thp", "temp", "temporary hp", "temporary hit points"), "temp hp"),
    **dict.fromkeys(("pb", "proficiency", "proficiency bonus"), "prof"),
}
_COUNTERS: dict[str, Rest] = {
    "legendary actions": "turn",
    "legendary resistance": "long",
    "focus": "short",
    "hero points": "never",
}
_ORDINAL = r"([0-9]{1,2})(?:st|nd|rd|th)"
_SLOT = re.compile(
    rf"(?:(?:level|rank) ([0-9]{{1,2}})|{_ORDINAL}(?:[ -](?:level|rank))?) (?:spell )?slots?:? (.+)"
    r"|(?:spell )?slot ([0-9]{1,2}) (.+)",
    re.I,
)
_DEFENSE = re.compile(rf"({defenses.LABEL})(?: to| against)?[ :=]+(.+)", re.I)
_MORE_DEFENSE = re.compile(
    rf"(?:and )?(?:{TYPE}|{CONDITION})\b(?: [0-9]+)?(?: (?:and|from|\().*)?", re.I
)


def pasted(creature: Creature, text: str, left_out: list[str] | None = None) -> Creature:
    """A copy with every entry applied. `name none` removes one.

    Words with no number, such as a title, go in `left_out`; without that they are refused.
    """
    texts = _texts(text)
    pools: list[Entry] = []
    said: dict[str, str] = {}
    routines: list[str] = []
    entries = [(text, *_name_and_value(text)) for text in texts]
    ours = translations((name for _text, name, _value in entries), creature.names)
    try:
        for text, typed, value in entries:
            name = ours[typed] if typed in ours and _is_for(ours[typed], value) else typed
            key = _spelt(name)
            if key == "multiattack" and value.lower() != "none":
                routines.append(value)
            elif _is_hp(key) and (entry := Entry.of(f"{key}: {value}")).is_numeric:
                pools.append(entry)
                if re.fullmatch(DICE, entry.aside, re.I):
                    creature = creature.evolve(hp_dice=notation(entry.aside))
            elif changed := _with_entry(creature, text, name, value):
                creature = changed
                _require_once(said, key, value)
            elif left_out is not None and not re.search("[0-9]", text):
                left_out.append(text)
            else:
                raise RuleError(
                    _(
                        "I cannot read {entry}. Type entries like `ac 16, dex save +2, "
                        "sword +5 1d8+3 slashing, resist fire, ki 3/3 short`.",
                        entry=quoted(text),
                    )
                )
        if pools:
            text = pools[0].text
            was = Gauge(creature.hp or 0, creature.max_hp or 0)
            now, most, _least = filled("hp", was, pools, lambda _number: True)
            creature = creature.evolve(max_hp=most, damage=most - now)
        if routines:
            text = routines[0]
            creature = creature.evolve(multiattack=[_routine(creature, r) for r in routines])
    except ValidationError:
        raise RuleError(_("{entry} is out of range.", entry=quoted(text))) from None
    for action in creature.actions:
        if action.cost and not creature.counter(action.cost.counter):
            raise RuleError(
                _(
                    "{action} spends {counter}, which is not on the sheet. "
                    "Add `{counter} 3/3 long`.",
                    action=action.name,
                    counter=action.cost.counter,
                )
            )
    return creature.checked()


def _is_for(key: str, value: str) -> bool:
    """`force 16` is Strength. `force 3/3` is a counter, and `force +5 1d8` an attack."""
    entry = Entry.of(f"{key}: {value}")
    if _is_hp(key):
        return bool(entry.numbers or entry.dice) and not entry.words
    return (entry.is_numeric and len(entry.numbers) == 1) or value.lower() == "none"


def edits(before: str, after: str) -> str:
    """Entries that make the changes between two texts, and leave alone all that stayed."""
    old, new = _texts(before), _texts(after)
    routines = [[text for text in texts if _key(text) == "multiattack"] for texts in (old, new)]
    typed = [text for text in new if text not in old and text not in routines[1]]
    typed += routines[1] if routines[0] != routines[1] else []
    kept = set(map(_key, new))
    gone = dict.fromkeys(key for key in map(_key, old) if key not in kept)
    return "\n\n".join([*(f"{key}: none" for key in gone), *typed])


def _key(text: str) -> str:
    """The name that `none` removes it by."""
    name, value = _name_and_value(text)
    return _spelt(value if name.lower() == "trait" else name.partition(" (")[0])


def _require_once(said: dict[str, str], key: str, value: str) -> None:
    if re.fullmatch(r"[-+]?[0-9]+", value) and int(said.setdefault(key, value)) != int(value):
        raise RuleError(
            _("{name} is there twice, as {one} and {other}.", name=key, one=said[key], other=value)
        )


def _texts(text: str) -> list[str]:
    """The entries, with those that a comma cut in two made whole."""
    texts: list[str] = []
    for paragraph in re.split(r"\n[^\S\n]*\n", text):
        reading = read(paragraph, _KEYWORDS, 2 * MAX_ENTRIES)
        texts += reading.titles
        line = -1
        for entry in reading.entries:
            if entry.line == line and _continues(texts[-1], entry.text):
                texts[-1] += f", {entry.text}"
            else:
                texts += _parted(entry)
            line = entry.line
        if len(texts) > 2 * MAX_ENTRIES:
            raise RuleError(_("A sheet holds up to {most} entries.", most=MAX_ENTRIES))
    return texts


def _continues(before: str, text: str) -> bool:
    if _DEFENSE.fullmatch(before) and not STARTS.search(before):
        wordy = not re.search("[0-9:]", text) and not Entry(text).after(_KEYWORDS)
        return bool(_MORE_DEFENSE.fullmatch(text)) or (wordy and not text.endswith(" none"))
    if re.match(r"(?i)level [0-9]+$", text) and not STARTS.search(before):
        return False
    is_action = STARTS.search(before) or re.search(f"{SIGNED}$", before)
    is_open = is_action and not re.match(r"(?i)(hp|hit |hd)\b", before)
    return bool(is_open) and ":" not in text and is_all_terms(text)


def _parted(entry: Entry) -> list[str]:
    """`STR 16 DEX 14` is two entries, though no comma parts them."""
    key = english(entry.name) or _spelt(entry.name)
    if (key in SHORT or key in _FIELDS or key == "hp") and not _SLOT.fullmatch(entry.text):
        return [entry.text] if STARTS.search(entry.words) else [p.text for p in entry.parts()]
    return [entry.text]


def _name_and_value(text: str) -> tuple[str, str]:
    if slot := _SLOT.fullmatch(text):
        return f"slot {slot[1] or slot[2] or slot[4]}", slot[3] or slot[5]
    if keyed := re.fullmatch(r"(?i)(trait|multiattack)[ :=]+(.+)", text):
        return keyed[1], keyed[2]
    if marked := re.fullmatch(r"([^:=(]+?) ?[:=][ :=]*(.+)", text):
        return marked[1], marked[2]
    # The first bonus in `longsword +1 +6 1d8+4` is part of the name.
    magic = re.fullmatch(r"(\D+ \+[1-4]|\+[1-4] \D+?) ([-+][0-9]+ .+)", text)
    if magic and STARTS.search(magic[2]):
        return magic[1], magic[2]
    entry, action = Entry.of(text), STARTS.search(text, 1)
    at = len(text) - len(entry.value)
    if action:
        word = re.search(r"(?i) (?=\(|(?:level|rank|crit) [0-9])", text)
        at = min(at, action.start(), word.end() if word else at)
        return text[:at].strip(" -"), text[at:]
    return entry.name, entry.value


def _spelt(name: str) -> str:
    name = term(name.replace("_", " "))
    return _SYNONYMS.get(name, name)


def _is_hp(key: str) -> bool:
    return _spelt(pool_and_part(key)[0]) == "hp"


def _with_entry(it: Creature, text: str, name: str, value: str) -> Creature | None:
    key, name = _spelt(name), entry_name(name)
    if key == "trait":
        return it.evolve(traits=tuple(dict.fromkeys((*it.traits, entry_name(value)))))
    if value.lower() == "none":
        return _without(it, key)
    if key == "hp" and re.fullmatch(DICE, value, re.I):
        return it.evolve(max_hp=None, damage=0, hp_dice=notation(value))
    if key == "cr":
        rating = re.fullmatch(r"([0-9]{1,2}|1/[248])(?: \(.*\))?", value)
        return it.evolve(challenge=rating[1]) if rating else None
    if counters := list(_counters(it, key, name, value)):
        for counter in counters:
            it = it.evolve(counters=put(it.counters, counter))
        return it
    marked = ":" in text and not re.fullmatch(f"{defenses.LABEL}(?: to)?", key)
    if (defense := _DEFENSE.fullmatch(text)) and not marked and not STARTS.search(value):
        found, unread = defenses.read_defenses(defenses.kind_of(defense[1]), defense[2])
        if unread:
            return None
        return it.evolve(
            defenses=tuple({(d.kind, d.to): d for d in (*it.defenses, *found)}.values())
        )
    if not key or not value:
        return None
    if (entry := Entry.of(f"n: {value}")).numbers and not STARTS.search(value):
        if len(entry.numbers) == 1 and not entry.dice and entry.words in ("", "ft", "feet"):
            return _with_number(it, key, entry)
        if not value.startswith(("+", "-")) and not is_all_terms(value):
            return None
    if key in _FIELDS or key in SHORT or _is_hp(key):
        return None
    action, uses = read_action(name, value, it.game)
    counters = list(put(it.counters, uses) if uses else it.counters)
    return it.evolve(actions=put(it.actions, action), counters=counters)


def _counters(it: Creature, key: str, name: str, value: str) -> Iterator[Counter]:
    if key == "hit dice":
        for left, most, die in re.findall(r"(?:([0-9]+)/)?([0-9]+) ?(d[0-9]+)", value.lower()):
            used = int(most) - int(left or most)
            yield Counter(name=f"hit dice {die}", most=int(most), used=used)
    if key in ("slots", "spell slots") and re.fullmatch(r"[0-9]+(?:[ /]+[0-9]+){0,9}", value):
        sizes = list(map(int, re.findall("[0-9]+", value)))
        if "/" in value and len(sizes) == 2 and sizes[0] <= sizes[1]:
            raise RuleError(
                _("Say which slots: `slot 1: 3/4` for one level, or `slots 4 3` for each in turn.")
            )
        yield from (Counter(name=f"slot {n}", most=most) for n, most in enumerate(sizes, 1) if most)
    elif name and (uses := re.fullmatch(USES, re.sub("[()]", "", value), re.I)):
        is_slot, was = re.fullmatch(r"(pact )?slot [0-9]+", key), it.counter(name)
        if key not in _FIELDS and (uses["most"] or uses["rest"] or is_slot or key in _COUNTERS):
            usual = "short" if key.startswith("pact") else _COUNTERS.get(key, "long")
            name = key if is_slot or key in _COUNTERS else name
            yield counter_of(name, uses, was.rest if was else usual)


def _with_number(it: Creature, key: str, entry: Entry) -> Creature | None:
    value, signed = entry.numbers[0], entry.value.startswith(("+", "-"))
    if key in _FIELDS:
        return it.evolve(**{_FIELDS[key]: value})
    bare = re.sub(r" (?:saves?|saving throws?)$|^save ", "", key)
    if (short := SHORT.get(bare)) and (bare != key or short not in ABILITIES):
        require_save(short, it.game)
        return it.evolve(saves=it.saves | {short: value})
    if short:
        if entry.modifier not in (None, modifier_of(value)):
            return None
        it = _without(it, short) or it
        # Pathfinder prints modifiers. None of a character's is over 7, and no old score is under 8.
        if entry.modifier is None and (signed or (it.game == "pf2" and value < 8)):
            return it.evolve(modifiers=it.modifiers | {short: value})
        return it.evolve(scores=it.scores | {short: value})
    if key in SKILLS[it.game] or key.endswith(" lore") or (signed and key not in SIGNED_NUMBERS):
        return it.evolve(skills=it.skills | {key: value})
    return it.evolve(numbers=it.numbers | {key: value})


def _without(it: Creature, key: str) -> Creature | None:
    if key == "hp":
        return it.evolve(max_hp=None, damage=0, hp_dice="")
    if field := (_FIELDS | {"cr": "challenge", "multiattack": "multiattack"}).get(key):
        return it.evolve(**{field: Creature.model_fields[field].default})
    if defense := re.fullmatch(rf"({defenses.LABEL})(?: (?:to )?(.+))?", key):
        kind, to = defenses.kind_of(defense[1]), defense[2]
        return it.evolve(
            defenses=[d for d in it.defenses if d.kind != kind or to not in (None, d.to)]
        )
    short = SHORT.get(key.removesuffix(" save"), key)
    is_save = key.endswith(" save") or (key in SHORT and short not in ABILITIES)
    tables = ("saves",) if is_save else ("scores", "modifiers", "skills", "numbers")
    routines = ([s for s in steps if key not in map(fold, s.of)] for steps in it.multiattack)
    return it.evolve(
        **{table: {k: n for k, n in getattr(it, table).items() if k != short} for table in tables},
        actions=[action for action in it.actions if fold(action.name) != key],
        counters=[counter for counter in it.counters if fold(counter.name) != key],
        traits=[trait for trait in it.traits if fold(trait) != key],
        multiattack=list(filter(None, routines)),
    )


def _routine(it: Creature, text: str) -> list[Step]:
    """`2 claw + bite`, or `2 scimitar/shortbow` for any mix of the two."""
    names = [(action.name, action.name) for action in it.actions]

    def action(typed: str) -> str:
        if name := lookup(typed, names) or lookup(typed.removesuffix("s"), names):
            return name
        raise RuleError(
            _("The multiattack names {action}, which is not on the sheet.", action=quoted(typed))
        )

    def split(text: str, between: str) -> list[str]:
        return [text] if it.action(text.lstrip("0123456789 ")) else re.split(between, text)

    steps = []
    for step in (step for part in text.split(" + ") for step in split(part, " and ")):
        count = re.fullmatch(r"([0-9]{1,3}) ?[x×]? (.+)", step)
        after = None if count else re.fullmatch(r"(.+) [x×] ?([0-9]{1,3})", step)
        times, rest = count.groups() if count else after.groups()[::-1] if after else ("1", step)
        choices = [name for part in rest.split("/") for name in split(part.strip(), " or ")]
        steps.append(Step(count=int(times), of=tuple(map(action, choices))))
    return steps
