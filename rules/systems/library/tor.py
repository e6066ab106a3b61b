"""The One Ring, second edition: a feat die and success dice."""

from collections.abc import Iterator
from re import Match

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    NOT_ROLLED,
    ROLLED,
    SUCCESS,
    added,
    against,
    bcdice,
    edged,
    flag,
    number,
    plus_mod,
    shows,
    versus,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Main, Outcome
from rules.systems.system import System

EYE, RUNE = 11, 12
FEAT = Kind(
    "feat", _("Feat"), (*range(1, 11), _("Eye"), _("rune")), [()] * 10 + [("eye",), ("rune",)]
)
BY_SIXES = (
    SUCCESS,
    Outcome("great-success", _("Great success"), Grade.GREAT),
    Outcome("extraordinary-success", _("Extraordinary success"), Grade.GREAT),
)


def pools(ask: Ask) -> list[Pool]:
    feat = edged(1, 12, ask["favoured"] - ask["ill-favoured"], FEAT)._replace(
        sums={
            "dice": lambda face: face * (face < EYE),
            "eye": shows(EYE),
            "rune": shows(RUNE),
            "feat": int,
        },
        rank=lambda face: face * (face != EYE),
    )
    least = 4 if ask["weary"] else 1
    return [feat, Pool(ask.n, 6, {"dice": lambda face: face * (face >= least), "sixes": shows(6)})]


def judge(ask: Ask, t: Tally) -> Outcome:
    if ask["miserable"] and t["eye"]:
        return FAILURE
    plain = SUCCESS if t["rune"] else against(plus_mod(ask, t), ask.vs)
    return BY_SIXES[min(t["sixes"], 2)] if plain is SUCCESS else plain


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.mod, vs=ask.vs)
    yield _("The Eye") if t["eye"] else _("The rune") if t["rune"] else ""
    if ask["pierce"] and not t["eye"] and t["feat"] >= ask["pierce"] and judge(ask, t) in BY_SIXES:
        yield _("Piercing blow")


def _from_bcdice(found: Match[str]) -> str:
    target, ranks, pierce, modifier, letters = found.groups("")
    words = {"f": "favoured", "i": "ill-favoured", "w": "weary", "m": "miserable"}
    typed = " ".join(words[letter] for letter in letters.lower())
    return f"tor {ranks or 0} {int(modifier or 0):+} {typed} pierce {pierce or 0} vs {target}"


SYSTEM = System(
    "tor",
    "The One Ring, second edition",
    "tor 3 vs 14",
    Main("RANKS [±M]", 0, 30, "apart"),
    (
        flag("favoured", "favored"),
        flag("ill-favoured", "ill-favored", "illfavoured", "illfavored"),
        flag("weary"),
        flag("miserable"),
        number("pierce", 0, 12),
        versus("tn"),
    ),
    outcomes=(*BY_SIXES[::-1], ROLLED, FAILURE),
    total=plus_mod,
    pools=pools,
    judge=judge,
    tell=tell,
    spellings=(Alias("ill favou?red", "ill-favoured"),),
    aliases=(
        bcdice(
            "13RG3@10A1fw",
            "([0-9]+)rg([0-9]*)(?:@([0-9]+))?(?:a([-+]?[0-9]+))?([fiwm]*)(?!@)",
            _from_bcdice,
        ),
        bcdice(
            "13RG3f1", "[0-9]+rg[-+@0-9a]*(?:[fiwm]+[0-9]+)+[fiwm]*|fd[-0-9fi]*", refusal=NOT_ROLLED
        ),
    ),
    credit="The One Ring is a trademark of Middle-earth Enterprises.",
)
