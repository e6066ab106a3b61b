"""A campaign's story, as a Markdown file to read."""

from collections import defaultdict
from collections.abc import Container, Iterator
from datetime import date, datetime

from bot.cards.blocks import Quote, markdown
from bot.cards.paging import paginate
from bot.locales import Language
from bot.locales.media import escape
from rules.message import _, bold, dotted, listed
from rules.state.table import Table


class Chronicle:
    """The story, between the lines that open it and those that close it."""

    def __init__(self, opening: list[str], closing: list[str], language: Language) -> None:
        self._opening, self._closing, self._language = opening, closing, language
        self._days: dict[date, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, at: datetime, place: int, text: str) -> None:
        self._days[at.date()][place] += [f"- {escape(line)}" for line in text.splitlines()]

    def pages(self, characters: int) -> Iterator[str]:
        lines = [*self._opening, *self._story(), *self._closing]
        return (f"{page}\n" for page in paginate(lines, characters))

    def _story(self) -> Iterator[str]:
        for day, places in self._days.items():
            yield "\n## " + self._language.day(day)
            # Each channel's events stay together, so that a split party reads as two stories.
            for number, lines in enumerate(places.values()):
                yield "\n" + self._language.markdown(_("Meanwhile:")) + "\n" if number else ""
                yield from lines


def opening(table: Table, language: Language) -> Iterator[str]:
    say = language.markdown
    yield f"# {escape(table.campaign.name)}"
    yield "\n" + say(dotted(table.game.title, _("Act {number}", number=table.campaign.act)))
    if party := table.party():
        yield "\n" + say(_("The party: {names}.", names=listed(party)))


def closing(table: Table, channels: Container[int], language: Language) -> Iterator[str]:
    say = language.markdown
    scenes = [scene for scene in table.scenes.values() if scene.channel in channels]
    if goals := [goal for scene in scenes for goal in scene.goals if goal.open]:
        yield "\n## " + say(_("Goals still open")) + "\n"
        yield from (f"- {escape(language.plain(goal.title))}" for goal in goals)
    fallen = [(who, who.ending) for who in table.characters.values() if who.ending]
    if fallen:
        yield "\n## " + say(_("The roll of the fallen"))
    for who, ending in fallen:
        name = bold(who)
        yield "\n" + say(
            _("{name} died.", name=name) if ending.died else _("{name} retired.", name=name)
        )
        if ending.final_moments:
            yield "\n" + markdown(Quote(ending.final_moments), language)
