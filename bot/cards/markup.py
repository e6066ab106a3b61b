"""Discord Markdown. Anything that a person typed goes through `esc`, `bold` or `quote`."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from bot.locales.media import escape


def esc(text: Any) -> str:
    """Text that shows as typed: no formatting, link, heading, list or mention."""
    return escape(str(text))


def bold(text: Any) -> str:
    return f"**{esc(text)}**"


def quote(story: str) -> str:
    return "\n".join(f"> {esc(line)}" for line in story.splitlines())


def small(markdown: Any) -> str:
    return f"-# {markdown}"


def dice(faces: Iterable[int], counts: Callable[[int], bool] | None = None) -> str:
    """Faces as tiles, with the ones that count in bold."""
    return " ".join(f"**`{f}`**" if counts and counts(f) else f"`{f}`" for f in faces)


def percent(chance: Fraction | float) -> str:
    """Never rounds to certainty, either way."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def added(terms: Iterable[tuple[int, str]]) -> str:
    """The rest of a sum, such as " + 4 damage − 2 armor". Zeros are left out."""
    return "".join(f" {signed(value)[0]} {abs(value)} {what}" for value, what in terms if value)


def action_title(actor: str, deed: str = "", target: str = "") -> str:
    """Every game's "Mira · Cleave → Wolves", which needs no verb to agree with a name."""
    return dotted(esc(actor), esc(deed)) + (f" → {esc(target)}" if target else "")


def mention(user: int) -> str:
    return f"<@{user}>"


def mention_role(role: int) -> str:
    return f"<@&{role}>"


def dotted(*parts: Any) -> str:
    return " · ".join(map(str, filter(None, parts)))
