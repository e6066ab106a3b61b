"""Fifth edition: a d20 against a number, where only an attack has criticals."""

from collections.abc import Iterator
from re import Match

from rules.message import Text, _
from rules.systems.common import (
    ADV,
    CRITICAL,
    DIS,
    FAILURE,
    FUMBLE,
    MODIFIER,
    NOT_ROLLED,
    ROLLED,
    SUCCESS,
    VS,
    added,
    against,
    bcdice,
    edged,
    flag,
    maiden,
    margin,
    natural,
    number,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System

BONUS = Kind("bonus", _("Bonus"))


def attack_verdict(face: int, total: int, target: int | None, crit: int = 20) -> Outcome:
    """`face` is the d20 that was kept, and `total` includes it."""
    return CRITICAL if face >= crit else FUMBLE if face == 1 else against(total, target)


def check_verdict(total: int, target: int | None) -> Outcome:
    """For a save too."""
    return against(total, target)


def settle(ask: Ask) -> Text | None:
    if not (ask["attack"] or ask["check"] or ask["save"]):
        ask["check" if ask["as dc"] else "attack"] = 1
    return (
        _("Only an attack has a critical range.")
        if ask["crit"] < 20 and not ask["attack"]
        else None
    )


def pools(ask: Ask) -> list[Pool]:
    d20, d4s = edged(1, 20, ask["adv"] - ask["dis"]), ask["bless"] + ask["guidance"]
    return [d20, Pool(d4s, 4, {"bonus": int}, BONUS)] if d4s else [d20]


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + t["bonus"] + ask.n


def judge(ask: Ask, t: Tally) -> Outcome:
    if ask["attack"]:
        return attack_verdict(t["dice"], total(ask, t), ask.vs, ask["crit"])
    return check_verdict(total(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], t["bonus"], ask.n, vs=ask.vs)
    yield margin(total(ask, t), ask.vs)
    yield "" if ask["attack"] else natural(t["dice"])


def steps(roll: Roll) -> Iterator[Step]:
    faces = roll.firsts()
    if not roll.step and roll.outcome.grade <= Grade.NONE and roll.tally["dice"] < 20:
        lowest = ("plain", faces.index(min(faces)))
        yield Step("inspiration", _("Heroic Inspiration"), "inspiration", roll.held({lowest}))


def _from_bcdice(found: Match[str]) -> str:
    kind, modifier, crit, target, edge, bless = (part.lower() for part in found.groups(""))
    words = {"t": "attack", "r": "check", "a": "adv", "d": "dis", "b": "bless", "": ""}
    numbers = f"{crit and 'crit'} {crit} {target and 'vs'} {target}"
    return f"5e {modifier} {words[kind]} {words[edge]} {words[bless]} {numbers}"


SYSTEM = System(
    "5e",
    "Dungeons & Dragons, fifth edition",
    "5e +5 adv vs 15",
    MODIFIER,
    (
        flag("attack", group="kind"),
        flag("check", group="kind"),
        flag("save", group="kind"),
        ADV,
        DIS,
        number("crit", 2, 20, default=20),
        flag("bless"),
        flag("guidance"),
        VS,
    ),
    outcomes=(CRITICAL, SUCCESS, ROLLED, FAILURE, FUMBLE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    settle=settle,
    also=("dnd", "dnd5e"),
    aliases=(
        maiden("attack +5", "(attack|save)", "5e {1}"),
        maiden("skill -2", "skill", "5e check"),
        bcdice("AT+5B[1D6]", r"a[tr][-+0-9@>=ad]*b\[[^]]*\]", refusal=NOT_ROLLED),
        bcdice(
            "AT+5@19>=15A",
            r"a([tr])((?:[-+][0-9]+)*)(?:@([0-9]+))?(?:>=([0-9]+))?([ad]?)(b?)",
            _from_bcdice,
        ),
    ),
    initiative=Initiative("1d20+{}"),
    credit="This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) "
    "by Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    notes=("Heroic Inspiration is of the 2024 rules. The button rerolls the lowest d20.",),
)
