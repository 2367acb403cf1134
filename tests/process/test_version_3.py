"""A database of format 3, which every later release must open whole and play on.

`version-3.db` is never made again. It holds a walkover, a finished solo match, and a hand on fifth
street in which Ann has bet.
"""

from tests.loopback.server import until


async def test_its_hand_is_finished_and_its_results_are_there(discord, bot, resume):
    table = await resume("version-3.db")
    ann = table.people[0]

    assert "Ann bets 20" in (await table.next_prompt(0)).board.content
    await table.finish()
    bot.ledger.new_states()
    walkover, _, resumed = bot.ledger.tables.values()
    assert walkover.walkover
    assert [seat.chips for seat in resumed.seats] == [650, 575, 575]
    stats = await discord.slash(ann, table.channel, "stats")
    (alt,) = await until(lambda: stats.answers and stats.answers[0].alt)
    assert "Against people: 1 match, 1 win" in alt
    assert "Best hand shown: Four aces" in alt
