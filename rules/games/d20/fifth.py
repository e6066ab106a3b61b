"""Fifth edition, by the rules of 2024 or of 2014."""

from rules.games.d20.conditions import Conditions, Shift
from rules.games.d20.damage import Handful, Term
from rules.games.d20.edition import Edition, Wound
from rules.games.d20.sheet import SAFE, Peril
from rules.message import Text, _
from rules.sheets.d20 import Action, Creature, Defense
from rules.state.character import Character
from rules.systems import Grade
from rules.systems.library.fifth import attack_verdict, check_verdict

_EXPOSED = Shift("attacked", edge=1)
_HAMPERED = Shift("attack", edge=-1)
_FROZEN = (_EXPOSED, Shift("save str, save dex", decides=True))
_AT_MERCY = (*_FROZEN, Shift("attacked melee", decides=True))
_UNSEEN = (Shift("attack", edge=1), Shift("attacked", edge=-1))
_SHAKEN = (Shift("attack, check", edge=-1),)

_CONDITIONS: Conditions = {
    "bane": (Shift("attack, save", by=-1, sides=4),),
    "bless": (Shift("attack, save", by=1, sides=4),),
    "blinded": (_HAMPERED, _EXPOSED),
    "charmed": (),
    "concentrating": (),
    "deafened": (),
    "dodging": (Shift("attacked", edge=-1), Shift("save dex", edge=1)),
    "exhaustion": (Shift("attack, save, check", by=-2),),
    "frightened": _SHAKEN,
    "grappled": (),
    "half cover": (Shift("ac, save dex", by=2, kind="cover"),),
    "hidden": _UNSEEN,
    "incapacitated": (),
    "invisible": _UNSEEN,
    "paralyzed": _AT_MERCY,
    "petrified": _FROZEN,
    "poisoned": _SHAKEN,
    "prone": (_HAMPERED, Shift("attacked melee", edge=1), Shift("attacked ranged", edge=-1)),
    "restrained": (_HAMPERED, _EXPOSED, Shift("save dex", edge=-1)),
    "stunned": _FROZEN,
    "three-quarters cover": (Shift("ac, save dex", by=5, kind="cover"),),
    "unconscious": _AT_MERCY,
}


class Fifth2024(Edition):
    game = "5e"
    conditions = _CONDITIONS
    defenses = {"petrified": Defense(kind="resist", to="all")}
    slept_off = ("exhaustion",)
    helpless = ("incapacitated", "paralyzed", "petrified", "stunned", "unconscious")
    saves = {
        "str": _("Strength save"),
        "dex": _("Dexterity save"),
        "con": _("Constitution save"),
        "int": _("Intelligence save"),
        "wis": _("Wisdom save"),
        "cha": _("Charisma save"),
    }
    usual_success = "half"
    advantage, disadvantage = _("advantage"), _("disadvantage")
    least_damage = 0
    critical_factor = 1
    persistent_at = "start"
    dying_roll = _("Death save")
    dying_tags = ("save",)

    def attack(self, face: int, total: int, ac: int, crit: int) -> Grade:
        return attack_verdict(face, total, ac, crit).grade

    def check(self, face: int, total: int, dc: int) -> Grade:
        return check_verdict(total, dc).grade

    def critical(self, damage: list[Handful], action: Action, who: Character) -> list[Handful]:
        return [
            one._replace(terms=tuple(Term(n * 2 if sides else n, sides) for n, sides in one.terms))
            for one in damage
        ]

    def system_roll(self, bonus: int, kind: str, attack: Action | None) -> str:
        return f"5e: {bonus:+} {kind}" + (f" crit {attack.crit}" if attack else "")

    def concentration_dc(self, damage: int) -> int | None:
        return min(30, max(10, damage // 2))

    def struck(self, peril: Peril, wound: Wound) -> Peril:
        if wound.past_zero >= wound.most:
            return Peril(down=True, dying=3)
        if not peril.down:
            return Peril(down=True, saved=3 if wound.nonlethal else 0)
        fresh = peril if self.is_dying(peril) else Peril(down=True)
        return fresh.evolve(dying=min(3, fresh.dying + 1 + wound.critical))

    def settled(self, peril: Peril, down: bool, doomed: int) -> Peril:
        return peril.evolve(down=True, dead=peril.dying >= 3) if down else SAFE

    def is_dying(self, peril: Peril) -> bool:
        return peril.down and peril.saved < 3 and not peril.dead

    def stabilized(self, peril: Peril) -> Peril:
        return Peril(down=True, saved=3)

    def dying_dc(self, peril: Peril) -> int:
        return 10

    def after_dying_roll(self, peril: Peril, face: int, total: int) -> tuple[Grade, Peril, int]:
        if face == 20:
            return Grade.GREAT, peril, 1
        if face == 1:
            return Grade.DISASTER, peril.evolve(dying=min(3, peril.dying + 2)), 0
        if total < self.dying_dc(peril):
            return Grade.BAD, peril.evolve(dying=peril.dying + 1), 0
        return Grade.GOOD, peril.evolve(saved=peril.saved + 1), 0

    def peril_text(self, peril: Peril) -> Text:
        if self.is_dying(peril):
            return _("dying, {saved} ✓ {failed} ✗", saved=peril.saved, failed=peril.dying)
        return _("stable") if peril.down else ""

    def slept(self, before: Creature, rested: Creature) -> Creature:
        return rested.evolve(damage=0)


class Fifth2014(Fifth2024):
    conditions = {
        **_CONDITIONS,
        "exhaustion": (Shift("check", edge=-1), Shift("attack, save", edge=-1, least=3)),
    }

    def concentration_dc(self, damage: int) -> int | None:
        return max(10, damage // 2)

    def slept(self, before: Creature, rested: Creature) -> Creature:
        """Half of all the hit dice come back, the largest first."""
        dice = sorted((c for c in before.counters if c.hit_die), key=lambda c: -(c.hit_die or 0))
        due, used = max(1, sum(counter.most for counter in dice) // 2), {}
        for counter in dice:
            used[counter.name], due = max(0, counter.used - due), max(0, due - counter.used)
        counters = [c.evolve(used=used.get(c.name, c.used)) for c in rested.counters]
        return rested.evolve(damage=0, counters=counters)
