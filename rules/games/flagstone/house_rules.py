"""What a GM may choose for a Flagstone campaign."""

import re
from functools import lru_cache

from rules.dice.formula import Named
from rules.errors import RuleError
from rules.games.flagstone import formula_names as names
from rules.games.flagstone.formula_names import COUNT, DEFENDER, MAX_SIDES, RATING, SHEET
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import FlagstoneSheet
from rules.games.flagstone.stats import MAX_POOL, POOLS, Domain, Stats
from rules.message import _
from rules.state.formula_rules import RETIREMENT, FormulaRule, Reader, Rules, SheetRule, setting
from rules.state.house_rules import FreeText, HouseRule, Topic
from rules.text import fold

_OPPOSED = Topic("opposed", _("Opposed actions"))
_DICE = Topic("dice", _("Dice and outcomes"))
_HARM = Topic("harm", _("Pools and wounds"))
_BREATH = Topic("breath", _("Breath"))
_INITIATIVE = Topic("initiative", _("Initiative"))


def _read_dice(typed: str) -> str:
    words = re.findall(r"[^ ,;/]+", fold(typed))
    sides = [int(die[1]) for word in words if (die := re.fullmatch("(?:1?d)?([0-9]{1,3})", word))]
    if not len(words) == len(sides) == len(Rank) or not all(2 <= n <= MAX_SIDES for n in sides):
        raise RuleError(
            _(
                "Type six dice for E to S, of 2 to {most} sides, such as: {example}",
                most=MAX_SIDES,
                example=RANGE_DICE.default,
            )
        )
    return " ".join(f"d{n}" for n in sides)


AVOIDANCE = FormulaRule(
    "avoidance",
    _("The CR that a target sets by avoiding, from their sheet"),
    "d20 + d(msr_die) + avoidance",
    DEFENDER,
    "with odds",
    topic=_OPPOSED,
    foremost=True,
)
PREVENTION = FormulaRule(
    "prevention",
    _("The roll that stops an action by beating its total"),
    "d20 + msr_efficiency + prevention",
    DEFENDER,
    "with odds",
    topic=_OPPOSED,
    foremost=True,
)
IMPACT = FormulaRule(
    "impact",
    _("What an action deals, from its final rating and the actor's sheet"),
    "(potency)d(die)",
    RATING | SHEET,
    "freely",
    topic=_OPPOSED,
    foremost=True,
)
MITIGATION = FormulaRule(
    "mitigation",
    _("What comes off the impact, from the target's sheet"),
    "mitigation",
    {"impact": Named(0, MAX_POOL)} | DEFENDER,
    "freely",
    topic=_OPPOSED,
)
REPEAT_PENALTY = FormulaRule(
    "repeat-penalty",
    _("What an attack loses after earlier attacks in the same turn"),
    "attacks * repeat_penalty",
    {"attacks": COUNT} | SHEET,
    topic=_OPPOSED,
    foremost=True,
)

GRADIENT = HouseRule(
    "gradient",
    _("The Gradient Effect; off is pass/fail"),
    "on",
    ("on", "off"),
    topic=_DICE,
    foremost=True,
)
RANGE_DICE = HouseRule(
    "range-dice",
    _("The die of each Range, from E to S"),
    "d4 d6 d8 d10 d12 d20",
    FreeText(_read_dice),
    topic=_DICE,
)
NATURAL_20 = HouseRule(
    "natural-20", _("Ranks of Potency that a natural 20 gains"), "1", range(6), topic=_DICE
)
NATURAL_1 = HouseRule(
    "natural-1", _("Ranks of Potency that a natural 1 loses"), "0", range(7), topic=_DICE
)
NEAR_MISS = HouseRule(
    "near-miss",
    _("Whether an odd point short of the target costs a rank"),
    "free",
    ("free", "costs"),
    meanings={"free": _("A miss by 1 keeps its Potency"), "costs": _("A miss by 1 loses a rank")},
    topic=_DICE,
)

HARMS = {
    domain: HouseRule(f"{domain}-harms", about, pool, tuple(POOLS), topic=_HARM)
    for domain, about, pool in (
        (Domain.SOCIAL, _("The pool that a social action harms"), "stamina"),
        (Domain.MENTAL, _("The pool that a mental action harms"), "stamina"),
        (Domain.MAGICAL, _("The pool that a magical action harms"), "health"),
        (Domain.FADE, _("The pool that a Fade action harms"), "fade"),
    )
}
SHOT_POTENCY = HouseRule(
    "shot-potency",
    _("Which Potency a called shot's secondary effect starts from"),
    "final",
    ("final", "declared"),
    meanings={"final": _("After the Gradient Effect"), "declared": _("The ability's own")},
    topic=_HARM,
)
SENSE_HITS = HouseRule(
    "sense-hits",
    _("How several hits on one sense count"),
    "worst",
    ("worst", "add"),
    meanings={"worst": _("Only the worst"), "add": _("Their penalties add up")},
    topic=_HARM,
)
LASTING_WOUNDS = HouseRule(
    "lasting-wounds",
    _("Leg, sense and vital wounds last until a full rest"),
    "off",
    ("off", "on"),
    topic=_HARM,
)

