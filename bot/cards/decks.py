"""Decks: a shuffle, a draw, a card played, and the private panel of one's hands."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, buttons_first, one_of
from bot.cards.form_parts import SHEET_LIMIT, name_field
from bot.cards.forms import Field, Form
from bot.cards.paging import Page
from bot.cards.render import Cards, event_card, refusal_card
from bot.cards.shuffles import places_in_shuffle, shuffle_seal
from rules.engine.play import Play
from rules.message import Mention, Text, _, bold, code, dotted, joined, listed, ngettext, spaced
from rules.moves import assets, decks
from rules.moves.decks import Held, Seen
from rules.state.deck import Deck
from rules.state.packs import Pack, cards_of, labels_of
from rules.state.secrets import part_of
from rules.state.table import Table

NEW = Action("deck.new", decks.new)
DRAW = Action("deck.draw", decks.draw)
PLAY = Action("deck.play", decks.play_this)
SHUFFLE = Action("deck.shuffle", decks.shuffle)
END = Action("deck.end", decks.end)

_BY_MOVE: dict[object, Action[...]] = {one.function: one for one in (DRAW, SHUFFLE, END)}
_A_PAGE = 26


def deck_options(play: Play) -> list[Option]:
    return [Option(_("Decks"), hand(), _("Shuffle one, draw and play"))]


@view("deck.form")
def deck_form(play: Play) -> Form:
    play.require_campaign()
    about = _("standard, jokers, tarot, or your own: one on each line, with x3 for three alike")
    cards = Field("cards", _("Cards"), Pack.STANDARD.value, limit=SHEET_LIMIT, about=about)
    return Form(_("New deck"), NEW.begun(), [name_field(), cards])


@view("deck.hand")
def hand(play: Play) -> Card:
    every = assets.every(play, Deck)
    if not every:
        return _no_deck(decks.NoDeckError())
    held, lines = list(decks.hand(play, every)), list[Block]()
    for deck in every:
        cards = joined(" · ", (bold(one.card.label) for one in held if one.deck is deck))
        lines += [cards, Small(dotted(deck.id, _left(deck)))]

    names = [deck.id for deck in every]
    steps: list[Control] = [
        Menu(_("Pick a deck"), [Option(name, deck_card(name)) for name in names])
    ]
    if len(every) == 1:
        steps = [*_draws(every[0]), Button(_("Look at the deck"), deck_card(names[0]))]
    controls = [
        Menu(_("Play"), [_laying_down(one, face_up=True) for one in held]),
        Menu(_("Discard face down"), [_laying_down(one, face_up=False) for one in held]),
        *steps,
        Button(_("New deck"), deck_form()),
    ]
    title = _("Your hand") if held else _("Your hand is empty")
    return Card(title, lines, Tone.HIDDEN, buttons_first(controls)).as_panel(hand.name)


@view("deck.show")
def deck_card(play: Play, name: str, start: int = 0) -> Card:
    deck = decks.named(play, name)
    cards = list(enumerate(cards_of(deck.pack), 1))
    page = Page.at(start, _A_PAGE, len(cards))
    hands = (spaced(Mention("user", user), len(held)) for user, held in deck.hands.items())
    face_up = joined(", ", labels_of(deck.pack, deck.face_up[-_A_PAGE:]))
    shown = page.of(cards)
    names = (spaced(code(n), c.label, "✓" * (n in deck.face_up)) for n, c in shown)
    lines: list[Block] = [
        _("In hand: {counts}", counts=joined(", ", hands)) if deck.hands else "",
        _("Last face up: {cards}", cards=face_up) if deck.face_up else "",
        Small(joined(" · ", names)),
        Small(dotted(page, _("✓ is face up") if deck.face_up else "")),
    ]
    controls = [*_next_steps(deck), *page.buttons(lambda at: deck_card(deck.id, at))]
    if decks.deals(play, deck):
        end = Button(_("End the deck"), END(deck.id, deck.pile.secret), Style.DANGER)
        controls += [_shuffle_button(deck), end]
        lines.append(Small(_("Shuffling or ending it reveals the order, and so every hand.")))
    return Card(dotted(deck.id, _left(deck)), lines, controls=controls).as_panel(hand.name)


def _left(deck: Deck) -> Text:
    return ngettext("{count} card left", "{count} cards left", deck.left)


def _laying_down(held: Held, face_up: bool) -> Option:
    label = held.card.label if face_up else _("Discard {card}", card=held.card.label)
    return Option(label, PLAY(held.deck.pile.secret, held.place, face_up), held.deck.id)


def _my_hand() -> Button:
    return Button(_("My hand"), hand())


def _shuffle_button(deck: Deck) -> Button:
    return Button(_("Shuffle"), SHUFFLE(deck.id, deck.pile.secret))


def _draws(deck: Deck) -> list[Button]:
    face_up = Button(_("Draw face up"), DRAW(deck.id, 1, Seen.EVERYONE))
    return [Button(_("Draw"), DRAW(deck.id), Style.MAIN), face_up]


def _next_steps(deck: Deck) -> list[Button]:
    return [*_draws(deck), _my_hand()]


@event_card.register
def _shuffled(event: decks.Shuffled, table: Table) -> Cards:
    deck = event.deck
    if event.is_new:
        title = _("{who} shuffles a new deck, {deck}", who=event.by, deck=deck.id)
    else:
        title = _("{who} shuffles {deck}", who=event.by, deck=deck.id)
    size = ngettext("{count} card", "{count} cards", deck.pile.size)
    return Card(dotted(title, size), [shuffle_seal(event.seal)], Tone.HIDDEN, _next_steps(deck))


@event_card.register
def _drew(event: decks.Drew, table: Table) -> Cards:
    deck, places = event.deck, event.places
    where = places_in_shuffle(places[0], places[-1])
    lines = [Small(dotted(deck.id, where, _left(deck)))]
    if event.seen is Seen.EVERYONE:
        cards = listed(labels_of(deck.pack, deck.face_up[-len(places) :]))
        title = _("{who} draws {cards}", who=event.by, cards=cards)
        return Card(title, lines, controls=_next_steps(deck))
    title = ngettext(
        "{who} draws {count} card", "{who} draws {count} cards", len(places), who=event.by
    )
    buttons = [_my_hand()]
    if len(places) == 1:
        buttons.insert(0, Button(_("Play it"), PLAY(deck.pile.secret, places[0]), Style.MAIN))
    peek = part_of(deck.pile.secret, places)
    own = Card(_("You draw"), lines, Tone.HIDDEN, buttons, private=True, peek=peek)
    public = Card(title, lines, controls=_next_steps(deck))
    if event.seen is Seen.ME:
        return [own.as_panel(hand.name), public]
    channel = Small(_("In {channel}", channel=Mention("channel", table.channel)))
    copy = Card(title, [*lines, channel], Tone.HIDDEN, peek=peek)
    copies = [replace(copy, dm=gm) for gm in table.gms.users if gm != event.by.user]
    shown = replace(public, lines=[_("The GM is shown what was drawn."), *lines])
    return [own.as_panel(hand.name), shown, *copies]


@event_card.register
def _played(event: decks.Played, table: Table) -> Cards:
    deck = event.deck
    if event.card:
        title = _("{who} plays {card}", who=event.by, card=event.card.label)
    else:
        title = _("{who} discards a card face down", who=event.by)
    held = _("{count} in hand", count=len(deck.hands.get(event.by.user, ())))
    where = places_in_shuffle(event.place, event.place)
    return Card(title, [Small(dotted(deck.id, where, held))], controls=_next_steps(deck))


@refusal_card.register
def _no_deck(error: decks.NoDeckError) -> Card:
    packs = [Button(pack, NEW(pack.value, pack.value), Style.MAIN) for pack in Pack]
    card = Card(lines=[error.message], controls=[*packs, Button(_("Your own"), deck_form())])
    return card.as_panel(hand.name)


@refusal_card.register
def _which_deck(error: decks.WhichDeckError) -> Card:
    options = [Option(name, _BY_MOVE[error.move](name, *error.rest)) for name in error.names]
    return Card(lines=[error.message], controls=one_of(error.message, options))


@refusal_card.register
def _shuffle_first(error: decks.ShuffleFirstError) -> Card:
    if error.may_shuffle:
        return Card(lines=[error.message], controls=[_shuffle_button(error.deck)])
    return Card(lines=[spaced(error.message, _("A GM, or whoever made it, can shuffle it."))])
