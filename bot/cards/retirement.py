"""Choosing a retirement option, and Final Moments."""

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Quote, Small
from bot.cards.card import Button, Card, Kind, Style, Tone
from bot.cards.forms import Field, Form
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.cards.sheets import new_character_form
from rules.engine.play import Play
from rules.message import Text, _, bold, joined, percent
from rules.moves import final_moments, retirement
from rules.moves.retirement import Option
from rules.state.character import Character, Status
from rules.state.table import Table

CHOOSE = Action("fate.choose", retirement.choose_offered)
TAKE = Action("fate.take", retirement.choose)
ALLOW = Action("fate.allow", retirement.allow)
BLAZE = Action("fate.blaze", retirement.blaze)
RECORD = Action("fate.record", final_moments.record)

_MEANINGS = {
    Option.FATE: _("Fight on, and let a hidden 3d8 decide. {chance} live.", chance=percent(0.76)),
    Option.EXIT: _("Out until the next Act, then back with a Trauma."),
    Option.BLAZE: _("One last action is a Critical, then the end."),
}


@prompt_card.register
def _choice(prompt: retirement.Choice | retirement.Offer, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    return Card(
        _("{who} is down, and may choose", who=who)
        if prompt.optional
        else _("{who} must choose", who=who),
        _explained(table, who),
        controls=retirement_controls(table, who),
        ping=ping_for(table, [who]),
    )


@prompt_card.register
def _permission(prompt: retirement.Permission, table: Table) -> Card:
    who = table.characters[prompt.concerns]
    meaning = _MEANINGS[prompt.option]
    if who.status is not Status.ACTIVE:
        meaning = _("This is a second retirement: any Fate roll is void, and they retire.")
    return Card(
        _("{who} asks for {option}", who=who, option=prompt.option),
        [meaning],
        controls=[
            Button(_("Allow"), ALLOW(prompt.id, True), Style.MAIN),
            Button(_("Not now"), ALLOW(prompt.id, False)),
        ],
    )


@prompt_card.register
def _last_action(prompt: retirement.LastAction, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    return Card(
        _("{who} goes out in a Blaze Of Glory", who=who),
        [_("One last action: a Critical, with no roll.")],
        controls=retirement_controls(table, who),
    )


def retirement_question(play: Play, who: Character) -> Card:
    """The options, whether or not they have been offered."""
    lines: list[Block] = [*_explained(play.table, who)]
    if not retirement.is_entitled(play, who):
        lines.append(Small(_("A GM is asked first.")))
    unasked = [Button(one, TAKE(one).as_(who.id)) for one in retirement.options(play.table, who)]
    controls = retirement_controls(play.table, who) or unasked
    return Card(_("How does {who} go?", who=who), lines, controls=controls)


def _explained(table: Table, who: Character) -> list[Text]:
    return [joined(": ", (bold(one), _MEANINGS[one])) for one in retirement.options(table, who)]


def retirement_controls(table: Table, who: Character) -> list[Button]:
    """The options that they are offered, or their last action. Empty for anyone else."""
    for offer in (*table.prompts(retirement.Choice), *table.prompts(retirement.Offer)):
        if who.id in offer.characters:
            return [Button(one, CHOOSE(offer.id, one)) for one in retirement.options(table, who)]
    prompts = [p for p in table.prompts(retirement.LastAction) if who.id in p.characters]
    return [Button(_("Last action"), last_action_form(prompt.id), Style.MAIN) for prompt in prompts]


@view("fate.last")
def last_action_form(play: Play, prompt: str) -> Form:
    play.prompt(prompt, retirement.LastAction)
    return Form(Option.BLAZE, BLAZE(prompt), [Field("action", _("Last action"))])


@event_card.register
def _exited(event: retirement.Exited, table: Table) -> Cards:
    hint = Small(_("A GM brings them back with /scene act, or sooner with /fate return."))
    title = _("{who} Exits The Scene", who=event.who)
    return Card(title, [_MEANINGS[Option.EXIT], hint], ping=ping_for(table, [event.who]))


@event_card.register
def _blazed(event: retirement.Blazed, table: Table) -> Cards:
    title = _("{who}'s last action: Critical", who=event.who)
    return Card(title, [Quote(event.action)], Tone.GREAT, kind=Kind.REVEAL)


@prompt_card.register
def _final_moments(prompt: final_moments.FinalMoments, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    return Card(
        _("{who}'s story ends", who=who),
        [_("Death or retirement? Then write their Final Moments.")],
        controls=[
            Button(_("Death"), final_moments_form(prompt.id, True)),
            Button(_("Retirement"), final_moments_form(prompt.id, False)),
        ],
    )


@view("fate.moments")
def final_moments_form(play: Play, prompt: str, died: bool) -> Form:
    who = play.fresh(play.prompt(prompt, final_moments.FinalMoments).characters[0])
    field = Field("moments", _("Final Moments"), required=False)
    return Form(who.label, RECORD(prompt, died), [field])


@event_card.register
def _fell(event: final_moments.Fell, table: Table) -> Cards:
    who, ending = event.who, event.ending
    return Card(
        _("{who} dies", who=who) if ending.died else _("{who} retires", who=who),
        [Quote(ending.final_moments), Small(_("/character list keeps the roll of the fallen."))],
        Tone.DIRE if ending.died else Tone.PLAIN,
        [Button(_("New character"), new_character_form(), Style.MAIN)],
    )
