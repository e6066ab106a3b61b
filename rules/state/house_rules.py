"""Named choices that a GM makes for a campaign."""

from dataclasses import dataclass

from rules.errors import RuleError
from rules.message import Text, _
from rules.text import pick_word, whole_number


@dataclass(frozen=True)
class HouseRule:
    name: str
    about: Text
    default: str
    choices: tuple[str, ...] | range

    def read(self, typed: str) -> str:
        if isinstance(self.choices, tuple):
            return pick_word(typed, self.choices, _("{rule} setting", rule=self.name))
        number = whole_number(typed)
        if number not in self.choices:
            least, most = self.choices[0], self.choices[-1]
            raise RuleError(
                _("{rule} goes from {least} to {most}.", rule=self.name, least=least, most=most)
            )
        return str(number)


FATE_DM = HouseRule(
    "fate-dm", _("Who is sent a Fate roll's faces"), "covered", ("covered", "player", "gm")
)
NOTATION = HouseRule("notation", _("How /roll reads > and <"), "standard", ("standard", "roll20"))
REMINDER = HouseRule(
    "reminder", _("Hours until one reminder of a wait; 0 is never"), "0", range(721)
)

SHARED = (FATE_DM, NOTATION, REMINDER)
