"""Running a move: a table, an actor and dice in; a new table and events out."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from rules.dice.source import Dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import AssetChange, Record, Records, Undoing
from rules.frozen import frozen
from rules.moves import conflicts, narration, portraits, retirement
from rules.moves.narration import Narration
from rules.state.actor import Actor
from rules.state.caps import SCENES
from rules.state.game_state import out_of_range
from rules.state.table import Table

Move = Callable[[Play], object]


@frozen
class Step:
    actor: Actor
    before: Table | None
    table: Table | None
    events: list[Event]
    kept: list[Record]
    rolled: Sequence[tuple[int, Sequence[int]]]
    private: bool
    discreet: bool = False
    """What was typed for it may hold a secret foe's numbers."""
    narration: Narration = Narration("")
    """The option `say`. Its dice are not among `rolled`, and count only if it is shown."""

    @property
    def changed(self) -> bool:
        return self.table is not self.before or any(isinstance(r, AssetChange) for r in self.kept)


def run(move: Move, table: Table | None, actor: Actor, dice: Dice, records: Records) -> Step:
    play = Play(table, actor, dice, records)
    told, earlier = narration.before_the_move(play), len(dice.rolled)
    try:
        move(play)
        if table is not None and play.maybe_table is not table:
            _follow_up(play, table)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] not in ("greater_than_equal", "less_than_equal", "too_long"):
            raise
        raise out_of_range(str(problem["loc"][0]).replace("_", " "), error) from None
    after, discreet = play.maybe_table, play.for_secret_foe or _changed_a_secret(play)
    rolled = dice.rolled[earlier:]
    return Step(actor, table, after, play.events, play.kept, rolled, play.private, discreet, told)


def _changed_a_secret(play: Play) -> bool:
    before, after = play.before, play.maybe_table
    if before is None or after is None or before.characters is after.characters:
        return False
    changed = [who for id, who in after.characters.items() if who is not before.characters.get(id)]
    # Not the unseen: the way that a command is answered would give them away.
    return any(who.veiled and not who.unseen for who in changed) and play.is_gm


def _follow_up(play: Play, before: Table) -> None:
    """What follows from a change, whichever move made it."""
    undone = any(isinstance(record, Undoing) for record in play.kept)
    if not undone and play.campaign.id == before.campaign.id:
        play.game.on_change(play, before)
        retirement.offer_to_the_finished(play, before)
        conflicts.offer_close_if_won(play, before)
        portraits.drop_for_the_gone(play, before)
        if play.scene.busy and not before.scene.busy:
            _require_room_for_scene(play)


def _require_room_for_scene(play: Play) -> None:
    """Every move loads every busy scene. A player's are those that their waits keep busy."""
    table, tag = play.table, play.actor.tag
    others = [s for s in table.scenes.values() if s.busy and s.channel != table.channel]
    own = sum(not s.conflict and any(wait.maker == tag for wait in s.waits) for s in others)
    SCENES.require_room(len(others), own, exempt=play.is_gm)
