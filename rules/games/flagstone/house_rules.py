"""What a GM may choose for a Flagstone campaign."""

from rules.message import _
from rules.state.house_rules import HouseRule

GRADIENT = HouseRule(
    "gradient", _("The Gradient Effect; off is pass/fail"), "on", ("on", "off"), foremost=True
)
BREATH_REFILL = HouseRule(
    "breath-refill", _("Roll the Breath rating at the start of each turn"), "off", ("off", "on")
)
LASTING_WOUNDS = HouseRule(
    "lasting-wounds", _("Leg, sense and vital wounds last until a full rest"), "off", ("off", "on")
)
SURPRISE_CAP = HouseRule(
    "surprise-cap",
    _("Limit actions in a surprise round"),
    "off",
    ("off", "fixed", "relative"),
    meanings={
        "fixed": _("Everyone gets the number in surprise-actions"),
        "relative": _("One more than the most that any other could pay for in Breath"),
    },
)
SURPRISE_ACTIONS = HouseRule(
    "surprise-actions", _("How many actions the fixed surprise cap allows"), "3", range(1, 21)
)

ALL = (GRADIENT, BREATH_REFILL, LASTING_WOUNDS, SURPRISE_CAP, SURPRISE_ACTIONS)
