"""What someone typed into a form that was refused, so that they need not type it again.

It is held only in memory, and briefly: losing it costs some typing, and it may be a GM's secret.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.cards.actions import Calls
from bot.cards.card import Button, Style
from bot.cards.forms import Checkbox, Field, Form, Part, Pick
from rules.errors import RuleError
from rules.message import _

REOPEN = Calls[[int]]("form.reopen")
KEPT_SECONDS = 30 * 60


@dataclass(frozen=True, slots=True)
class _Draft:
    form: Form
    at: float
    refusal: int = 0
    """The id of the interaction that it was refused in."""


class Drafts:
    """Each person's last form, as Discord lets them open only one at a time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: dict[int, _Draft] = {}

    def opened(self, user: int, form: Form) -> None:
        self._last[user] = _Draft(form, self._clock())

    def refused(
        self, user: int, form_id: str, answers: Mapping[str, object], refusal: int
    ) -> list[Button]:
        """The way back into the form, if it is still known."""
        draft = self._last.get(user)
        if draft is None or draft.form.call.id_for(user) != form_id:
            return []
        parts = [_filled(part, answers.get(part.key)) for part in draft.form.parts]
        self._last[user] = _Draft(replace(draft.form, parts=parts), self._clock(), refusal)
        return [Button(_("Fix the form"), REOPEN(refusal), Style.MAIN)]

    def form(self, user: int, refusal: int) -> Form:
        draft = self._last.get(user)
        if draft is None or draft.refusal != refusal:
            raise RuleError(_("What you typed is no longer kept. Open the form afresh."))
        return draft.form

    def forget(self, user: int) -> None:
        self._last.pop(user, None)

    def tidy(self) -> None:
        since = self._clock() - KEPT_SECONDS
        self._last = {user: draft for user, draft in self._last.items() if draft.at > since}


def _filled(part: Part, answer: object) -> Part:
    match part, answer:
        case Field() as field, str(text):
            return replace(field, default=text)
        case Checkbox() as box, bool(ticked):
            return replace(box, ticked=ticked)
        case Pick() as pick, str(value):
            return replace(pick, chosen=[value])
        case Pick() as pick, list(values):
            return replace(pick, chosen=values)
    return part
