"""Telling words from notation: labels, and the names of macros."""

import re

from rules.dice.arithmetic import CHOOSERS, FUNCTIONS
from rules.dice.limits import MAX_NAME
from rules.dice.scanner import Scanner

DIE = r"d(?:\s*[0-9%]|[fc](?![a-z])|f(?=[kdrs])|\()"
"""How dice go on after their count."""
EDGE = r"(adv|dis)(?:antage|advantage)?\b"
FUNCTION = rf"({'|'.join(filter(str.isalpha, [*FUNCTIONS, *CHOOSERS]))})\s*\("
NAME = re.compile(r"[^\W\d]\w*")

_RESERVED = re.compile(rf"{DIE}|{EDGE}|{FUNCTION}|(?:d|p|s|x|ul|nr|vs)\(")
_COMMENT = re.compile(r"\s*/\*(.*?)\*/", re.DOTALL)
_MARKED = re.compile(
    rf"(?:\s*#|\s*//|\s+!)(.*?)(?=;\s*(?:[-+0-9({{]|{DIE}|{FUNCTION})|\Z)", re.DOTALL
)
_UNMARKED = re.compile(r"\s+(?=[^-+*/^%<>=≥≤≠,;)}\]\s])([^;]+)")
_OPERAND = re.compile(rf"[0-9]+(?![0-9]|st|nd|rd|th)|{DIE}|[({{][-0-9d\s]*[0-9]")
_MODIFIER = re.compile(r"(?:[a-z]{1,2}|adv|dis|min|max|irg|crit)[<>=]*[0-9]|c\s*$|k[hl]\b|\[")
_MORE_ARITHMETIC = re.compile(r"[-+*]\s*[0-9]*d[0-9]|\s[-+*]\s+[0-9]+\b(?!\w)|\s[-+][0-9]+\s*$")
_KEEP_IN_WORDS = re.compile(
    r"(keep|drop)\s*(?:the\s+)?(?=high|low|best|worst|[0-9])([hb]?)([lw]?)[a-z]*\s*([0-9]*)"
)
_LATE_EDGE = re.compile(rf"\b{EDGE}")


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
    label, folded, start = tidy(scan.typed(found, 1)), found[1], found.start(1)
    if _OPERAND.match(folded):
        scan.refuse("Something is missing here, such as + or ;.", start, f"+ {label}")
    if keep := _KEEP_IN_WORDS.match(folded):
        end = "h" if keep[2] or (keep[1] == "keep" and not keep[3]) else "l"
        instead = f"{keep[1][0]}{end}{keep[4] or 1} {label[keep.end() :].strip()}".strip()
        scan.refuse("Keeping and dropping are written kh, kl, dh and dl.", start, instead)
    if _MODIFIER.match(folded):
        word = label.split()[0]
        scan.refuse(f"“{word}” is no modifier that fits here. A label can follow #.", start)
    if more := _MORE_ARITHMETIC.search(folded):
        words, rest = scan.text[start : start + more.start()], found.start(1) + more.start()
        instead = f"[{tidy(words)}] {scan.text[rest : scan.at].strip()}"
        scan.refuse("Words inside a roll go in square brackets.", start, instead)
    if may_have_edge and (edge := _LATE_EDGE.search(folded)):
        meaning = "with advantage" if edge[1] == "adv" else "with disadvantage"
        scan.ask(start, (f"# {label}", "only a label"), (f"{edge[1]} # {label}", meaning))
    return label
