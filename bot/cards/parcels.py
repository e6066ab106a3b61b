"""Messages as Discord's JSON. Only this module knows their layout and its limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.cards.actions import VERSION
from bot.cards.blocks import Quote, markdown
from bot.cards.card import Button, Card, Control, Menu, Ping, Tone
from bot.cards.outgoing import Outgoing
from bot.cards.paging import MENU_OPTIONS as MENU_OPTIONS
from bot.cards.paging import spread
from bot.locales import Language
from rules.message import Text, _
from rules.text import shorten

TEXT_LIMIT = 4000
ROWS = 5
EPHEMERAL = 1 << 6

Json = dict[str, Any]


@dataclass(slots=True)
class Payload:
    """One Discord message. What is too long for one takes several."""

    text: str
    colour: int
    rows: Sequence[Json] = ()
    pinging: Json | None = None
    awaiting: Json | None = None
    main: bool = False
    """The one of those several that is edited later."""

    def as_new(self, private: bool = False) -> Json:
        return self._body(self.pinging) | {"flags": EPHEMERAL if private else 0}

    def as_edit(self) -> Json:
        """With no text, it changes the controls alone."""
        if not self.text:
            return {"components": list(self.rows), "allowed_mentions": {"parse": []}}
        return self._body(self.awaiting)

    def _body(self, mentions: Json | None) -> Json:
        return {
            **(mentions or {"content": None, "allowed_mentions": {"parse": []}}),
            "embeds": [{"description": self.text or "…", "color": self.colour}],
            "components": list(self.rows),
        }


class Renderer:
    def __init__(self, language: Language, user: int) -> None:
        self._language = language
        self._user = user

    def message(self, message: Outgoing) -> list[Payload]:
        cards = message.cards
        colour = next((c.tone for c in cards if c.tone is not Tone.PLAIN), Tone.PLAIN).colour
        lines = [line for card in cards for line in self._lines(card)]
        *before, text = list(paginate(lines, TEXT_LIMIT)) or [""]
        rows = self._rows([control for card in cards for control in card.all_controls])
        mentions = self._mentioning(message.ping), self._mentioning(message.awaited)
        return [
            *(Payload(page, colour) for page in before),
            Payload(text, colour, rows[:ROWS], *mentions, main=True),
            *(
                Payload(self._language.markdown(_("More choices")), colour, rows[at : at + ROWS])
                for at in range(ROWS, len(rows), ROWS)
            ),
        ]

    def line(self, text: Text) -> Json:
        return {"content": self._language.markdown(text)}

    def _lines(self, card: Card) -> list[str]:
        lines = [f"\n{self._language.markdown(card.heading)}"] if card.title else []
        gap = ""
        for block in card.lines:
            if line := markdown(block, self._language):
                lines.append(gap + line)
                gap = "\n" if card.title and isinstance(block, Quote) else ""
        return lines

    def _rows(self, controls: Sequence[Control]) -> list[Json]:
        rows: list[list[Json]] = []
        seen: set[str] = set()
        for control in controls:
            if isinstance(control, Menu):
                for menu in spread(control):
                    rows.append([self._menu(menu, len(rows))])
            elif (button := self._button(control))["custom_id"] not in seen:
                seen.add(button["custom_id"])
                if not rows or len(rows[-1]) == 5 or "options" in rows[-1][0]:
                    rows.append([])
                rows[-1].append(button)
        return [{"type": 1, "components": row} for row in rows]

    def _button(self, button: Button) -> Json:
        label, id = self._label(button.label, 80), button.call.id_for(self._user)
        return {"type": 2, "style": int(button.style), "label": label, "custom_id": id}

    def _menu(self, menu: Menu, row: int) -> Json:
        options = {}
        for option in menu.options:
            value = option.call.id_for(self._user)
            about = {"description": self._label(option.about, 100)} if option.about else {}
            options[value] = {"label": self._label(option.label, 100), "value": value, **about}
        return {
            "type": 3,
            "custom_id": f"{VERSION}menu{row}.0",
            "placeholder": self._label(menu.placeholder, 150),
            "options": list(options.values()),
        }

    def _mentioning(self, ping: Ping) -> Json | None:
        """Only those who are named can be notified."""
        if not ping:
            return None
        named = {"users": [*map(str, ping.users)], "roles": [*map(str, ping.roles)]}
        return self.line(ping.label) | {"allowed_mentions": {"parse": [], **named}}

    def _label(self, text: Text, limit: int) -> str:
        return shorten(self._language.plain(text), limit)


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
