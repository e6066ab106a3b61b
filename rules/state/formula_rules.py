"""House rules that are typed out: arithmetic in dice notation, and starting sheets."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rules.dice.formula import Formula, Named, Rolls, Sum
from rules.message import Text, _
from rules.state.game_state import Sheet
from rules.state.house_rules import FreeText, HouseRule, Topic
from rules.text import fold

S = TypeVar("S", bound=Sheet)

Rules = Mapping[str, str]
"""What a campaign has set, by name."""
Reader = Callable[[str], int]
"""Gives one of a sheet's numbers by its name in formulas."""

STARTING = Topic("starting", _("Starting numbers"))
RETIREMENT = Topic("retirement", _("Retirement"))


def setting(rules: Rules, rule: HouseRule) -> str:
    return rules.get(rule.name, rule.default)


class FormulaRule(HouseRule):
    """It is checked when it is set, for every value of its `names`, so it cannot fail in play."""

    def __init__(
        self,
        name: str,
        about: Text,
        default: str,
        names: Mapping[str, Named],
        rolls: Rolls = "never",
        presets: Mapping[str, str] | None = None,
        **listing: Any,
    ) -> None:
        """`presets` are words that stand for a formula. `listing` is as for any house rule."""
        self.names, self._rolls, self._presets = names, rolls, presets or {}
        self.formula = lru_cache(maxsize=256)(self._compile)
        words = tuple(word for word in self._presets if word != default)
        super().__init__(name, about, default, FreeText(self._spelt, words), **listing)

    def given(self, rules: Rules, sheet: Reader | None = None, /, **numbers: int) -> Sum:
        """`sheet` reads whichever names are not among `numbers`."""
        formula = self.formula(rules.get(self.name, self.default))
        if sheet is None:
            return formula.given(numbers.__getitem__)
        return formula.given(
            (lambda n: numbers[n] if n in numbers else sheet(n)) if numbers else sheet
        )

    def number(self, rules: Rules, sheet: Reader | None = None, /, **numbers: int) -> int:
        """For one that takes no dice."""
        return self.given(rules, sheet, **numbers).fixed

    def _compile(self, text: str) -> Formula:
        return Formula(self._presets.get(text, text), self.names, self._rolls)

    def _spelt(self, typed: str) -> str:
        return fold(typed) if fold(typed) in self._presets else self.formula(typed).text


class SheetRule(HouseRule, Generic[S]):
    """Starting numbers, typed as on a sheet. The default describes a blank one."""

    def __init__(self, name: str, about: Text, default: str, sheet: type[S], **listing: Any):
        self.blank = sheet
        super().__init__(name, about, default, FreeText(self._spelt), topic=STARTING, **listing)

    def new(self, rules: Rules) -> S:
        text = setting(rules, self)
        return self.blank() if text == self.default else self.blank().pasted(text, form=True)

    def _spelt(self, typed: str) -> str:
        self.blank().pasted(typed, form=True)
        return typed
