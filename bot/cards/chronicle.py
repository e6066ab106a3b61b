"""A campaign's story, as a Markdown file to read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime

from bot.cards.markup import bold, dotted, esc, quote
from bot.cards.parcels import paginate
from rules.state.table import Table
from rules.text import listed


class Chronicle:
    def __init__(self, table: Table, places: Mapping[int, int]) -> None:
        self._table = table
        self._places = places
        self._days: dict[date, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, at: datetime, place: int, text: str) -> None:
        self._days[at.date()][place] += [f"- {esc(line)}" for line in text.splitlines()]

    def pages(self, characters: int) -> Iterator[str]:
        lines = [*self._opening(), *self._story(), *self._unfinished(), *self._fallen()]
        return (f"{page}\n" for page in paginate(lines, characters))

    def _opening(self) -> Iterator[str]:
        table = self._table
        yield f"# {esc(table.campaign.name)}"
        yield f"\n{dotted(table.game.title, f'Act {table.campaign.act}')}"
        if party := table.party():
            yield f"\nThe party: {listed(esc(who.name) for who in party)}."

    def _story(self) -> Iterator[str]:
        for day, places in self._days.items():
            yield f"\n## {day.day} {day:%B %Y}"
            # Each channel's events stay together, so that a split party reads as two stories.
            for number, lines in enumerate(places.values()):
                yield "\nMeanwhile:\n" if number else ""
                yield from lines

    def _unfinished(self) -> Iterator[str]:
        scenes = [scene for scene in self._table.scenes.values() if scene.channel in self._places]
        if goals := [goal for scene in scenes for goal in scene.goals if goal.open]:
            yield "\n## Goals still open\n"
            yield from (f"- {esc(goal.title)}" for goal in goals)

    def _fallen(self) -> Iterator[str]:
        fallen = [(who, who.ending) for who in self._table.characters.values() if who.ending]
        if fallen:
            yield "\n## The roll of the fallen"
        for who, ending in fallen:
            yield f"\n{bold(who.name)} {'died' if ending.died else 'retired'}."
            if ending.final_moments:
                yield f"\n{quote(ending.final_moments)}"
