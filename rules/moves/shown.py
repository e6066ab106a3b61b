"""A button never rolls against other numbers than it shows, nor pays more."""

from typing import TypeVar

from rules.errors import RuleError
from rules.message import _

T = TypeVar("T")

DEARER = _("That is more than the button showed, so nothing was paid. Open My turn again.")


def require_shown(shown: T | None, now: T) -> None:
    """`shown` is None for a command, and for a button that shows no numbers."""
    if shown not in (None, now):
        raise RuleError(_("The odds have changed, so nothing was rolled. Open My turn again."))
