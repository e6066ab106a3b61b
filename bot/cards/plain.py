"""Discord's Markdown as the plain text that a reader sees."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

# Discord's dialect is not CommonMark: it has spoilers, small text and underlining, and looser
# rules for where emphasis may start. The first rule that matches at a position wins.
_INNER = r"(?:\\.|[^\\])+?"
_MARKS = re.compile(
    "|".join(
        [
            r"\\(?P<escaped>[^\w\s]|_)",
            r"```(?:[\w+-]*\n)?(?P<block>.+?)\n?```",
            r"(?P<ticks>``?)(?P<code>.+?)(?P=ticks)",
            r"^(?P<margin>(?:>>> |> )?(?:-# |\#{1,3} )|>>> |> )",
            r"\[(?P<label>(?:\\.|[^\\\]\n])+)\]\(<?https?://[^\s)]+\)",
            r"https://discord\.com/channels/\w+/(?P<jump>\d+)(?:/\d+)?",
            r"(?P<url>https?://[^\s<]+[^\s<.,:;\"')\]*_~|])",
            r"<@[!&]?(?P<who>\d+)>",
            r"<\#(?P<channel>\d+)>",
            r"<(?P<command>/[\w -]+):\d+>",
            r"<:d100_(?P<percentile>\d\d:\d+><:d100?_\d):\d+>",
            r"<:d(?:\d+|f)_(?P<die>\d+|covered|plus|blank|minus)(?:_[a-z]+)?:\d+>",
            r"<a?(?P<emoji>:\w+:)\d+>",
            r"<t:(?P<time>\d{1,11})(?::\w)?>",
            rf"\|\|(?P<spoiler>{_INNER})\|\|",
            rf"\*\*(?P<bold>{_INNER})\*\*(?!\*)",
            rf"__(?P<underlined>{_INNER})__(?!_)",
            rf"~~(?P<struck>{_INNER})~~",
            r"\*(?=\S)(?P<starred>(?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)",
            r"\b_(?P<italic>(?:__|\\.|[^\\_])+?)_\b",
        ]
    ),
    re.DOTALL | re.MULTILINE,
)
_UNNUMBERED = {"covered": "?", "plus": "+", "blank": "0", "minus": "−"}


def plain(markdown: str, name_of: Callable[[int], str] = str) -> str:
    """Drop the marks, except a spoiler's `||`, read dice as numbers, and name mentions."""

    def read(mark: re.Match[str]) -> str:
        text = mark[mark.lastgroup or 0]
        match mark.lastgroup:
            case "escaped" | "block" | "code" | "url" | "command" | "emoji":
                return text
            case "percentile":
                return str(int(text[0] + text[-1]) or 100)
            case "die":
                return _UNNUMBERED.get(text, text)
            case "margin":
                return ""
            case "who":
                return f"@{name_of(int(text))}"
            case "channel" | "jump":
                return name_of(int(text))
            case "time":
                return f"{datetime.fromtimestamp(int(text), UTC):%Y-%m-%d %H:%M}"
            case "spoiler":
                return f"||{plain(text, name_of)}||"
            case _:
                return plain(text, name_of)

    return _MARKS.sub(read, markdown)
