from tests.bot.transfer.exports import newest

BEGUN = """
    gm: /conflict start game:savage
    ana: /conflict join
    gm: /track add name:Orc hp:3
    gm: /conflict next
    gm: /conflict next
"""


async def test_cards_set_the_order_each_round_and_a_joker_brings_a_shuffle(table):
    await table.play(f"dice: 51,51,1,51\n{BEGUN}")
    assert table.board().index("A♠ Orc") < table.board().index("A♥ ana")
    await table.play("""
        gm: /conflict next
        expect: Orc: initiative 2♣
        expect: ana: initiative Red Joker
        expect not: shuffled
        gm: /conflict next
        gm: /conflict next
        expect: Drawn: A♥, A♠, 2♣ and Red Joker
        expect: The action deck is shuffled
        gm: /conflict close
        gm: [Verify]
        expect: The seal matches
    """)


async def test_undo_deals_the_same_cards_even_after_a_shuffle(table):
    await table.play(f"dice: 54\n{BEGUN}")
    await table.play("gm: /conflict next")
    board = table.board()
    await table.play("gm: /undo\ngm: [Undo]\ngm: /conflict next")
    assert table.board() == board


async def test_a_player_cannot_take_back_the_turn_that_dealt_a_round(table):
    await table.play(f"dice: 1,40,1,1\n{BEGUN}\nana: /conflict next\nana: /undo\nexpect: Only a GM")


async def test_more_combatants_than_cards_and_a_fixed_place(table):
    await table.play("""
        gm: /conflict start game:savage
        gm: /track add name:Trap init:10
        expect: initiative 10
        gm: /track add name:Rat hp:1 count:58 group:false
        expect: The action deck is shuffled
        gm: /track init
        expect: initiative
    """)


async def test_an_imported_conflict_has_a_deck_of_its_own(table):
    await table.play(f"""
        {BEGUN}
        gm: /campaign export
        gm in #copy: /campaign import file:*.json
        gm in #copy: /conflict next
        expect: The action deck is shuffled
        expect not: undercup-seal-1
    """)
    assert b"deck-" not in newest(table, ".json")
