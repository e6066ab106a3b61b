"""What a GM may choose for an Anima Prime campaign."""

from functools import partial

from rules.dice.formula import Named
from rules.games.anima_prime.parts import MAX_NUMBER, MAX_POOL
from rules.games.anima_prime.sheet import Adversity, Fighter, Hero
from rules.message import _
from rules.state.formula_rules import RETIREMENT, FormulaRule, Reader, SheetRule
from rules.state.house_rules import HouseRule, Topic

_ROLLS = Topic("rolls", _("Rolls and actions"))
_END = Topic("end", _("A conflict's end"))

_COUNT = Named(0, MAX_POOL)
_SHEET = {
    **dict.fromkeys(("action", "charge", "wounds"), Named(0, MAX_NUMBER)),
    **dict.fromkeys(("strike", "tokens"), _COUNT),
    **dict.fromkeys(("action_cap", "charge_cap", "wound_limit", "defense"), Named(1, MAX_NUMBER)),
}

WOUNDS = FormulaRule(
    "wounds",
    _("The wounds of a hit: reach, beat, or a formula of successes and defense"),
    "reach",
    {"successes": _COUNT, "defense": Named(1, MAX_POOL)},
    presets={"reach": "successes // defense", "beat": "(successes - 1) // defense"},
    meanings={
        "reach": _("4 successes against defense 2 deal 2 wounds"),
        "beat": _("4 successes against defense 2 deal 1 wound"),
    },
    topic=_ROLLS,
    foremost=True,
)
TIES = HouseRule(
    "ties", _("A strike whose successes equal the defense"), "miss", ("miss", "hit"), topic=_ROLLS
)
MISS_REFUND = FormulaRule(
    "miss-refund",
    _("The strike dice that come back from a miss, of those spent"),
    "spent",
    {"spent": _COUNT, "successes": _COUNT},
    topic=_ROLLS,
)
BREATH = HouseRule(
    "breath", _("Action dice regained by catching your breath"), "2", range(1, 11), topic=_ROLLS
)
GIFT_DICE = HouseRule(
    "gift-dice", _("The dice that one giver can add to a maneuver"), "1", range(1, 6), topic=_ROLLS
)
MARKS_REWARD = HouseRule(
    "marks-reward", _("Strike dice gained for marking three skills"), "2", range(11), topic=_ROLLS
)
RECOVERY = HouseRule(
    "recovery", _("The difficulty of recovering a weapon"), "3", range(21), topic=_ROLLS
)

NEW_SHEET = SheetRule(
    "new-sheet",
    _("What a new character starts with"),
    "action 10/10, strike 0, charge 0, charge cap 6, tokens 0, defense 2, wound limit 3",
    Hero,
    foremost=True,
)
NEW_FOE = SheetRule(
    "new-foe",
    _("What new adversity starts with, and an eidolon's pools"),
    "Fight 3, action 10/10, strike 0, charge 0, charge cap 6, defense 2, wound limit 3",
    Adversity,
    foremost=True,
)

AT_THE_END = {
    field: FormulaRule(f"end-{field}", about, default, _SHEET, topic=_END)
    for field, about, default in (
        ("action", _("The Action Pool once a conflict is over"), "action + ceil(strike / 2)"),
        ("strike", _("The Strike Pool once a conflict is over"), "0"),
        (
            "charge",
            _("The Charge Pool once a conflict is over, unless Glory keeps it"),
            "charge // 2",
        ),
        ("tokens", _("Awesome Tokens once a conflict is over"), "0"),
        ("wounds", _("Wounds once a conflict is over"), "min(wounds, wound_limit - 1)"),
    )
}

FATE_ACTION = FormulaRule(
    "fate-action",
    _("The Action Pool after Leave It To Fate"),
    "action_cap",
    _SHEET,
    topic=RETIREMENT,
)
EXIT_COST = HouseRule(
    "exit-cost", _("Action cap lost to Exit The Scene"), "1", range(10), topic=RETIREMENT
)

ALL: tuple[HouseRule, ...] = (
    *(WOUNDS, TIES, MISS_REFUND, BREATH, GIFT_DICE, MARKS_REWARD, RECOVERY),
    NEW_SHEET,
    NEW_FOE,
    *(*AT_THE_END.values(), FATE_ACTION, EXIT_COST),
)


def numbers_of(sheet: Fighter) -> Reader:
    return partial(getattr, sheet)
