"""The action economy: what things cost, and how a sheet pays and recovers."""

from typing import TypeVar

from rules.frozen import frozen
from rules.games.flagstone.house_rules import ACTION_COST, WINDED_AT, numbers_of
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.stats import BASIC_ACTION, POOLS, Stats
from rules.message import Text, _, joined
from rules.state.formula_rules import FormulaRule, Rules, setting

S = TypeVar("S", bound=Stats)

CATCH_COST = 5
RECOVER_COST = 3
STAMINA_PER_BREATH = 2
HEALTH_PER_STAMINA = 2


def price(rule: FormulaRule, rules: Rules, sheet: Stats, **numbers: int) -> int:
    return max(0, rule.number(rules, numbers_of(rules, sheet), **numbers))


def is_winded_at_zero(rules: Rules) -> bool:
    return setting(rules, WINDED_AT) == "zero"


@frozen
class Bill:
    """Where the price of something comes from."""

    temporary: int = 0
    breath: int = 0
    stamina: int = 0
    health: int = 0
    winded: Rank | None = None
    """The rank that paying brings them to, if it does."""

    @property
    def label(self) -> Text:
        parts = (
            _("{count} temporary Breath", count=self.temporary) if self.temporary else "",
            *(
                _("{count} {pool}", count=count, pool=POOLS[pool])
                for pool in ("breath", "stamina", "health")
                if (count := getattr(self, pool))
            ),
        )
        return joined(", ", (joined(" + ", parts) or _("nothing"), winded_label(self.winded)))


def winded_label(rank: Rank | None) -> Text:
    return _("Winded {rank}", rank=rank.name) if rank else ""


def breath_bill(sheet: Stats, cost: int, rules: Rules) -> Bill:
    temporary = min(cost, sheet.temporary_breath)
    breath = 0 if sheet.winded else min(cost - temporary, sheet.breath.now)
    short = cost - temporary - breath
    rest = stamina_bill(sheet, short * STAMINA_PER_BREATH)
    emptied = 0 < breath == sheet.breath.now and is_winded_at_zero(rules)
    worse = short or emptied or (cost and sheet.winded)
    winded = Rank(min(Rank.S, (sheet.winded or 0) + 1)) if worse else None
    return Bill(temporary, breath, rest.stamina, rest.health, winded)


def stamina_bill(sheet: Stats, cost: int) -> Bill:
    stamina = min(cost, sheet.stamina.now)
    return Bill(stamina=stamina, health=(cost - stamina) * HEALTH_PER_STAMINA)


def paid(sheet: S, bill: Bill) -> S:
    pools = {
        name: sheet.pool(name).evolve(now=sheet.pool(name).now - price)
        for name in ("breath", "stamina", "health")
        if (price := getattr(bill, name))
    }
    temporary = sheet.temporary_breath - bill.temporary
    return sheet.evolve(temporary_breath=temporary, winded=bill.winded or sheet.winded, **pools)


def affordable_actions(sheet: Stats, rules: Rules) -> int:
    """How many of their cheapest actions they can pay for in Breath."""
    extras = [sheet.breath_cost(one) for one in (BASIC_ACTION, *sheet.abilities)]
    breath = sheet.temporary_breath + (0 if sheet.winded else sheet.breath.now)
    return breath // max(1, price(ACTION_COST, rules, sheet, cost=min(extras), tiles=0))
