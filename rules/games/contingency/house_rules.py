"""What a GM may choose for a Contingency campaign."""

from rules.dice.formula import Named
from rules.games.contingency.sheet import MAX_CONDITIONS, MAX_POOL, MAX_TRAUMAS, Hero
from rules.message import _
from rules.state.formula_rules import STARTING, FormulaRule, SheetRule
from rules.state.house_rules import HouseRule, Topic

_ROLLS = Topic("rolls", _("Rolls and harm"))

EMPTY_POOL_CHECK = HouseRule(
    "empty-pool-check",
    _("Whether 2d8 can spare harm to an empty pool"),
    "on",
    ("on", "off"),
    topic=_ROLLS,
    foremost=True,
)
PUSH_MARK = HouseRule(
    "push-mark",
    _("When a push's mark lands"),
    "after",
    ("after", "before"),
    meanings={
        "after": _("It adds no Pressure to the pushed roll"),
        "before": _("It adds Pressure to the pushed roll, and can come off after it"),
    },
    topic=_ROLLS,
)
BURDEN = FormulaRule(
    "burden",
    _("Pressure on every roll, from conditions, condition_dice and traumas"),
    "0",
    {
        "conditions": Named(0, MAX_CONDITIONS),
        "condition_dice": Named(0, MAX_CONDITIONS * MAX_POOL),
        "traumas": Named(0, MAX_TRAUMAS),
        "endurance": Named(0, MAX_POOL),
        "morale": Named(0, MAX_POOL),
    },
    topic=_ROLLS,
)
GROUP_CRITICAL = HouseRule(
    "group-critical",
    _("The dice that a group's leader gains from a member's Critical"),
    "1",
    range(1, 4),
    topic=_ROLLS,
)
NEWCOMER_TOKENS = HouseRule(
    "newcomer-tokens",
    _("Scene tokens added for a character who is made in mid-scene"),
    "1",
    range(4),
    topic=STARTING,
)
NEW_SHEET = SheetRule(
    "new-sheet",
    _("What a new character starts with"),
    "Grace 2, Harmony 2, Endurance 4, Morale 4",
    Hero,
    foremost=True,
)

ALL = (EMPTY_POOL_CHECK, PUSH_MARK, BURDEN, GROUP_CRITICAL, NEW_SHEET, NEWCOMER_TOKENS)
