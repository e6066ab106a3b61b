"""The text of a blow's card: who hit whom, and each save as it comes in."""

from collections.abc import Iterator

from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Card, Tone
from bot.cards.phrases import action_title
from bot.games.d20.words import plight
from bot.games.freeform.cards import change_text
from rules.games.d20 import damage, harm
from rules.games.d20.blow import Blow, Hit, Saving
from rules.games.d20.checks import OUTCOMES
from rules.games.d20.edition import Edition
from rules.games.freeform.tracked import Health
from rules.message import Text, _, abridged, bold, dotted, joined, spaced
from rules.systems import Grade

_VERDICTS = {
    Grade.GREAT: _("Critical hit"),
    Grade.GOOD: _("Hit"),
    Grade.BAD: _("Miss"),
    Grade.DISASTER: _("Miss"),
}
_SUCCESSES: dict[str, Text] = {"none": "", "half": _("half on a success"), "basic": _("basic")}
_REDUCED: dict[str, Text] = {"all": "", "half": _("halved"), "none": _("cancelled")}


def told(blow: Blow, edition: Edition, secrets: bool = False) -> Card:
    """`secrets` shows secret numbers too."""
    hits, open = blow.hits, secrets or not blow.veiled
    lines: list[Block] = [_demand(blow.save, edition, open)] if blow.save else []
    lines += map(Arithmetic, blow.notes if open else ())
    for hit in hits:
        if blow.save or hit.grade is None:
            lines.append(Arithmetic(target_line(blow, hit, edition, secrets)))
        else:
            lines += _attack_lines(blow, hit, edition, secrets)
    return Card(_title(blow), lines, _tone(blow))


def _title(blow: Blow) -> Text:
    if len(blow.hits) != 1 or blow.save or (first := blow.hits[0]).grade is None:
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


def _demand(save: Saving, edition: Edition, open: bool) -> Text:
    name = edition.saves.get(save.ability, save.ability)
    return dotted(name, _("DC {dc}", dc=save.dc), _SUCCESSES[save.success]) if open else name


def _attack_lines(blow: Blow, hit: Hit, edition: Edition, secrets: bool) -> Iterator[Block]:
    open, several = secrets or not blow.veiled, len(blow.hits) > 1
    roll = _("{roll} to hit", roll=hit.working) if open else ""
    ac = _("AC {number}", number=hit.against or 0) if open and (secrets or not hit.veiled) else ""
    verdict = bold(_VERDICTS[hit.grade or Grade.BAD])
    whom = hit.name if len({one.target for one in blow.hits}) > 1 else ""
    yield Arithmetic(dotted(*((verdict, hit.action, whom) if several else ()), roll, ac))
    yield Small(hit.why)
    yield from map(Arithmetic, hit.rolled if open else ())
    if hit.landing:
        yield dotted(bold(hit.name), _effect(hit, edition, secrets, typed=not open))


def target_line(blow: Blow, hit: Hit, edition: Edition, secrets: bool) -> Text:
    """One target of a save, or of damage that takes no roll."""
    verdict: Text = ""
    if blow.save and hit.grade is not None:
        working = hit.working if secrets or not hit.veiled else ""
        verdict = dotted(OUTCOMES[hit.grade], working, hit.why)
    elif blow.save:
        verdict = _("to roll") if hit.target in blow.characters else _("did not roll")
    effect = _effect(hit, edition, secrets, typed=blow.veiled and not secrets)
    return dotted(bold(hit.name), verdict, effect)


def _effect(hit: Hit, edition: Edition, secrets: bool, typed: bool) -> Text:
    """Against a secret foe, it gives what was dealt, before any defence."""
    if (landing := hit.landing) is None:
        return ""
    secret = hit.veiled and not secrets
    dealt = damage.by_type(hit.damage, hit.factor, edition.least_damage)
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
        plight(edition, after, landing.after.peril, secret),
    )
