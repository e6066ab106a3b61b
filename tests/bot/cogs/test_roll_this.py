import pytest

EMBED = {"description": "Fireball", "fields": [{"name": "Damage", "value": "**8d1**+2"}]}
TEXT = {"type": 10, "content": "## Fireball\n`8d1+2`"}
BUTTON = {"type": 2, "style": 2, "label": "Cast", "custom_id": "cast"}
CARD = {"type": 17, "components": [{"type": 9, "components": [TEXT], "accessory": BUTTON}]}


@pytest.mark.parametrize("body", [{"embeds": [EMBED]}, {"components": [CARD], "flags": 1 << 15}])
async def test_another_bots_card_is_read(table, body):
    other = table.world.member("otherbot")
    table.env.backend.create_message(table.world.main.id, other.id, **body)
    assert "ana rolls 10" in await table.play("ana: (Roll this) Fireball")


async def test_it_goes_wherever_roll_does(table):
    tree = table.bot.tree
    listed = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    for key in ("integration_types", "contexts"):
        assert listed["Roll this"][key] == listed["roll"][key]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("I roll [4d6 kh3]", "ana rolls 15"),
        ("I hide [1d20 stealth +5 dc 15]", "Failure by 4"),
        ("[1d20+5 stealth] and then 1d6", "11, 5"),
        ("!rr 3 1d20+5", "11, 10, 9"),
        ("!rr 3 [1d20+5]", "11, 10, 9"),
        ("[2d6 slashing + 1d6 fire]", "11, 4"),
        ("You sleep for [1d6 hours, DC 15 Con save]", "🎲 ana rolls 6"),
        ("I look [1d20+5 # for a secret door]", "ana rolls 11"),
        ("See [2d6](https://example.com)", "ana rolls 11"),
        ("[1d20+5 secret]", "[only ana] “secret” asks other bots for a private roll"),
    ],
)
async def test_other_bots_rolls_are_read_whole(table, message, shown):
    await table.play(f'gm: "{message}"\ndice: 6,5,4,3\nana: (Roll this)\nexpect: {shown}')
