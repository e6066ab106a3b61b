"""Cards as messages that fit Discord's limits, ready to be stored until they are sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import blake2b
from typing import Any

from bot.cards.actions import VERSION, ActionCall
from bot.cards.blocks import Quote, Small, markdown
from bot.cards.card import Button, Card, Control, Form, Menu, Ping, Tone
from bot.locales import ENGLISH
from rules.message import Text, _, dotted
from rules.text import shorten

TEXT_LIMIT = 4000
"""An embed holds 4096; the rest is for the mark on a late message."""
PEEK_ROOM = 2800
ROWS = 5
MENU_OPTIONS = 25
ID_LIMIT = 100
PING_LIMIT = 75
LONG_CALL = VERSION + "*"

Component = dict[str, Any]


class Route(StrEnum):
    TABLE = "table"
    ACTOR = "actor"
    DM = "dm"
    BOARD = "board"
    REDRAW = "redraw"
    """An edit of the message that follows a key. With no text, only of its controls."""


@dataclass(slots=True)
class Parcel:
    route: Route
    channel: int
    user: int
    """The actor, or whom a DM is for."""
    text: str = ""
    colour: int = Tone.PLAIN.colour
    rows: list[Component] = field(default_factory=list)
    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    peek: str = ""
    slot: str = ""
    updates: str = ""
    """The key that its message follows, in `campaign`."""
    campaign: str = ""
    last: bool = False
    """That key has closed."""
    stub: str = ""
    """What an earlier message of that key shrinks to. Blank if only its controls follow."""
    story: str = ""
    awaited_users: Sequence[int] = ()
    awaited_roles: Sequence[int] = ()
    """Whom it mentions as an edit, which notifies nobody."""

    @property
    def follows(self) -> bool:
        return bool(self.updates and self.campaign)

    def awaits(self, ping: Ping) -> None:
        self.awaited_roles = ping.roles
        self.awaited_users = ping.users[: PING_LIMIT - len(ping.roles)]


def with_story(parcel: Parcel, story: str) -> Parcel:
    """A redrawn card keeps the narration that it was posted with."""
    text = f"{parcel.text}\n{markdown(Quote(story), ENGLISH)}"
    keep = story and parcel.text and story != parcel.story and len(text) <= TEXT_LIMIT
    return replace(parcel, text=text) if keep else parcel


class Packer:
    """Packs one action's cards, and collects the calls that are too long for a control's id."""

    def __init__(self, user: int) -> None:
        self.user = user
        self.long_calls: dict[str, str] = {}

    def pack(self, cards: Sequence[Card], channel: int) -> list[Parcel]:
        groups: list[list[Card]] = []
        for card in cards:
            alike = (g for g in reversed(groups) if _route(g[0]) is _route(card))
            if (group := next(alike, None)) and _may_share(group, card):
                group.append(card)
            else:
                groups.append([card])
        return [parcel for group in groups for parcel in self._parcels(group, channel)]

    def _parcels(self, cards: list[Card], channel: int) -> list[Parcel]:
        first = cards[0]
        lines = [line for card in cards for line in _lines(card, card is first)]
        pages = list(paginate(lines, TEXT_LIMIT - PEEK_ROOM * bool(first.peek))) or ["…"]
        rows = self.rows([control for card in cards for control in card.controls])
        tone = next((card.tone for card in cards if card.tone is not Tone.PLAIN), Tone.PLAIN)
        user = first.dm or self.user
        parcels = [Parcel(_route(first), channel, user, page, tone.colour) for page in pages]
        parcels[0].slot, last = first.slot, parcels[-1]
        if first.updates:
            last.updates, last.story = first.updates, first.story
            stub = dotted(first.title, _("continued below")) if first.title else _("See below")
            last.stub = markdown(Small(stub), ENGLISH)
        else:
            last.updates = next((card.offers for card in cards if card.offers), "")
        ping = next((card.ping for card in cards if card.ping), Ping())
        last.roles = ping.roles
        last.users = [id for id in ping.users if id != self.user][: PING_LIMIT - len(ping.roles)]
        last.rows, last.peek = rows[:ROWS], first.peek
        for start in range(ROWS, len(rows), ROWS):
            more = rows[start : start + ROWS]
            parcels.append(Parcel(last.route, channel, user, "More choices", tone.colour, more))
        return parcels

    def rows(self, controls: Sequence[Control]) -> list[Component]:
        rows: list[list[Component]] = []
        seen: set[str] = set()
        for control in controls:
            if isinstance(control, Menu):
                rows += [[menu] for menu in self._menus(control, len(rows))]
            elif (button := self._button(control))["custom_id"] not in seen:
                seen.add(button["custom_id"])
                if not rows or len(rows[-1]) == 5 or "options" in rows[-1][0]:
                    rows.append([])
                rows[-1].append(button)
        return [{"type": 1, "components": row} for row in rows]

    def custom_id(self, call: ActionCall) -> str:
        text = call.encode()
        if len(text.encode()) <= ID_LIMIT:
            return text
        id = LONG_CALL + blake2b(f"{self.user}{text}".encode(), digest_size=12).hexdigest()
        self.long_calls[id] = text
        return id

    def form(self, form: Form) -> Component:
        inputs = [
            {
                "type": 4,
                "custom_id": f.key,
                "style": 2 if f.long else 1,
                "required": f.required,
                "max_length": f.limit,
                **({"value": f.default[: f.limit]} if f.default else {}),
                **({"placeholder": _label(f.hint, 100)} if f.hint else {}),
            }
            for f in form.fields
        ]
        return {
            "custom_id": self.custom_id(form.call),
            "title": _label(form.title, 45),
            "components": [
                {"type": 18, "label": _label(f.label, 45), "component": one}
                for f, one in zip(form.fields, inputs, strict=True)
            ],
        }

    def _button(self, button: Button) -> Component:
        label, id = _label(button.label, 80), self.custom_id(button.call)
        return {"type": 2, "style": int(button.style), "label": label, "custom_id": id}

    def _menus(self, menu: Menu, row: int) -> Iterator[Component]:
        options = {}
        for option in menu.options:
            value = self.custom_id(option.call)
            about = {"description": _label(option.about, 100)} if option.about else {}
            options[value] = {"label": _label(option.label, 100), "value": value, **about}
        more = _("{menu} (more)", menu=menu.placeholder)
        unique = list(options.values())
        for start in range(0, len(unique), MENU_OPTIONS):
            yield {
                "type": 3,
                "custom_id": f"{VERSION}menu{row}.{start}",
                "placeholder": _label(more if start else menu.placeholder, 150),
                "options": unique[start : start + MENU_OPTIONS],
            }


def paginate(lines: Sequence[str], limit: int) -> Iterator[str]:
    """Pages that break between lines, or within a line that is longer than a page."""
    page = ""
    for line in lines:
        if page and len(page) + 1 + len(line) > limit:
            yield page
            page = ""
        while len(line) > limit:
            cut = line.rfind(" ", limit // 2, limit) + 1 or len(line[:limit].rstrip("\\")) or limit
            yield line[:cut]
            line = line[cut:]
        page = f"{page}\n{line}" if page else line.lstrip("\n")
    if page:
        yield page


def _route(card: Card) -> Route:
    return Route.DM if card.dm else Route.ACTOR if card.private else Route.TABLE


def _may_share(group: list[Card], card: Card) -> bool:
    """Each wait gets a message of its own, so that its mention and its buttons are clear."""
    if any(c.dm or c.peek or c.updates for c in (group[0], card)):
        return False
    if card.title and any(c.ping for c in group):
        return False
    return not any((c.controls or c.ping) and (card.controls or card.ping) for c in group)


def _lines(card: Card, first: bool) -> list[str]:
    lines = [line for block in card.lines if (line := markdown(block, ENGLISH))]
    if card.story and card.title and len(lines) > 1 and isinstance(card.lines[0], Quote):
        lines[0] += "\n"
    if card.title:
        heading = ENGLISH.markdown(card.heading)
        lines.insert(0, heading if first else f"\n{heading}")
    return lines


def _label(text: Text, limit: int) -> str:
    return shorten(ENGLISH.plain(text), limit)
