"""`/recap`: last time's story, and what is still open. It holds nothing that is secret."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Divider, Quote, Small
from bot.cards.card import Button, Card, Option
from bot.cards.clocks import clock_line
from bot.cards.long_lists import page_number
from bot.cards.paging import NEXT, PREVIOUS
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import Joined, Moment, Text, _, abridged, bold, dotted, ngettext, undrawn
from rules.moves import goals
from rules.moves import recap as moves
from rules.state.log import Passage
from rules.state.table import Table

SHOW = Action("recap.show", moves.show_the_table)

_NAMED = 8


def recap_options(play: Play) -> Iterator[Option]:
    yield Option(_("Recap"), recap(), _("Last time's story"))


@view("recap")
def recap(play: Play, until: float | None = None, page: int = 0) -> Card:
    told = moves.recap(play, until, page)
    show = [Button(_("Show the table"), SHOW(told.until, told.page))] if told.passages else []
    return _card(told, play.maybe_table, show)


@event_card.register
def _shown(event: moves.Recap, table: Table | None) -> Cards:
    return _card(event, table, [])


def _card(told: moves.Recap, table: Table | None, more: list[Button]) -> Card:
    lines = [block for passage in told.passages for block in _passage(passage)]
    buttons, is_last = [], told.page == told.pages - 1
    if told.page:
        buttons.append(Button(PREVIOUS, recap(told.until, told.page - 1)))
    elif told.has_earlier:
        buttons.append(Button(_("Before that"), recap(told.began, 0)))
    if not is_last:
        buttons.append(Button(NEXT, recap(told.until, told.page + 1)))
    elif not told.is_latest:
        buttons.append(Button(_("Latest"), recap()))
    if not lines:
        lines = [_("There is no story here yet. What people /say, and how things end, goes in it.")]
    if table and is_last and told.is_latest and (unfinished := list(_still_open(table))):
        lines += [Divider(), bold(_("Still open")), *unfinished]
    if told.passages:
        page = page_number(told.page, told.pages)
        lines.append(Small(dotted(Moment(told.passages[0].at), page)))
    title = _("Last time") if told.is_latest else _("Before that")
    return Card(title, lines, controls=[*buttons, *more], log="")


def _passage(passage: Passage) -> list[Block]:
    story, chronicle = passage.story, passage.chronicle
    if not story or _holds(chronicle, story):
        return [chronicle]
    return [undrawn(passage.line), Quote(story), chronicle]


def _holds(sentence: Text, story: str) -> bool:
    """A last action is chronicled with its narration."""
    if isinstance(sentence, Joined):
        return any(_holds(part, story) for part in sentence.parts)
    return sentence == story


def _still_open(table: Table) -> Iterator[Text]:
    if conflict := table.conflict:
        yield dotted(conflict.title, table.game.round_words.numbered(conflict.round))
    if unwon := [goal.title for goal in goals.open_goals(table)]:
        yield _("Goals: {goals}", goals=abridged(unwon, _NAMED))
    if running := [clock_line(clock) for clock in table.campaign.clocks if not clock.full]:
        yield _("Clocks: {clocks}", clocks=abridged(running, _NAMED))
    if waits := len(table.scene.waits):
        yield ngettext(
            "{count} answer is awaited. See /waiting.",
            "{count} answers are awaited. See /waiting.",
            waits,
        )
