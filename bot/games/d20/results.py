"""A blow's card: who hit whom, each save as it comes in, and what can still be done about it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, buttons_first, one_of
from bot.cards.panels import turn_controls
from bot.cards.phrases import action_title
from bot.cards.render import Cards, event_card, last_card, prompt_card
from bot.games.d20.aiming import ACT
from bot.games.d20.words import plight
from bot.games.freeform.cards import change_text
from rules.engine.play import Play
from rules.games.d20 import amending, blows, damage, deeds, harm
from rules.games.d20.blow import Blow, Hit, Saving
from rules.games.d20.checks import OUTCOMES
from rules.games.d20.editions import edition_of
from rules.games.d20.sheet import creature_of
from rules.games.freeform.tracked import Health
from rules.message import Text, _, abridged, bold, capital, dotted, joined, spaced
from rules.state.table import Table
from rules.systems import Grade

SAVE = Action("d20.save", blows.answer)
SAVE_ALL = Action("d20.save.all", blows.answer_for_all)
REDUCE = Action("d20.reduce", amending.reduce)
RIDER = Action("d20.rider", amending.add_rider)
CONDITION = Action("d20.condition", amending.apply_condition)

_VERDICTS = {
    Grade.GREAT: _("Critical hit"),
    Grade.GOOD: _("Hit"),
    Grade.BAD: _("Miss"),
    Grade.DISASTER: _("Miss"),
}
_SUCCESSES: dict[str, Text] = {"none": "", "half": _("half on a success"), "basic": _("basic")}
_REDUCTIONS = {"half": _("Halve"), "none": _("Cancel")}
_REDUCED: dict[str, Text] = {"all": "", "half": _("halved"), "none": _("cancelled")}


@prompt_card.register
def blow_card(blow: Blow, table: Table) -> Card:
    return replace(_told(blow, table), controls=buttons_first([*_controls(blow, table)]))


@last_card.register
def _over(blow: Blow, table: Table) -> Card:
    return _told(blow.evolve(characters=()), table)


@event_card.register
def _blow_told(event: blows.BlowTold, table: Table) -> Cards:
    blow = table.prompt(event.blow.id, Blow)
    card = blow_card(blow, table) if blow else _told(event.blow, table)
    news = [_line(event.blow, hit, table, False) for hit in event.news[:3]]
    return replace(card, updates=event.blow.id, log=dotted(*news) if news else None)


@view("d20.numbers")
def numbers(play: Play, prompt: str) -> Card:
    """The same card with nothing hidden, and a secret foe's riders."""
    blow = amending.open_blow(play, prompt)
    play.require_gm(_("see a secret foe's numbers"))
    return replace(_told(blow, play.table, all=True), controls=_riders(blow, play.table))


def _told(blow: Blow, table: Table, all: bool = False) -> Card:
    """`all` shows secret numbers too."""
    hits, open = blow.hits, all or not blow.veiled
    lines: list[Block] = [_demand(blow.save, table, open)] if blow.save else []
    lines += map(Arithmetic, blow.notes if open else ())
    for hit in hits:
        if blow.save or hit.grade is None:
            lines.append(Arithmetic(_line(blow, hit, table, all)))
        else:
            lines += _attack_lines(blow, hit, table, all)
    return Card(_title(blow), lines, _tone(blow))


def _title(blow: Blow) -> Text:
    first, *others = blow.hits
    if others or blow.save or first.grade is None:
        names = abridged(list({hit.target: hit.name for hit in blow.hits}.values()), 3)
        deed = blow.title or _("A save")
        return action_title(blow.by, deed, names) if blow.by else action_title(deed, "", names)
    if first.grade is Grade.GREAT:
        verdict = _("{who} critically hits {target}", who=blow.by, target=first.name)
    elif first.grade is Grade.GOOD:
        verdict = _("{who} hits {target}", who=blow.by, target=first.name)
    else:
        verdict = _("{who} misses {target}", who=blow.by, target=first.name)
    return dotted(verdict, blow.title)


def _tone(blow: Blow) -> Tone:
    if blow.characters:
        return Tone.WAIT
    best = max((hit.grade or Grade.NONE for hit in blow.hits), default=Grade.NONE)
    if blow.save or best is Grade.NONE:
        return Tone.ROLL
    return Tone.GREAT if best is Grade.GREAT else Tone.GOOD if best is Grade.GOOD else Tone.BAD


def _demand(save: Saving, table: Table, open: bool) -> Text:
    name = edition_of(table).saves.get(save.ability, save.ability)
    return dotted(name, _("DC {dc}", dc=save.dc), _SUCCESSES[save.success]) if open else name


def _attack_lines(blow: Blow, hit: Hit, table: Table, all: bool) -> Iterator[Block]:
    open, several = all or not blow.veiled, len(blow.hits) > 1
    roll = _("{roll} to hit", roll=hit.working) if open else ""
    ac = _("AC {number}", number=hit.against or 0) if open and (all or not hit.veiled) else ""
    verdict = bold(_VERDICTS[hit.grade or Grade.BAD])
    whom = hit.name if len({one.target for one in blow.hits}) > 1 else ""
    yield Arithmetic(dotted(*((verdict, hit.action, whom) if several else ()), roll, ac))
    yield Small(hit.why)
    yield from map(Arithmetic, hit.rolled if open else ())
    if hit.landing:
        yield dotted(bold(hit.name), _effect(hit, table, all, typed=not open))


