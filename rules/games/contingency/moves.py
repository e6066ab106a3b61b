"""What a player or the GM does to a character."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.contingency import actions, groups, harm
from rules.games.contingency.actions import Acted, Action, Hand, Intent
from rules.games.contingency.dice import throw
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import UNNAMED, Hero, Pool
from rules.games.contingency.stage import Aid, change_stage, stage_of
from rules.message import _, ngettext
from rules.moves import goals, retirement, seating
from rules.moves.character_lookup import find, find_several
from rules.moves.shown import require_shown
from rules.sheets import read
from rules.state.character import Character, Status
from rules.text import clean_name, one_line, pick_word


class MustPush(RuleError):  # noqa: N818
    """The refusal comes with an offer to push."""

    def __init__(self, who: Character, intent: Intent, shed: str) -> None:
        super().__init__(
            _("{who} is Dropped, and acts only by pushing or with an assistant.", who=who)
        )
        self.who, self.intent, self.shed = who, intent, shed


def roll(
    play: Play,
    attribute: str = "",
    dice: int | None = None,
    pressure: int = 0,
    bonus: int = 0,
    push: bool = False,
    shed: str = "",
) -> None:
    intent = Intent(dice=dice, pressure=pressure, bonus=bonus, push=push).naming(attribute)
    who = _roller(play, intent)
    if who is None or not isinstance(who.sheet, Hero):
        if shed:
            raise RuleError(_("Only a character with a Contingency sheet has conditions to shed."))
        hand = actions.bare_hand(intent)
        action = Action(hand, throw(play.dice, hand.dice, hand.pressure))
        play.emit(Acted((who or play.actor).label, action))
        return
    if who.status is Status.BLAZING:
        retirement.act_last(play, who)
        return
    hand = hand_for(play, who, intent)
    condition = shed and _condition(who, shed)
    if actions.must_push(who, hand):
        raise MustPush(who, intent, condition)
    action, overreached = actions.act(play, who, hand)
    group = groups.group_of(play.table, who)
    play.emit(Acted(who.label, action, None if group and who.id in group.followers else who))
    if condition and action.throw.succeeded:
        actions.shed(play, who, condition, action.throw.outcome)
    groups.count(play, who, action.throw.outcome)
    if overreached:
        harm.owe(play, who, overreached)


def roll_as_shown(
    play: Play, attribute: str, pressure: int, push: bool, shed: str, shown: tuple[int, int]
) -> None:
    """`shown` is the dice and the Pressure that the button's odds were for."""
    play.require_game(Contingency)
    hand = hand_for(play, seating.acting(play), Intent(attribute, None, pressure, push=push))
    require_shown(shown, (hand.dice, hand.pressure))
    roll(play, attribute, None, pressure, 0, push, shed)


def attempt_as_shown(play: Play, goal: str, what: str, shown: tuple[int, int]) -> None:
    play.require_game(Contingency)
    who = seating.acting(play)
    hand = actions.hand_of(play.table, who, Intent().naming(what))
    require_shown(shown, None if actions.must_push(who, hand) else (hand.dice, hand.pressure))
    goals.attempt(play, goal, what)


def harm_as_shown(play: Play, pool: Pool, shown: int) -> None:
    require_shown(shown, _subject(play, "").sheet_as(Hero).dice(pool))
    take_harm(play, "", pool)


def hand_for(play: Play, who: Character, intent: Intent) -> Hand:
    actions.require_able(who)
    return groups.with_group(play.table, who, actions.hand_of(play.table, who, intent))


def assist(play: Play, who: str, attribute: str = "", hinder: bool = False) -> None:
    play.require_game(Contingency)
    helper, helped = seating.acting(play), _hero(find(play, who))
    hero, aid = helper.sheet_as(Hero), stage_of(play.table).aid
    actions.require_able(helper)
    if helper.id == helped.id:
        raise RuleError(_("{helper} cannot be their own assistant. Push instead.", helper=helper))
    if hero.dropped:
        raise RuleError(
            _("{helper} is Dropped, and cannot assist until both pools hold a die.", helper=helper)
        )
    if earlier := aid.get(helped.id):
        raise RuleError(
            _(
                "A roll takes one assistant, and {helped}'s has {assistant}.",
                helped=helped,
                assistant=earlier.name,
            )
        )
    attribute = hero.attribute(attribute) if attribute else hero.least_marked()
    change_stage(play, aid=aid | {helped.id: Aid(by=helper.id, name=helper.label, hinders=hinder)})
    if hinder:
        play.note(
            _(
                "{helper} hinders {helped}: +1 Pressure on their next roll.",
                helper=helper,
                helped=helped,
            )
        )
    else:
        play.note(
            _("{helper} assists {helped}: +1d on their next roll.", helper=helper, helped=helped)
        )
    harm.mark(play, helper, attribute)