ACTION_COST = FormulaRule(
    "action-cost",
    _("An action's Breath, where cost is its Breath Cost or its Potency"),
    "max(1, 5 + cost + ceil(tiles / msr_range) - msr_efficiency)",
    {"cost": COUNT, "tiles": COUNT} | SHEET,
    topic=_BREATH,
)
MOVE_COST = FormulaRule(
    "move-cost",
    _("The Breath that a plain move costs"),
    "max(1, 6 + ceil(tiles / msr_range) - msr_efficiency)",
    {"tiles": COUNT} | SHEET,
    topic=_BREATH,
)
PREVENTION_COST = FormulaRule(
    "prevention-cost",
    _("The Breath that a try at prevention costs"),
    "max(1, 6 - msr_efficiency)",
    SHEET,
    topic=_BREATH,
)
BREATH_ROLL = FormulaRule(
    "breath-roll",
    _("What catching breath gives back"),
    "(breath_potency)d(breath_die)",
    SHEET,
    "freely",
    topic=_BREATH,
)
BREATH_REFILL = HouseRule(
    "breath-refill",
    _("Roll the Breath rating at the start of each turn"),
    "off",
    ("off", "on"),
    topic=_BREATH,
)
WINDED_AT = HouseRule(
    "winded-at",
    _("When running out of Breath makes someone Winded"),
    "below",
    ("below", "zero"),
    meanings={"below": _("When it would go below 0"), "zero": _("As soon as it reaches 0")},
    topic=_BREATH,
)

FIRST_ACTION = HouseRule(
    "first-action",
    _("Whether a first action must fit the attribute chosen for initiative"),
    "bound",
    ("bound", "strict", "free"),
    meanings={
        "bound": _("One that another attribute governs is refused"),
        "strict": _("So is a move, unless they chose Movement"),
        "free": _("The card names the attribute, and the GM judges"),
    },
    topic=_INITIATIVE,
)
SURPRISE_CAP = HouseRule(
    "surprise-cap",
    _("Limit actions in a surprise round"),
    "off",
    ("off", "fixed", "relative"),
    meanings={
        "fixed": _("Everyone gets the number in surprise-actions"),
        "relative": _("The most that any other could pay for in Breath, plus surprise-lead"),
    },
    topic=_INITIATIVE,
)
SURPRISE_ACTIONS = HouseRule(
    "surprise-actions",
    _("How many actions the fixed surprise cap allows"),
    "3",
    range(1, 21),
    topic=_INITIATIVE,
)
SURPRISE_LEAD = HouseRule(
    "surprise-lead",
    _("How many more actions than the others the relative cap allows"),
    "1",
    range(11),
    topic=_INITIATIVE,
)

_BLANK = "health 14 DDE, stamina 14 DDE, mana 14 DDE, fade 14 DDE, loadout E EEE, size C"
NEW_SHEET = SheetRule("new-sheet", _("What a new character starts with"), _BLANK, FlagstoneSheet)
NEW_FOE = SheetRule("new-foe", _("What a new foe starts with"), _BLANK, FlagstoneSheet)

FATE_POOLS = FormulaRule(
    "fate-pools",
    _("What Leave It To Fate raises Health and Stamina to, from each one's maximum"),
    "maximum // 4",
    {"maximum": Named(0, MAX_POOL)} | SHEET,
    topic=RETIREMENT,
)
EXIT_COST = HouseRule(
    "exit-cost",
    _("Maximum Health and Stamina lost to Exit The Scene"),
    "2",
    range(21),
    topic=RETIREMENT,
)

ALL = (
    *(AVOIDANCE, PREVENTION, IMPACT, MITIGATION, REPEAT_PENALTY),
    *(GRADIENT, RANGE_DICE, NATURAL_20, NATURAL_1, NEAR_MISS),
    *(*HARMS.values(), SHOT_POTENCY, SENSE_HITS, LASTING_WOUNDS),
    *(ACTION_COST, MOVE_COST, PREVENTION_COST, BREATH_ROLL, BREATH_REFILL, WINDED_AT),
    *(FIRST_ACTION, SURPRISE_CAP, SURPRISE_ACTIONS, SURPRISE_LEAD),
    *(NEW_SHEET, NEW_FOE, FATE_POOLS, EXIT_COST),
)


def die_of(rules: Rules, range_: Rank) -> int:
    return _sides(setting(rules, RANGE_DICE))[range_ - 1]


def numbers_of(rules: Rules, sheet: Stats, domain: Domain = Domain.PHYSICAL) -> Reader:
    return names.numbers_of(sheet, _sides(setting(rules, RANGE_DICE)), domain)


@lru_cache(maxsize=256)
def _sides(dice: str) -> tuple[int, ...]:
    return tuple(int(die.removeprefix("d")) for die in dice.split())
