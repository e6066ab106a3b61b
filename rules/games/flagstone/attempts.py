"""What goes into a CR, from a sheet and from whatever was typed in its place."""

from collections.abc import Iterable

from rules.dice.formula import Cast, Sum
from rules.errors import RuleError
from rules.frozen import frozen
from rules.games.flagstone import called_shots
from rules.games.flagstone.breath import price
from rules.games.flagstone.house_rules import (
    ACTION_COST,
    AVOIDANCE,
    PREVENTION,
    REPEAT_PENALTY,
    numbers_of,
)
from rules.games.flagstone.ranks import (
    BARE,
    Rank,
    Rating,
    is_rank,
    is_rating,
    read_rank,
    read_rank_or_none,
    read_rating,
)
from rules.games.flagstone.stats import BASIC_ACTION, Ability, Attribute, Domain, Stats, Use
from rules.message import Text, _
from rules.model import Model
from rules.state.formula_rules import Rules
from rules.stored_message import StoredText
from rules.text import names_any, overridden, pick, quoted

Term = tuple[StoredText, int]

_USUAL_USE = {Domain.PHYSICAL: Use.STRIKE, Domain.MAGICAL: Use.WIELD, Domain.FADE: Use.WIELD}


@frozen
class Typed:
    """Whatever is left out comes from the sheet."""

    ability: str | None = None
    loadout: str | None = None
    potency: str | None = None
    """A rank, or a whole rating."""
    bonus: int = 0
    use: Use | None = None
    domain: Domain | None = None
    cost: int | None = None
    tiles: int = 0
    attribute: Attribute | None = None


class Attempt(Model):
    """All of a CR but its die."""

    name: str
    rating: Rating
    terms: tuple[Term, ...]
    winded: int
    cost: int
    domain: Domain
    heals: bool
    typed: tuple[StoredText, ...]
    """Each value that replaced the sheet's, in words."""
    attribute: Attribute | None = None
    """What governs it, if anything says so."""

    @property
    def modifier(self) -> int:
        return total(self.terms)


@frozen
class Roll:
    faces: tuple[int, ...]
    terms: tuple[Term, ...]
    sides: tuple[int, ...] = (20,)

    @classmethod
    def of(cls, thrown: Cast, terms: Iterable[Term]) -> "Roll":
        faces = tuple(die.face or 0 for die in thrown.dice)
        return cls(faces, (*thrown.terms, *terms), tuple(int(die.sides) for die in thrown.dice))

    @property
    def total(self) -> int:
        return sum(self.faces) + total(self.terms)


def total(terms: Iterable[Term]) -> int:
    return sum(value for _name, value in terms)


def counting(*terms: Term) -> tuple[Term, ...]:
    return tuple((name, int(value)) for name, value in terms if value)


def prepare(
    sheet: Stats | None, typed: Typed, rules: Rules, opposed: bool = False, earlier_attacks: int = 0
) -> Attempt:
    stats = sheet or Stats()
    saved, rated = _ability(stats, typed)
    loadout = sheet.loadout if sheet else None
    notes = []
    if typed.loadout:
        loadout = read_rank_or_none(typed.loadout)
        if sheet and loadout is not sheet.loadout:
            notes.append(overridden(_letter(loadout), sheet.loadout.name, _("loadout")))
    trained = stats.loadout_rating if loadout else BARE
    rating = saved.rating if saved else None
    if rated:
        was = rating or trained
        rating = was._replace(potency=read_rank(rated)) if is_rank(rated) else read_rating(rated)
        if sheet and (saved is None or rating != saved.rating):
            notes.append(overridden(str(rating), str(was), _("rating")))
    ability = saved or BASIC_ACTION
    listed = (rating or trained).potency if ability.cost is None else ability.cost
    cost = price(ACTION_COST, rules, stats, cost=listed, tiles=typed.tiles)
    if typed.cost is not None and typed.cost != cost:
        notes.append(overridden(typed.cost, cost, _("cost")))
    domain = typed.domain or ability.domain
    usual = _USUAL_USE.get(domain, Use.OTHER) if opposed and not ability.heals else Use.OTHER
    use, winded = typed.use or ability.use or usual, int(stats.winded or 0)
    terms = counting(
        (_("loadout"), loadout or 0),
        (_("Potency"), max(0, rating.potency - winded) if rating else 0),
        (_("MSR"), stats.speed.potency if use is Use.MOVEMENT and sheet else 0),
        (_("bonus"), ability.bonus + typed.bonus),
        *called_shots.penalties(stats, use),
        (_("repeat attack"), 0 if ability.heals else -_repeated(rules, stats, earlier_attacks)),
    )
    return Attempt(
        name=saved.name if saved else "",
        rating=rating or trained,
        terms=terms,
        winded=winded,
        cost=cost if typed.cost is None else typed.cost,
        domain=domain,
        heals=ability.heals,
        typed=tuple(notes),
        attribute=typed.attribute or ability.attribute,
    )


def avoiding(rules: Rules, sheet: Stats, domain: Domain) -> tuple[Sum, tuple[Term, ...]]:
    """The formula, for its dice, and all that is added to them."""
    formula = AVOIDANCE.given(rules, numbers_of(rules, sheet, domain))
    weakened = (_("weakened"), -sheet.avoidance_lost)
    return formula, counting(*formula.terms, weakened, *called_shots.penalties(sheet, Use.OTHER))


def preventing(
    rules: Rules, sheet: Stats, domain: Domain, bonus: int = 0
) -> tuple[Sum, tuple[Term, ...]]:
    """As `avoiding`."""
    formula = PREVENTION.given(rules, numbers_of(rules, sheet, domain))
    wounds = called_shots.penalties(sheet, Use.OTHER)
    return formula, counting(*formula.terms, (_("bonus"), bonus), *wounds)


def _repeated(rules: Rules, sheet: Stats, attacks: int) -> int:
    return attacks and REPEAT_PENALTY.number(rules, numbers_of(rules, sheet), attacks=attacks)


def _ability(sheet: Stats, typed: Typed) -> tuple[Ability | None, str | None]:
    """The saved ability, and any rank or rating typed in place of its own."""
    name = typed.ability
    if not name:
        return None, typed.potency
    if is_rating(name) and not names_any(name, (one.name for one in sheet.abilities), whole=True):
        return None, typed.potency or name
    if not sheet.abilities:
        raise RuleError(
            _(
                "There is no saved ability called {typed}. "
                "Type its rating instead, such as CDE, or save it with /flagstone sheet.",
                typed=quoted(name),
            )
        )
    return pick(name, ((one.name, one) for one in sheet.abilities), _("ability")), typed.potency


def _letter(rank: Rank | None) -> Text:
    return rank.name if rank else _("none")
