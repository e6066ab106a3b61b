"""`/set`: changing any stored number, in the open."""

from rules.engine.play import Play
from rules.message import Text, _, capital
from rules.moves.character_lookup import find_any
from rules.state.character import Character
from rules.state.game_state import GameState
from rules.text import adjusted, names_any, pick_word

SCENE = "scene"
"""What `/set` calls the numbers that belong to no character."""


def correct(play: Play, who: str, field: str, value: str) -> None:
    if _means_the_scene(play, who, field):
        _correct_scene(play, field, value)
        return
    character = find_any(play, who)
    play.require_control(character)
    field = character.field_named(field)
    corrected = play.put(character.corrected(field, value))
    tell(play, character, _change(character, field, character, corrected))


def tell(play: Play, who: Character | None, change: Text) -> None:
    """Of a secret foe's number, the table hears only that one has changed."""
    if who and who.veiled and not who.unseen:
        play.whisper(change)
        play.note(_("The GM corrects one of {who}'s numbers.", who=who))
    else:
        play.note(change)


def scene_numbers(play: Play) -> dict[str, int | str]:
    numbers = play.campaign.state.numbers() | play.scene.state.numbers()
    if conflict := play.table.conflict:
        return numbers | conflict.state.numbers() | {"round": conflict.round}
    return numbers


def _means_the_scene(play: Play, who: str, field: str) -> bool:
    """A character who takes that name cannot hide the scene's numbers from a GM."""
    if not names_any(who, [SCENE], whole=True):
        return False
    namesake = names_any(who, (one.name for one in play.table.known()), whole=True)
    return not namesake or (play.is_gm and names_any(field, scene_numbers(play)))


def _correct_scene(play: Play, field: str, value: str) -> None:
    play.require_gm(_("correct the scene's numbers"))
    field = pick_word(field, scene_numbers(play), _("number"))
    keepers = [(play.campaign.state, play.change_campaign), (play.scene.state, play.change_scene)]
    if play.in_conflict:
        keepers.append((play.conflict.state, play.change_conflict))
    for state, change in keepers:
        if field in state.numbers():
            corrected = state.corrected(field, value)
            change(state=corrected)
            play.note(_change(_("The scene"), field, state, corrected))
            return
    was = play.conflict.round
    play.change_conflict(round=adjusted(was, value))
    old = capital(play.game.round_words.numbered(was))
    play.note(_("{round} → {now}.", round=old, now=play.conflict.round))


def _change(
    whose: Text, field: str, before: GameState | Character, after: GameState | Character
) -> Text:
    """A number goes by the name that is typed for it, in any language."""
    was, now = before.number(field), after.number(field)
    return _("{whose}: {field} {was} → {now}.", whose=whose, field=field, was=was, now=now)
