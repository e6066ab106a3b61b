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
