"""Named choices that a GM makes for a campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.errors import RuleError
from rules.languages import LANGUAGES
from rules.message import Text, _
from rules.text import names_any, pick, pick_word, plain, whole_number

SETTING_LIMIT = 200


@dataclass(frozen=True)
class Topic:
    """What a long list of rules is split by."""

    id: str
    label: Text


THE_GAME = Topic("game", _("This game"))
THE_TABLE = Topic("table", _("The table"))


@dataclass(frozen=True)
class FreeText:
    """A setting that is typed out, such as a formula."""

    read: Callable[[str], str]
    """Gives the spelling to store, or refuses."""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class HouseRule:
    name: str
    about: Text
    """One line, of 100 characters at most, shown wherever it is set."""
    default: str
    settings: tuple[str, ...] | range | FreeText
    meanings: Mapping[str, Text] = field(default_factory=dict, hash=False)
    """For those of its words that do not explain themselves."""
    topic: Topic = THE_GAME
    foremost: bool = False
    """One of the few that a GM should see first."""
    titles: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For settings that are codes: what each is shown as. Either can be typed."""

    def shown(self, setting: str) -> str:
        return self.titles.get(setting, setting)

    def read(self, typed: str) -> str:
        """Nothing at all means the default, as does that word."""
        if (typed := plain(typed)).casefold() in ("", "default"):
            return self.default
        if isinstance(self.settings, tuple):
            what = _("{rule} setting", rule=self.name)
            if self.titles and not names_any(typed, self.settings):
                return pick(typed, ((name, code) for code, name in self.titles.items()), what)
            return pick_word(typed, self.settings, what)
        if isinstance(self.settings, FreeText):
            if len(typed) > SETTING_LIMIT:
                raise RuleError(
                    _("{rule} takes {most} characters at most.", rule=self.name, most=SETTING_LIMIT)
                )
            return self.settings.read(typed)
        number = whole_number(typed)
        if number not in self.settings:
            least, most = self.settings[0], self.settings[-1]
            raise RuleError(
                _("{rule} goes from {least} to {most}.", rule=self.name, least=least, most=most)
            )
        return str(number)

    @property
    def choices(self) -> tuple[str, ...]:
        """To suggest as people type."""
        if isinstance(self.settings, FreeText):
            return self.default, *self.settings.examples
        return tuple(self.shown(str(one)) for one in self.settings)


FATE_DM = HouseRule(
    "fate-dm",
    _("Who is sent a Fate roll's faces before the reveal"),
    "covered",
    ("covered", "player", "gm"),
    meanings={
        "covered": _("Nobody sees them"),
        "player": _("The character's player, by DM"),
        "gm": _("The GM, by DM"),
    },
    topic=THE_TABLE,
    foremost=True,
)
NOTATION = HouseRule(
    "notation",
    _("How dice that other bots disagree on are read"),
    "standard",
    ("standard", "roll20"),
    meanings={
        "standard": _("The roller is asked which they meant"),
        "roll20": _("As Roll20 does, where > and < include the number"),
    },
    topic=THE_TABLE,
)
REMINDER = HouseRule(
    "reminder",
    _("Hours until one reminder of a wait; 0 is never"),
    "0",
    range(721),
    topic=THE_TABLE,
    foremost=True,
)
LANGUAGE = HouseRule(
    "language",
    _("The language of all that the whole table sees"),
    "en",
    tuple(LANGUAGES),
    topic=THE_TABLE,
    foremost=True,
    titles=LANGUAGES,
)

SHARED = (FATE_DM, NOTATION, REMINDER, LANGUAGE)
