"""From pasted text to entries: Markdown, bullets, tables, titles and separators."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import _
from rules.sheets.entry import VALUE_START, Entry
from rules.text import plain, quoted

LONGEST_ENTRY = 400
MAX_ENTRIES = 200

_MARKUP = re.compile(
    r"`|(?<![0-9*])\*\*+|\*\*+(?![0-9*])|(?<!\w)__|__(?!\w)"
    r"|(?<![\w)\]])([*_])(?P<kept>[^*_ ][^*_]*)(?<! )\1(?!\w)"
)
_EDGES = re.compile(
    r'^(?:[-+*] (?![0-9]+$)|[-*](?=[^\W\d])|[>•·▪●◦‣ ]|[0-9]{1,2}[.)] )+|[ .。]$|^"([^"]*)"$'
)
_RULE = re.compile(r"[-=_*|:,; ]*")
_SEPARATOR = re.compile(
    r"(\([^()]*\)|\[[^\[\]]*\]|(?<=[0-9]),(?=[0-9]{3}\b))|[,;、،]| [·•] |(?<=[0-9])(?:\. |。)"
)
_VALUE = re.compile(VALUE_START, re.I)
_SCORE = re.compile(r"[^ (]+(?: ?\([^()]*\))?")


class Reading(NamedTuple):
    entries: list[Entry]
    titles: list[str]


def read(text: str, keywords: Collection[str] = (), most: int = MAX_ENTRIES) -> Reading:
    """A line that starts with one of `keywords` is an entry, even if it holds no number."""
    lines = [line for line in map(_tidy, text.splitlines()) if line]
    entries: list[Entry] = []
    titles: list[str] = []
    for at, line in enumerate(lines):
        if _RULE.fullmatch(line):
            continue
        below = next((n for n in range(at + 1, len(lines))[:2] if not _RULE.fullmatch(lines[n])), 0)
        heading = re.match("#+ ", line)
        line = line[heading.end() :] if heading else line
        if below and (columns := _columns(line, lines[below])):
            line, lines[below] = columns, "-"
        clauses = _clauses(line)
        if any(len(clause) > LONGEST_ENTRY for clause in clauses):
            raise RuleError(
                _("{line} is too long. Put commas between its parts.", line=quoted(line))
            )
        require_few(len(entries) + len(titles) + len(clauses), most)
        found = [Entry.of(clause, at) for clause in clauses]
        known = any(entry.after(keywords) or entry.value.lower() == "none" for entry in found)
        wordy = below and not re.search("[0-9%]", line)
        header = wordy and "|" in line and "|" in lines[at + 1] and below > at + 1
        leads = wordy and (not entries or below > at + 1 or line.endswith(":"))
        if header or (not known and (heading or leads)):
            titles.append(line.strip("|:,; "))
        else:
            entries += found
    return Reading(entries, titles)


def require_few(entries: int, most: int = MAX_ENTRIES) -> None:
    if entries > most:
        raise RuleError(_("A paste holds up to {most} entries. Leave some out.", most=most))


def _tidy(line: str) -> str:
    line = re.sub(r"(?<=[^\W\d])—(?=[0-9])", " - ", line.strip())
    return _trimmed(_MARKUP.sub(r"\g<kept>", plain(line.replace("\t", "|"))))


def _trimmed(text: str) -> str:
    text = text.strip(" .")
    while (shorter := _EDGES.sub(r"\1", text)) != text:
        text = shorter
    return text


def _split(text: str) -> list[str]:
    """At separators, but for those inside brackets or a number."""
    pieces = _SEPARATOR.sub(lambda found: found[1] or "\n", text).split("\n")
    return list(filter(None, map(_trimmed, pieces)))


def _cells(line: str) -> list[str]:
    return list(filter(None, map(_trimmed, line.split("|"))))


def _columns(line: str, below: str) -> str:
    """A row of names over a row of values, as one line; blank if they are anything else."""
    names, values = (_split(row.replace("|", ";")) for row in (line, below))
    if re.search("[0-9]", line) or not values or not _VALUE.match(values[0]):
        return ""
    if len(names) == len(values) == 1 and len(names[0].split()) == len(_SCORE.findall(values[0])):
        names, values = names[0].split(), _SCORE.findall(values[0])
    if len(names) != len(values):
        return ""
    return "; ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


def _clauses(line: str) -> list[str]:
    first, *rest = _cells(line) or [""]
    if rest and (not re.search("[0-9]", first) or _VALUE.match(rest[0])):
        first, rest = f"{first.rstrip(':')}: {' '.join(rest)}", []
    clauses: list[str] = []
    for clause in _split(";".join([first, *rest])):
        # A spreadsheet puts a comma between a name and its value.
        if clauses and re.match("[-+]?[0-9]", clause) and not re.search("[0-9]", clauses[-1]):
            clauses[-1] += f" {clause}"
        else:
            clauses.append(clause)
    return clauses
