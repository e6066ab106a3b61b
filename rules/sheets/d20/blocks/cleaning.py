"""From Markdown, HTML or a PDF's text to plain lines.

Two marks are left for the readers: `#` starts a heading, and `¶` a line that began in bold.
"""

import html
import re

from rules.text import plain

_SECTION = "Traits|Actions|Bonus Actions|Reactions|Legendary Actions|Mythic Actions|Lair Actions"
SECTION = re.compile(rf"^({_SECTION})$", re.I | re.M)

_BEFORE = (
    (r"\x1b\[[0-9;]{0,20}m", ""),
    (r"(?<=[0-9])\u00ad(?=[0-9])", "-"),
    (r"[\ue000-\uf8ff◆◇⬻⬺⬽⤾⭓]+", " [action] "),
    (r"(?:[0-9]{1,3} )?System Reference Document 5[.0-9]{2,4}(?: [0-9]{1,3}(?=\n))?", ""),
    (r"(?i)<br ?/?>|</(?:p|div|h[1-6])>", "\n"),
    (r"(?i)</?(?:strong|b|em|i)>", "*"),
    (r"</?[a-zA-Z][^<>]{0,200}>", " "),
    (r"\[([^][\n]{1,80})\]\([^()\s]{0,200}[/#][^()\s]{0,200}\)", r"\1"),
    (r"(?m)^[ \t]{0,8}\}\}[ \t]{0,8}$", "#"),
    (r"\{\{[^\s{}]{0,80}|\}\}|\\(?:page|column)\w{0,5}", " "),
)
_NOISE = re.compile(r"[-:= ]*|(?:MOD SAVE ?)+", re.I)
_INLINE_SECTION = re.compile(
    rf"(?<=[.)0-9]) ({_SECTION}|ACTIONS) (?=[A-Z])|(?<=\w) (Legendary Actions) (?=Legendary|The)"
)


def cleaned(text: str) -> str:
    text = "\n".join(text.splitlines())
    for pattern, replacement in _BEFORE:
        text = re.sub(pattern, replacement, text)
    # A number too long for any creature is also too long for `html.unescape`.
    text = html.unescape(re.sub("[0-9]{10,}", "9" * 10, text))
    return "\n".join(filter(None, map(_line, text.split("\n"))))


def _line(line: str) -> str:
    line = re.sub(r"^(?:[> ]|[-*•] (?![0-9]))+", "", plain(line))
    bold = re.match(r"[*_]{2,3}[^\W\d_][^*_]{1,80}(?:\.[*_]{2,3}|[*_]{2,3}\.)", line)
    line = " ".join(re.sub(r"\||::|¶", " ", re.sub(r"[*_`\\]", "", line)).split())
    if heading := SECTION.fullmatch(line.strip("#:. ")):
        return heading[1]
    if _NOISE.fullmatch(line):
        return ""
    return "¶" * bool(bold) + _INLINE_SECTION.sub(r"\n\1\2\n", line)
