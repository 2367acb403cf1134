"""`doorcard doctor`."""

import pytest


async def test_offline_it_needs_no_token_touches_no_network_and_makes_no_file(discord, bot):
    status, said = await bot.command("doctor", "--offline", DISCORD_TOKEN="")
    assert (status, [line.split()[0] for line in said]) == (0, ["ok", "ok", "ok", "skipped"])
    assert (discord.traffic.requests, list(bot.folder.iterdir())) == ([], [])


async def test_beside_a_running_bot_it_logs_in_and_gives_the_invite_link(discord, bot, party):
    table = party()
    await bot.start()
    await table.deal()
    status, (_, _, database, login, link) = await bot.command("doctor")
    assert status == 0
    assert "sound, with 1 live table. SQLite is version 3." in database
    assert "logged in as Doorcard" in login
    assert "client_id=77" in link
    assert discord.gateway.identifies == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": "wrong"}, "Discord: Discord rejected the bot token"),
        ({"DOORCARD_DATABSE": "x"}, "Settings: DOORCARD_DATABSE is not a setting"),
        ({"DOORCARD_PACE": "11"}, "Settings: DOORCARD_PACE cannot be '11'"),
        ({"DOORCARD_DATABASE": "notes.txt"}, "not a database"),
        ({"DOORCARD_DATABASE": "notes.txt/doorcard.db"}, "cannot be written"),
    ],
)
async def test_it_names_what_is_wrong(bot, settings, cause):
    (bot.folder / "notes.txt").write_text("Not a database. " * 100)
    status, said = await bot.command("doctor", **settings)
    (failure,) = [line for line in said if line.startswith("FAILED")]
    assert (status, cause in failure) == (1, True)


async def test_it_notices_an_app_whose_commands_go_elsewhere(discord, bot):
    discord.rest.application["interactions_endpoint_url"] = "https://example.com"
    status, said = await bot.command("doctor")
    assert (status, "Interactions Endpoint URL" in said[-2]) == (1, True)
