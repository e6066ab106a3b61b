"""Checks, attacks, spending and verses."""

from sqlalchemy import select

from bot.store.schema import message_refs


async def test_a_typed_check_works_anywhere_and_makes_nothing(table):
    await table.play("""
        dice: 8,1,13
        ana: /astro check goal:20
        expect: [table] ana: success, 2 [+]
        ana in dm: /astro check goal:5
        expect: perfect, 2 [+]
        ana: /astro check skill:stealth
        expect: [only ana] Type the number as “goal”
        ana: /campaign list
        expect not: Astro Inferno
        gm: /conflict start game:freeform
        ana: /astro check goal:12
        expect: failure
        ana: /astro attack
        expect: [only ana] This channel plays Freeform
    """)
    assert "ana" not in table.board()


async def test_checks_read_the_sheet_and_say_when_they_do_not(pit):
    await pit.play("""
        dice: 4,4,20,17,9
        ana: /astro check skill:STEALTH modifier:-2
        expect: 4 against goal 12
        expect: 14 stealth − 2 modifier
        ana: /astro check skill:stealth goal:40
        expect: typed 40, sheet 14
        expect: check 2 of this verse
        ana: /astro check skill:Shadowry
        expect: ana · stealth: botch
        expect: +1 skill point · ⚠️ check 3 of this verse
        expect: negative truth
        ana: /astro check goal:19
        expect: over 16 always fails
        ana: /astro check skill:stealth needs:2
        expect: failure
        expect: rolled 1 of the 2 [+] needed
        ana: /astro check
        expect: [only ana] Name a skill
    """)


async def test_a_check_seats_a_newcomer_but_never_a_gm(pit):
    await pit.play("""
        dice: 5,5
        bo: /astro check goal:20
        gm: /astro check goal:20
        expect: gm: success
        cy: /astro check skill:flying
        expect: [only cy] no skill
    """)
    assert "✓ bo ▰▰▰▰▰ HP 11/11\n▰▰▰▰▰ SAN 11/11 · 3 [+]" in pit.board()
    assert "gm" not in pit.board()
    assert "cy" not in pit.board()


async def test_straining_turns_a_miss_into_a_hit_once(pit):
    await pit.play("""
        ana: /set who:ana field:SAN value:2
        dice: 18,6
        ana: /astro attack say:She lunges.
        expect: ana · Spear → Champion: failure
        ana: [Strain]
        expect: ana · Spear → Champion: success, 1 [+]
        expect: She lunges.
        expect: leaving 0
        gm: [Strain]
        expect: [only gm] ana has already strained
        dice: 18
        ana: /astro attack
        expect not: for 1d6 SAN
    """)


async def test_a_natural_cannot_be_strained(pit):
    out = await pit.play("dice: 20,1\nana: /astro attack\nana: /astro attack")
    assert "botch" in out
    assert "Strain" not in out


async def test_the_gm_applies_damage_with_one_press(pit):
    await pit.play("""
        dice: 5
        ana: /astro attack
        ana: [Apply]
        expect: [only ana] Only a GM
        gm: [Apply]
        expect: mortality 9 (5 + 4 damage)
        gm: [Other amount]
        expect: [only gm] already settled
        ana: [Give up the damage]
        expect: [only ana] already applied
        ana: [More damage]
        expect: 4 + 1 bought = 5 damage
        gm: [Apply 5]
        expect: mortality 10
    """)


async def test_extra_damage_and_actions_last_for_the_verse(pit):
    await pit.play("""
        dice: 5,15,15
        ana: /astro attack
        ana: /astro spend buy:damage
        ana: /astro spend buy:action
        expect: To act: ana
        ana: /astro attack
        expect: extra action
        expect: 5 damage
        expect not: check 2 of this verse
        gm: /astro verse
        ana: /astro spend buy:damage
        expect: [only ana] holds no [+]
        ana: /astro attack
        expect: [Apply 4 damage]
    """)


async def test_a_stale_purchase_is_not_made_twice(pit):
    await pit.play("dice: 1\nana: /astro attack")
    await pit.together("ana: [More damage]", "gm: [More damage]")
    assert "7 [+]" in pit.board()


