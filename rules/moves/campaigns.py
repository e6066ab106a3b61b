"""Making a campaign, binding channels to it and setting its GMs and house rules."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import Binding, Erasure, Unbinding
from rules.errors import RuleError
from rules.message import _
from rules.moves import conflicts, parking
from rules.state import house_rules
from rules.state.actor import BOT_ABSENT, Actor
from rules.state.campaign import Campaign
from rules.state.caps import CAMPAIGNS
from rules.state.ruleset import Ruleset, game_named
from rules.state.table import Table
from rules.text import clean_name, fold, may_be_id, names_any, one_line, pick


class WhichCampaign(Event):
    """A conflict is starting in an unbound channel of a server that has campaigns."""

    campaigns: list[Campaign]
    """Those that the actor runs."""
    game: str | None
    conflict: str | None


class WhichGame(Event):
    """A conflict is starting in a new campaign, and no game was named."""

    conflict: str | None


class Bound(Event):
    campaign: Campaign
    place: int


class ShelvingInDoubt(Event):
    campaign: Campaign
    for_good: bool


def create(play: Play, name: str, game: str, deserted: bool = False) -> None:
    require_free_channel(play, deserted)
    _found(play, clean_name(name), game_named(game))
    play.note(
        _("{campaign} begins here, with {who} as GM.", campaign=play.campaign.name, who=play.actor)
    )


def start_conflict(play: Play, name: str | None = None, game: str | None = None) -> None:
    """`/conflict start`, which needs no set-up."""
    name = clean_name(name) if name and one_line(name) else None
    wanted = game_named(game) if game else None
    if play.maybe_table is not None:
        if wanted and wanted is not play.game:
            raise RuleError(
                _(
                    "This channel plays {game}. For {wanted}, use another channel or /campaign "
                    "create.",
                    game=play.game.title,
                    wanted=wanted.title,
                )
            )
        conflicts.open_conflict(play, name)
    elif others := [campaign for campaign in play.records.campaigns() if not campaign.archived]:
        own = sorted((c for c in others if c.is_run_by(play.actor)), key=lambda c: c.game != game)
        play.emit(WhichCampaign(own, wanted.key if wanted else None, name))
    else:
        start_in_new_campaign(play, name, game)


def start_in_new_campaign(play: Play, conflict: str | None, game: str | None) -> None:
    _require_unbound(play)
    if game is None:
        require_room(play)
        play.emit(WhichGame(conflict))
        return
    chosen = game_named(game)
    _found(play, free_name(play, chosen.title), chosen)
    conflicts.open_conflict(play, conflict)


def start_in(play: Play, campaign: str, conflict: str | None) -> None:
    _require_unbound(play)
    bind(play, campaign)
    if not play.in_conflict:  # Binding may have brought back the one that it had.
        conflicts.open_conflict(play, conflict)


def bind(play: Play, name: str | None, place: int | None = None, deserted: bool = False) -> None:
    """Bind this channel, or what it is in. An archived campaign comes back."""
    actor = play.actor
    place = place or actor.channel
    if place not in (actor.channel, *actor.parents):
        raise RuleError(_("Run /campaign bind in the channel or category that you want to bind."))
    table = named(play, name)
    if play.maybe_table is None or play.campaign.id != table.campaign.id:
        require_free_channel(play, deserted)
    freed = deserted and place == actor.channel
    for other in play.records.campaigns():
        taken = other.id != table.campaign.id and place in play.records.places(other.id)
        if taken and not (freed or _answers_to(other, actor)):
            raise RuleError(
                _(
                    "That place belongs to {campaign}. Ask its GM or a server manager.",
                    campaign=other.name,
                )
            )
    play.maybe_table = table
    play.require_campaign_gm(_("bind a channel to {campaign}", campaign=table.campaign.name))
    play.change_campaign(archived=False)
    play.keep(Binding(place, table.campaign.id))
    play.emit(Bound(table.campaign, place))
    parking.on_bind(play)


def rules_of(game: Ruleset) -> tuple[house_rules.HouseRule, ...]:
    return (*game.house_rules, *house_rules.SHARED)


def rule_named(game: Ruleset, typed: str) -> house_rules.HouseRule:
    return pick(typed, ((rule.name, rule) for rule in rules_of(game)), _("house rule"))


def set_rule(play: Play, name: str, value: str) -> None:
    play.require_campaign_gm(_("change a house rule"))
    rule = rule_named(play.game, name)
    was, value = play.table.rule(rule), rule.read(value)
    play.change_campaign(house_rules=play.campaign.house_rules | {rule.name: value})
    play.game.on_house_rule(play)
    was, value = rule.shown(was), rule.shown(value)
    play.note(_("House rule {rule}: {was} → {value}.", rule=rule.name, was=was, value=value))


def shelve(play: Play, name: str | None, for_good: bool, confirmed: bool = False) -> None:
    """Archive a campaign or delete it, after asking."""
    play.maybe_table = table = named(play, name)
    campaign = table.campaign
    play.require_campaign_gm(
        _("delete {campaign}", campaign=campaign.name)
        if for_good
        else _("archive {campaign}", campaign=campaign.name)
    )
    if not for_good and campaign.archived:
        raise RuleError(
            _(
                "{campaign} is already archived. /campaign bind brings it back.",
                campaign=campaign.name,
            )
        )
    fighting = any(scene.conflict for scene in table.scenes.values())
    if not for_good and (fighting or any(who.fate for who in table.party())):
        raise RuleError(_("A conflict is open or a Fate roll is covered. Finish that first."))
    if not confirmed:
        play.emit(ShelvingInDoubt(campaign, for_good))
    elif for_good:
        # With no scenes left, its boards are taken down.
        play.maybe_table = Table(table.game, campaign, {}, {}, table.channel)
        play.keep(Erasure(campaign.id))
        play.note(_("{campaign} is deleted.", campaign=campaign.name))
    else:
        play.change_campaign(archived=True)
        play.keep(Unbinding(campaign.id))
        play.note(
            _("{campaign} is archived. /campaign bind brings it back.", campaign=campaign.name)
        )


def for_export(play: Play, name: str | None) -> Table:
    play.maybe_table = table = named(play, name)
    play.require_campaign_gm(_("export {campaign}", campaign=table.campaign.name))
    return table


def named(play: Play, typed: str | None) -> Table:
    """One of this server's campaigns, by id or name; by default this channel's, or the only one."""
    if typed is None and play.maybe_table is not None:
        return play.maybe_table
    # A name is guessed at, or hinted at, only among campaigns that the actor knows of.
    here = play.maybe_table and play.campaign.id
    id = typed if typed and may_be_id(typed) else ""
    campaigns = [
        campaign
        for campaign in play.records.campaigns()
        if _answers_to(campaign, play.actor)
        or campaign.id in (here, id)
        or names_any(typed or "", [campaign.name], whole=True)
    ]
    if typed is None and not campaigns:
        raise RuleError(_("Only a GM can do that, and you run no campaign on this server."))
    if typed is None and len(campaigns) != 1:
        raise RuleError(
            _("Say which campaign with the option “name”. /campaign list has them all.")
        )
    by_id = [campaign for campaign in campaigns if typed is None or campaign.id == id]
    campaign = (
        by_id[0] if by_id else pick(typed or "", ((c.name, c) for c in campaigns), _("campaign"))
    )
    table = play.records.table(campaign.id)
    if table is None:
        raise RuleError(_("That campaign is gone. /campaign list has the rest."))
    return table


def managed(play: Play) -> list[Campaign]:
    return [campaign for campaign in play.records.campaigns() if _answers_to(campaign, play.actor)]


def _answers_to(campaign: Campaign, actor: Actor) -> bool:
    return actor.manages_server or campaign.is_run_by(actor)


def free_name(play: Play, name: str) -> str:
    """`name`, numbered if the server already has a campaign called that."""
    taken = {fold(campaign.name) for campaign in play.records.campaigns()}
    numbered = (f"{name[:75]} {number}" for number in range(2, len(taken) + 3))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


def require_room(play: Play) -> None:
    if play.actor.bot_absent:
        raise RuleError(BOT_ABSENT)
    actor, makers = play.actor, [campaign.maker for campaign in play.records.campaigns()]
    CAMPAIGNS.require_room(len(makers), makers.count(actor.tag), exempt=actor.manages_server)


def _found(play: Play, name: str, game: Ruleset) -> None:
    actor = play.actor
    if actor.guild is None:
        raise RuleError(_("Campaigns live on a server. /roll works anywhere."))
    require_room(play)
    if free_name(play, name) != name:
        raise RuleError(
            _("This server already has {name}. Use /campaign bind, or another name.", name=name)
        )
    spoken = house_rules.LANGUAGE
    campaign = Campaign(
        id=play.dice.token(12),
        guild=actor.guild,
        name=name,
        game=game.key,
        state=game.campaign_state(),
        gm_users=(actor.user,),
        house_rules={} if actor.language in ("", spoken.default) else {spoken.name: actor.language},
        maker=actor.tag,
    )
    play.maybe_table = Table(game, campaign, {}, {}, actor.channel)
    play.keep(Binding(actor.channel, campaign.id))


def _require_unbound(play: Play) -> None:
    if play.maybe_table is not None:
        raise RuleError(
            _(
                "This channel now belongs to {campaign}. Use /conflict start.",
                campaign=play.campaign.name,
            )
        )


def require_free_channel(play: Play, deserted: bool = False) -> None:
    """Only its own GM or a server manager may take a channel from a campaign.

    A private place is `deserted` if none of its GMs can see it, and then anyone in it may.
    """
    if play.maybe_table is None:
        return
    if not (deserted or play.actor.manages_server):
        play.require_campaign_gm(
            _("take this channel from {campaign}", campaign=play.campaign.name)
        )
    here = play.table.channel
    if play.scene.busy or any(who.channel == here for who in play.table.party()):
        raise RuleError(
            _(
                "{campaign} is mid-scene here. Close the conflict and clear /waiting first.",
                campaign=play.campaign.name,
            )
        )
