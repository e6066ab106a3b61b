"""A 5e stat block, in the layout of 2014 or 2024 or a mix of both."""

import re
from collections.abc import Iterator

from rules.message import _
from rules.sheets.d20.blocks.cleaning import SECTION
from rules.sheets.d20.blocks.fifth_actions import Feature, add_features
from rules.sheets.d20.blocks.header import add_defenses, bonuses, labelled, leading
from rules.sheets.d20.draft import Draft
from rules.sheets.d20.words import ABILITIES, DICE, SHORT, SIGNED, modifier_of, notation, number

_LABEL = (
    r"Armou?r Class|AC|Hit Points|HP|Initiative|Speed|Saving Throws|Saves|Skills|Gear|Senses"
    r"|(?:Damage\s|Condition\s)?(?:Resistances?|Vulnerabilit(?:y|ies)|Immunit(?:y|ies))"
    r"|Languages|Challenge(?: Rating)?|CR|Proficiency Bonus"
)
_LABELS = re.compile(rf"\b({_LABEL})(?![a-z])", re.I)
_WORD = r"[A-ZÀ-Þ][\w'+-]{0,25}"
_ASIDE = r"(?:\s?\([^()]{1,80}\))"
_TITLE = rf"{_WORD}(?:,? (?:{_WORD}|\+[0-9]|of|the|and|or|in|to|from|with|a|on|for)){{0,6}}"
_ANY_NAME = r"[^\W\d][^.:()\n¶]{0,50}"
_NAME = re.compile(
    rf"¶(?P<bold>[^.\n()]{{1,60}}{_ASIDE}?)\.\s?"
    rf"|(?:^|(?<=[.)] ))(?:(?P<title>{_TITLE}{_ASIDE}?)\.\s"
    rf"|(?P<loose>{_ANY_NAME}(?:{_ASIDE}?(?=[.:]\s(?i:melee|ranged)\s)"
    r"|\((?i:recharge)[^()]{1,40}\)))[.:]\s)",
    re.M,
)
_RUNS_ON = re.compile(r"(?:,|\b(?:the|an?|of|to|its|with|has|and|or|uses|cast|on|in|by))\n$")
_NOT_A_NAME = re.compile(rf"(?:{_LABEL}|Advantage|Disadvantage|Long Rest|Bonus Action)$|Languages ")


def read(block: str) -> Draft:
    draft = Draft("5e")
    block = re.split(r"^#", block, maxsplit=1, flags=re.M)[0]
    first, *rest = SECTION.split(block)
    header, features = _features(first, "traits")
    for section, text in zip(rest[::2], rest[1::2], strict=True):
        lead, more = _features(text, section.lower())
        features += more
        uses = re.search(r"(?i)uses: ([0-9]+)|take ([0-9]+) legendary", lead)
        if uses and section.lower() == "legendary actions":
            draft.add_counter("legendary actions", int(uses[1] or uses[2]), "turn")
        elif re.search(r"[0-9]d[0-9]|\bDC [0-9]", lead):
            draft.skip(lead)
    _read_header(draft, header.replace("\n", " "))
    add_features(draft, features)
    return draft


def _features(text: str, section: str) -> tuple[str, list[Feature]]:
    """What comes before the first name, and each name with its text."""
    names = list(_names(text))
    ends = [name.start() for name in names] + [len(text)]
    features = [
        Feature(
            " ".join(name[name.lastgroup or 0].split()),
            " ".join(text[name.end() : end].split()),
            section,
        )
        for name, end in zip(names, ends[1:], strict=True)
    ]
    return " ".join(text[: ends[0]].split()), features


def _names(text: str) -> Iterator[re.Match[str]]:
    is_marked = "¶" in text
    for found in _NAME.finditer(text):
        before = text[max(0, found.start() - 12) : found.start()]
        if found["title"] and (_RUNS_ON.search(before) or _NOT_A_NAME.match(found["title"])):
            continue
        if not (is_marked and found["title"] and before.endswith(" ")):
            yield found


