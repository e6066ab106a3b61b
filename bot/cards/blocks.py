"""What a card's body is made of. A bare sentence is a block of ordinary text."""

from dataclasses import dataclass

from bot.locales import Language
from bot.locales.media import escape
from rules.message import Text


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """How a result came about: its dice, and what was added to them."""

    text: Text


@dataclass(frozen=True, slots=True)
class Small:
    text: Text


@dataclass(frozen=True, slots=True)
class Quote:
    """Someone's own words, which may run over several lines."""

    text: Text


@dataclass(frozen=True, slots=True)
class Fixed:
    """Lines in a fixed-width font."""

    text: Text


Block = Arithmetic | Small | Quote | Fixed | Text


def text_of(block: Block) -> Text:
    return block.text if isinstance(block, Arithmetic | Small | Quote | Fixed) else block


def markdown(block: Block, language: Language) -> str:
    """Blank if the block has nothing to say."""
    text = text_of(block)
    if text == "":
        return ""
    match block:
        case Small():
            return f"-# {language.markdown(text)}"
        case Quote():
            return "\n".join(f"> {escape(line)}" for line in language.plain(text).splitlines())
        case Fixed():
            return "```\n" + language.plain(text).replace("`", "ˋ") + "\n```"
    return language.markdown(text)
