"""The tracker, in a campaign that plays a system."""

import pytest

from rules.games.freeform.with_system import WithSystem
from rules.state.ruleset import PLAYABLE, game_named
from rules.systems.catalog import LIBRARY


@pytest.mark.parametrize("system", LIBRARY.systems, ids=lambda system: system.id)
def test_a_system_is_found_by_each_of_its_names(system):
    game = PLAYABLE[system.id]
    for name in (system.id.upper(), system.name, system.title, game.title, *system.also):
        assert game_named(name) is game


async def test_the_game_is_suggested_as_it_is_typed(table):
    assert await table.suggestions("gm: /conflict start game:cthul") == ["Call of Cthulhu"]
    assert "Blades in the Dark" in await table.suggestions("gm: /campaign create name:A game:fitd")
    assert (await table.suggestions("gm: /conflict start game:"))[0] == "Astro Inferno"


async def test_every_system_runs_a_turn_from_a_sheet(table):
    for key, game in PLAYABLE.items():
        if isinstance(game, WithSystem) and game.system.sheet:
            number, here = 6 if key == "savage" else 3, f"in #{key}"
            await table.play(f"""
                gm-{key} {here}: /campaign create name:{key} game:{key}
                gm-{key} {here}: /conflict start
                ana {here}: /track sheet text:sneak {number}
                ana {here}: /conflict join
                gm-{key} {here}: /conflict next
                ana {here}: [My turn]
                ana {here}: [sneak]
                expect: · sneak
                expect: {key}
            """)


async def test_a_sheets_number_rolls_the_systems_way(table):
    await table.play("""
        gm: /conflict start game:vampire
        ana: /track sheet text:strength 2, brawl 1, hunger 1, claws 1d1+1
        dice: 10,10,10
        ana: /roll dice:strength+brawl vs 3
        expect: ana: Messy critical · strength + brawl
        expect: v5 3 hunger 1 vs 3
        ana: /odds dice:strength hunger 0
        expect: Odds of v5 2
        expect not: Bestial
        ana: /roll dice:claws
        expect: ana rolls 2
        ana: /roll dice:strength+1d1
        expect: ana rolls 3
        ana: /roll dice:strength hunger 9
        expect: Usage: v5 POOL
    """)


async def test_a_die_on_the_sheet_is_a_trait_in_savage_worlds(table):
    await table.play("""
        gm: /conflict start game:savage
        ana: /track sheet text:fighting d8, axe 2d1
        dice: 5,1
        ana: /roll dice:fighting
        expect: Trait 5 · Wild 1
        ana: /roll dice:axe
        expect: ana rolls 2
    """)


async def test_a_call_is_judged_by_the_system_and_can_be_pushed(table):
    await table.play("""
        gm: /conflict start game:coc
        ana: /track sheet text:spot hidden 60
        gm: /call roll:spot hidden who:ana against:50
        expect: has no number to beat
        gm: /call roll:spot hidden who:ana
        dice: 7,2
        ana: [Roll]
        expect: [table] ana: Failure
        expect: [table] (edited)
        dice: 5,2
        ana: [Push]
        expect: [table] ana: Regular success · spot hidden
    """)


async def test_a_calls_target_is_the_systems_vs_and_a_goal_asks_what_to_roll(table):
    await table.play("""
        gm: /conflict start game:sr
        ana: /conflict join
        gm: /call who:ana against:2
        ana: [Roll]
        expect: Say what to roll
        ana: [Something else]
        dice: 5,1,2
        ana: {instead: 3}
        expect: ana: Failure
        expect: sr 3 vs 2
        gm: /goal add name:Hack the door difficulty:1
        ana: [My turn]
        ana: [Hack the door]
        dice: 5,5
        ana: {skill: 2}
        expect: [table] Success
    """)


async def test_turns_follow_the_systems_initiative(table):
    await table.play("""
        gm: /conflict start game:coc
        gm: /track add name:Ghoul numbers:dex 65
        expect: initiative 65
        gm in #ice: /campaign create name:Ice game:dragonbane
        gm in #ice: /conflict start
        dice: 9,2
        gm in #ice: /track add name:Troll
        ana in #ice: /conflict join
        gm in #ice: /conflict next
        expect: ana's turn
        gm in #dusk: /campaign create name:Dusk game:blades
        gm in #dusk: /conflict start
        gm in #dusk: /track add name:Bluecoat
        bo in #dusk: /conflict join
        expect not: initiative
        gm in #dusk: /conflict next
        expect: Bluecoat's turn
        expect: [bo]
    """)


async def test_a_secret_foes_roll_from_its_panel_is_hidden(table):
    await table.play("""
        gm: /conflict start game:blades
        gm: /track add name:Ghost numbers:haunt 3 secret:stats
        gm: /conflict next
        gm: /roll dice:haunt as:Ghost
        expect: numbers are secret
        gm: [My turn]
        gm: [haunt]
        expect: [table] Ghost rolls in secret
    """)
    assert "haunt" not in table.seen_by("ana")
