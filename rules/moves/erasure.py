"""Taking a person out of a campaign, when they erase their data."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.engine.play import Play
from rules.model import Model
from rules.moves import characters
from rules.state.character import Character
from rules.state.table import Table
from rules.text import shorten

SOMEONE = "someone"
NOWHERE = 0

M = TypeVar("M", bound=Model)


def places_of(table: Table, user: int) -> list[int]:
    """The channels where their characters are in play, and then `NOWHERE` for all the rest."""
    theirs = (who for who in table.characters.values() if who.owner == user and who.is_pc)
    return [*{_place(table, who) for who in theirs} - {NOWHERE}, NOWHERE]


def forget(play: Play, user: int, names: Collection[str]) -> None:
    """Their characters in this place go, in the open, and so does every mention of these names."""
    _reword_table(play, names)
    here = play.table.channel
    theirs = [who for who in play.table.characters.values() if who.owner == user]
    # Allies first, as one may leave with the character who brought it.
    for who in sorted(theirs, key=lambda who: who.is_pc):
        if not who.is_pc:
            play.change(who, owner=None)
        elif here in (_place(play.table, who), NOWHERE):
            # Nobody here asked for this, so it is told as news and not as an answer.
            with play.elsewhere(here):
                if here != NOWHERE:
                    play.note("A player has erased their data, and their character leaves play.")
                characters.strike_out(play, play.change(who, name=SOMEONE))
    play.change_campaign(
        gm_users=[gm for gm in play.campaign.gm_users if gm != user],
        channel_gms=[one for one in play.campaign.channel_gms if one.id != user],
        gm_offers=[o for o in play.campaign.gm_offers if user not in (o.by, o.appointment.id)],
        playing={player: id for player, id in play.campaign.playing.items() if player != user},
    )


def without(names: Collection[str], text: str) -> str:
    """Someone else's words, with these names taken out."""
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    return re.sub(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", SOMEONE, text)


def _place(table: Table, who: Character) -> int:
    return table.seated_in(who) or who.channel or NOWHERE


def _reword_table(play: Play, names: Collection[str]) -> None:
    t = play.table
    everyone = {id: _reworded(who, names) for id, who in t.characters.items()}
    scenes = {channel: _reworded(scene, names) for channel, scene in t.scenes.items()}
    play.maybe_table = Table(
        t.game, _reworded(t.campaign, names), everyone, scenes, t.channel, t.parents
    )


def _reworded(model: M, names: Collection[str]) -> M:
    def reword(value: Any, field: str) -> Any:
        if isinstance(value, Model):
            return _reworded(value, names)
        if isinstance(value, dict):
            return {key: reword(inner, field) for key, inner in value.items()}
        if type(value) is tuple:
            return tuple(reword(inner, field) for inner in value)
        if isinstance(value, str) and field in model.mentions:
            text = without(names, value)
            # "someone" can be longer than the name was.
            return text if _fits(model, field, text) else shorten(text, len(value))
        return value

    changes = {field: new for field, old in model if (new := reword(old, field)) != old}
    return model.evolve(**changes) if changes else model


def _fits(model: Model, field: str, text: str) -> bool:
    try:
        model.evolve(**{field: text})
    except ValidationError as error:
        return all(problem["type"] != "string_too_long" for problem in error.errors())
    return True
