"""A sheet, in sections that each fit a phone."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards.actions import view
from bot.cards.blocks import Beside, Block
from bot.cards.card import Button, Card, Menu, Option
from bot.cards.form_parts import SHEET_LIMIT
from bot.cards.forms import Field, Form
from bot.cards.sheets import PASTE
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20.editions import require_d20
from rules.games.d20.sheet import creature_of
from rules.message import Text, _, bold, dotted, spaced
from rules.moves import characters
from rules.sheets.d20.written import paragraph, sections_of
from rules.state.character import Character

PAGE_SIZE = 700
"""In characters. A line of its own costs as much as a short one more."""
_LINE = 30
_GLANCE = 220

_TITLES = {
    "head": _("Numbers"),
    "abilities": _("Abilities"),
    "skills": _("Skills"),
    "defenses": _("Defences"),
    "actions": _("Actions"),
    "counters": _("Counters"),
    "traits": _("Traits"),
}


class Page(NamedTuple):
    section: str
    number: int
    entries: list[str]

    @property
    def label(self) -> Text:
        return spaced(_TITLES[self.section], self.number if self.number > 1 else "")

    @property
    def lines(self) -> list[Block]:
        if self.section != "actions":
            return [dotted(*(entry.removeprefix("trait ") for entry in self.entries))]
        parts = (entry.partition(": ") for entry in self.entries)
        return [spaced(bold(name), rest) if rest else name for name, _colon, rest in parts]


def pages_of(who: Character) -> Iterator[Page]:
    for section, entries in sections_of(creature_of(who))._asdict().items():
        page, room = Page(section, 1, []), PAGE_SIZE
        for entry in entries:
            size = len(entry) + (_LINE if section == "actions" else 3)
            if size > room and page.entries:
                yield page
                page, room = Page(section, page.number + 1, []), PAGE_SIZE
            page.entries.append(entry)
            room -= size
        if page.entries:
            yield page


def overview(who: Character) -> Iterator[Block]:
    """Each short section in full, and a button for each long one."""
    sections = sections_of(creature_of(who))._asdict()
    sections["head"] = [e for e in sections["head"] if not e.startswith(("hp ", "temp hp ", "ac "))]
    for section, entries in sections.items():
        if sum(map(len, entries)) <= _GLANCE and (section != "actions" or len(entries) <= 5):
            yield from Page(section, 1, entries).lines
        else:
            title = _TITLES[section]
            yield Beside(dotted(bold(title), len(entries)), title, section_card(who.id, section))


@view("d20.sheet")
def section_card(play: Play, who: str, section: str, number: int = 1) -> Card:
    owner, page = _page(play, who, section, number)
    others = [one for one in pages_of(owner) if one != page]
    controls: list[Button | Menu] = [
        *(
            Button(one.label, section_card(who, section, one.number))
            for one in others
            if one.section == section and abs(one.number - number) == 1
        ),
        Button(_("Edit"), section_form(who, section, number)),
        Menu(
            _("Section"), [Option(o.label, section_card(who, o.section, o.number)) for o in others]
        ),
    ]
    return Card(dotted(owner, page.label), page.lines, controls=controls)


@view("d20.sheet.form")
def section_form(play: Play, who: str, section: str, number: int) -> Form:
    owner, page = _page(play, who, section, number)
    play.require_control(owner)
    field = Field("text", page.label, paragraph(section, page.entries), limit=SHEET_LIMIT)
    return Form(owner, PASTE(field.default).as_(who), [field])


def _page(play: Play, who: str, section: str, number: int) -> tuple[Character, Page]:
    require_d20(play)
    owner = characters.visible(play, who)
    for page in pages_of(owner):
        if (page.section, page.number) == (section, number):
            return owner, page
    raise RuleError(_("That is no longer on {who}'s sheet. See /character show.", who=owner))
