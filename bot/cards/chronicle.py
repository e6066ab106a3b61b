"""A campaign's story, as a Markdown file to read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime

from bot.cards.blocks import Quote, markdown
from bot.cards.paging import paginate
from bot.locales import Language
from bot.locales.media import escape
from rules.message import _, bold, dotted, listed
from rules.state.table import Table


class Chronicle:
    def __init__(self, table: Table, places: Mapping[int, int], language: Language) -> None:
        self._language, self._say = language, language.markdown
        self._table = table
        self._places = places
        self._days: dict[date, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, at: datetime, place: int, text: str) -> None:
        self._days[at.date()][place] += [f"- {escape(line)}" for line in text.splitlines()]

    def pages(self, characters: int) -> Iterator[str]:
        lines = [*self._opening(), *self._story(), *self._unfinished(), *self._fallen()]
        return (f"{page}\n" for page in paginate(lines, characters))

    def _opening(self) -> Iterator[str]:
        table = self._table
        yield f"# {escape(table.campaign.name)}"
        yield "\n" + self._say(
            dotted(table.game.title, _("Act {number}", number=table.campaign.act))
        )
        if party := table.party():
            yield "\n" + self._say(_("The party: {names}.", names=listed(party)))

    def _story(self) -> Iterator[str]:
        for day, places in self._days.items():
            yield "\n## " + self._language.day(day)
            # Each channel's events stay together, so that a split party reads as two stories.
            for number, lines in enumerate(places.values()):
                yield "\n" + self._say(_("Meanwhile:")) + "\n" if number else ""
                yield from lines

    def _unfinished(self) -> Iterator[str]:
        scenes = [scene for scene in self._table.scenes.values() if scene.channel in self._places]
        if goals := [goal for scene in scenes for goal in scene.goals if goal.open]:
            yield "\n## " + self._say(_("Goals still open")) + "\n"
            yield from (f"- {escape(self._language.plain(goal.title))}" for goal in goals)

    def _fallen(self) -> Iterator[str]:
        fallen = [(who, who.ending) for who in self._table.characters.values() if who.ending]
        if fallen:
            yield "\n## " + self._say(_("The roll of the fallen"))
        for who, ending in fallen:
            name = bold(who)
            yield "\n" + self._say(
                _("{name} died.", name=name) if ending.died else _("{name} retired.", name=name)
            )
            if ending.final_moments:
                yield "\n" + markdown(Quote(ending.final_moments), self._language)
