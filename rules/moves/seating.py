"""Who is acting, and how they come to have a character and a seat."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves.character_lookup import among, find_any, unused_name
from rules.moves.goal_effects import take_pending_effects
from rules.state.caps import CHARACTERS, COMBATANTS
from rules.state.character import Character, Status
from rules.state.scene import Seat
from rules.text import NAME_LIMIT, fold, one_line


class SeatedElsewhere(RuleError):  # noqa: N818
    """The refusal comes with an offer to move."""

    def __init__(self, who: Character) -> None:
        super().__init__(_("{who} is in a conflict in another channel. Move them here?", who=who))
        self.who = who


def acting(play: Play) -> Character:
    """The character who takes this action, made and seated if need be."""
    who = speaking(play)
    if who.unseen:
        raise RuleError(
            _("{who} is unseen. Bring them in with /conflict add, or Unveil them.", who=who)
        )
    if not who.in_play:
        raise RuleError(_why_not(who))
    return take_seat(play, who) if play.in_conflict else who


def _why_not(who: Character) -> Text:
    if who.status is Status.CHOOSING:
        return _("{who} must first choose: /fate leave, /fate exit or /fate blaze.", who=who)
    if who.status is Status.EXITED:
        return _("{who} has exited the scene, until the next Act or a GM's /fate return.", who=who)
    return _("{who} has retired. Make a new character with /character create.", who=who)


def rolling(play: Play, typed: bool) -> Character | None:
    """As `acting`. Typed numbers need no sheet, so they make one only to seat a player."""
    if typed and current(play) is None and (play.is_gm or not play.in_conflict):
        return None
    return acting(play)


def speaking(play: Play) -> Character:
    """The character whom the actor means, made if need be, whether or not they can act."""
    who = current(play)
    if who is not None:
        return who
    if play.is_gm:
        raise RuleError(_("Say who acts with the option “as”, or make one with /character create."))
    for gone in play.table.characters.values():
        if gone.owner == play.actor.user and gone.status is Status.RETIRED and not gone.ending:
            raise RuleError(_why_not(gone))
    name = one_line(play.actor.name)[:NAME_LIMIT] or "Player"
    who = create(play, unused_name(name, play.table.known()))
    return play.change(who, namesake=play.actor.user)


def current(play: Play) -> Character | None:
    """The one named by `as`; else the actor's own, favouring whose turn it is and who is here."""
    table, user = play.table, play.actor.user
    if play.actor.acting_as:
        who = find_any(play, play.actor.acting_as)
        play.require_control(who)
        play.for_secret_foe |= who.veiled
        return who
    if table.conflict and table.conflict.turn:
        up = table.characters[table.conflict.turn]
        if up.owner == user or (up.owner is None and play.is_gm):
            play.for_secret_foe |= up.veiled
            return up
    return own_character(play)


def own_character(play: Play) -> Character | None:
    """Of several, one who is here, and then the one that they chose."""
    table, user = play.table, play.actor.user
    own = [who for who in table.party() if who.owner == user]
    if len(own) > 1:
        here = [who for who in own if table.conflict and table.conflict.seat(who.id)]
        own = here or own
    chosen = [who for who in own if who.id == table.campaign.playing.get(user)]
    return (chosen or own)[-1] if own else None


def answering(play: Play, awaited: tuple[str, ...]) -> Character:
    """Which of several awaited characters a press is for. A GM answers for the first."""
    characters = [play.fresh(id) for id in awaited]
    if play.actor.acting_as:
        who = among(play.actor.acting_as, characters, _("awaited character"))
    else:
        who = next((c for c in characters if c.owner == play.actor.user), characters[0])
    play.require_control(who)
    return who


def create(play: Play, name: str) -> Character:
    """A player character for the actor, with the game's defaults."""
    campaign, tag, makers = play.campaign, play.actor.tag, [c.maker for c in play.table.living()]
    CHARACTERS.require_room(len(makers), makers.count(tag), exempt=play.is_gm)
    require_free_name(play, name)
    number = campaign.characters_made + 1
    who = Character(
        id=f"pc.{number}",
        name=name,
        owner=play.actor.user,
        maker=tag,
        sheet=play.game.new_sheet(campaign.house_rules),
    )
    play.change_campaign(
        characters_made=number, playing=campaign.playing | {play.actor.user: who.id}
    )
    return play.put(who)


def require_free_name(play: Play, name: str) -> None:
    if any(fold(who.name) == fold(name) for who in play.table.known()):
        raise RuleError(
            _("There is already a character called {name}. Pick another name.", name=name)
        )


def take_seat(play: Play, who: Character) -> Character:
    """Seat someone in this channel's conflict, unless they already are."""
    conflict = play.conflict
    if conflict.seat(who.id):
        return who
    if play.table.seated_in(who) is not None:
        raise SeatedElsewhere(who)
    own = sum(other.owner == play.actor.user for other in play.table.combatants())
    COMBATANTS.require_room(len(conflict.seats), own, exempt=play.is_gm)
    seat = Seat(character=who.id, acted=who.id in conflict.acted_and_left)
    play.change_conflict(seats=(*conflict.seats, seat))
    play.game.on_join(play, play.fresh(who))
    take_pending_effects(play, who)
    return play.fresh(who)