def mark(play: Play, who: str = "", attribute: str = "") -> None:
    marked = _subject(play, who)
    hero = marked.sheet_as(Hero)
    harm.mark(play, marked, hero.attribute(attribute) if attribute else hero.least_marked())


def take_harm(play: Play, who: str = "", pool: Pool | None = None) -> None:
    """With no pool, the player is asked for one. With one, it pays any harm that they owe."""
    harmed = _subject(play, who)
    if pool is None:
        harm.owe(play, harmed)
        return
    if owed := [p for p in play.table.prompts(harm.HarmOwed) if harmed.id in p.characters]:
        play.answer(owed[0].id, harm.HarmOwed)
    harm.suffer(play, harmed, pool)


def pay_harm(play: Play, prompt: str, pool: Pool) -> None:
    owed = play.answer(prompt, harm.HarmOwed)
    harm.suffer(play, _hero(play.fresh(owed.characters[0])), pool)


def set_condition(play: Play, who: str, name: str, dice: int) -> None:
    bearer, name = _subject(play, who), clean_name(name)
    hero = bearer.sheet_as(Hero)
    if dice:
        play.note(
            ngettext(
                "{who} has {name}, with a pool of {count} die.",
                "{who} has {name}, with a pool of {count} dice.",
                dice,
                who=bearer,
                name=name,
            )
        )
    else:
        name = _condition(bearer, name)
        play.note(_("{name} ends for {bearer}.", name=name, bearer=bearer))
    play.change(bearer, sheet=hero.with_condition(name, dice))


def name_trauma(play: Play, who: str, trauma: str = "") -> None:
    bearer = with_unnamed_trauma(play, who)
    traumas = list(bearer.sheet_as(Hero).traumas)
    # A sheet separates its entries with commas, so one Trauma cannot hold any.
    trauma = clean_name(" ".join(entry.text for entry in read(one_line(trauma)).entries))
    traumas[traumas.index(UNNAMED)] = trauma
    play.change_sheet(bearer, traumas=traumas)
    play.note(_("{bearer}'s Trauma: {trauma}", bearer=bearer, trauma=trauma))


def with_unnamed_trauma(play: Play, who: str) -> Character:
    bearer = play.fresh(who)
    play.require_control(bearer)
    if UNNAMED not in bearer.sheet_as(Hero).traumas:
        raise RuleError(
            _("{bearer}'s Trauma has a name. Change it with /contingency sheet.", bearer=bearer)
        )
    return bearer


def start_group(play: Play, leader: str, who: str = "", pressure: int = 0) -> None:
    play.require_game(Contingency)
    play.require_gm(_("call for a group challenge"))
    table, chief = play.table, _hero(find(play, leader))
    present = [c for c in table.party_here() if _can_act(c)]
    named = [_hero(c) for c in find_several(play, who)] if who else present
    members = [*(c for c in named if c.id != chief.id), chief]
    if not groups.SMALLEST <= len(members) <= groups.LARGEST:
        raise RuleError(
            _(
                "A group challenge takes {least} to {most} characters, not {count}. Name them "
                "with the option “who”, or use /contingency assist.",
                least=groups.SMALLEST,
                most=groups.LARGEST,
                count=len(members),
            )
        )
    for member in members:
        if groups.group_of(table, member):
            raise RuleError(
                _("{member} is in a group challenge already. See /waiting.", member=member)
            )
    ids = tuple(member.id for member in members)
    pressure = Intent(pressure=pressure).pressure
    play.ask(groups.Group(characters=ids, concerns=chief.id, pressure=pressure))


def _condition(who: Character, typed: str) -> str:
    return pick_word(typed, who.sheet_as(Hero).conditions, _("condition on {who}", who=who))


def _roller(play: Play, intent: Intent) -> Character | None:
    """Typed numbers need no character, and no Contingency campaign."""
    if not play.plays(Contingency):
        if intent.dice is None and intent.attribute:
            play.require_game(Contingency)
        return seating.acting(play) if play.actor.acting_as else None
    return seating.rolling(play, typed=intent.dice is not None)


def _subject(play: Play, who: str) -> Character:
    """Whom something happens to: the one named, or else the actor's own character."""
    play.require_game(Contingency)
    subject = find(play, who) if who else seating.speaking(play)
    play.require_control(subject)
    subject = _hero(subject)
    return seating.take_seat(play, subject) if play.in_conflict else subject


def _hero(who: Character) -> Character:
    who.sheet_as(Hero)
    if who.status is Status.CHOOSING:
        raise RuleError(_("{who} must first choose a retirement option. See /waiting.", who=who))
    if not _can_act(who):
        raise RuleError(_("{who} is past that now: {status}.", who=who, status=who.status))
    return who


def _can_act(who: Character) -> bool:
    return who.in_play and who.status is not Status.BLAZING
