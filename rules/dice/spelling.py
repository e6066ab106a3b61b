"""Writing a tree back as notation that has one reading."""

from functools import lru_cache

from rules.dice.tree import (
    DIGIT_DICE,
    ByRank,
    Chain,
    Check,
    Explode,
    Faces,
    Function,
    Group,
    Job,
    Modifiers,
    Node,
    Number,
    Pool,
    Tagged,
    last_operand,
)


def condition(faces: Faces | None) -> str:
    return "" if faces is None else f"{faces.op}{faces.number}"


def _short(name: str, faces: Faces, implied: str) -> str:
    """A modifier without its sign, if no bot reads it otherwise."""
    plain = faces.op == implied and faces.number >= 0 and (name != "f" or faces.number == 1)
    return f"{name}{faces.number}" if plain else name + condition(faces)


def success(faces: Faces) -> str:
    if faces.op in ("even", "odd"):
        return faces.op
    return _short("tl", faces, "<=") if faces.op == "<=" else _short("t", faces, ">=")


def _explosion(explode: Explode, lone_die: bool) -> str:
    if explode.cap is not None:
        name = "ra" if explode.cap == 1 else f"x{explode.cap}"
    elif explode.once:
        name = "xo"
    else:
        name = "!" + "!" * explode.compound + "p" * explode.penetrate
    if name == "!" and lone_die and explode.faces and explode.faces.op == "=":
        name = "e"  # `d20!=1` could be "not equal"
    return name + condition(explode.faces)


def _counting(goal: Faces, mods: Modifiers) -> str:
    text = success(goal)
    if mods.double:
        text += _short("ds", mods.double, "" if goal.op in ("<=", "<") else ">=")
    if mods.failure:
        text += _short("f", mods.failure, "=")
    return text + "cancel" * bool(mods.cancel)


@lru_cache(maxsize=64)
def modifiers(mods: Modifiers, lone_die: bool = False) -> str:
    text = ""
    for faces in mods.reroll:
        text += _short("ro" if mods.reroll_once else "rr", faces, "=")
    if mods.reroll_rank:
        text += f"ro{mods.reroll_rank.end}{mods.reroll_rank.count}"
    if mods.unique:
        text += ("uo" if mods.unique.once else "u") + condition(mods.unique.faces)
    if mods.edge:
        text += f"{'adv' if mods.edge > 0 else 'dis'}{abs(mods.edge)}"
    if mods.explode:
        text += _explosion(mods.explode, lone_die)
    if mods.implode:
        text += _short("i", mods.implode, "<=")
    if mods.minimum is not None:
        text += f"min{mods.minimum}"
    if mods.maximum is not None:
        text += f"max{mods.maximum}"
    for rule in mods.select:
        which = f"{rule.end}{rule.count}" if isinstance(rule, ByRank) else condition(rule.faces)
        text += ("k" if rule.keep else "d") + which
    if mods.success:
        text += _counting(mods.success, mods)
    if mods.botch:
        text += _short("b", mods.botch, "<=")
    if mods.crit:
        text += "crit" + condition(mods.crit)
    if mods.fumble:
        text += "fumble" + condition(mods.fumble)
    return text + mods.sort


class Speller:
    """Writes the canonical form. Subclasses write for people."""

    gap = ""

    def write(self, node: Node) -> str:
        # `match` and `isinstance` are slower, and no kind of node has a subclass.
        if type(node) is Pool:
            return self.pool(node)
        if type(node) is Number:
            return node.digits
        if type(node) is Chain:
            return self.chain(node)
        if type(node) is Tagged:
            return self.write(node.item) + self.tag(node.tag)
        if type(node) is Function:
            first, *others = node.items
            items = self.write(first)
            for item in others:
                items += f",{self.gap}{self.write(item)}"
            return f"-{items}" if node.name == "-" else f"{node.name}({items})"
        if isinstance(node, Group):
            return self.group(node)
        assert isinstance(node, Check)
        return f"{self.write(node.item)}{self.sign(node)}{self.write(node.target)}"

    def job(self, job: Job) -> str:
        roll = self.write(job.node)
        return f"{job.times}#{roll}" if job.times > 1 else roll

    def pool(self, pool: Pool) -> str:
        if pool.name:
            return pool.name
        count = pool.count if isinstance(pool.count, int) else self.write(pool.count)
        sides = pool.sides if isinstance(pool.sides, int) else self.write(pool.sides)
        size = pool.special or (f"({sides})" if sides in DIGIT_DICE else sides)
        name = f"{count}d{size}{modifiers(pool.mods, count == 1)}"
        if isinstance(count, int) and isinstance(sides, int):  # every speller writes those alike
            pool.name = name  # type: ignore[misc]
        return name

    def chain(self, chain: Chain) -> str:
        text, gap = self.write(chain.first), self.gap
        for op, item in chain.rest:
            text += f"{gap}{op}{gap}{item.digits if type(item) is Number else self.write(item)}"
        return text

    def group(self, group: Group) -> str:
        items = f",{self.gap}".join(map(self.write, group.items))
        lone = len(group.items) == 1 and not group.merged
        return f"{{{items}{',' * lone}}}{modifiers(group.mods)}"

    def tag(self, tag: str) -> str:
        return ""

    def sign(self, check: Check) -> str:
        """A bare sign that touches dice would count them; `vs` always tests the total."""
        if self.gap:
            bare = not (isinstance(check.item, Pool) and check.item.hardly_a_test(check.target))
        else:
            bare = not isinstance(last_operand(check.item), Pool | Group)
        sign = check.op if bare else "vs" if check.op == ">=" else f"vs{self.gap}{check.op}"
        return f"{self.gap}{sign}{self.gap}"


class TagSpeller(Speller):
    """Keeps tags and labels."""

    def __init__(self, gap: str) -> None:
        self.gap = gap

    def job(self, job: Job) -> str:
        roll = Speller.job(self, job)
        if not job.label:
            return roll
        mark = "!" if isinstance(job.node, Number) else "#"  # `3 #` would be a repeat
        return f"{roll} {mark} {job.label}"

    def tag(self, tag: str) -> str:
        return f"{self.gap}[{tag}]"
