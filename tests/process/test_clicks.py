"""Clicks that simcord will not make: simultaneous ones, and ones that no button offered."""

import asyncio

from bot.chat.inbound.limits import CLICKS
from tests.loopback.server import until


def moves(bot):
    return len(bot.ledger.sql("SELECT 1 FROM log WHERE kind = 'acted'"))


async def test_fifty_clicks_at_once_on_one_turn_make_one_move(discord, bot, party):
    discord.traffic.follow_ups = 100, 60.0  # Or the last of the answers would take a minute.
    table = party()
    await bot.start()
    await table.deal()
    clicks = await asyncio.gather(*(table.tap(number % 2) for number in range(50)))
    await until(lambda: sum("nothing changed" in click.answer for click in clicks) == 49)
    assert all(click.acknowledged_at for click in clicks)
    assert (moves(bot), (await table.next_prompt(1)).turn) == (1, 2)


async def test_forged_foreign_and_malformed_ids_change_nothing(discord, bot, party):
    ours, theirs = party(), party()
    await bot.start()
    prompt, foreign = await ours.deal(), await theirs.deal()
    _, table_id, turn, move = prompt.moves[0].split(":")
    rival = next(user for user in ours.people if user is not prompt.user)
    malformed = [
        "",
        "v1",
        f"v2:{table_id}:{turn}:{move}",
        "v1:';DROP TABLE log;--:1:call",
        "♠" * 99,
    ]
    forged = [f"v1:{table_id}:{rest}" for rest in ("1:fold", "2:call", "999999999:call", "1:win")]
    forged += [f"v1:{table_id}:9{'9' * 30}:call", f"v1:{'0' * 12}:1:{move}", f"v1:me:1:{move}"]
    attempts = [(prompt.user, custom_id) for custom_id in malformed + forged]
    attempts += [(rival, prompt.moves[0]), (foreign.user, foreign.moves[0])]
    attempts += [(foreign.user, f"v1:{table_id}:{name}") for name in ("my-cards", "pause", "deal")]
    await bot.settled()
    before = bot.ledger.sql("SELECT count(*) FROM log WHERE kind != 'clock-set'")

    clicks = [await discord.click(user, prompt.board, custom_id) for user, custom_id in attempts]
    await until(lambda: all(click.answer for click in clicks))
    assert all(m.only_for is click.user and not m.alt for click in clicks for m in click.answers)
    assert bot.ledger.sql("SELECT count(*) FROM log WHERE kind != 'clock-set'") == before


async def test_a_flood_of_clicks_is_politely_refused_and_holds_up_nobody_else(discord, bot, party):
    table, pest = party(), discord.user("Pest")
    await bot.start()
    prompt = await table.deal()
    clicks = [await discord.click(pest, prompt.board, prompt.moves[0]) for _ in range(CLICKS + 5)]
    await until(lambda: sum("Wait 30 seconds" in click.answer for click in clicks) == 5)
    await table.move()
    assert moves(bot) == 1


async def test_a_name_stays_text(discord, bot, party):
    table = party()
    table.people[0].name = "@everyone **<@1>** \u202e" + "e" + "\u0301" * 9
    await bot.start()
    await table.say(table.people[0], "open")
    lobby = (await until(lambda: table.board)).content
    assert "1. \\@\u200beveryone \\*\\*\\<\\@\u200b1\\>\\*\\* é\u0301\u0301 (host)" in lobby
