"""`/log`: what has happened in this channel, a page at a time."""

from bot.cards.actions import view
from bot.cards.card import Button, Card, Tone
from bot.cards.markup import small
from rules.engine.play import Play
from rules.state.log import PAGE, Logged, LogPage

_SINCE = "Since my last action"


@view("log")
def log(play: Play, start: int | None = None, since_mine: bool = False) -> Card:
    page = play.records.log(play.campaign.id if play.is_gm else None, start, since_mine)
    if not page.total:
        return Card(lines=["Nothing has happened here yet. /help shows how to start."])
    lines = [*map(_entry, page.entries), _footer(page)]
    if not page.entries:
        lines = ["Nothing has happened."]
    title = _SINCE.replace("my", "your") if since_mine and page.seen else "What happened here"
    return Card(title, lines, controls=_buttons(page, since_mine))


def _entry(entry: Logged) -> str:
    line = f"~~{entry.line.replace('~~', '')}~~ (undone)" if entry.undone else entry.line
    return f"<t:{int(entry.at)}:R> {f'{Tone.HIDDEN.symbol} ' * entry.private}{line}"


def _footer(page: LogPage) -> str:
    footer = f"{page.start + 1}–{page.start + len(page.entries)} of {page.total}"
    if any(entry.private for entry in page.entries):
        footer += f" · Only GMs see {Tone.HIDDEN.symbol}"
    return small(footer)


def _buttons(page: LogPage, since_mine: bool) -> list[Button]:
    buttons = []
    if page.start:
        buttons.append(Button("Older", log(max(page.start - PAGE, 0))))
    if page.start + PAGE < page.total:
        buttons.append(Button("Newer", log(page.start + PAGE)))
    if 0 < page.seen < page.total and not since_mine:
        buttons.append(Button(_SINCE, log(None, True)))
    return buttons
