"""Every value of a sheet by the name that a player types, for `/set` and for pasting."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from rules.errors import RuleError
from rules.games.flagstone.ranks import read_rank, read_rank_or_none, read_rating
from rules.games.flagstone.stats import MAX_HITS, POOLS, SENSES, Consult, Defence, Domain, Stats
from rules.message import _
from rules.text import adjusted, fold, pick_word, plain, quoted

S = TypeVar("S", bound=Stats)
Reader = Callable[[Stats], int | str]

STEPS = tuple(Defence.model_fields)
_TIMED = {"arm hits": "arm", "hand hits": "hand"}
_LASTING = {"msr lost": "leg", "withering": "withering"} | {f"{s} penalty": s for s in SENSES}
_SWITCH = dict.fromkeys(("yes", "on", "true"), True) | dict.fromkeys(("no", "off", "false"), False)


def _spelt(path: str) -> Reader:
    return lambda sheet: str(attrgetter(path)(sheet))


def _hits(part: str) -> Reader:
    return lambda sheet: len(getattr(sheet.wounds, part))


def _defence(domain: Domain, step: str) -> Reader:
    return lambda sheet: int(getattr(sheet.defence(domain), step))


FIELDS: dict[str, Reader] = {
    **{name: attrgetter(f"{name}.now") for name in POOLS},
    "winded": lambda sheet: sheet.winded.name if sheet.winded else "none",
    "temporary breath": attrgetter("temporary_breath"),
    "msr": _spelt("msr"),
    "moving": attrgetter("moving"),
    "loadout": attrgetter("loadout.name"),
    "loadout rating": _spelt("loadout_rating"),
    "size": attrgetter("size.name"),
    **{field: _hits(part) for field, part in _TIMED.items()},
    **{field: attrgetter(f"wounds.{part}") for field, part in _LASTING.items()},
    **{f"max {name}": attrgetter(f"{name}.most") for name in POOLS},
    **{f"{name} rating": _spelt(f"{name}.rating") for name in POOLS},
    **{f"{domain} {step}": _defence(domain, step) for domain in Domain for step in STEPS},
    "initiative": attrgetter("initiative"),
    "repeat penalty": attrgetter("repeat_penalty"),
    "compensating sense": lambda sheet: "yes" if sheet.compensating_sense else "no",
    "consult": attrgetter("consult.value"),
}


def with_value(sheet: S, field: str, typed: str) -> S:
    """`field` is one of `FIELDS`."""
    current = FIELDS[field](sheet)
    if isinstance(current, str):
        return _with_word(sheet, field, plain(typed).removeprefix("="))
    number = adjusted(current, typed)
    first, _space, last = field.partition(" ")
    if field in POOLS:
        if number > sheet.pool(field).most and not plain(typed).startswith("+"):
            sheet = with_value(sheet, f"max {field}", f"={number}")
        return sheet.with_pool(field, number)
    if first == "max":
        sheet = sheet.evolve(**{last: sheet.pool(last).evolve(most=number)})
        return sheet.with_pool(last, sheet.pool(last).now)
    if last in STEPS:
        return sheet.with_defence(Domain[first.upper()], **{last: number})
    if field in _LASTING:
        return sheet.with_wounds(**{_LASTING[field]: number})
    if field in _TIMED:
        if not 0 <= number <= MAX_HITS:
            raise RuleError(
                _(
                    "That is out of range for {field}: it goes from 0 to {most}.",
                    field=field,
                    most=MAX_HITS,
                )
            )
        timers = getattr(sheet.wounds, _TIMED[field]) + (1,) * number
        return sheet.with_wounds(**{_TIMED[field]: timers[:number]})
    return sheet.evolve(**{field.replace(" ", "_"): number})


def _with_word(sheet: S, field: str, word: str) -> S:
    value: object
    match field.split():
        case [name, "rating"] if name in POOLS:
            return sheet.evolve(**{name: sheet.pool(name).evolve(rating=read_rating(word))})
        case ["msr"] | ["loadout", "rating"]:
            value = read_rating(word)
        case ["moving"]:
            return sheet.moving_by(word)
        case ["winded"]:
            value = read_rank_or_none(word)
        case ["consult"]:
            value = pick_word(word, Consult, _("consult setting"))
        case ["compensating", "sense"]:
            if (value := _SWITCH.get(fold(word))) is None:
                raise RuleError(
                    _("Type yes or no for compensating sense, not {typed}.", typed=quoted(word))
                )
        case _:
            value = read_rank(word)
    return sheet.evolve(**{field.replace(" ", "_"): value})
