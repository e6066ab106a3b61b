"""Who is being waited for: `/waiting`, nudges and reminders."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import Action, Calls, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone
from bot.cards.paging import Page
from bot.cards.panels import MY_TURN, next_button, turn_card, turn_key
from bot.cards.render import Cards, event_card, ping_for, prompt_card
from bot.cards.sheet_panel import AWAY
from rules.engine.events import Lapsed
from rules.engine.play import Play
from rules.message import Mention, Text, _, abridged, bold, dotted, joined, listed, ngettext
from rules.moves import waits
from rules.moves.reminders import Reminded
from rules.moves.waits import Wait
from rules.state.actor import Actor
from rules.state.character import Character
from rules.state.prompt import Prompt
from rules.state.table import Table
from rules.text import shorten

CANCEL = Action("wait.cancel", waits.cancel)
NUDGE = Action("wait.nudge", waits.nudge)
PLACES = Calls[[int]]("wait.places")

PLACES_SHOWN = 15


def awaited_names(characters: list[Character]) -> Text:
    names = [replace(who.label, name=shorten(who.name, 30)) for who in characters]
    return abridged(names, 4) or _("the GM")


def waiting_for(characters: list[Character], topic: Text) -> Text:
    return _("Waiting for {who}: {topic}", who=awaited_names(characters), topic=topic)


def wait_card(table: Table, wait: Wait) -> Card:
    """A wait as a message, with its mention and its buttons."""
    ping, conflict = ping_for(table, wait.characters), table.conflict
    if wait.prompt:
        card = prompt_card(wait.prompt, table)
        tone = Tone.WAIT if card.tone is Tone.PLAIN else card.tone
        return replace(card, tone=tone, ping=card.ping or ping, updates=wait.prompt.id)
    if conflict and conflict.turn:
        return turn_card(table, wait.characters[0])
    controls = [Button(_("My turn"), MY_TURN(), Style.MAIN)] if wait.characters else []
    controls += [next_button(table, conflict)] if conflict else []
    title = waiting_for(wait.characters, wait.about)
    return Card(title, [], Tone.WAIT, controls, ping, offers=turn_key(conflict) if conflict else "")


def _again(table: Table, late: Sequence[Wait], why: Text) -> list[Card]:
    """Waits posted a second time."""
    cards = [wait_card(table, wait) for wait in late]
    return [replace(card, lines=[*card.lines, Small(why)], log="") for card in cards]


@event_card.register
def _reminded(event: Reminded, table: Table) -> Cards:
    days, rest = divmod(event.hours, 24)
    waited = ngettext("{count} day", "{count} days", days)
    if rest:
        waited = ngettext("{count} hour", "{count} hours", event.hours)
    why = _("A reminder after {time}. There will be no other.", time=waited)
    return _again(table, event.waits, why)


def waiting_here(play: Play) -> Card:
    """This channel's waits. Picking one brings up its buttons."""
    table = play.maybe_table
    if table is None or not (found := waits.waits_at(table)):
        return Card(lines=[_("Nothing is waiting in this channel.")])
    answerable = [wait for wait in found if wait.prompt and play.may_answer(wait.prompt)]
    lines: list[Block] = [*dict.fromkeys(map(_line, found))]
    if len(answerable) == 1:
        asked = reopen(play, answerable[0].key)
        lines += [asked.title and bold(asked.title), *asked.lines]
        controls = [*asked.controls]
    else:
        controls = [Menu(_("Answer"), [Option(_line(w), REOPEN(w.key)) for w in answerable])]
    if (last := found[-1]).prompt is None:
        controls += _turn_controls(play, last)
    card = Card(_("Waiting here"), lines, Tone.WAIT, [*controls, Button(_("Nudge"), NUDGE())])
    return card.as_panel(WAITING.name)


def reopen(play: Play, prompt: str) -> Card:
    card = prompt_card(play.prompt(prompt, Prompt), play.table)
    cancel = [Button(_("Cancel"), CANCEL(prompt), Style.DANGER)] if play.is_gm else []
    return replace(card, controls=[*card.controls, *cancel], updates="")


def waiting_elsewhere(tables: Sequence[Table], actor: Actor, start: int = 0) -> list[Card]:
    """A line for each channel, with a link to it."""
    yours, theirs = [], []
    for table in tables:
        found = waits.waits_at(table)
        if mine := [wait for wait in found if waits.is_for(table, actor, wait)]:
            yours.append(_place_line(table, mine))
        elif found:
            theirs.append(_place_line(table, found))
    page = Page.at(start, PLACES_SHOWN, len(yours) + len(theirs))
    shown, own = page.of([*yours, *theirs]), max(len(yours) - page.start, 0)
    cards = [Card(_("Waiting for you"), shown[:own], Tone.WAIT)] if shown[:own] else []
    cards += [Card(_("Waiting for others"), shown[own:])] if shown[own:] else []
    if turns := page.buttons(PLACES):
        cards.append(Card(lines=[Small(page)], controls=turns))
    return cards


WAITING = view("wait.list")(waiting_here)
REOPEN = view("wait.open")(reopen)


def _turn_controls(play: Play, wait: Wait) -> list[Control]:
    if not (play.is_gm or waits.is_for(play.table, play.actor, wait)):
        return []
    controls = list(wait_card(play.table, wait).controls)
    absent = [who for who in wait.characters if who.owner not in (None, play.actor.user)]
    if play.is_gm and len(absent) == 1:
        controls.append(Button(_("Mark away"), AWAY(absent[0].id, True)))
    return controls


def _line(wait: Wait) -> Text:
    return joined(": ", (bold(awaited_names(wait.characters)), wait.about))


def _place_line(table: Table, found: list[Wait]) -> Text:
    more = _("{count} more", count=len(found) - 1) if len(found) > 1 else ""
    return dotted(Mention("channel", table.channel), _line(found[0]), more)


@event_card.register
def _lapsed(event: Lapsed, table: Table) -> Cards:
    lines, everyone = [], event.characters
    for prompt in event.prompts:
        names = awaited_names([everyone[id] for id in prompt.characters if id in everyone])
        topic = prompt.topic(everyone)
        lines.append(_("No longer waiting for {who}: {topic}.", who=names, topic=topic))
    return Card(lines=lines)


@event_card.register
def _nudged(event: waits.Nudged, table: Table) -> Cards:
    first, *rest = _again(table, event.waits, _("A nudge from {who}", who=event.by))
    nudged = listed(dict.fromkeys(awaited_names(wait.characters) for wait in event.waits))
    return [replace(first, log=_("{who} nudges {others}", who=event.by, others=nudged)), *rest]
