"""Telling words from notation: labels, and the names of macros."""

import re

from rules.dice.arithmetic import CHOOSERS, FUNCTIONS
from rules.dice.limits import MAX_NAME
from rules.dice.scanner import Scanner

DIE = r"d(?:\s*[0-9%]|[fc](?![a-z])|[fc](?=[kdrst][a-z]?[0-9]|vs[0-9])|\()"
"""How dice go on after their count."""
EDGE = r"(?P<edge>adv|dis)(?:antage|advantage)?\b"
FUNCTION = rf"({'|'.join(filter(str.isalpha, [*FUNCTIONS, *CHOOSERS]))})\s*\("
NAME = re.compile(r"[^\W\d]\w*")

_RESERVED = re.compile(rf"{DIE}|{EDGE}|{FUNCTION}|(?:d|p|s|x|ul|nr|vs)\(")
_COMMENT = re.compile(r"\s*/\*(.*?)\*/", re.DOTALL)
_MARKED = re.compile(
    rf"(?:\s*#|\s*//|\s+!)(.*?)(?=;\s*(?:[-+0-9({{]|{DIE}|{FUNCTION})|\Z)", re.DOTALL
)
_UNMARKED = re.compile(r"\s+(?=[^-+*/^%<>=≥≤≠,;)}\]\s])([^;]+)")
_OPERAND = re.compile(rf"\.?[0-9]+(?![0-9]|st|nd|rd|th)|{DIE}|[({{][-0-9d\s]*[0-9]")
_MODIFIER = re.compile(r"(?:[a-z]{1,2}|adv|dis|min|max|irg|crit)[<>=]*[0-9]|c\s*$|k[hl]\b|\[")
_MORE_ARITHMETIC = re.compile(r"[-+*]\s*[0-9]*d[0-9]|\s[-+*]\s+[0-9]+\b(?!\w)|\s[-+][0-9]+\s*$")
_KEEP_IN_WORDS = re.compile(
    r"(keep|drop)\s*(?:the\s+)?(?=high|low|best|worst|[0-9])([hb]?)([lw]?)[a-z]*\s*([0-9]*)"
)
_SIGN_IN_WORDS = re.compile(r"(plus|minus|times|reroll)\s+([0-9]+)s?\b|explod(?:e|ing)\s*$")
_SIGNS = {"plus": "+ ", "minus": "- ", "times": "* ", "reroll": "ro", None: "!"}
_MORE_DICE = re.compile(r"[\s,]+(?=[0-9]*d[0-9]+\b)")
_LATE_EDGE = re.compile(rf"\b{EDGE}")
_IN_WORDS = "Those words would only be a label, and change nothing. A label can follow #."


def is_macro_name(word: str) -> bool:
    """Whether a word can name a macro: notation would not read it as anything else."""
    folded = Scanner(word, "standard").folded
    return (
        len(word) <= MAX_NAME and bool(NAME.fullmatch(word)) and not _RESERVED.match(folded + "(")
    )


def tidy(words: str) -> str:
    return " ".join(words.split())


def read_label(scan: Scanner, may_have_edge: bool) -> str:
    """The words after a roll. Unmarked words must not look like more of the roll."""
    if found := scan.take(_COMMENT) or scan.take(_MARKED):
        return tidy(scan.typed(found, 1))
    if not (found := scan.take(_UNMARKED)):
        return ""
    _refuse_notation_in_label(scan, found)
    label, start = tidy(scan.typed(found, 1)), found.start(1)
    only_a_label = f"# {label}", "only a label"
    if more := _MORE_DICE.search(scan.folded, start, scan.at):
        words, dice = scan.text[start : more.start()], scan.text[more.end() : scan.at]
        scan.ask(start, only_a_label, (f"{words}; {dice}", "two rolls"))
    if may_have_edge and (edge := _LATE_EDGE.search(found[1])):
        meaning = "with advantage" if edge["edge"] == "adv" else "with disadvantage"
        scan.ask(start, only_a_label, (f"{edge['edge']} # {label}", meaning))
    return label


def _refuse_notation_in_label(scan: Scanner, found: re.Match[str]) -> None:
    typed, folded, start = scan.typed(found, 1), found[1], found.start(1)
    if _OPERAND.match(folded):
        scan.refuse("Something is missing here, such as + or ;.", start, f"+ {typed}")
    if keep := _KEEP_IN_WORDS.match(folded):
        end = "h" if keep[2] or (keep[1] == "keep" and not keep[3]) else "l"
        instead = tidy(f"{keep[1][0]}{end}{keep[4] or 1} {typed[keep.end() :]}")
        scan.refuse(_IN_WORDS, start, instead)
    if sign := _SIGN_IN_WORDS.match(folded):
        scan.refuse(_IN_WORDS, start, f"{_SIGNS[sign[1]]}{sign[2] or ''}{typed[sign.end() :]}")
    if _MODIFIER.match(folded):
        word = typed.split()[0]
        scan.refuse(f"“{word}” is no modifier that fits here. A label can follow #.", start)
    if more := _MORE_ARITHMETIC.search(folded):
        instead = f"[{tidy(typed[: more.start()])}] {tidy(typed[more.start() :])}"
        scan.refuse("Words inside a roll go in square brackets.", start, instead)