async def test_damage_outlives_the_points_until_the_gm_settles_it(pit):
    await pit.play("""
        dice: 5
        ana: /astro attack
        gm: [Next verse]
        expect: Damage to apply: ana's 4 to Champion
        ana: [Extra action]
        expect: [only ana] lapsed
        gm: /astro damage target:Champion amount:2
        gm: [Apply]
        expect: [only gm] already settled
    """)
    assert "mortality 7" in pit.board()
    assert "Damage to apply" not in pit.board()


async def test_a_quick_weapon_buys_two_targets_a_point_up_to_its_tgt(pit):
    await pit.play("""
        gm: /astro foe name:Imps kind:minion mortality:12 heads:5
        ana: /astro sheet text:slashing 20, Axe dam 2 tgt 4 slashing
        ana: /astro attack
        expect: [only ana] several foes
        dice: 5
        ana: /astro attack target:champ weapon:axe
        ana: /astro spend buy:target what:Champion
        expect: [only ana] already hits Champion
        ana: [Also hit Imps]
        ana: [Also hit Imps]
        expect: 2 [+] left
        ana: [Also hit Imps]
        expect: 1 [+] left
        ana: /astro spend buy:target what:Imps
        expect: [only ana] Axe has TGT 4
        gm: [Apply]
        expect: 3 fall, 2 left
        ana: [More damage]
        gm: [Apply]
    """)
    assert "2 minions · mortality 15" in pit.board()


async def test_a_paper_sheet_attacks_with_typed_numbers(pit):
    await pit.play("""
        dice: 5,5
        ana: /astro attack goal:12 damage:7
        expect: typed 12, sheet 20
        expect: 7 damage · typed 7, sheet 4
        bo: /astro attack weapon:Chainsaw goal:15 damage:6
        expect: bo · Chainsaw → Champion
        expect: Apply 6 damage
        bo: /astro attack target:ana
        expect: [only bo] ana is no foe
    """)


async def test_aspects_and_truths_stay_on_the_board_at_house_prices(pit):
    await pit.play("""
        gm: /campaign rule name:truth-price value:3
        dice: 8
        ana: /astro attack
        ana: /astro spend buy:truth what:It is *blind*
        expect: [only ana] That costs 3 [+]
        ana: /astro spend buy:truth what:It is *blind* forgo:true
        expect: 0 [+] left
        gm: /astro declare kind:aspect text:Smoke everywhere
        ana: /astro declare kind:truth text:I win
        expect: [only ana] Only a GM
        gm: /astro verse
    """)
    assert "Truth: It is *blind* · ana" in pit.board()
    await pit.play("gm: [My turn]\ngm: [Remove an aspect]\ngm: [Smoke]")
    assert "Smoke" not in pit.board()
    await pit.play("gm: /conflict close\ngm: /conflict start")
    assert "blind" not in pit.board()


async def test_the_point_from_given_up_damage_buys_no_action(pit):
    await pit.play("""
        dice: 16
        ana: /astro attack
        ana: /astro spend forgo:true
        ana: /astro spend buy:action
        expect: [only ana] only an aspect or a truth
        ana: [Aspect]
        ana: {what: Off balance}
        expect: ana buys an aspect
    """)


async def test_end_troubles_strike_unless_stopped(pit):
    await pit.play("""
        gm: /astro verse trouble:The floor cracks
        expect: End trouble for verse 1
        gm: /astro trouble text:The moon falls ahead:2
        ana: /conflict join
        ana: /astro verse
        expect: [only ana] Only a GM
        gm: /astro verse trouble:Lava rises
        expect: The end trouble strikes The floor cracks
        expect: End trouble, verse 3: The moon falls
        gm: /astro trouble
        expect: stopped: Lava rises
        gm: [Next verse]
        expect not: strikes
        expect: End trouble for verse 3
    """)


