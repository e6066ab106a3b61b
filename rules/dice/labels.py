"""The words after a roll. Unless a mark such as # comes first, they may hide none of the roll."""

import re
from typing import NoReturn

from rules.dice.advantage import edge_die
from rules.dice.errors import Doubt
from rules.dice.game_codes import refuse_code_after_dice
from rules.dice.scanner import COMPARISON, Scanner
from rules.dice.tree import Check, Node, Number, last_operand
from rules.dice.words import ANY_EDGE, DIE, EDGE, EDGES, FUNCTION, TARGET, tidy
from rules.message import Text, _

_COMMENT = re.compile(r"\s*/\*(.*?)\*/", re.DOTALL)
_MARKED = re.compile(
    rf"(?:\s*#|\s*//|\s+!(?![<>=]))(.*?)(?=;\s*(?:[-+0-9({{]|{DIE}|{FUNCTION})|\Z)", re.DOTALL
)
_UNMARKED = re.compile(r"\s+(?=[^-+*/^%<>=≥≤≠,;)}\]\s])([^;]+)")
# No modifier is in another script. One letter before a number may be meant as one, all the same.
_TOUCHING = re.compile(r"(?=[^\x00-\xbf])(?!.[0-9])([^;]+)")
_MARK = re.compile(r"\s(?:#|!\s|//\s*(?!d[0-9])[^\W\d])")
_OPERAND = re.compile(rf"\.?[0-9]+(?![0-9]|st|nd|rd|th)|{DIE}|[({{][-0-9d\s]*[0-9]")
_MODIFIER = re.compile(
    r"(?!(?:x|ac|dc|tn|dv|vs)[0-9])(?:[a-z]{1,2}|adv|dis|min|max|irg|ro[lh]|crit)[<>=]*[0-9]"
    r"|(?:k[hl]|d[hl]|ie|xo|r[or])\b(?![-'’])|(?:[bcdeikrux]|even|odd)\s*$|tl?\(|\["
)
# Nearly all labels are plain words, and this one look spares them the rest.
_MAY_HOLD_NOTATION = re.compile(
    rf"[^a-z ]|\b(?:[a-z][a-z]?\b|keep|drop|explod|adv|dis|even|odd|{ANY_EDGE})"
)
_SPACED_DICE = re.compile(r"d[0-9%]")
_MORE_DICE = re.compile(r"(?P<sign>[-+*/^%<>=!≥≤≠]{1,2}\s*[0-9]*d[0-9%])|[\s,]+(?=[0-9]*d[0-9]+\b)")
_EDGE = re.compile(rf"\b{EDGE}")
_SHORT_EDGE = re.compile(r"\b(?P<edge>adv|dis)\b")
_EMPTY_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]")

_SIGNS = {"plus": "+ ", "minus": "- ", "times": "* ", "x": "* ", "reroll": "ro"}
_TESTS = {"over": ">", "above": ">", "below": "<", "at most": "<="}
_TESTS |= dict.fromkeys(("at least", "against", "target", "difficulty", "diff"), ">=")
_NUMBER = r"[0-9]+(?:[.,][0-9]+)*(?![0-9]|st|nd|rd|th)"
_NOTATION = re.compile(
    rf"""(?P<signed> (?:>>|<<)\s*{_NUMBER} | !(?!=)!?p?[<>]=?{_NUMBER} )
    | (?P<test> (?:\bvs\.?\s*)? (?:\b{TARGET}\s*[:=]?|(?<!-){COMPARISON}|!=) \s*-?{_NUMBER} )
    | (?P<loose_test> \b(?:vs\.?|under) \s*-?{_NUMBER} )
    | (?P<sum> (?:\+\s*-?|\*\*?|(?<=\s)-|(?<=\s)//?) \s*{_NUMBER} )
    | (?P<loose_sum> (?:-|//?|\^|(?<![0-9])%) \s*{_NUMBER} )
    | (?P<name> \+\s*[\w(]+ | (?<=\s)-[^\W\d]\w* )
    | \b(?:
        (?P<keep> (?P<verb>keep|drop) \s*(?:the\s+)? (?=high|low|best|worst|[0-9])
          (?P<high>[hb]?)(?P<low>[lw]?)[a-z]* (?:\s*(?P<dice>[0-9]+))? )
      | (?P<worded> (?P<word>{"|".join([*_SIGNS, *_TESTS]).replace(" ", "[ ]")})
          \s*(?P<number>{_NUMBER})s?\b )
      | (?P<explode> explod(?:e|ing)\s*$ )
      | (?P<modifier>
          (?:(?:k[hlm]?|d[hls]|p[hl]|r[rog]?|ro[lh]|ir|i?e|xo|tl?|[fib]|m[ia]|min|max|crit|adv|dis)
            [<>=]*[0-9]+)+\b
        | (?:k[hl]|d[hl]|min|max|crit)\s+[0-9]+\b | (?:k[hl]|d[hl]|ie|xo|r[or])\b(?![-'’]) )
    )""",
    re.VERBOSE,
)
_LONE_LETTER = re.compile(r"(?P<modifier>[er])(?=\s)")


