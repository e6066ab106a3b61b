"""Every value of a sheet by the name that a player types, for `/set` and for pasting."""

from typing import TypeVar

from rules.errors import RuleError
from rules.games.flagstone.ranks import read_rank, read_rank_or_none, read_rating
from rules.games.flagstone.stats import MAX_HITS, POOLS, SENSES, Consult, Defence, Domain, Stats
from rules.message import _
from rules.text import adjusted, fold, pick_word, plain, quoted

S = TypeVar("S", bound=Stats)

STEPS = tuple(Defence.model_fields)
_TIMED = {"arm hits": "arm", "hand hits": "hand"}
_LASTING = {"msr lost": "leg", "withering": "withering"} | {f"{s} penalty": s for s in SENSES}
_SWITCH = dict.fromkeys(("yes", "on", "true"), True) | dict.fromkeys(("no", "off", "false"), False)


def values(sheet: Stats) -> dict[str, int | str]:
    found: dict[str, int | str] = {name: sheet.pool(name).now for name in POOLS}
    found |= {
        "winded": sheet.winded.name if sheet.winded else "none",
        "temporary breath": sheet.temporary_breath,
        "msr": str(sheet.msr),
        "moving": sheet.moving,
        "loadout": sheet.loadout.name,
        "loadout rating": str(sheet.loadout_rating),
        "size": sheet.size.name,
    }
    found |= {field: len(getattr(sheet.wounds, part)) for field, part in _TIMED.items()}
    found |= {field: getattr(sheet.wounds, part) for field, part in _LASTING.items()}
    found |= {f"max {name}": sheet.pool(name).most for name in POOLS}
    found |= {f"{name} rating": str(sheet.pool(name).rating) for name in POOLS}
    found |= {f"{d} {step}": getattr(sheet.defence(d), step) for d in Domain for step in STEPS}
    return found | {
        "initiative": sheet.initiative,
        "repeat penalty": sheet.repeat_penalty,
        "compensating sense": "yes" if sheet.compensating_sense else "no",
        "consult": sheet.consult.value,
    }


def with_value(sheet: S, field: str, typed: str) -> S:
    """`field` is one of `values`."""
    current = values(sheet)[field]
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