async def test_minions_fall_and_champions_only_go_by_a_ruling(pit):
    await pit.play("""
        gm: /astro foe name:Imp kind:minion mortality:9 count:2
        gm: /astro foe name:Twins mortality:9 heads:2
        expect: [only gm] Only minions come by the head
        gm: /astro damage target:Champion amount:999
        expect not: down
        gm: [My turn]
        gm: [A foe stops]
        gm: [Champion]
        gm: [Fled]
        expect: never just falls or flees
        gm: /conflict remove who:Imp 1 why:surrendered
        expect not: No foe is left
        gm: /astro damage target:Imp 2 amount:1
        expect: No foe is left fighting
        gm: [Close]
        expect: The Pit is over
    """)


async def test_a_prepared_foe_comes_in_unhurt_with_its_trouble(pit):
    await pit.play("""
        gm: /conflict close
        gm: /astro foe name:Hound mortality:7 trouble:It howls for the pack
        expect: [only gm] On the roster: Hound
        gm: /astro damage target:Hound amount:3
        expect: [only gm] not in a conflict here
        gm: /conflict start
        gm: /conflict add who:Hound
    """)
    assert await pit.suggestions("gm: /astro verse trouble:") == ["It howls for the pack"]
    assert await pit.suggestions("ana: /astro verse trouble:") == []


async def test_suggestions_follow_the_sheet(pit):
    assert await pit.suggestions("ana: /astro attack weapon:") == ["Spear", "Unarmed"]
    assert (await pit.suggestions("ana: /astro check skill:"))[0] == "stealth"
    assert await pit.suggestions("ana in #side: /astro check skill:witch") == ["witchcraft"]


async def test_a_called_roll_uses_each_sheet(pit):
    await pit.play("""
        gm: /call roll:stealth who:ana against:1
        dice: 4
        ana: [Roll]
        expect: success with 1 [+]: 4 against goal 14 (stealth), needing 1 [+]
    """)


async def test_a_player_fights_with_buttons_alone(pit):
    await pit.play("""
        gm: /goal add name:Bar the door difficulty:1
        ana: [Join]
        ana: [My turn]
        dice: 14
        ana: [Spear → Champion]
        ana: [Extra action]
        ana: [Act again]
        ana: [Bar the door]
        dice: 3
        ana: [PHY]
        gm: [Not yet]
        gm: [My turn]
        gm: [Apply ana's 4]
        gm: [Call defense: Warfare]
        ana: [My turn]
        dice: 2
        ana: [Defend]
        expect: safe and sound
        gm: [Next verse]
        ana: [My turn]
        ana: [All skills]
        dice: 1
        ana: [melee finesse]
        ana: [My turn]
        ana: [Spend 6]
        ana: [The conflict ends]
        ana: {attempt: A last thrust}
        dice: 12
        gm: [Neither]
        expect: 5 mortality + 4 damage + 3 extra [+] = goal 12
        expect: success
    """)


async def test_the_cards_fit_at_the_caps(pit):
    name = "*" * 70
    weapons = ", ".join(f"{'_' * 70}{n} dam 3 tgt 20 quick 20" for n in range(11))
    await pit.play(f"""
        gm: /astro foe name:{name} kind:minion mortality:9 heads:9 count:58
        ana: /astro sheet text:{weapons}
        ana: [My turn]
        ana: [Spear]
        dice: 1
        ana: [Spear → Champion]
        ana: [Also hit]
        ana: /astro end attempt:{"*" * 1000} say:{"_" * 1000}
        gm: [My turn]
        gm: [Neither]
        expect: ends the conflict
    """)


async def test_a_verses_end_edits_only_the_cards_that_it_changes(pit):
    await pit.play("""
        dice: 19,4
        ana: /astro check skill:stealth modifier:-5
        bo: /astro check goal:14
        gm: /astro verse
        expect: bo: success, 2 [+]
        expect not: Spend
        expect not: ana · stealth
    """)
    refs = select(message_refs.c.key).where(message_refs.c.key.startswith("card:"))
    assert await pit.bot.store.read(lambda connection: connection.scalars(refs).all()) == []


async def test_the_board_names_waiting_damage_as_they_are_called_now(pit):
    await pit.play("""
        dice: 10
        ana: /astro attack
        gm: /character rename who:Champion name:Skinner
        gm: /character rename who:ana name:Zed
    """)
    assert "Damage to apply: Zed's 4 to Skinner" in pit.board()
