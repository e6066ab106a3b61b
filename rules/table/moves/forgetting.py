"""Taking a person out of a campaign, when they erase their data."""

import re
from collections.abc import Collection

from rules.table.moves import characters
from rules.table.play import Play

SOMEONE = "someone"


def forget(play: Play, user: int) -> None:
    """Their characters go, in the open, and so does every mention of them."""
    theirs = [who for who in play.table.characters.values() if who.owner == user]
    for who in theirs:
        if not who.is_pc:
            play.change(who, owner=None)
            continue
        channel = play.table.seated_in(who) or who.channel
        with play.elsewhere(channel or play.table.channel):
            if channel:
                play.note("A player has erased their data, and their character leaves play.")
            characters.strike_out(play, play.change(who, name=SOMEONE))
    play.change_campaign(
        gm_users=[gm for gm in play.campaign.gm_users if gm != user],
        playing={player: id for player, id in play.campaign.playing.items() if player != user},
    )
    names = {who.name for who in theirs if who.is_pc}
    for scene in list(play.table.scenes.values()):
        if any(goal.achieved_by in names for goal in scene.goals):
            goals = [
                g.evolve(achieved_by=SOMEONE) if g.achieved_by in names else g for g in scene.goals
            ]
            with play.elsewhere(scene.channel):
                play.change_scene(goals=goals)


def without(names: Collection[str], text: str) -> str:
    """Someone else's words, with these names taken out."""
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    return re.sub(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", SOMEONE, text)
