"""A RollTable as Foundry VTT exports it."""

import json
import re
from html import unescape
from typing import Any

from rules.errors import RuleError
from rules.message import _
from rules.roll_tables.rows import Listing, Row, require_few, weighed
from rules.text import one_line

_COMMENTS = re.compile(r"\A(?:\s*+(?://|#).*)++")
_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?:"|\}\s*+\]?\s*+$)')
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|th|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_LABEL = r"(?:\{(?P<label>[^{}]*)\})?"
_LINK = re.compile(rf"[@&]\w{{1,20}}\[(?P<target>[^\[\]]*)\]{_LABEL}")
_COMMAND = re.compile(
    rf"\[\[/(?P<command>\w{{1,20}}) (?P<rest>(?:[^\[\]]|\[[^\[\]]*\])++)\]\]{_LABEL}"
)
_ROLLS = {"r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll"}


def is_json(text: str) -> bool:
    """A list, too, may start with a brace or a bracket."""
    return bool(_START.match(_COMMENTS.sub("", text)))


def read_foundry(text: str) -> list[Listing]:
    try:
        data = json.loads(_COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), text))
    except json.JSONDecodeError as error:
        raise RuleError(
            _(
                "That is not valid JSON at line {line}, column {column}. Export it again, whole.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError):
        raise _unknown() from None
    return [_table(one) for one in (data if isinstance(data, list) else [data])]


def _table(data: object) -> Listing:
    match data:
        case {"results": list(results), **rest} if all(isinstance(r, dict) for r in results):
            require_few(len(results))
        case _:
            raise _unknown()
    if any("range" in result for result in results):
        listing = Listing([_row(at, result) for at, result in enumerate(results, 1)])
        listing.dice = _string(rest.get("formula"))
    else:
        listing = weighed(
            (_whole(at, r.get("weight", 1)), _text(r)) for at, r in enumerate(results, 1)
        )
    listing.name = _string(rest.get("name"))
    if rest.get("replacement") is False:
        listing.notes.append(_("Here a row can come up twice. For one that cannot, use /deck new."))
    return listing


def _row(number: int, result: dict[str, Any]) -> Row:
    match result.get("range"):
        case [low, high]:
            return Row(_whole(number, low), _whole(number, high), _text(result))
    raise RuleError(_("Row {row} has no range of two numbers.", row=number))


def _whole(number: int, value: object) -> int:
    if found := re.fullmatch(r"([0-9]{1,9})(?:\.0)?", str(value)):
        return int(found[1])
    raise RuleError(_("Row {row} has a range or a weight that is not a whole number.", row=number))


def _text(result: dict[str, Any]) -> str:
    """Since version 13, `name` and `description` stand for `text`."""
    name, about, text = (_plain(result.get(key)) for key in ("name", "description", "text"))
    source = (result.get(key) for key in ("documentCollection", "collection", "documentUuid"))
    if (name or text) and any("RollTable" in _string(one) for one in source):
        return f"{{{name or text}}}"
    return ": ".join(filter(None, dict.fromkeys((name, about)))) or text


def _plain(html: object) -> str:
    text = unescape(_TAG.sub("", _BREAK.sub(" ", _string(html))))
    text = _LINK.sub(lambda link: link["label"] or link["target"], text)
    return one_line(_COMMAND.sub(_inline, text))


def _inline(found: re.Match[str]) -> str:
    if found["command"] in _ROLLS:
        return f"[[{found['rest'].partition('#')[0].strip()}]]"
    return found["label"] or found["rest"]


def _string(value: object) -> str:
    return one_line(value) if isinstance(value, str) else ""


def _unknown() -> RuleError:
    return RuleError(
        _("That JSON is not a table. In Foundry, right-click the table and choose Export Data.")
    )
