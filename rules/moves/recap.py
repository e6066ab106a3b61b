"""`/recap`: last time's story, put together from the journal."""

from itertools import pairwise
from math import inf, nextafter

from rules.engine.events import Event
from rules.engine.play import Play
from rules.state.log import Outline, Passage
from rules.text import in_pages

BREAK = 6 * 3600
"""A silence this long ends a sitting."""
FEWEST, MOST = 10, 100
"""Passages. Earlier sittings are added until there are enough, as play by post has short ones."""
PAGE_PASSAGES = 12
_HEADLINE = 80


class Recap(Event):
    passages: list[Passage]
    page: int
    pages: int
    began: float
    """When the whole stretch did, and not this page."""
    until: float
    """Just after its end. Asking for this again gives the same stretch."""
    has_earlier: bool
    is_latest: bool


def recap(play: Play, until: float | None = None, page: int = 0) -> Recap:
    campaign = play.maybe_table.campaign.id if play.maybe_table else None
    outline = play.records.story_outline(campaign, until, MOST + 1)
    stretch = _last_time(outline[-MOST:])
    pages = in_pages(stretch, lambda one: one.size + _HEADLINE, PAGE_PASSAGES)
    page = min(max(page, 0), len(pages) - 1)
    newest = outline if until is None else play.records.story_outline(campaign, None, 1)
    return Recap(
        play.records.passages([one.id for one in pages[page]]),
        page,
        len(pages),
        began=stretch[0].at if stretch else 0,
        until=nextafter(max((one.at for one in stretch), default=0), inf),
        has_earlier=len(outline) > len(stretch),
        is_latest=newest[-1:] == stretch[-1:],
    )


def show_the_table(play: Play, until: float, page: int) -> None:
    play.emit(recap(play, until, page))


def _last_time(outline: list[Outline]) -> list[Outline]:
    starts = [at for at, (a, b) in enumerate(pairwise(outline), 1) if b.at - a.at >= BREAK]
    return outline[max((at for at in starts if len(outline) - at >= FEWEST), default=0) :]
