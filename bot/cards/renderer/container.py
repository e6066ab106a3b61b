"""Cards as a Components V2 container with an accent colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from discord import ComponentType

from bot.cards.blocks import Beside, Block, Divider, File, Heading, Image, Portrait, Quote, markdown
from bot.cards.card import Button, Card, Kind, Ping, Tone
from bot.cards.paging import paginate
from bot.cards.renderer.controls import BUTTON, MORE_CHOICES, ROW, Controls
from bot.cards.renderer.payload import Json, Payload
from bot.cards.renderer.text import addressed, blocks_of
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


def as_container(cards: Sequence[Card], ping: Ping, language: Language, user: int) -> list[Payload]:
    pages = _Layout(language, user, dividers=True).pages(cards, ping)
    if len(pages) > 1:
        # A divider costs two components, which may be all that it is over by.
        plainer = _Layout(language, user, dividers=False).pages(cards, ping)
        pages = min(pages, plainer, key=len)
    colour = next((card.tone for card in cards if card.tone is not Tone.PLAIN), Tone.PLAIN).colour
    main = next((page for page in pages if page.has_rows), pages[-1])
    return [
        Payload(
            components=[{"type": _CONTAINER, "accent_color": colour, "components": page.parts}],
            boxed=True,
            ping=ping,
            files=list(page.files.values()),
            slow=page.slow,
            main=page is main,
        )
        for page in pages
    ]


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


@dataclass(slots=True)
class _Page:
    parts: list[Json] = field(default_factory=list)
    files: dict[str, File] = field(default_factory=dict)
    components: int = 1
    characters: int = 0
    slow: bool = False
    has_rows: bool = False


class _Layout:
    """Fills containers from the top, and starts another where Discord would refuse more."""

    def __init__(self, language: Language, user: int, dividers: bool) -> None:
        self._language = language
        self._controls = Controls(language, user)
        self._dividers = dividers
        self._pages = [_Page()]
        self._lines: list[str] = []
        self._portrait: Portrait = ""
        self._divided = False
        self._after_reveal = False

    def pages(self, cards: Sequence[Card], ping: Ping) -> list[_Page]:
        for card, mentioned in addressed(cards, ping):
            self._card(card, mentioned)
        self._end_text()
        self._divided = False
        if not self._pages[-1].parts:
            self._add(_text("…"))
        for row in self._controls.rows(one for card in cards for one in card.controls):
            if not self._has_room(_count(row)):
                self._pages.append(_Page())
                self._add(_text(self._language.markdown(MORE_CHOICES)))
            self._add(row).has_rows = True
        return self._pages

    def _card(self, card: Card, ping: Ping) -> None:
        if card.title or self._after_reveal:
            self._divide()
        self._after_reveal = card.kind is Kind.REVEAL
        if card.portrait:
            self._end_text()
            self._portrait = card.portrait
        for block in _blocks(card, ping):
            if type(block) is Divider:
                self._divide()
            elif type(block) is Image or type(block) is File:
                self._attach(block)
            elif type(block) is Beside:
                self._beside(block)
            elif line := markdown(block, self._language):
                self._lines.append(line)
                if type(block) is Quote:
                    self._set_apart()
        if card.portrait:
            self._end_text()
            self._portrait = ""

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
            page = self._add({"type": _FILE, "file": _media(block)}, file=block)
        else:
            about = shorten(self._language.plain(block.about), 1024)
            item = {"media": _media(block.file), **({"description": about} if about else {})}
            page = self._add({"type": _GALLERY, "items": [item]}, file=block.file)
        page.slow = True

    def _end_text(self) -> None:
        if not (lines := self._lines):
            return
        self._lines = []
        if portrait := self._portrait:
            self._portrait = ""
            thumbnail = {"type": _THUMBNAIL, "media": _media(portrait)}
            self._section(lines, thumbnail, portrait if isinstance(portrait, File) else None)
        else:
            for text in _texts(lines):
                self._add(text)

    def _section(self, lines: list[str], accessory: Json, file: File | None = None) -> None:
        first, *rest = _texts(lines)
        section = {"type": _SECTION, "components": [first], "accessory": accessory}
        self._add(section, file)
        for text in rest:
            self._add(text)

    def _add(self, part: Json, file: File | None = None) -> _Page:
        count, characters = _count(part), _characters(part)
        if not self._has_room(count + self._divided, characters, bool(file)):
            self._pages.append(_Page())
        page = self._pages[-1]
        if self._divided and page.parts:
            page.parts.append({"type": _DIVIDER})
            count += 1
        self._divided = False
        page.parts.append(part)
        page.components += count
        page.characters += characters
        if file:
            page.files[file.name] = file
        return page

    def _has_room(self, components: int, characters: int = 0, files: int = 0) -> bool:
        page = self._pages[-1]
        return (
            page.components + components <= COMPONENTS
            and page.characters + characters <= CHARACTERS
            and len(page.files) + files <= FILES
        )


def _blocks(card: Card, ping: Ping) -> list[Block]:
    if card.kind is Kind.REVEAL:
        return [Heading(spaced(card.tone.symbol, card.title)), *card.lines]
    return blocks_of(card, ping)


def _text(content: str) -> Json:
    return {"type": _TEXT, "content": content}


def _texts(lines: Sequence[str]) -> Iterator[Json]:
    return map(_text, paginate(lines, CHARACTERS))


def _media(picture: Portrait) -> Json:
    return {"url": f"attachment://{picture.name}" if isinstance(picture, File) else picture}


def _count(part: Json) -> int:
    return 1 + len(part.get("components", ())) + ("accessory" in part)


def _characters(part: Json) -> int:
    text = part["components"][0] if part["type"] == _SECTION else part
    return len(text.get("content", ""))
