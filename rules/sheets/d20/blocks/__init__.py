"""The one reader of stat blocks: 2014, 2024, Homebrewery and Pathfinder, one or a book of them."""

import re
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import _
from rules.sheets.d20.blocks import fifth, pathfinder
from rules.sheets.d20.blocks.cleaning import cleaned
from rules.sheets.d20.draft import Found

MAX_TEXT = 4_000_000
MAX_BLOCK = 20_000
MAX_BLOCKS = 2_000

_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_AC, _HP = r"(?:Armou?r Class|AC):? ?[0-9]", r"(?:Hit Points|HP):? ?[0-9]"
_KIND = re.compile(rf"\b{_SIZE} [^.\n]{{3,90}}?\s+(?={_AC}|{_HP}|Initiative)", re.I)
_NUMBERS = re.compile(
    rf"^(?:{_AC}[^;,]{{0,8}}?(?:\([^()]{{0,80}}\))?[^;,(]{{0,40}}?\b{_HP}|{_HP}[^;,]{{0,40}}?\b{_AC})",
    re.I | re.M,
)
_CREATURE = re.compile(
    r"\b(?:Creature|NPC) ?-? ?[0-9]{1,2}\b(?=[^.]{0,400}?\bPerception:? ?[-+])", re.I
)
_HEADER = 250


class _Start(NamedTuple):
    at: int
    is_pathfinder: bool = False


def is_stat_block(text: str) -> bool:
    """As against a typed sheet, which may well begin with AC and hit points too."""
    text = cleaned(text[:MAX_BLOCK])
    printed = re.search(r"\bHit:|Saving Throw: DC|^Actions$", text, re.M)
    return bool(_KIND.search(text) or _CREATURE.search(text) or (printed and _NUMBERS.search(text)))


def read_blocks(text: str) -> list[Found]:
    if len(text) > MAX_TEXT:
        raise RuleError(_("That is over {most} characters. Split it up.", most=MAX_TEXT))
    text = cleaned(text)
    starts = _starts(text)
    if not starts:
        raise RuleError(
            _("I found no stat block there. One starts with a name, and has AC and hit points.")
        )
    if len(starts) > MAX_BLOCKS:
        raise RuleError(_("That is over {most} stat blocks. Split it up.", most=MAX_BLOCKS))
    names = [_name_before(text, start.at) for start in starts]
    ends = [at for at, _name in names[1:]] + [len(text)]
    found = []
    for start, (_at, name), end in zip(starts, names, ends, strict=True):
        body = text[start.at : min(end, start.at + MAX_BLOCK)]
        draft = (pathfinder if start.is_pathfinder else fifth).read(body)
        if end > start.at + MAX_BLOCK:
            draft.skip(_("all past the first {most} characters", most=MAX_BLOCK))
        found.append(draft.found(name))
    return found


def _starts(text: str) -> list[_Start]:
    starts = [_Start(found.start(), True) for found in _CREATURE.finditer(text)]
    for kind in _KIND.finditer(text):
        if re.search(r"(?i)\b(object|has|with)\b", kind[0]):
            continue
        # In `Large Rat⏎Small beast`, and on one line, the size that counts is the last.
        sizes = re.finditer(rf"(?<!or )(?<!of )\b{_SIZE} ", kind[0], re.I)
        starts.append(_Start(kind.start() + max((size.start() for size in sizes), default=0)))
    starts += [_Start(found.start()) for found in _NUMBERS.finditer(text)]
    kept: list[_Start] = []
    for start in sorted(starts):
        since = text[kept[-1].at : start.at][:MAX_BLOCK] if kept else ""
        if not kept or (
            re.search(_AC, since, re.I) or (not kept[-1].is_pathfinder and len(since) > _HEADER)
        ):
            kept.append(start)
    return kept


def _name_before(text: str, at: int) -> tuple[int, str]:
    before = text[max(0, at - _HEADER) : at]
    line = before.rstrip().rpartition("\n")[2]
    name = re.split(r"(?<=[a-z]{3}\.) ", line)[-1]
    if name.endswith("."):
        return at, ""
    start = at - len(before) + len(before.rstrip()) - len(name)
    name = name.strip("#¶ ,:-")
    return start, name.title() if name.isupper() else name
