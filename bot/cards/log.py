"""`/log`: what has happened in this channel, a page at a time."""

from bot.cards.actions import view
from bot.cards.blocks import Block, Quote, Small
from bot.cards.card import Button, Card, Tone
from bot.cards.paging import Page
from bot.cards.recap import recap
from rules.engine.play import Play
from rules.message import Moment, Styled, Text, _, dotted, spaced, struck, undrawn
from rules.state.log import PAGE, Logged
from rules.stored_message import replaced
from rules.text import one_line, shorten

_STORY_SHOWN = 160
"""Of each entry's narration. The recap has all of it."""


@view("log")
def log(play: Play, start: int | None = None, since_mine: bool = False) -> Card:
    page = play.records.log(play.campaign.id if play.is_gm else None, start, since_mine)
    if not page.total:
        return Card(lines=[_("Nothing has happened here yet. /help shows how to start.")])
    shown, hidden = Page(page.start, PAGE, page.total), any(one.private for one in page.entries)
    footer = dotted(shown, _("Only GMs see {mark}", mark=Tone.HIDDEN.symbol) if hidden else "")
    lines: list[Block] = [*(b for one in page.entries for b in _told(one)), Small(footer)]
    if not page.entries:
        lines = [_("Nothing has happened.")]
    title = _("Since your last action") if since_mine and page.seen else _("What happened here")
    buttons = shown.buttons(log, _("Older"), _("Newer"))
    if 0 < page.seen < page.total and not since_mine:
        buttons.append(Button(_("Since my last action"), log(None, True)))
    if any(one.story and not one.private for one in page.entries):
        buttons.append(Button(_("Recap"), recap()))
    return Card(title, lines, controls=buttons)


def _told(entry: Logged) -> list[Block]:
    story = "" if entry.undone else shorten(one_line(entry.story), _STORY_SHOWN)
    return [_entry(entry), Quote(story)]


def _entry(entry: Logged) -> Text:
    line = entry.line
    if entry.undone:
        line = _("{line} (undone)", line=struck(replaced(line, _unstruck)))
    return spaced(Moment(entry.at), Tone.HIDDEN.symbol * entry.private, undrawn(line))


def _unstruck(part: Text) -> Text:
    """In Markdown, one strike inside another would end it."""
    return part.text if isinstance(part, Styled) and part.style == "struck" else part
