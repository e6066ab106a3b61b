"""/waiting, Nudge and /conflict away."""

import pytest

from rules.state.ruleset import GAMES

NEED = """
    gm in {place}: /conflict start name:{name}
    {who} in {place}: /track init dice:15
    gm in {place}: /track add name:Rat init:5
    gm in {place}: [Begin]
"""


@pytest.fixture
async def server(table):
    await table.play("gm: /campaign create name:Wilds game:freeform")
    return table


async def fight(table, place, who, name="Fight"):
    await table.play(f"gm in {place}: /campaign bind name:Wilds")
    await table.play(NEED.format(place=place, who=who, name=name))


async def test_waiting_lists_threads_and_posts_across_the_server(server):
    await server.play("forum #quests")
    await fight(server, "#table/Ambush", "ana")
    await fight(server, "#quests/Tomb", "bo")
    out = await server.play("ana in #lobby: /waiting")
    assert "Waiting for you" in out
    assert "#table/Ambush · ana: their turn" in out
    assert "Tomb" not in out
    assert "[table" not in out
    out = await server.play("gm: /waiting")
    assert "Waiting for you" not in out
    assert out.index("#table/Ambush · ana") < out.index("#quests/Tomb · bo")


async def test_an_archived_thread_still_waits_and_plays_on(server):
    await fight(server, "#table/Ambush", "ana")
    await server.play("archive #table/Ambush")
    assert server.bot.get_channel(server.world.channel("#table/Ambush").id) is None
    await server.play("""
        wait 5 weeks
        restart
        ana: /waiting
        expect: #table/Ambush · ana: their turn
        ana in #table/Ambush: [End turn]
        expect: Rat's turn
    """)
    assert "▶ 5 Rat" in server.board("#table/Ambush")


@pytest.mark.parametrize(
    ("hidden", "place"),
    [("#den", "#den"), ("#den", "#den/Plot"), ("#table/Plot", "#table/Plot")],
)
@pytest.mark.parametrize("archived", [False, True])
async def test_waiting_hides_what_the_viewer_cannot_see(server, hidden, place, archived):
    await server.play(f"""
        private {hidden}: gm bo
        ana: /character create name:Ash
        gm: /campaign gm user:bo
    """)
    unaware = await server.play("ana: /waiting")
    await server.play(f"""
        gm in {place}: /campaign bind name:Wilds
        gm in {place}: /conflict start name:Plot
        gm in {place}: /conflict add who:Ash
        gm in {place}: [Begin]
    """)
    if archived and "/" in place:
        await server.play(f"archive {place}")
    assert await server.play("ana: /waiting") == unaware
    assert f"{place} · Ash: their turn" in await server.play("bo: /waiting")


async def test_waiting_stays_on_its_own_server(server):
    await fight(server, "#side", "ana")
    out = await server.play("ana in Elsewhere#hall: /waiting")
    assert out == "[only ana in Elsewhere#hall] Nothing is waiting in this channel."


async def test_waiting_here_carries_the_buttons(server):
    await fight(server, "#table", "ana")
    assert "[End turn]" not in await server.play("bo: /waiting")
    await server.play("""
        ana: /waiting
        expect: [only ana] [My turn] [End turn]
        ana: [End turn]
        expect: [table] Rat's turn
    """)


async def test_a_gm_answers_or_cancels_one_of_several_waits(server):
    await fight(server, "#table", "ana")
    await server.play("""
        ana: /track hp who:Rat change:-3
        gm: /call roll:d6 who:ana
        gm: /waiting
        gm: [ana: a called roll]
        gm: [Cancel]
        expect: [table] The GM cancels the wait for a called roll
        gm: /waiting
        gm: [Apply]
        expect: [table] 3 damage to Rat
    """)
    assert "Waiting for" not in server.board()


async def test_a_gm_answers_for_several_absent_players_on_one_card(server):
    await server.play("""
        gm: /conflict start
        ana: [Join]
        bo: [Join]
        cy: [Join]
        gm: /call roll:d6
        gm: [Roll]
        gm: [Roll]
        gm: [Roll]
    """)
    assert "Waiting for" not in server.board()


@pytest.mark.parametrize("game", GAMES)
async def test_every_games_waits_can_be_listed_and_nudged(table, game):
    await table.play(f"""
        gm: /conflict start game:{game}
        ana: [Join]
        gm: /call who:ana
        ana in #side: /waiting
        expect: #table · ana: a called roll
        bo: /waiting
        bo: [Nudge]
        expect: [table] A nudge from bo
    """)
    assert "ana" in table.screen.pinged


async def test_a_nudge_mentions_only_who_is_awaited(server):
    await fight(server, "#table", "ana")
    await server.play("bo: /track init dice:1")
    out = await server.play("bo: [Nudge]")
    assert server.screen.pinged == {"ana"}
    assert "A nudge from bo" in out
    await server.play("""
        ana: [Nudge]
        expect: [only ana] You are the one being waited for
        ana: [End turn]
        ana: /waiting
        ana: [Nudge]
    """)
    assert server.screen.pinged == {"gm"}


async def test_a_nudge_reaches_a_gm_who_has_not_begun(server):
    await server.play("""
        gm: /conflict start
        ana: [Join]
        ana: /waiting
        ana: [Nudge]
        expect: [table] Waiting for the GM: the first turn
    """)
    assert server.screen.pinged == {"gm"}


async def test_an_absent_player_is_skipped_until_they_are_back(server):
    await fight(server, "#table", "ana")
    await server.play("""
        bo: /conflict away who:ana
        expect: [only bo] not your character
        gm: /waiting
        gm: [Mark away]
        expect: ana is away
        expect: Rat's turn
        gm: [End turn]
        expect: Round 2
        expect: Rat's turn
        ana: [My turn]
        ana: [I'm back]
        expect: [table] ana is back
        gm: /conflict next
        expect: ana's turn
    """)


async def test_everyone_may_be_away_at_once(server):
    await server.play("""
        gm: /conflict start
        ana: [Join]
        gm: [Begin]
        ana: /conflict away
        gm: /conflict next
        expect: [only gm] Nobody here can take a turn
        ana: /conflict away
        gm: /conflict next
        expect: ana's turn
    """)
