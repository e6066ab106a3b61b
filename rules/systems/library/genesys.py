"""Genesys and Star Wars: narrative dice, whose symbols cancel."""

from collections.abc import Callable, Iterator
from re import Match

from rules.message import Text, _, bold, dotted, joined, ngettext
from rules.systems.common import FAILURE, ROLLED, SUCCESS, count, successes
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Outcome
from rules.systems.system import System

SYMBOLS = {
    "S": ("success", _("success")),
    "A": ("advantage", _("advantage")),
    "X": ("triumph", _("triumph")),
    "F": ("failure", _("failure")),
    "T": ("threat", _("threat")),
    "D": ("despair", _("despair")),
    "L": ("light", _("light")),
    "N": ("dark", _("dark")),
}
DICE = (
    ("proficiency", "yellow", "y", _("Proficiency"), "- S S SS SS A SA SA SA AA AA X"),
    ("ability", "green", "g", _("Ability"), "- S S SS A A SA AA"),
    ("boost", "blue", "b", _("Boost"), "- - S SA AA A"),
    ("challenge", "red", "r", _("Challenge"), "- F F FF FF T T FT FT TT TT D"),
    ("difficulty", "purple", "p", _("Difficulty"), "- F FF T T T TT FT"),
    ("setback", "black", "k", _("Setback"), "- - F F T T"),
    ("force", "white", "w", _("Force"), "N N N N N N NN L L LL LL LL"),
)
SCORES = {
    "net": ("SX", "FD"),
    "edge": ("A", "T"),
    "triumph": ("X", ""),
    "despair": ("D", ""),
    "light": ("L", ""),
    "dark": ("N", ""),
}


def _die(name: str, label: Text, written: str) -> Pool:
    sides = [side.strip("-") for side in written.split()]
    reads = [joined("+", (SYMBOLS[mark][1] for mark in side)) or _("blank") for side in sides]
    symbols = [tuple(SYMBOLS[mark][0] for mark in side) for side in sides]
    worths = {
        score: [0] + [sum((mark in good) - (mark in bad) for mark in side) for side in sides]
        for score, (good, bad) in SCORES.items()
    }
    sums: dict[str, Callable[[int], int]] = {
        score: worth.__getitem__ for score, worth in worths.items() if any(worth)
    }
    return Pool(1, len(sides), sums, Kind(name, label, reads, symbols))


ONE_OF_EACH = {name: _die(name, label, sides) for name, _colour, _letter, label, sides in DICE}


def settle(ask: Ask) -> Text | None:
    return None if pools(ask) else _("There are no dice to roll.")


def pools(ask: Ask) -> list[Pool]:
    return [die._replace(size=ask[name]) for name, die in ONE_OF_EACH.items() if ask[name]]


def total(ask: Ask, t: Tally) -> int:
    return t["net"]


def is_check(ask: Ask) -> bool:
    return any(ask[name] for name in ONE_OF_EACH if name != "force")


def judge(ask: Ask, t: Tally) -> Outcome:
    return SUCCESS if t["net"] > 0 else FAILURE if is_check(ask) else ROLLED


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    net, edge = t["net"], t["edge"]
    yield dotted(
        (
            successes(net, None)
            if net >= 0
            else bold(ngettext("{count} failure", "{count} failures", -net))
        )
        if is_check(ask)
        else "",
        ngettext("{count} advantage", "{count} advantages", edge) if edge > 0 else "",
        ngettext("{count} threat", "{count} threats", -edge) if edge < 0 else "",
        ngettext("{count} triumph", "{count} triumphs", t["triumph"]) if t["triumph"] else "",
        ngettext("{count} despair", "{count} despairs", t["despair"]) if t["despair"] else "",
        _("{pips} light", pips=t["light"]) if t["light"] else "",
        _("{pips} dark", pips=t["dark"]) if t["dark"] else "",
    )


def _shorthand(found: Match[str]) -> str:
    counts, digits = dict.fromkeys("ygbrpkw", 0), ""
    for mark in found[0].lower():
        if mark not in counts:
            digits += mark
        else:
            counts[mark], digits = counts[mark] + int(digits or 1), ""
    return " ".join(f"{die[0]} {counts[die[2]]}" for die in DICE if counts[die[2]])


_NAMES = "|".join(f"{name}|{colour}" for name, colour, *_rest in DICE)
SYSTEM = System(
    "genesys",
    "Genesys and Star Wars narrative dice",
    "genesys ggypp",
    None,
    tuple(count(name, colour, most=30) for name, colour, *_rest in DICE),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    settle=settle,
    flags=(
        Flag("advantage", _("Advantage"), lambda ask, t: t["edge"] > 0),
        Flag("threat", _("Threat"), lambda ask, t: t["edge"] < 0),
        Flag("triumph", _("Triumph"), lambda ask, t: t["triumph"]),
        Flag("despair", _("Despair"), lambda ask, t: t["despair"]),
    ),
    also=("swrpg", "ffg"),
    spellings=(
        Alias("^(?:[0-9]{0,2}[ygbrpkw])+", _shorthand),
        Alias(f"([0-9]+) ?({_NAMES})", "{2} {1}"),
    ),
    sheet="ability {}",
    credit="Genesys belongs to Fantasy Flight Games, and Star Wars to Lucasfilm.",
    notes=("The letters are colours: `genesys 2g1y2p`. `p` is purple, `k` black and `w` white.",),
)
