"""Choosing a retirement option, and Final Moments."""

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Field, Form, Style, Tone
from bot.cards.markup import esc, quote, small
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.cards.sheets import new_character_form
from rules.engine.play import Play
from rules.moves import final_moments, retirement
from rules.moves.retirement import Option
from rules.state.character import Character, Status
from rules.state.table import Table

CHOOSE = Action("fate.choose", retirement.choose_offered)
ALLOW = Action("fate.allow", retirement.allow)
BLAZE = Action("fate.blaze", retirement.blaze)
RECORD = Action("fate.record", final_moments.record)

_MEANINGS = {
    Option.FATE: "Fight on, and let a hidden 3d8 decide. 76% live.",
    Option.EXIT: "Out until the next Act, then back with a Trauma.",
    Option.BLAZE: "One last action is a Critical, then the end.",
}


@prompt_card.register
def _choice(prompt: retirement.Choice | retirement.Offer, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    options = retirement.options(table, who)
    return Card(
        f"{esc(who.name)} {'is down, and may' if prompt.optional else 'must'} choose",
        [f"**{option}**: {_MEANINGS[option]}" for option in options],
        controls=retirement_controls(table, who),
        ping=ping_for(table, [who]),
    )


@prompt_card.register
def _permission(prompt: retirement.Permission, table: Table) -> Card:
    who = table.characters[prompt.concerns]
    meaning = _MEANINGS[prompt.option]
    if who.status is not Status.ACTIVE:
        meaning = "This is a second retirement: any Fate roll is void, and they retire."
    return Card(
        f"{esc(who.name)} asks for {prompt.option}",
        [meaning],
        controls=[
            Button("Allow", ALLOW(prompt.id, True), Style.MAIN),
            Button("Not now", ALLOW(prompt.id, False)),
        ],
    )


@prompt_card.register
def _last_action(prompt: retirement.LastAction, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    return Card(
        f"{esc(who.name)} goes out in a Blaze Of Glory",
        ["One last action: a Critical, with no roll."],
        controls=retirement_controls(table, who),
    )


def retirement_controls(table: Table, who: Character) -> list[Button]:
    """The options that they are offered, or their last action. Empty for anyone else."""
    for offer in (*table.prompts(retirement.Choice), *table.prompts(retirement.Offer)):
        if who.id in offer.characters:
            return [Button(one, CHOOSE(offer.id, one)) for one in retirement.options(table, who)]
    prompts = [p for p in table.prompts(retirement.LastAction) if who.id in p.characters]
    return [Button("Last action", last_action_form(prompt.id), Style.MAIN) for prompt in prompts]


@view("fate.last")
def last_action_form(play: Play, prompt: str) -> Form:
    play.prompt(prompt, retirement.LastAction)
    return Form("Blaze Of Glory", BLAZE(prompt), [Field("action", "Last action")])


@event_card.register
def _exited(event: retirement.Exited, table: Table) -> Cards:
    hint = small("A GM brings them back with /scene act, or sooner with /fate return.")
    title = f"{esc(event.who.name)} Exits The Scene"
    return Card(title, [_MEANINGS[Option.EXIT], hint], ping=ping_for(table, [event.who]))


@event_card.register
def _blazed(event: retirement.Blazed, table: Table) -> Cards:
    return Card(f"{esc(event.who.name)}'s last action: Critical", [quote(event.action)], Tone.GREAT)


@prompt_card.register
def _final_moments(prompt: final_moments.FinalMoments, table: Table) -> Card:
    (who,) = awaited(table, prompt)
    return Card(
        f"{esc(who.name)}'s story ends",
        ["Death or retirement? Then write their Final Moments."],
        controls=[
            Button("Death", final_moments_form(prompt.id, True)),
            Button("Retirement", final_moments_form(prompt.id, False)),
        ],
    )


@view("fate.moments")
def final_moments_form(play: Play, prompt: str, died: bool) -> Form:
    who = play.fresh(play.prompt(prompt, final_moments.FinalMoments).characters[0])
    field = Field("moments", "Final Moments", required=False)
    return Form(who.name, RECORD(prompt, died), [field])


@event_card.register
def _fell(event: final_moments.Fell, table: Table) -> Cards:
    return Card(
        f"{esc(event.who.name)} {'dies' if event.ending.died else 'retires'}",
        [quote(event.ending.final_moments), small("/character list keeps the roll of the fallen.")],
        Tone.DIRE if event.ending.died else Tone.PLAIN,
        [Button("New character", new_character_form(), Style.MAIN)],
    )
