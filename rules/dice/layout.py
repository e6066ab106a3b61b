"""A roll's arithmetic as people read it, with gaps for what the dice decide."""

from rules.dice.spelling import Speller, modifiers
from rules.dice.tree import Chain, Check, Group, Job, Layout, Node, Pool

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠"}
_PRODUCTS = ("*", "/", "//", "%")
_GAP = "\n"  # no tag can hold one


def layout_of(job: Job) -> Layout:
    """It is the same however the dice fall, so it is worked out once and kept with the job."""
    if job.layout is None:
        job.layout = _Drafter().draft(job.node)  # type: ignore[misc]
    return job.layout


class _Drafter(Speller):
    gap = " "
    _gaps: list[Pool | list[Layout]]

    def draft(self, node: Node) -> Layout:
        self._gaps = []
        text = self.write(node)
        return Layout(text.split(_GAP), self._gaps, len(text))

    def chain(self, chain: Chain) -> str:
        write = self._term if chain.rest[0][0] in "+-" else self.write
        text = write(chain.first)
        for op, item in chain.rest:
            text += f" {_SIGNS.get(op, op)} {write(item)}"
        return text

    def _term(self, node: Node) -> str:
        """Products in a sum are bracketed, since some bots work from left to right."""
        if type(node) is Chain and node.rest[0][0] in _PRODUCTS:
            return f"({self.write(node)})"
        return self.write(node)

    def sign(self, check: Check) -> str:
        return f" {_SIGNS.get(check.op, check.op)} "

    def tag(self, tag: str) -> str:
        return f" [{tag}]"

    def group(self, group: Group) -> str:
        if group.merged:
            return f"{{{', '.join(map(self.write, group.items))}}}{modifiers(group.mods)}"
        self._gaps.append([_Drafter().draft(item) for item in group.items])
        return f"{{{_GAP}}}{modifiers(group.mods)}"

    def pool(self, pool: Pool) -> str:
        name = Speller.pool(self, pool)  # first, as a rolled count has gaps of its own
        self._gaps.append(pool)
        return f"{name} ({_GAP})"
