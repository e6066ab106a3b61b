"""Year Zero Engine: 6s on base, skill and gear dice, and the push."""

from collections.abc import Iterator

from rules.message import Text, _, ngettext
from rules.systems.common import (
    FAILURE,
    NEEDED,
    NOT_ROLLED,
    SUCCESS,
    against,
    bcdice,
    flag,
    maiden,
    number,
    shows,
    successes,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Initiative, Main, Outcome, Step
from rules.systems.system import Roll, System

BASE, GEAR = Kind("base", _("Base")), Kind("gear", _("Gear"))
SKILL, NEGATIVE = Kind("skill", _("Skill")), Kind("negative", _("Negative"))


def settle(ask: Ask) -> Text | None:
    return None if ask.n or ask["skill"] > 0 or ask["gear"] else _("There are no dice to roll.")


def pools(ask: Ask) -> list[Pool]:
    skill = ask["skill"]
    six = shows(6) if skill >= 0 else lambda face: -(face == 6)
    return [
        Pool(ask.n, 6, {"hits": shows(6), "harm": shows(1)}, BASE, push=range(2, 6)),
        Pool(abs(skill), 6, {"hits": six}, SKILL if skill >= 0 else NEGATIVE, push=range(1, 6)),
        Pool(ask["gear"], 6, {"hits": shows(6), "wear": shows(1)}, GEAR, push=range(2, 6)),
    ]


def total(ask: Ask, t: Tally) -> int:
    return max(t["hits"], 0)


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(t["hits"], ask.vs)


def pushes(ask: Ask, t: Tally) -> bool:
    return judge(ask, t) is FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(total(ask, t), ask.vs)
    if ask["pushed"] and t["harm"]:
        yield ngettext("{count} base bane", "{count} base banes", t["harm"])
    if ask["pushed"] and t["wear"]:
        yield ngettext("{count} gear bane", "{count} gear banes", t["wear"])


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step:
        yield Step("push", _("Push"), pools=roll.pushed(), changes={"pushed": 1})


SYSTEM = System(
    "yze",
    "Year Zero Engine (Mutant, Forbidden Lands)",
    "yze 3 skill 2 gear 1",
    Main("BASE", 0, 30),
    (number("skill", -30, 30), number("gear", 0, 30), flag("push"), NEEDED),
    outcomes=(SUCCESS, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    pushes=pushes,
    settle=settle,
    also=("myz", "fbl"),
    spellings=(Alias(r"^([0-9]+) ?([-+] ?[0-9]+)(?: ?\+ ?([0-9]+))?", "{1} skill {2}[ gear {3}]"),),
    aliases=(
        maiden("6yz", "([0-9]+)yz", "yze {1}"),
        bcdice(
            "2YZE3+2+1",
            r"([0-9]*)(?:yze|myz)([0-9]+)([-+][0-9]+)?(?:\+([0-9]+))?",
            "yze {2}[ skill {3}][ gear {4}][ vs {1}]",
        ),
        bcdice("YZS10+6", "[0-9]*yzs[0-9]+", refusal=NOT_ROLLED),
    ),
    initiative=Initiative("1d10", lowest_first=True),
    credit="The Year Zero Engine and its games are Fria Ligan AB's.",
    notes=("Unconfirmed: games with one kind of die reroll their 1s too. Type `yze 0 skill 5`.",),
)