def read_label(scan: Scanner, roll: Node) -> str:
    if found := scan.take(_COMMENT) or scan.take(_MARKED):
        return tidy(scan.typed(found, 1))
    touches = scan.text[scan.at : scan.at + 1].isalpha()
    if not (found := scan.take(_TOUCHING if touches else _UNMARKED)):
        return ""
    _Words(scan, found, roll).check()
    return tidy(scan.typed(found, 1))


class _Words:
    """Unmarked words. Notation among them is moved into the roll, asked about or refused."""

    def __init__(self, scan: Scanner, found: re.Match[str], roll: Node) -> None:
        self.scan = scan
        self.roll = roll
        self.roll_end, self.start = found.start(), found.start(1)
        self.typed = scan.typed(found, 1)
        self.folded = _MARK.split(found[1], 1)[0]

    def check(self) -> None:
        scan, typed, folded, start = self.scan, self.typed, self.folded, self.start
        refuse_code_after_dice(scan, start, self.roll)
        if not _MAY_HOLD_NOTATION.search(folded):
            return
        if _OPERAND.match(folded):
            self._refuse_operand()
        if _MODIFIER.match(folded):
            word = typed.split()[0]
            why = _("“{word}” is no modifier that fits here. A label can follow #.", word=word)
            scan.refuse(why, start)
        if more := _MORE_DICE.search(folded):
            words = tidy(typed[: more.start()])
            if not more["sign"]:
                self._ask(f"{words}; {typed[more.end() :]}", _("two rolls"))
            instead = f"[{words}] {tidy(typed[more.start() :])}"
            scan.refuse(_("Words inside a roll go in square brackets."), start, instead)
        if piece := _LONE_LETTER.match(folded) or _NOTATION.search(folded):
            self._use(piece)
        if (edge := _EDGE.search(folded)) and (edge_die(self.roll) or _SHORT_EDGE.search(folded)):
            short = EDGES[edge["edge"]]
            meaning = _("with advantage") if short == "adv" else _("with disadvantage")
            self._ask(f"{short} # {tidy(typed)}", meaning)

    def _refuse_operand(self) -> NoReturn:
        scan, typed = self.scan, self.typed
        if _SPACED_DICE.match(self.folded) and isinstance(last_operand(self.roll), Number):
            scan.ask(
                self.roll_end, (typed, _("that many dice")), (f" + {typed}", _("one more die"))
            )
        scan.refuse(_("Something is missing here, such as + or ;."), self.start, f"+ {typed}")

    def _use(self, piece: re.Match[str]) -> NoReturn:
        scan, kind = self.scan, piece.lastgroup
        before, after = self.typed[: piece.start()], self.typed[piece.end() :]
        notation, words = self._notation(piece), tidy(_EMPTY_BRACKETS.sub("", f"{before} {after}"))
        moved = tidy(f"{notation} {words}")
        if not before and kind in ("test", "loose_test", "signed"):
            scan.refuse(_("This test does not fit here. A label can follow #."), self.start)
        if not before and kind in ("keep", "explode", "worded") and piece["word"] not in _TESTS:
            why = _("Those words would only be a label, and change nothing. A label can follow #.")
            scan.refuse(why, self.start, moved)
        if kind in ("sum", "loose_sum", "name") and isinstance(self.roll, Check):
            why = _("Arithmetic goes before the test. A label can follow #.")
            scan.refuse(why, self.start + piece.start())
        if kind == "name":
            why = _("A sign among words would change nothing. Put the words last, or after #.")
            scan.refuse(why, self.start, moved)
        rest = self.folded[piece.end() :].strip()
        ends = not rest or _NOTATION.match(f" {rest}", 1) or _EDGE.match(rest)
        if kind == "test" or (ends and kind in ("sum", "loose_test")):
            scan.reword(self.start, moved)
        self._ask(
            f"{notation} # {words}" if piece.re is _LONE_LETTER else moved, _("part of the roll")
        )

    def _notation(self, piece: re.Match[str]) -> str:
        match piece.lastgroup:
            case "keep":
                high = piece["high"] or (piece["verb"] == "keep" and not piece["low"])
                return f"{piece['verb'][0]}{'h' if high else 'l'}{piece['dice'] or 1}"
            case "worded":
                word = piece["word"]
                return (_SIGNS.get(word) or f"{_TESTS[word]} ") + piece["number"]
            case "explode":
                return "!"
            case "modifier":
                return "".join(piece[0].split())
        return self.typed[piece.start() : piece.end()]

    def _ask(self, instead: str, meaning: Text) -> NoReturn:
        label = f"# {tidy(self.typed)}", _("only a label")
        self.scan.ask(self.start, label, (instead, meaning), kind=Doubt)
