"""What the modifiers after dice or a group mean. This is where the dialects disagree."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NoReturn

from rules.dice import spelling
from rules.dice.clashes import refuse_clashes
from rules.dice.counting import Before, named, onwards, read_bare_target
from rules.dice.modifier_words import BRACKET, SIGN, take_argument, take_name
from rules.dice.scanner import COMPARISON, END_OF_TERM, Scanner
from rules.dice.tree import (
    PLAIN,
    ByFace,
    ByRank,
    Explode,
    Faces,
    Modifiers,
    Pool,
    Unique,
    faces_of,
    matching,
)
from rules.message import Text, _

_FACTOR = re.compile(rf"[0-9]++(?!{COMPARISON}[-0-9])(\.|d[0-9])?")
_SHARED_TARGET = re.compile(r"\s*+(?:[0-9]++(?!\s*[-+*/^%.]|d[0-9])|[^;#]*?(?:>>|<<))")
_DEDUCTION = re.compile(r"\S*df")
_KEEP_OR_DROP = re.compile(r"(?:k[hlm]?|[dp][hl]|p|d(?![fs]))(?:[0-9]+|\(.*\))?")
_FOR_GROUPS = re.compile(r"[kdp][hlm]?|d[fs]|tl?|f|s[ad]?|even|odd|<<|>>")

# A table uses few kinds, and finding one is quicker than setting all of its fields.
_modifiers = lru_cache(maxsize=256)(Modifiers)


_Verb = Literal["act on", "explode", "explode on", "fail on", "reroll"]


def _meaning(verb: _Verb, faces: Text) -> Text:
    return {
        "act on": _("act on {faces}", faces=faces),
        "explode": _("explode {faces}", faces=faces),
        "explode on": _("explode on {faces}", faces=faces),
        "fail on": _("fail on {faces}", faces=faces),
        "reroll": _("reroll {faces}", faces=faces),
    }[verb]


def _keeping(places: range, count: int) -> str:
    if not places or places.stop == count:
        return f"kh{len(places)}"
    return f"dl{places.start}dh{count - places.stop}"


class ModifierReader:
    """Reads the modifiers of one pool, or of a group if there is no pool."""

    def __init__(
        self, scan: Scanner, pool: Pool | None, constant: Callable[[], int], fractions: bool = False
    ) -> None:
        self.scan = scan
        self.pool = pool
        self.constant = constant
        self.fractions = fractions  # whether a group's totals can be
        self.low, self.high = pool.faces if pool else (0, 0)
        self.found: dict[str, Any] = {}
        self.double: tuple[str, int | None] | None = None  # what it means depends on the target
        # The modifier in hand.
        self.start = scan.at
        self.name = self.sign = ""
        self.number: int | None = None

    def read(self, may_count: bool, before: Before) -> Modifiers:
        scan, first = self.scan, self.scan.at
        while not scan.peek(END_OF_TERM):
            if found := take_name(scan):
                self.start, self.name = found.start("name"), found["name"]
                if self._is_multiplication() or self._counts_whole_sum(may_count, before):
                    scan.at = found.start()
                    break
                self._read_argument()
                self._apply()
            elif may_count and "success" not in self.found and (goal := self._bare_target(before)):
                self.found["success"] = goal
            else:
                break
        if self.double:
            self._set("double", self._doubled(*self.double))
        if not self.found:
            return PLAIN
        mods = _modifiers(**self.found)
        refuse_clashes(scan, first, self.pool, mods)
        return mods

    def _bare_target(self, before: Before) -> Faces | None:
        if not self.scan.peek(SIGN):
            return None
        pool = self.pool and replace(self.pool, mods=_modifiers(**self.found))
        return read_bare_target(self.scan, pool, before, self.fractions)

    def _counts_whole_sum(self, may_count: bool, before: Before) -> bool:
        """Rollem's `>>` sets every die on its left against everything on its right."""
        if self.name not in ("<<", ">>"):
            return False
        return (
            not may_count
            or (before == "totals" and bool(self.pool))
            or not self.scan.peek(_SHARED_TARGET)
        )

    def _is_multiplication(self) -> bool:
        if self.name != "x":
            return False
        if self.pool is None or self.scan.peek(BRACKET):
            return True
        number = self.scan.peek(_FACTOR)
        return bool(number and (number[1] or not self.low <= int(number[0]) <= self.high))

    def _read_argument(self) -> None:
        self.sign, self.number = take_argument(self.scan, self.start, self.constant)

    def _apply(self) -> None:
        if self.pool is None and not _FOR_GROUPS.fullmatch(self.name):
            self._refuse(
                _("“{typed}” applies to dice, so it goes straight after them.", typed=self._typed)
            )
        match self.name:
            case "k" | "kh" | "kl" | "km" | "d" | "dh" | "dl" | "p" | "ph" | "pl":
                self._select()
            case "!" | "!!" | "!p" | "!!p" | "e" | "ie" | "x" | "xo" | "ra":
                self._explode()
            case "r" | "rr" | "ro" | "ir" | "rg" | "irg":
                self._reroll()
            case "rol" | "roh":
                end: Any = self.name[2]
                self._set("reroll_rank", ByRank(True, end, self._dice()))
                self._tell_order()
            case "adv" | "dis":
                extra = self._dice() if self.name == "adv" else -self._dice()
                self.found["edge"] = self.found.get("edge", 0) + extra
            case "i" | "b":
                low = Faces("<=", self.low)
                faces = low if self.number is None else self._triggers("<=", "act on")
                self._set("implode" if self.name == "i" else "botch", faces)
            case "cancel" | "c" if self.name == "cancel" or self.number is None:
                self._set_flag("cancel", Faces("=", self.high))
            case "min" | "mi" | "max" | "ma":
                if self.sign or self.number is None or self.number < 0:
                    self._refuse(
                        _(
                            "“{typed}” needs a plain number, as in {name}2.",
                            typed=self._typed,
                            name=self.name,
                        )
                    )
                self._set("minimum" if "i" in self.name else "maximum", self.number)
            case "u" | "uo":
                repeats = None if self.number is None else self._faces("=")
                self._set("unique", Unique(repeats, once=self.name == "uo"))
            case "t" | ">>":
                self._target(self._faces(">="))
            case "tl" | "<<":
                self._target(self._faces("<="))
            case "even" | "odd":
                self._set_flag("success", Faces(self.name))
            case "ds":
                if self.double:
                    self._refuse_repeat()
                self.double = self.sign, self.number
            case "f" | "df":
                self._failure()
            case "cs" | "cf" | "c" | "crit" | "fumble":
                self._critical()
            case "s" | "sa" | "sd":
                self._set_flag("sort", "sd" if self.name == "sd" else "s")
            case _:  # ul, ns and nr only change how other bots list the dice
                self._set_flag("sort", "")

    def _dice(self) -> int:
        if self.sign or (self.number or 0) < 0:
            self._refuse(
                _(
                    "“{typed}” needs a number of dice, as in {name}1.",
                    typed=self._typed,
                    name=self.name,
                )
            )
        return 1 if self.number is None else self.number

    def _target(self, faces: Faces) -> None:
        """Dice that meet a second target count again."""
        first = self.found.get("success")
        if first and first.op == faces.op and faces.op in (">=", "<="):
            easy, hard = (first, faces) if faces.number in first else (faces, first)
            self.found["success"] = easy
            self._set("double", hard)
        else:
            self._set("success", faces)

    def _doubled(self, sign: str, number: int | None) -> Faces:
        goal: Faces = self.found.get("success", Faces(">="))
        if number is None:
            return goal
        under = goal.op in ("<=", "<") and self.scan.is_typed
        return faces_of(sign or ("<=" if under else ">="), number, self.fractions)

    def _select(self) -> None:
        keep, earlier = self.name[0] == "k", self.found.get("select", ())
        rule: ByRank | ByFace
        if self.name == "p" or (self.sign and len(self.name) == 1):
            rule = ByFace(keep, self._faces("="))
        else:
            end: Any = self.name[1:] or ("h" if keep else "l")
            rule = ByRank(keep, end, self._dice())
            count = self.pool.count if self.pool else None
            if self.name == "d" and isinstance(count, int) and rule.count >= count:
                instead = f"+ d{rule.count}" if rule.count > 1 else None
                self._refuse(_("“{typed}” would drop every die.", typed=self._typed), instead)
            if self.name == "d" and rule.count > 3 and self.scan.text[self.start - 1].isspace():
                self.scan.tell(_("d{n} drops dice. To add a die, write + d{n}.", n=rule.count))
        if keep and any(other.keep for other in earlier):
            self._refuse(
                _(
                    "“{typed}” is a second keep. Use one, or drop from each end, as in dh1dl1.",
                    typed=self._typed,
                )
            )
        self.found["select"] = (*earlier, rule)
        if len(earlier) == 1 and keep != earlier[0].keep:
            self._ask_about_overlap(earlier[0], rule)

    def _ask_about_overlap(self, first: ByRank | ByFace, second: ByRank | ByFace) -> None:
        """Some bots apply a keep and a drop in turn; others apply each to all the dice."""
        if not (self.pool and isinstance(self.pool.count, int)):
            return
        if not (isinstance(first, ByRank) and isinstance(second, ByRank)):
            return
        ranks = range(self.pool.count)
        in_turn = second.survivors(first.survivors(ranks))
        one, other = first.survivors(ranks), second.survivors(ranks)
        together = range(max(one.start, other.start), min(one.stop, other.stop))
        if in_turn != together:
            before = self.scan.folded[: self.start]
            earlier = [*_KEEP_OR_DROP.finditer(before)][-1]
            between = self.scan.text[earlier.end() : self.start]
            self.scan.ask(
                earlier.start(),
                (between + _keeping(in_turn, len(ranks)), _("one after the other")),
                (between + _keeping(together, len(ranks)), _("each applies to all the dice")),
            )

    def _explode(self) -> None:
        name, number, cap = self.name, self.number, 1 if self.name == "ra" else None
        if name == "x" and number is not None and not self.sign and self.scan.peek(SIGN):
            cap = max(number, 0)
            self._read_argument()
        elif number is not None and not self.sign:
            if name == "x":
                product = f"*{number}", _("times {number}", number=number)
                self._ask(product, (self._on_only(number), _("explode")))
            if name[0] in "!e" and self.low <= number < self.high:
                self._ask_one_or_more("explode on", number, ">=")
        if name == "!" and self.sign == "=" and self._is_one_value() and self.scan.is_typed:
            explodes = f"e={number}", _meaning("explode on", f"{number}")
            self._ask(explodes, (f" <> {number}", _("not equal")))
        faces = None
        if self.number is not None:
            faces = self._triggers(">=" if name == "ie" else "=", "explode")
        compound, penetrate, once = name.startswith("!!"), name.endswith("p"), name == "xo"
        if self.pool and self.pool.special:
            self._refuse(_("“{typed}” needs numbered dice.", typed=self._typed))
        top = Faces("=", self.high)
        if cap is None and not once and self._covers((faces or top,)):
            self._refuse(_("“{typed}” would explode on every face, for ever.", typed=self._typed))
        if faces in (top, Faces(">=", self.high)) and cap in (None, 1):
            faces = None
        self._set("explode", Explode(faces, compound, penetrate, once, cap))
        if name == "e" and not self.sign:
            self.scan.tell(_("Extra dice can explode too. To explode only once, write xo."))
        if name == "!" and self.sign == "=":
            self.scan.tell(
                _("!={n} explodes on {n}. For “not equal”, put spaces round !=.", n=f"{number}")
            )
        self._tell_order()

    def _is_one_value(self) -> bool:
        return bool(self.pool and (self.pool.count == 1 or "select" in self.found))

    def _on_only(self, number: int | None) -> str:
        """The modifier in hand, on just this face, in a spelling that raises no question."""
        name = "!" if self.name == "x" else self.name
        return f"{'e' if name == '!' and self._is_one_value() else name}={number}"

    def _reroll(self) -> None:
        name, number = self.name, self.number
        earlier, once = self.found.get("reroll", ()), name in ("ro", "rg")
        if name == "r" and not (self.sign or earlier) and number and self.low < number <= self.high:
            self._ask(
                (f"rr{number}", _("reroll {face}s until gone", face=number)),
                (f"ro{number}", _("reroll {face}s once", face=number)),
                (f"ro<={number}", _("reroll {face} or less once", face=number)),
            )
        if number is None:
            faces = Faces("=", self.low)
        else:
            implied = {"ir": "<=", "rg": ">=", "irg": ">="}.get(name, "=")
            faces = self._triggers(implied, "reroll")
        if earlier and once != self.found["reroll_once"]:
            self._refuse(
                _(
                    "“{typed}” mixes rerolling once with rerolling until. Use one kind.",
                    typed=self._typed,
                )
            )
        if not once and self._covers((*earlier, faces)):
            self._refuse(_("“{typed}” would reroll every face, for ever.", typed=self._typed))
        self.found |= {"reroll": (*earlier, faces), "reroll_once": once}
        if name == "r":
            self.scan.tell(
                _(
                    "Rerolling {faces} as often as needed. To reroll once, write {once}.",
                    faces=named(faces, self.pool),
                    once="ro" + spelling.condition(faces).lstrip("="),
                )
            )
        self._tell_order()

    def _failure(self) -> None:
        if self.name == "f" and not self.sign and self.number and self.number > 1:
            self._ask_one_or_more("fail on", self.number, "<=")
        self._set("failure", self._triggers("=", "fail on") if self.pool else self._faces("="))

    def _critical(self) -> None:
        good = self.name in ("cs", "c", "crit")
        mark = "crit" if good else "fumble"
        if self.number is None:
            self._set(mark, Faces("=", self.high if good else self.low))
            return
        faces = self._faces("=" if self.name in ("cs", "cf") else ">=" if good else "<=")
        if self.name == "cs" and self.scan.peek(_DEDUCTION):
            self._set("success", faces)
        elif self.name in ("cs", "cf"):
            marks = _("mark as crits") if good else _("mark as fumbles")
            self._ask(
                (mark + spelling.condition(faces), marks),
                (spelling.success(faces), _("count those dice")),
            )
        else:
            self._set(mark, faces)

    def _faces(self, implied: str) -> Faces:
        if self.number is None:
            self._refuse(
                _("“{typed}” needs a number, as in {name}5.", typed=self._typed, name=self.name)
            )
        return faces_of(self.sign or implied, self.number, self.fractions)

    def _triggers(self, implied: str, verb: _Verb) -> Faces:
        """The faces that set something off. Roll20 users write > for "or more"."""
        faces = self._faces(implied)
        count = matching((faces,), self.low, self.high)
        strict, inclusive = self.sign in ("<", ">"), f"{self.name}{self.sign}={self.number}"
        if count == 0:
            instead = None
            if strict and self.number in (self.low, self.high):
                instead = inclusive
            elif self.name[0] == "!" and self.sign:
                instead = f"{self.name} vs {self.sign} {self.number}"
            self._refuse(_("“{typed}” matches no face of this die.", typed=self._typed), instead)
        if strict and count == 1 and self.high > self.low:
            wider = named(faces_of(self.sign + "=", self.number or 0), self.pool)
            only = _("{faces} only", faces=named(faces, self.pool))
            self._ask(
                (inclusive, _meaning(verb, wider)),
                (self.name + spelling.condition(faces), _meaning(verb, only)),
            )
        if strict:
            self.scan.tell(
                _(
                    "{typed} means {faces}. To include {face}, write {inclusive}.",
                    typed=self._typed,
                    faces=named(faces, self.pool),
                    face=self.number or 0,
                    inclusive=inclusive,
                )
            )
        return faces

    def _covers(self, conditions: tuple[Faces, ...]) -> bool:
        return matching(conditions, self.low, self.high) > self.high - self.low

    def _tell_order(self) -> None:
        if "select" in self.found:
            self.scan.tell(_("Dice reroll and explode before any are kept or dropped."))

    def _set(self, field: str, value: object) -> None:
        if field in self.found:
            self._refuse_repeat()
        self.found[field] = value

    def _set_flag(self, field: str, value: object) -> None:
        if self.number is not None and not self.sign:
            self._refuse(_("“{typed}” takes no number.", typed=self._typed))
        self.scan.at = self.start + len(self.name)  # a comparison after it is not its own
        self._set(field, value)

    @property
    def _typed(self) -> str:
        return self.scan.text[self.start : self.scan.at]

    def _refuse(self, why: Text, instead: str | None = None) -> NoReturn:
        self.scan.refuse(why, self.start, instead)

    def _refuse_repeat(self) -> NoReturn:
        self._refuse(_("“{typed}” repeats a modifier. Use one of each kind.", typed=self._typed))

    def _ask(self, *choices: tuple[str, Text]) -> NoReturn:
        # A replacement must touch the dice: after a space, `!=` would be "not equal".
        self.scan.ask(len(self.scan.text[: self.start].rstrip()), *choices)

    def _ask_one_or_more(self, verb: _Verb, face: int, sign: str) -> NoReturn:
        self._ask(
            (self._on_only(face), _meaning(verb, _("{faces} only", faces=face))),
            (f"{self.name}{sign}{face}", _meaning(verb, onwards(sign, face))),
        )
