"""Registering `/stud` beside whatever else the application has."""

import discord
import pytest

from bot.chat.api import commands
from bot.config import CannotStart

OTHERS = [
    {"name": "launch", "type": 4, "description": "", "handler": 2},
    {"name": "stud", "type": 2, "description": ""},
    {"name": "roll", "type": 1, "description": "Dice", "name_localizations": {"fr": "lancer"}},
]


@pytest.fixture
def tree(client):
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="New")
    async def stud(interaction: discord.Interaction):
        pass

    return tree


async def test_other_commands_are_kept_whole_and_only_ours_is_replaced(server, tree):
    server.commands.replace([{"name": "stud", "type": 1, "description": "Old"}, *OTHERS])
    old, *others = server.commands.registered
    ids = await commands.register(tree)
    new, *kept = server.commands.registered
    assert (kept, new["description"], ids["stud"]) == (others, "New", int(old["id"]))


@pytest.mark.parametrize(
    ("code", "cause"),
    [(50240, "Entry Point"), (30032, "as many commands"), (50035, "error code: 50035")],
)
async def test_a_refusal_names_its_cause_and_cure(server, tree, code, cause):
    server.fail("PUT /applications", 400, code=code)
    with pytest.raises(CannotStart, match=f"{cause}.*\n.*an application of its own"):
        await commands.register(tree)


async def test_the_bot_knows_the_id_of_its_command_and_keeps_it_over_a_restart(club):
    first = club.env.bot.command_id
    await club.restart()
    assert (
        first == club.env.bot.command_id == int(club.env.backend.find_command("stud", None)["id"])
    )
