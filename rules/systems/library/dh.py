"""Dark Heresy, second edition: a d100 under the skill, with degrees."""

from collections.abc import Iterator

from rules.message import Text, _, bold, ngettext
from rules.systems.common import FAILURE, SUCCESS, TARGET, TOTAL, added, doubles, maiden
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Flag, Initiative, Outcome, Step
from rules.systems.system import Roll, System


def pools(ask: Ask) -> list[Pool]:
    return [Pool(1, 100, TOTAL)]


def judge(ask: Ask, t: Tally) -> Outcome:
    return SUCCESS if t["dice"] <= max(1, min(ask.n, 99)) else FAILURE


def total(ask: Ask, t: Tally) -> int:
    """The degrees: negative for a failure."""
    tens = ask.n // 10 - t["dice"] // 10
    return 1 + max(tens, 0) + ask["fate"] if judge(ask, t) is SUCCESS else min(tens, 0) - 1


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], vs=ask.n, sign="≤")
    if (degrees := total(ask, t)) > 0:
        yield bold(ngettext("{count} degree of success", "{count} degrees of success", degrees))
    else:
        yield bold(ngettext("{count} degree of failure", "{count} degrees of failure", -degrees))


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step:
        yield Step("reroll", _("Fate: reroll"), "fate", roll.request.pools)
    if roll.outcome is SUCCESS and not roll.took("degree"):
        yield Step("degree", _("Fate: +1 degree"), "fate", changes={"fate": 1})


SYSTEM = System(
    "dh",
    "Dark Heresy, second edition",
    "dh 45+20",
    TARGET,
    (),
    outcomes=(SUCCESS, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    flags=(Flag("doubles", _("Doubles"), lambda ask, t: doubles(t["dice"])),),
    spellings=(
        maiden(
            "dh 4d10", "^([0-9]*)d([0-9]+)", "{1}d{2}!", _("`dh` is a test. Damage is plain dice.")
        ),
        Alias("^([-+] ?[0-9]+)", "daggerheart {1}", _("`dh` is Dark Heresy, and takes a target.")),
    ),
    initiative=Initiative("1d10+{}"),
    credit="Dark Heresy is a trademark of Games Workshop.",
)
