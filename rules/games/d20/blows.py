"""Posting a blow, and the saves that it calls for."""

from collections.abc import Callable, Sequence

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import checks, concentration, conditions, damage, deeds, harm
from rules.games.d20.blow import Blow, Hit, Saving
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.rolls import Roll
from rules.games.d20.sheet import creature_of
from rules.message import Text, _
from rules.moves.seating import answering
from rules.sheets.d20 import Action, Damage
from rules.state.character import Character
from rules.systems import Grade

KEPT = 8
"""Blows that can still be amended, in one channel. Each is loaded by every move."""

_FACTORS = {
    "none": {Grade.BAD: 1.0, Grade.DISASTER: 1.0},
    "half": {Grade.GOOD: 0.5, Grade.BAD: 1.0, Grade.DISASTER: 1.0},
    "basic": {Grade.GOOD: 0.5, Grade.BAD: 1.0, Grade.DISASTER: 2.0},
}


class BlowTold(Event):
    blow: Blow
    news: Sequence[Hit] = ()
    """What has changed, if it was told before."""


def begun(play: Play, who: Character | None, title: Text, **fields: object) -> Blow:
    """A blow that has no hits yet."""
    conflict = play.table.conflict
    when = {"moment": conflict.moment, "round": conflict.round} if conflict else {}
    whose = {"source": who.id, "by": who.label, "veiled": who.veiled} if who else {}
    return Blow.model_validate({"title": title, "hits": (), **when, **whose, **fields})


def let_go(play: Play, over: Callable[[Blow], bool]) -> None:
    """Their cards stay as they are, less their buttons."""
    play.drop(lambda prompt: isinstance(prompt, Blow) and prompt.optional and over(prompt))


def make_room(play: Play) -> None:
    kept = [blow.id for blow in play.table.prompts(Blow) if blow.stands][1 - KEPT :]
    let_go(play, lambda blow: blow.id not in kept)


def post(play: Play, blow: Blow) -> Blow:
    """One whose hits have all been dealt."""
    blow = play.ask(blow)
    play.emit(BlowTold(blow))
    for hit in blow.hits:
        test_concentration(play, hit)
    return blow


def rolled_once(play: Play, parts: Sequence[Damage]) -> tuple[dict[str, object], list[Text]]:
    """Damage that several targets share: the fields of each one's hit, and its arithmetic."""
    least = edition_of(play.table).least_damage
    rolled = [damage.roll(play.dice, handful, least) for handful in damage.handfuls(parts)]
    fields = {
        "damage": [p for p, _text in rolled],
        "persistent": [p for p in parts if p.persistent],
    }
    return dict(fields), [text for _part, text in rolled]


def traits_of(action: Action) -> tuple[str, ...]:
    return (*action.traits, "magical") if deeds.is_spell(action) else action.traits


def demand_save(
    play: Play, blow: Blow, action: Action, targets: list[Character], roll: Roll = "", slot: int = 0
) -> None:
    """Roll the damage of the action's save, and then call for that save."""
    if (save := action.save) is None:
        return
    higher = action.added_at(slot) if action.bonus is None else ()
    fields, arithmetic = rolled_once(play, (*save.damage, *higher))
    hits = [
        harm.hit_on(who, traits=traits_of(action), offers=save.conditions, **fields)
        for who in targets
    ]
    dc = save.dc
    if source := play.table.characters.get(blow.source):
        known = edition_of(play.table).conditions
        dc += conditions.flat(conditions.causes(known, source, "dc", *deeds.tags_of(action)))
    saving = Saving(ability=save.ability, dc=dc, success=save.success, roll=roll)
    _call_for(play, blow.evolve(save=saving, hits=hits, notes=(*blow.notes, *arithmetic)))


def test_concentration(play: Play, hit: Hit) -> None:
    if hit.landing:
        follows = hit.target, hit.landing.serial
        concentrate(play, play.fresh(hit.target), hit.landing.taken, follows)


def concentrate(
    play: Play, who: Character, taken: int, follows: tuple[str, int] | None = None
) -> None:
    dc = edition_of(play.table).concentration_dc(taken)
    if dc and taken > 0 and concentration.holds(who) and creature_of(who).hp != 0:
        save = Saving(ability="con", dc=dc, concentration=True)
        blow = begun(play, None, _("Concentration"), save=save, follows=follows, veiled=who.veiled)
        _call_for(play, blow.evolve(hits=[harm.hit_on(who)]))


def answer(play: Play, prompt: str, roll: Roll = "") -> None:
    """A player saves for their character, and a GM for the first who has not."""
    require_d20(play)
    blow = play.prompt(prompt, Blow)
    _require_waiting(blow)
    _roll_saves(play, blow, [answering(play, blow.characters)], roll)


def answer_for_all(play: Play, prompt: str) -> None:
    require_d20(play)
    play.require_gm(_("roll the others' saves"))
    blow = play.prompt(prompt, Blow)
    _require_waiting(blow)
    _roll_saves(play, blow, [play.fresh(id) for id in blow.characters])


def _require_waiting(blow: Blow) -> None:
    if not blow.characters:
        raise RuleError(_("Everyone has rolled that save."))


def _call_for(play: Play, blow: Blow) -> None:
    blow = play.ask(blow.evolve(characters=[hit.target for hit in blow.hits]))
    ability = blow.save.ability if blow.save else ""
    at_once = [
        who
        for who in map(play.fresh, blow.characters)
        if who.owner is None or checks.save_of(play.table, who, ability).deciders
    ]
    _roll_saves(play, blow, at_once, is_news=False)


def _roll_saves(
    play: Play, blow: Blow, savers: list[Character], roll: Roll = "", is_news: bool = True
) -> None:
    if (save := blow.save) is None:
        return
    ids = {who.id for who in savers}
    hits = [_saved(play, save, hit, roll) if hit.target in ids else hit for hit in blow.hits]
    blow = play.revise(blow, hits=hits, characters=[id for id in blow.characters if id not in ids])
    news = [hit for hit in hits if hit.target in ids]
    play.emit(BlowTold(blow, news if is_news else ()))
    if save.concentration and blow.optional:
        play.withdraw(blow)
    for hit in news:
        if save.concentration and not (hit.grade and hit.grade > Grade.NONE):
            concentration.end(play, play.fresh(hit.target))
        test_concentration(play, hit)


def _saved(play: Play, save: Saving, hit: Hit, roll: Roll) -> Hit:
    who = play.fresh(hit.target)
    d20 = checks.save_of(play.table, who, save.ability, roll or save.roll)
    working: Text = ""
    if d20.deciders:
        grade, why = Grade.BAD, checks.fails_unrolled(d20)
    else:
        face, total, working = d20.roll(play.dice)
        grade, why = d20.edition.check(face, total, save.dc), d20.why
        if creature_of(who).save(save.ability) is None:
            working = _("{roll}, with no bonus on the sheet", roll=working)
    factor, critical = _FACTORS[save.success].get(grade, 0), grade is Grade.DISASTER
    hit = hit.evolve(grade=grade, working=working, why=why, factor=factor, critical=critical)
    if grade > Grade.NONE and (hit.persistent or hit.offers):
        hit = hit.evolve(persistent=(), offers=())
    return harm.land(play, hit) if factor and (hit.damage or hit.persistent or hit.offers) else hit
