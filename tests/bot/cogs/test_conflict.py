"""/conflict, the board and the panels."""

import pytest

from rules.state.ruleset import GAMES
from tests.shown import markdown_of

START = "gm: /conflict start game:freeform name:Cellar"


@pytest.fixture
async def fight(table):
    await table.play(START)
    return table


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_starts_with_no_set_up(table, game):
    await table.play(f"""
        gm: /conflict start game:{game} name:Pit
        ana: [Join]
        expect: ana joins Pit
        ana: [My turn]
        expect: [only ana] [Edit sheet]
        gm: [My turn]
        expect: [only gm] [Close conflict]
    """)
    assert "ana" in table.board()
    await table.play("gm: [Close conflict]\nexpect: Pit is over")
    assert table.board() == ""


async def test_a_refusal_and_a_gm_make_no_character(fight):
    await fight.play("""
        gm: /conflict join
        expect: [only gm] Say who acts
        ana: /track init dice:banana
        bo: [My turn]
        gm: /character list
        expect: Nobody yet
    """)


async def test_a_second_channel_asks_which_campaign(fight):
    await fight.play("""
        ana: /character create name:Ash
        gm in #side: /conflict start game:freeform name:Attic
        expect: [only gm in #side] [Use Freeform] [New campaign]
        gm in #side: [Use Freeform]
        ana in #side: [Join]
        expect: Ash joins Attic
        bo in #other: /conflict start game:freeform name:Barn
        bo in #other: [New campaign]
        ana in #other: [Join]
        expect: ana joins Barn
        gm in #other: /conflict close
        expect: [only gm in #other] Only a GM
    """)


async def test_two_channels_and_two_servers_play_at_once(fight):
    await fight.play("""
        gm in #side: /campaign bind name:Freeform
        gm in #side: /conflict start name:Attic
        gm in Elsewhere#hall: /conflict start game:freeform name:Cellar
    """)
    places = {"#table": 5, "#side": 6, "Elsewhere#hall": 7}
    await fight.together(*(f"gm in {p}: /track add name:Rat{n} hp:{n}" for p, n in places.items()))
    await fight.together(*(f"gm in {p}: /track hp who:Rat change:-1" for p in places))
    await fight.play("gm: /conflict close")
    assert fight.board() == ""
    for place in ("#side", "Elsewhere#hall"):
        hp = places[place]
        assert f"Rat{hp} ▰▰▰▰▱ {hp - 1}/{hp} hp" in fight.board(place)
        assert fight.board(place).count(" hp") == 1


async def test_a_character_moves_between_conflicts_and_the_turn_passes_on(fight):
    await fight.play("""
        ana: /track init dice:15
        bo: /track init dice:10
        gm: [Begin]
        gm in #table/Attic: /conflict start name:Attic
        ana in #table/Attic: [Join]
        expect: [only ana in #table/Attic] Move them here?
        ana in #table/Attic: [Move here]
        expect: [table] ana leaves for another conflict
        expect: [table] bo's turn
        expect: [table in #table/Attic] ana joins Attic
        expect not: [table] Attic
    """)
    assert "ana" not in fight.board()
    assert "ana" in fight.board("#table/Attic")


@pytest.mark.parametrize(
    ("unsettled", "warning"),
    [
        ("gm: /goal add name:Escape difficulty:2", "Still open: Escape"),
        ("ana: /fate leave\ngm: [Allow]", "reveals Fate for ana"),
    ],
)
async def test_closing_asks_first_while_something_is_unsettled(fight, unsettled, warning):
    await fight.play(f"""
        {unsettled}
        gm: /conflict close
        expect: [only gm] {warning}
        expect not: is over
        restart
        gm: [Close]
        expect: [table] Cellar is over
    """)


async def test_old_buttons_do_not_close_a_newer_conflict(fight):
    await fight.play("""
        gm: [My turn]
        gm: /conflict close
        gm: /conflict start name:Attic
        gm: [Close conflict]
        expect: [only gm] already closed
    """)
    assert "Attic" in fight.board()


