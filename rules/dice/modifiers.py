"""What the modifiers after dice or a group mean. This is where the dialects disagree."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NoReturn

from rules.dice import spelling
from rules.dice.clashes import modifiers_of
from rules.dice.counting import Before, named, onwards, read_bare_target
from rules.dice.modifier_in_hand import ModifierInHand, Verb, meaning
from rules.dice.modifier_words import BRACKET, SIGN, take_name
from rules.dice.scanner import COMPARISON
from rules.dice.tree import (
    ByFace,
    ByRank,
    Explode,
    Faces,
    Unique,
    faces_of,
    matching,
)
from rules.message import _

MAY_BE_MODIFIED = re.compile(r"\s*[a-z!<>=≥≤≠]")
_ALSO_OPERATORS = ("x", "<<", ">>")
_REROLL_SIGNS = {"ir": "<=", "rg": ">=", "irg": ">="}
_FACTOR = re.compile(rf"[0-9]++(?!{COMPARISON}[-0-9])(\.|d[0-9])?")
_SHARED_TARGET = re.compile(r"\s*+(?:[0-9]++(?!\s*[-+*/^%.]|d[0-9])|[^;#]*?(?:>>|<<))")
_DEDUCTION = re.compile(r"\S*df")
_KEEP_OR_DROP = re.compile(r"(?:k[hlm]?|[dp][hl]|p|d(?![fs]))(?:[0-9]+|\(.*\))?")
_FOR_GROUPS = re.compile(r"[kdp][hlm]?|d[fs]|tl?|f|s[ad]?|even|odd|<<|>>")

# A table uses few kinds, and finding one is quicker than making it and comparing it.
_by_rank, _explode = lru_cache(maxsize=256)(ByRank), lru_cache(maxsize=64)(Explode)


def _keeping(places: range, count: int) -> str:
    if not places or places.stop == count:
        return f"kh{len(places)}"
    return f"dl{places.start}dh{count - places.stop}"


class ModifierReader(ModifierInHand):
    def read(self, may_count: bool, before: Before) -> dict[str, Any]:
        """The fields of `Modifiers` that they set. Asked only where the text `MAY_BE_MODIFIED`."""
        scan, first = self.scan, self.scan.at
        self.found: dict[str, Any] = {}
        self.double: tuple[str, int | None] | None = None  # what it means depends on the target
        while scan.at == first or scan.peek(MAY_BE_MODIFIED):
            if found := take_name(scan):
                self.start, self.name = found.start("name"), found["name"]
                if self.name in _ALSO_OPERATORS and self._is_operator(may_count, before):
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
        return self.found

    def _bare_target(self, before: Before) -> Faces | None:
        if not self.scan.peek(SIGN):
            return None
        pool = self.pool and replace(self.pool, mods=modifiers_of(**self.found))
        return read_bare_target(self.scan, pool, before, self._fractions)

    def _is_operator(self, may_count: bool, before: Before) -> bool:
        """Rollem's `>>` sets every die on its left against everything on its right."""
        if self.name == "x":
            return self._is_multiplication()
        return (
            not may_count
            or (before == "totals" and bool(self.pool))
            or not self.scan.peek(_SHARED_TARGET)
        )

    def _is_multiplication(self) -> bool:
        if self.pool is None or self.scan.peek(BRACKET):
            return True
        number = self.scan.peek(_FACTOR)
        return bool(number and (number[1] or not self.low <= int(number[0]) <= self.high))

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
                self._set_flag("cancel", faces_of("=", self.high))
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
        return faces_of(sign or ("<=" if under else ">="), number, self._fractions)

    def _select(self) -> None:
        keep, earlier = self.name[0] == "k", self.found.get("select", ())
        rule: ByRank | ByFace
        if self.name == "p" or (self.sign and len(self.name) == 1):
            rule = ByFace(keep, self._faces("="))
        else:
            end: Any = self.name[1:] or ("h" if keep else "l")
            rule = _by_rank(keep, end, self._dice())
            count = self.pool.count if self.pool else None
            if self.name == "d" and isinstance(count, int) and rule.count >= count:
                instead = f"+ d{rule.count}" if rule.count > 1 else None
                self._refuse(_("“{typed}” would drop every die.", typed=self._typed), instead)
            if self.name == "d" and rule.count > 3 and self.scan.text[self.start - 1].isspace():
                self.scan.tell(_("d{n} drops dice. To add a die, write + d{n}.", n=rule.count))
        if keep and earlier and any(other.keep for other in earlier):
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
            explodes = f"e={number}", meaning("explode on", f"{number}")
            self._ask(explodes, (f" <> {number}", _("not equal")))
        faces = None
        if self.number is not None:
            faces = self._triggers(">=" if name == "ie" else "=", "explode")
        compound, penetrate, once = name.startswith("!!"), name.endswith("p"), name == "xo"
        if self.pool and self.pool.special:
            self._refuse(_("“{typed}” needs numbered dice.", typed=self._typed))
        if cap is None and not once and self._covers((faces or faces_of("=", self.high),)):
            self._refuse(_("“{typed}” would explode on every face, for ever.", typed=self._typed))
        if faces and faces.op in ("=", ">=") and faces.number == self.high and cap in (None, 1):
            faces = None
        self._set("explode", _explode(faces, compound, penetrate, once, cap))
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
            faces = faces_of("=", self.low)
        else:
            implied = _REROLL_SIGNS.get(name, "=")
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
        self.found["reroll"], self.found["reroll_once"] = (*earlier, faces), once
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
            self._set(mark, faces_of("=", self.high if good else self.low))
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

    def _refuse_repeat(self) -> NoReturn:
        self._refuse(_("“{typed}” repeats a modifier. Use one of each kind.", typed=self._typed))

    def _ask_one_or_more(self, verb: Verb, face: int, sign: str) -> NoReturn:
        self._ask(
            (self._on_only(face), meaning(verb, _("{faces} only", faces=face))),
            (f"{self.name}{sign}{face}", meaning(verb, onwards(sign, face))),
        )
