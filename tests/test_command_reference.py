from discord import app_commands

from tests.command_reference import PAGE, reference


async def test_the_command_reference_is_the_real_command_tree(table):
    tree, page = table.bot.tree, PAGE.read_text("utf-8")
    assert page == reference(tree), "Rewrite it with: python -m tests.command_reference"
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            (row,) = [
                r for r in page.splitlines() if r.startswith(f"| `/{command.qualified_name}`")
            ]
            assert all(f"`{option.display_name}`" in row for option in command.parameters)