def _line(blow: Blow, hit: Hit, table: Table, all: bool) -> Text:
    """One target of a save, or of damage that takes no roll."""
    verdict: Text = ""
    if blow.save and hit.grade is not None:
        working = hit.working if all or not hit.veiled else ""
        verdict = dotted(OUTCOMES[hit.grade], working, hit.why)
    elif blow.save:
        verdict = _("to roll") if hit.target in blow.characters else _("did not roll")
    effect = _effect(hit, table, all, typed=blow.veiled and not all)
    return dotted(bold(hit.name), verdict, effect)


def _effect(hit: Hit, table: Table, all: bool, typed: bool) -> Text:
    """Against a secret foe, it gives what was dealt, before any defence."""
    if (landing := hit.landing) is None:
        return ""
    secret = hit.veiled and not all
    dealt = damage.by_type(hit.damage, hit.factor, edition_of(table).least_damage)
    offered = sum(-n if type == damage.HEALING else n for type, n in dealt.items())
    amount = harm.share_of(offered, hit.share) if secret else landing.taken
    before, after = (
        Health(landing.most, v.damage, v.temp) for v in (landing.before, landing.after)
    )
    size = (
        _("{amount} healing", amount=-amount)
        if offered < 0
        else _("{amount} damage", amount=amount)
    )
    types = joined(", ", dealt) if typed and offered > 0 else ""
    counts = hit.stands and bool(hit.damage)
    return dotted(
        spaced(size, types and _("({cause})", cause=types)) if counts else "",
        _REDUCED[hit.share],
        landing.defenses if counts and not secret else "",
        *hit.left,
        "" if secret or not hit.damage else change_text(before, after),
        plight(table, after, landing.after.peril, secret),
    )


def _controls(blow: Blow, table: Table) -> Iterator[Control]:
    if blow.characters:
        edition = edition_of(table)
        yield Button(_("Roll"), SAVE(blow.id), Style.MAIN)
        yield Button(capital(edition.advantage), SAVE(blow.id, "adv"))
        yield Button(capital(edition.disadvantage), SAVE(blow.id, "dis"))
        if len(blow.characters) > 1:
            yield Button(_("Roll for all"), SAVE_ALL(blow.id))
    if not blow.veiled:
        yield from _riders(blow, table)
    for name in list(amending.offered(table, blow))[:3]:
        yield Button(capital(name), CONDITION(blow.id, name))
    yield from _next_steps(blow, table)
    yield from _reductions(blow, table)
    if blow.veiled or any(hit.veiled for hit in blow.hits):
        yield Button(_("Numbers"), numbers(blow.id))


def _riders(blow: Blow, table: Table) -> list[Control]:
    options = []
    for rider in amending.riders(table, blow):
        label = rider.name if rider.rider else _("Extra {dice}", dice=rider.damage[0].dice)
        slots = deeds.slots_for(creature_of(table.characters[blow.source]), rider)
        options += [
            Option(label, RIDER(blow.id, rider.name, level), brief=_("slot {level}", level=level))
            for level in slots
        ] or [Option(label, RIDER(blow.id, rider.name))]
    if len(options) > 5:
        options = [replace(one, label=dotted(one.label, one.brief)) for one in options]
    return one_of(_("Add to the hit"), options, Style.MAIN)


def _next_steps(blow: Blow, table: Table) -> Iterator[Control]:
    """On the latest card of the one whose turn it is."""
    conflict, who = table.conflict, table.characters.get(blow.source)
    if not (conflict and who and conflict.turn == who.id and conflict.moment == blow.moment):
        return
    if [one.id for one in table.prompts(Blow) if one.source == who.id][-1:] != [blow.id]:
        return
    if not blow.save and blow.hits[0].grade is not None and table.opponents(who):
        # A button's id is there for anyone to read, so it names no secret foe's action.
        yield Button(_("Attack again"), ACT("" if blow.veiled else blow.deed).as_(who.id))
    yield from turn_controls(table, who)


def _reductions(blow: Blow, table: Table) -> list[Control]:
    open = [
        (index, hit, shares)
        for index, hit in enumerate(blow.hits)
        if hit.target in table.characters and (shares := amending.shares_left(hit))
    ]
    if len(blow.hits) == 1:
        return [Button(_REDUCTIONS[s], REDUCE(blow.id, 0, s)) for *_hit, left in open for s in left]
    options = [
        Option(
            dotted(_REDUCTIONS[share], hit.name, hit.action and spaced(hit.action, index + 1)),
            REDUCE(blow.id, index, share),
        )
        for index, hit, shares in open
        for share in shares
    ]
    return [Menu(_("Halve or cancel"), options)]
