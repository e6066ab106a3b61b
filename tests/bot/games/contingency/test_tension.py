async def test_tension_tokens_by_scene_act_and_owner(fight):
    await fight.play("""
        gm: /contingency foe name:Warden
        gm: /contingency tension change:-3
        expect: the scene has 0
        gm: /contingency tension change:-1
        expect: [only gm] With 0 tokens, the scene cannot spend 1
        gm: /contingency tension change:2 pool:Act
        gm: /contingency tension change:-1 pool:ward
        expect: Warden has 1
        gm: /contingency tension change:1 pool:ana
        ana: /contingency tension
        expect: 0 scene, 3 Act
        expect: ana: 1
        expect not: Spend
        gm: /scene next
        expect: 3 scene, 3 Act
        gm: /scene act
        gm: [New Act]
        expect: 3 scene, 1 Act
        gm: /set who:scene field:scene tokens value:7
        dee: /character create name:Dee
        gm: /contingency tension
        expect: 7 scene
    """)


async def test_a_secret_adversary_keeps_its_tokens_secret(fight):
    await fight.play("""
        gm: /contingency foe name:Warden tokens:777 secret:stats
        gm: /contingency foe name:Lurker tokens:55 secret:all
        gm: /contingency tension change:-1 pool:Warden
        expect: [only gm] Warden has 776
        gm: /contingency tension change:-1 pool:Lurker
        expect: [only gm] Lurker has 54
        gm: /goal add name:Cut the chain difficulty:1 weakens:Warden by:2
        ana: [My turn]
        ana: [Cut the chain]
        ana: [Grace push]
        gm: [Achieved]
        gm: /contingency tension
        expect: Warden: 774
        ana: /contingency tension
        ana: /contingency assist who:Lurk
        expect: There is no character
        gm: /call who:Warden roll:3
        expect: [only gm] secret numbers
    """)
    seen = fight.seen_by("bo") + fight.seen_by("ana")
    assert not any(secret in seen for secret in ("777", "776", "774", "Lurker"))
