"""What people and moderators do to a table's messages, channel and server."""

import asyncio
from collections import Counter

import pytest

from bot.chat.inbound.guild_events import REPOSTS
from tests.loopback.server import until


@pytest.fixture(autouse=True)
def _no_refused_request_is_repeated_in_a_loop(discord):
    yield
    refused = [(r.method, r.path) for r in discord.traffic.requests if r.status in (403, 404)]
    assert max(Counter(refused).values(), default=0) <= 2


def statuses(bot):
    return [status for (status,) in bot.ledger.sql("SELECT status FROM tables ORDER BY rowid")]


async def test_a_deleted_board_is_posted_again_but_not_for_ever(discord, bot, party):
    table = party()
    await bot.start()
    await table.deal(hands=1)
    for _ in range(REPOSTS):
        await bot.settled()
        await discord.delete_message(table.board)
        await until(lambda: table.board)
    await bot.settled()
    await discord.delete_message(table.board)
    await asyncio.sleep(1)
    assert table.board is None
    await table.say(table.people[0], "table")
    await until(lambda: table.board)
    await table.finish()


async def test_a_table_closes_when_its_channel_or_thread_is_deleted(discord, bot, party):
    parent = discord.channel(discord.guild())
    tables = party(), party(discord.thread(parent))
    await bot.start()
    for table in tables:
        await table.deal()
        await bot.settled()
        await discord.delete_channel(table.channel)
    await until(lambda: statuses(bot) == ["over", "over"])
    await bot.settled()
    assert 404 not in [request.status for request in discord.traffic.matching("/channels/")]


async def test_an_archived_thread_is_reopened_and_a_locked_one_waited_for(discord, bot, party):
    table = party(discord.thread(discord.channel(discord.guild())))
    await bot.start()
    await table.deal(hands=1)
    await bot.settled()
    await discord.shut(table.channel, archived=True)
    await table.move()
    assert not table.channel.archived

    await bot.settled()
    await discord.shut(table.channel, locked=True)
    click = await table.tap()
    assert "This thread is locked" in await until(lambda: click.answer)
    await until(lambda: "160005" in bot.log)
    await discord.shut(table.channel)
    await table.next_prompt(2)
    await table.finish()


async def test_a_withdrawn_permission_is_named_and_play_resumes_on_its_return(discord, bot, party):
    table = party()
    await bot.start()
    await table.deal(hands=1)
    await table.move()
    await bot.settled()
    await discord.deny(table.channel, "attach_files")
    click = await table.tap()
    assert (await until(lambda: click.answer)).startswith("Your move is made. I cannot deal here")
    await until(lambda: "50013" in bot.log)
    for _ in range(5):  # None of these makes it worth trying.
        await discord.deny(table.channel, "attach_files", "create_public_threads")
        click = await table.tap()
        assert "**Attach Files**" in await until(lambda: click.answer)  # noqa: B023
        await asyncio.sleep(0.5)
    assert sum(request.status == 403 for request in discord.traffic.requests) == 1
    await discord.deny(table.channel)
    assert "Fourth street" in (await table.next_prompt(2)).board.content
    await table.finish()


async def test_a_permission_given_back_during_a_refused_request_is_not_missed(discord, bot, party):
    table = party()
    await bot.start()
    await table.deal()
    await table.move()
    await bot.settled()
    await discord.deny(table.channel, "send_messages")
    discord.traffic.latency = 1.0
    await table.tap()
    await until(lambda: any(request.status == 403 for request in discord.traffic.requests))
    await discord.deny(table.channel)
    assert "Fourth street" in (await table.next_prompt(2)).board.content


@pytest.mark.parametrize("heard", [True, False])
async def test_removing_the_bot_closes_that_servers_tables_alone(discord, bot, party, heard):
    removed, kept = party(), party()
    await bot.start()
    await removed.deal()
    await kept.deal(hands=1)
    if not heard:
        await discord.gateway.drop(resumable=False)
    await discord.remove_the_bot(removed.channel.guild)
    await until(lambda: statuses(bot) == ["over", "playing"])
    await kept.finish()
    sql = "SELECT guild_id FROM servers WHERE removed_at IS NOT NULL"
    assert await until(lambda: bot.ledger.sql(sql)) == [(removed.channel.guild.id,)]


@pytest.mark.parametrize("code", [50007, 50278], ids=["blocked it", "left the server"])
async def test_a_player_who_cannot_be_reached_is_tried_once(discord, bot, party, code):
    table = party()
    table.people[1].refuses_dms = code
    await bot.start()
    await table.deal(hands=2)
    await table.finish()
    assert len(discord.traffic.matching(f"/channels/{discord.dm(table.people[1]).id}/")) == 1


async def test_a_deleted_voice_channel_is_unlinked(discord, bot, party):
    table = party()
    lounge = discord.channel(table.channel.guild, type=2)
    await bot.start()
    assert f"<#{lounge.id}>" in (await table.deal(voice=lounge)).board.content
    await bot.settled()
    await discord.delete_channel(lounge)
    await table.sees(lambda: "Voice" not in table.prompt.board.content)
    assert bot.ledger.sql("SELECT voice_id FROM tables") == [(None,)]
