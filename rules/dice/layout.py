"""A roll's arithmetic as people read it, with gaps for what the dice decide."""

from collections.abc import Sequence

from rules.dice.spelling import Speller, modifiers
from rules.dice.tree import Chain, Check, Group, Job, Layout, Node, Number, Pool

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠"}
_PRODUCTS = ("*", "/", "//", "%")
_GAP = "\n"  # no tag can hold one
_AROUND_AN_ITEM = 3  # a comma, and the marks of a dropped one, which need no escaping


def layout_of(job: Job) -> Layout:
    """It is the same however the dice fall, so it is worked out once and kept with the job."""
    if job.layout is None:
        job.layout = _Drafter(len(job.label)).draft(job.node)  # type: ignore[misc]
    return job.layout


class _Drafter(Speller):
    gap = " "

    def __init__(self, length: int) -> None:
        self._length = length
        self._throws = 0
        self._gaps: list[tuple[int, Sequence[Layout]]] = []

    def draft(self, node: Node) -> Layout:
        outer, self._gaps = self._gaps, []
        text = self.write(node)
        self._length += len(text) + _AROUND_AN_ITEM
        notation, gaps = text.split(_GAP), []
        for place, items in self._gaps:
            gaps.append((place, items, notation.pop(1)))
        self._gaps = outer
        return Layout(notation[0], " · " + notation[0], gaps, self._length)

    def _leave_gap(self, items: Sequence[Layout] = ()) -> None:
        self._gaps.append((self._throws, items))
        self._throws += 1

    def chain(self, chain: Chain) -> str:
        text = self._term(chain.first, chain.rest[0][0])
        for op, item in chain.rest:
            term = item.digits if type(item) is Number else self._term(item, op)
            text += f" {_SIGNS.get(op, op)} {term}"
        return text

    def _term(self, node: Node, beside: str) -> str:
        """Products in a sum are bracketed, since some bots work from left to right."""
        if type(node) is Chain and beside in "+-" and node.rest[0][0] in _PRODUCTS:
            return f"({self.chain(node)})"
        return self.write(node)

    def sign(self, check: Check) -> str:
        return f" {_SIGNS.get(check.op, check.op)} "

    def tag(self, tag: str) -> str:
        return f" [{tag}]"

    def group(self, group: Group) -> str:
        if group.merged:
            return f"{{{', '.join(map(self.write, group.items))}}}{modifiers(group.mods)}"
        self._leave_gap([*map(self.draft, group.items)])
        return f"{{{_GAP}}}{modifiers(group.mods)}"

    def pool(self, pool: Pool) -> str:
        name = pool.name or Speller.pool(self, pool)  # first, as a rolled count has gaps of its own
        self._leave_gap()
        return f"{name} ({_GAP})"