def _read_header(draft: Draft, header: str) -> None:
    header = _read_abilities(draft, header)
    for label, value in labelled(header, _LABELS):
        it = draft.creature
        if label in ("ac", "armor class", "armour class") and it.ac is None:
            draft.set(ac=leading(value))
        elif label in ("hp", "hit points") and it.max_hp is None:
            dice = re.match(rf"(?:[0-9,]+ ?\( ?)?({DICE})(?: ?\)|$)", value, re.I)
            draft.set(max_hp=leading(value), hp_dice=dice and notation(dice[1]))
        elif label == "initiative":
            draft.set(init=leading(value))
        elif label in ("saving throws", "saves"):
            for name, bonus in bonuses(value):
                if SHORT.get(name) in ABILITIES:
                    draft.note("saves", SHORT[name], bonus)
                else:
                    draft.skip(f"{label} {name}")
        elif label == "skills":
            for name, bonus in bonuses(value):
                draft.note("skills", name, bonus)
        elif label.startswith(("cr", "challenge")):
            rating = re.match(r"1/[248]|[0-9]{1,2}\b", value.replace("⁄", "/"))
            draft.set(challenge=rating and rating[0])
        elif re.search("resist|vulner|immun", label):
            add_defenses(draft, label, value)


def _read_abilities(draft: Draft, header: str) -> str:
    """Returns the header without them, as they have no label to end the value before."""
    start = re.search(r"\bStr(?:ength)?\b", header, re.I)
    if start is None:
        return header
    end = _LABELS.search(header, start.end())
    table = header[start.start() : end.start() if end else None]
    scores = re.findall(r"\b([0-9]{1,2}) ?\( ?(?:[-+] ?[0-9]{1,2}|0) ?\)", table)
    if len(scores) != len(ABILITIES):
        scores = re.findall(r"(?<![-+0-9])[0-9]{1,2}\b", table)
    named = re.findall(r"\b([A-Za-z]{3,12}):? ?([0-9]{1,2})\b((?: [-+]?[0-9]{1,2}\b)*)", table)
    rows = {
        SHORT[n.lower()]: (int(s), r.split())
        for n, s, r in named
        if SHORT.get(n.lower()) in ABILITIES
    }
    if len(rows) > 1:
        _read_rows(draft, rows, table)
        for name, modifier, save in re.findall(rf"\b(\w{{3}}) ({SIGNED}) ({SIGNED})", table):
            # The score itself is lost.
            if name.lower() in ABILITIES.keys() - rows.keys():
                draft.note("modifiers", name.lower(), number(modifier))
                draft.note("saves", name.lower(), number(save))
    elif len(scores) == len(ABILITIES):
        draft.set(scores=dict(zip(ABILITIES, map(int, scores), strict=True)))
    return header.replace(table, " Gear ")


def _read_rows(draft: Draft, rows: dict[str, tuple[int, list[str]]], table: str) -> None:
    """`Str 21 +5 +5`. A modifier and save that came adrift are known by the modifier."""
    draft.set(scores={ability: score for ability, (score, _rest) in rows.items()})
    if not any(len(rest) > 1 for _score, rest in rows.values()):
        return
    adrift = [(number(a), number(b)) for a, b in re.findall(rf"({SIGNED}) ({SIGNED})", table)]
    saves: dict[str, int] = {}
    for ability, (score, rest) in rows.items():
        modifier = modifier_of(score)
        if (
            len(rest) > 1
            and abs(int(rest[0])) == abs(modifier)
            and rest[0] != f"{-modifier or 1:+}"
        ):
            # A save with no sign, the size of its modifier, has lost its minus.
            saves[ability] = modifier if rest[1] == str(-modifier) else int(rest[1])
            if (modifier, saves[ability]) in adrift:
                adrift.remove((modifier, saves[ability]))
    for ability, (score, _rest) in rows.items():
        pair = next((pair for pair in adrift if pair[0] == modifier_of(score)), None)
        if ability not in saves and pair:
            adrift.remove(pair)
            saves[ability] = pair[1]
        if ability not in saves:
            draft.missing.append(_("{ability} save", ability=ability))
        elif saves[ability] != modifier_of(score):
            draft.note("saves", ability, saves[ability])
