"""Cards as a Components V2 container with an accent colour."""

from collections.abc import Sequence

from discord import ComponentType

from bot.cards.blocks import Beside, Block, Divider, File, Heading, Image, Portrait, Quote, markdown
from bot.cards.card import Button, Card, Control, Kind, Ping, Tone
from bot.cards.paging import paginate
from bot.cards.renderer.controls import BUTTON, MORE_CHOICES, ROW, Controls
from bot.cards.renderer.payload import Json, Payload
from bot.cards.renderer.text import blocks_of, notice_in
from bot.locales import Language
from rules.message import spaced
from rules.text import shorten

CHARACTERS = 4000
COMPONENTS = 40
FILES = 10

_CONTAINER = ComponentType.container.value
_TEXT = ComponentType.text_display.value
_SECTION = ComponentType.section.value
_THUMBNAIL = ComponentType.thumbnail.value
_GALLERY = ComponentType.media_gallery.value
_FILE = ComponentType.file.value
_DIVIDER = ComponentType.separator.value

_PLAIN = Tone.PLAIN
_APART = frozenset({Divider, Beside, Image, File, Quote})
"""The blocks that end a run of text."""


def as_container(cards: Sequence[Card], ping: Ping, language: Language, user: int) -> list[Payload]:
    pages = _Layout(language, user, dividers=True).pages(cards, ping)
    if len(pages) > 1:
        # A divider costs two components, which may be all that it is over by.
        plainer = _Layout(language, user, dividers=False).pages(cards, ping)
        pages = min(pages, plainer, key=len)
    return pages


def with_rows(container: Json, rows: Sequence[Json]) -> Json:
    """A posted container with other controls. Those that it has no room for are left out."""
    parts: list[Json] = []
    for part in container["components"]:
        if part["type"] == _SECTION and part["accessory"]["type"] == BUTTON:
            parts += part["components"]
        elif part["type"] != ROW:
            parts.append(part)
    room = COMPONENTS - 1 - sum(map(_count, parts))
    for row in rows:
        if (room := room - _count(row)) >= 0:
            parts.append(row)
    return container | {"components": parts}


class _Layout:
    """Fills containers from the top, and starts another where Discord would refuse more."""

    def __init__(self, language: Language, user: int, dividers: bool) -> None:
        self._language = language
        self._controls = Controls(language, user)
        self._dividers = dividers
        self._pages: list[Payload] = []
        self._lines: list[str] = []
        self._portrait: Portrait = ""
        self._divided = False
        self._after_reveal = False

    def pages(self, cards: Sequence[Card], ping: Ping) -> list[Payload]:
        self._tone, self._ping = _PLAIN, ping
        controls: list[Control] = []
        for card in cards:
            self._tone = card.tone if self._tone is _PLAIN else self._tone
            controls += card.controls
        self._turn_page()
        notice = notice_in(cards, ping)
        for card in cards:
            self._card(card, ping if card is notice else None)
        self._end_text()
        self._divided = False
        if not self._parts:
            self._add_text("…")
        main = None
        for row in self._controls.rows(controls) if controls else ():
            if (count := 1 + len(row["components"])) > self._components:
                self._turn_page()
                self._add_text(self._language.markdown(MORE_CHOICES))
            self._add(row, count)
            main = main or self._pages[-1]
        (main or self._pages[-1]).main = True
        return self._pages

    def _card(self, card: Card, ping: Ping | None) -> None:
        if card.title or self._after_reveal:
            self._divide()
        self._after_reveal = card.kind is Kind.REVEAL
        if card.portrait:
            self._end_text()
            self._portrait = card.portrait
        for block in _revealed(card) if self._after_reveal else blocks_of(card, ping):
            if type(block) in _APART:
                self._apart(block)
            elif line := markdown(block, self._language):
                self._lines.append(line)
        if card.portrait:
            self._end_text()
            self._portrait = ""

    def _apart(self, block: Block) -> None:
        if type(block) is Divider:
            self._divide()
        elif type(block) is Beside:
            self._beside(block)
        elif type(block) is Image or type(block) is File:
            self._attach(block)
        elif quoted := markdown(block, self._language):
            self._lines.append(quoted)
            self._set_apart()

    def _beside(self, block: Beside) -> None:
        line = markdown(block, self._language) or "…"
        if button := self._controls.button(Button(block.button, block.call)):
            self._end_text()
            self._section([line], button)
        else:
            self._lines.append(line)

    def _divide(self) -> None:
        self._set_apart()
        self._divided = self._dividers

    def _set_apart(self) -> None:
        if self._dividers:
            self._end_text()
        elif self._lines and self._lines[-1]:
            self._lines.append("")

    def _attach(self, block: Image | File) -> None:
        self._end_text()
        if isinstance(block, File):
            self._add({"type": _FILE, "file": _media(block)}, file=block)
        else:
            about = shorten(self._language.plain(block.about), 1024)
            item = {"media": _media(block.file), **({"description": about} if about else {})}
            self._add({"type": _GALLERY, "items": [item]}, file=block.file)
        self._pages[-1].slow = True

    def _end_text(self) -> None:
        if not (lines := self._lines):
            return
        self._lines = []
        if portrait := self._portrait:
            self._portrait = ""
            thumbnail = {"type": _THUMBNAIL, "media": _media(portrait)}
            self._section(lines, thumbnail, portrait if isinstance(portrait, File) else None)
        else:
            for text in paginate(lines, CHARACTERS):
                self._add_text(text)

    def _section(self, lines: list[str], accessory: Json, file: File | None = None) -> None:
        first, *rest = paginate(lines, CHARACTERS)
        text = {"type": _TEXT, "content": first}
        section = {"type": _SECTION, "components": [text], "accessory": accessory}
        self._add(section, _count(section), len(first), file)
        for more in rest:
            self._add_text(more)

    def _add_text(self, text: str) -> None:
        self._add({"type": _TEXT, "content": text}, 1, len(text))

    def _add(
        self, part: Json, components: int = 1, characters: int = 0, file: File | None = None
    ) -> None:
        if (
            components + self._divided > self._components
            or characters > self._characters
            or (file and len(self._pages[-1].files) == FILES)
        ):
            self._turn_page()
        if self._divided and self._parts:
            self._parts.append({"type": _DIVIDER})
            components += 1
        self._divided = False
        self._parts.append(part)
        self._components -= components
        self._characters -= characters
        if file:
            page = self._pages[-1]
            page.files = [*{one.name: one for one in (*page.files, file)}.values()]

    def _turn_page(self) -> None:
        """The counts are of what there is still room for."""
        self._parts: list[Json] = []
        self._components, self._characters = COMPONENTS - 1, CHARACTERS
        box = {"type": _CONTAINER, "accent_color": self._tone.colour, "components": self._parts}
        self._pages.append(Payload("", [box], True, self._ping))


def _revealed(card: Card) -> list[Block]:
    return [Heading(spaced(card.tone.symbol, card.title)), *card.lines]


def _media(picture: Portrait) -> Json:
    return {"url": f"attachment://{picture.name}" if isinstance(picture, File) else picture}


def _count(part: Json) -> int:
    return 1 + len(part.get("components", ())) + ("accessory" in part)