async def test_two_presses_end_one_turn(fight):
    await fight.play("""
        ana: /track init dice:15
        bo: /track init dice:10
        cy: /track init dice:5
        gm: [Begin]
    """)
    out = await fight.together("ana: [End turn]", "gm: [End turn]")
    assert "already over" in out
    assert "▶ 10 bo" in fight.board()


async def test_a_gm_can_give_the_turn_to_anyone(fight):
    await fight.play("""
        ana: /track init dice:15
        bo: /track init dice:10
        cy: /track init dice:5
        gm: /conflict next who:cy
        expect: cy's turn
        cy: /conflict next
        expect: ana's turn
        ana: /conflict next
        bo: /conflict next
        expect: Round 2
    """)


async def test_my_turn_on_someone_elses_card_opens_ones_own_panel(fight):
    await fight.play("""
        ana: /track add name:Ash init:15 hp:7
        bo: /track add name:Birch init:10 hp:9
        gm: [Begin]
        bo: [My turn]
        expect: [only bo] Birch ▰▰▰▰▰ 9/9 hp
        expect not: End turn
        gm: [My turn]
        expect: [only gm] Ash ▰▰▰▰▰ 7/7 hp
    """)


async def test_removing_the_last_foe_offers_to_close(fight):
    await fight.play("""
        gm: /track add name:Rat
        gm: /conflict remove who:rat why:fled
        expect: Out of Cellar: Rat (fled)
        ana: [Close]
        expect: [only ana] for a GM
        gm: [Close]
        expect: Cellar is over
    """)


async def test_show_puts_back_a_deleted_board(fight):
    (board,) = [message for message in fight.messages() if message.pinned]
    fight.env.backend.delete_message(board.channel_id, board.id)
    await fight.play("ana: /conflict show")
    assert "Cellar" in fight.board()


async def test_the_board_and_panels_fit_at_the_caps(fight):
    name = "*_" * 38
    await fight.play(f"""
        ana: /track add name:{name}ana! init:99 hp:999999
        gm: /track add name:{name} count:59 hp:999999 numbers:ac 999999 group:false
        gm: /track add name:{name}x count:60 secret:all
        gm: /conflict next
    """)
    for n in range(40):
        await fight.play(f"gm: /goal add name:{name}{n:04} difficulty:99")
    await fight.play(f"gm: /effect add who:{name}ana! name:{name} rounds:9999")
    (board,) = [message for message in fight.messages() if message.pinned]
    assert len(markdown_of(board)) <= 4000
    assert all(part in fight.board() for part in ("▶ 99", "Goals", "[Show all]"))
    shown = await fight.play("ana: /conflict show")
    assert f"{name} 59" in shown
    assert f"{name}0039" in shown
    await fight.play("""
        ana: [My turn]
        gm: /conflict show
        gm: [My turn]
        bo: [Join]
        expect: holds 60 combatants
        gm: /conflict close
    """)


async def test_an_abridged_board_still_shows_whose_turn_it_is(fight):
    await fight.play(f"""
        gm: /track add name:{"n" * 76} count:59 init:20 hp:999999
        ana: /track init dice:1
        gm: /conflict next who:ana
    """)
    assert f"20 {'n' * 76} ×59\n▶ 1 ana" in fight.board()


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("gm: /conflict start", "still open here"),
        ("gm: /conflict start game:flagstone", "plays Freeform"),
        ("gm in #side: /conflict close", "No conflict is open"),
        ("ana: /conflict close", "Only a GM"),
        ("ana: /conflict join", "already in Cellar"),
        ("ana: /conflict next", "It is bo's turn"),
        ("bo: /conflict next who:ana", "Only a GM"),
        ("ana: /conflict remove who:bo", "not your character"),
        ("gm: /conflict remove who:nobody", "no character called"),
        ("ana: /conflict add who:bo", "Only a GM"),
        ("gm: /conflict add who:bo", "already in Cellar"),
        ("cy: /conflict away", "no character"),
    ],
)
async def test_a_refusal_is_private_and_changes_nothing(fight, step, why):
    await fight.play("ana: /track init dice:5\nbo: /track init dice:9\ngm: [Begin]")
    board = fight.board()
    out = await fight.play(step)
    assert why in out
    assert "[table" not in out
    assert fight.board() == board
