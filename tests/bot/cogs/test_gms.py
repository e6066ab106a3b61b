"""Who becomes a GM, of what, and what a campaign may bind."""

import discord
import pytest

ASH = "ana: /campaign create name:Ash game:freeform"
SIDE = f"""{ASH}
    ana in #side: /campaign bind
    ana: /campaign gm user:bo channel:#side
    bo: [Accept]
    expect: @bo is now a GM of Ash in #side
"""


async def test_an_offer_is_for_one_person_and_counts_once(table):
    await table.play(f"""{ASH}
        ana: /campaign gm user:bo
        expect: [table] ana asks @bo to be a GM of Ash
        cy: [Accept]
        expect: for someone else
        cy: /roll dice:d20 show:gm
        expect not: [dm bo]
        bo: [Accept]
        cy: /roll dice:d20 show:gm
        expect: [dm bo]
        ana: /campaign gm user:bo remove:true
        bo: [Accept]
        bo: /conflict start
        expect: Only a GM
    """)


@pytest.mark.parametrize(
    "ending",
    [
        "bo: [Decline]",
        "ana: /campaign gm user:bo remove:true",
        "gm: /campaign gm\ngm: /campaign gm user:ana remove:true",
    ],
)
async def test_an_offer_that_is_declined_withdrawn_or_orphaned_is_dead(table, ending):
    await table.play(f"""{ASH}
        ana: /campaign gm user:bo
        {ending}
        bo: [Accept]
        bo: /conflict start
        expect: Only a GM
    """)


async def test_a_server_manager_gets_in_however_full_the_list(table):
    await table.play(ASH + "".join(f"\ngm: /campaign gm user:p{n}" for n in range(24)))
    await table.play("""
        gm: /campaign gm user:bo
        expect: at most 25
        gm: /campaign gm
        expect: @gm is now a GM
    """)


async def test_undo_passes_over_a_change_of_gm(table):
    await table.play(f"""{ASH}
        ana: /campaign rule name:reminder value:48
        gm: /campaign gm
        gm: /campaign gm user:ana remove:true
        gm: /undo
        gm: [Undo]
        ana: /campaign show
        expect: reminder 0
        expect: GM: @gm
        expect not: @ana
    """)


async def test_only_a_gm_undoes_a_gift(table):
    await table.play(f"""{ASH}
        bo: /character create name:Mira
        bo: /character give who:Mira user:cy
        bo: /undo
        expect: Only a GM
        ana: /undo
        ana: [Undo]
        bo: /character rename who:Mira name:Mara
        expect: now called
    """)


@pytest.mark.parametrize("place", ["#side", "#side/Ambush"])
async def test_a_channels_gm_runs_it_and_its_threads(table, place):
    await table.play(f"""{SIDE}
        ana: /campaign rule name:fate-dm value:gm
        ana: /campaign rule name:reminder value:1
        bo in {place}: /conflict start
        cy in {place}: /roll dice:d20 show:blind
        expect: [dm bo]
        bo in {place}: [Peek]
        expect: Hidden roll #1
        cy: /roll dice:d20 show:blind
        expect not: [dm bo]
        cy in {place}: /track init
        bo: /waiting
        expect: Waiting for you {place}
        wait 2 hours
    """)
    assert {"ana", "bo"} <= table.screen.pinged
    await table.play(f"dice: 2,3,4\nbo in {place}: /fate leave as:cy\nexpect: [dm bo] 2 3 4")


async def test_a_channels_gm_has_no_power_over_the_campaign(table):
    await table.play(f"""{SIDE}
        cy: /character create name:Mira
        bo: /conflict start
        expect: Only a GM
    """)
    for command in (
        *("campaign delete", "campaign archive", "campaign export", "campaign bind", "scene act"),
        *("campaign gm", "campaign gm user:cy channel:#side", "campaign gm user:ana remove:true"),
        *("campaign rule name:reminder value:1", "campaign create name:Mine game:freeform"),
        *("character give who:Mira user:bo", "character delete who:Mira"),
    ):
        await table.play(f"bo in #side: /{command}\nexpect: Only a GM of the whole campaign")
    await table.play("""
        ana: /conflict start
        ana: /conflict add who:Mira
        bo in #side: /character rename who:Mira name:Fool
        expect: not your character
        bo in #side: /campaign gm remove:true
        bo in #side: /conflict start
        expect: Only a GM
    """)


async def test_a_channels_gm_is_named_only_where_the_campaign_plays(table):
    await table.play(f"""{ASH}
        ana: /campaign gm user:bo channel:#other
        expect: does not play Ash
    """)


async def test_binding_more_than_here_takes_manage_channels(table):
    await table.play("""
        category Wilds: #woods #caves
        ana in #woods/One: /campaign create name:Ash game:freeform
        ana in #woods/One: /campaign bind place:channel
        expect: needs Manage Channels
        ana in #woods/Two: /campaign bind place:thread
        expect: #woods/Two now plays Ash
        ana in #woods: /campaign bind place:thread
        expect: not a thread
    """)
    home = table.world.home
    role = home.create_role("Builders", permissions=discord.Permissions(manage_channels=True))
    table.env.backend.add_member_role(home.id, table.world.member("ana").id, role.id)
    await table.play("""
        ana in #woods/One: /campaign bind place:category
        bo in #caves: /campaign show
        expect: Ash
    """)


async def test_a_private_place_that_no_gm_can_see_is_free(table):
    await table.play(f"""
        private #table/Ours: bo
        private #table/Watched: ana bo
        {ASH}
        bo in #table/Watched: /campaign create name:Salt game:freeform
        expect: Only a GM
        bo in #table/Ours: /campaign create name:Salt game:freeform
        expect: Salt begins here
        ana: /campaign list
        expect not: Salt
        ana in #new: /conflict start
        expect not: Salt
        ana: /campaign export name:Sal
        expect not: Salt
        bo in #new: /campaign list
        expect: Ash
        expect: Salt
    """)
    assert await table.suggestions("ana: /campaign bind name:") == ["Ash"]
