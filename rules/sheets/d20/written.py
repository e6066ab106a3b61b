"""A creature in the words that `typed` reads. They are notation, and are never translated."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.sheets.d20.actions import Action, Damage, Step
from rules.sheets.d20.creature import Counter, Creature, Defense
from rules.sheets.d20.typed import SIGNED_NUMBERS
from rules.sheets.d20.typed_action import RIDERS
from rules.sheets.d20.words import Game, modifier_of


class Sections(NamedTuple):
    head: list[str]
    abilities: list[str]
    skills: list[str]
    defenses: list[str]
    actions: list[str]
    counters: list[str]
    traits: list[str]


def as_text(it: Creature) -> str:
    sections = sections_of(it)._asdict()
    return "\n\n".join(paragraph(name, entries) for name, entries in sections.items() if entries)


def paragraph(section: str, entries: Iterable[str]) -> str:
    return ("\n" if section == "actions" else ", ").join(entries)


def sections_of(it: Creature) -> Sections:
    hp = f"{it.hp}/{it.max_hp}" if it.damage else it.max_hp
    head = {
        "level": it.level,
        "cr": it.challenge or None,
        "hp": _spaced(str(hp), it.hp_dice and f"({it.hp_dice})")
        if it.max_hp
        else it.hp_dice or None,
        "temp hp": it.temp_hp or None,
        "ac": it.ac,
        "init": None if it.init is None else f"{it.init:+}",
        **{name: f"{n:+}" if name in SIGNED_NUMBERS else n for name, n in it.numbers.items()},
    }
    abilities = [
        *(f"{name} {n} ({modifier_of(n):+})" for name, n in it.scores.items()),
        *(f"{name} {n:+}" for name, n in it.modifiers.items()),
        *(f"{name} save {n:+}" for name, n in it.saves.items()),
    ]
    return Sections(
        [_entry(name, value) for name, value in head.items() if value is not None],
        abilities,
        [_entry(name, f"{n:+}") for name, n in it.skills.items()],
        [_defense(defense, it.game) for defense in it.defenses],
        [*map(action_text, it.actions), *map(_routine, it.multiattack)],
        list(map(_counter, it.counters)),
        [f"trait {name}" for name in it.traits],
    )


def action_text(action: Action) -> str:
    save, cost = action.save, action.cost
    terms = _spaced(
        "rider" if action.rider else "",
        "" if action.bonus is None else f"{action.bonus:+}" + ("" if action.damage else " to hit"),
        _parts(action.damage),
        _parts(action.instead, "or"),
        _parts(action.extra, "extra"),
        *action.conditions,
        f"{save.ability} dc {save.dc}" if save else "",
        _parts(save.damage) if save else "",
        save.success if save and (save.damage or save.success != "none") else "",
        *(save.conditions if save else ()),
        f"crit {action.crit}" if action.crit < 20 else "",
        f"recharge {action.recharge}" if action.recharge else "",
        f"level {action.level}" if action.level else "",
        _parts(action.higher, "higher"),
        f"per {action.every} levels" if action.higher and action.every > 1 else "",
    )
    is_plain = action.bonus is None and not save and not action.rider
    unclear = is_plain and (not terms or terms.isdecimal() or RIDERS.search(action.name))
    return _spaced(
        f"{action.name}:",
        "action" if unclear else "",
        terms,
        f"({', '.join(action.traits)})" if action.traits else "",
        f"costs {cost.amount} {cost.counter}" if cost else "",
    )


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def _entry(name: str, value: object) -> str:
    return f"{name} {value}" if name.replace(" ", "").isalpha() else f"{name}: {value}"


def _parts(parts: Iterable[Damage], lead: str = "") -> str:
    text = " plus ".join(_spaced(p.dice, "persistent" * p.persistent, p.type) for p in parts)
    return text and _spaced(lead, text)


def _defense(defense: Defense, game: Game) -> str:
    return _spaced(
        "vulnerable" if (defense.kind, game) == ("weak", "5e") else defense.kind,
        defense.to,
        str(defense.amount or ""),
        f"(except {' or '.join(defense.unless)})" if defense.unless else "",
        f"(during {defense.during})" if defense.during else "",
    )


def _routine(steps: Iterable[Step]) -> str:
    return "multiattack " + " + ".join(f"{step.count} {'/'.join(step.of)}" for step in steps)


def _counter(counter: Counter) -> str:
    return _entry(counter.name, f"{counter.left}/{counter.most} {counter.rest}")
