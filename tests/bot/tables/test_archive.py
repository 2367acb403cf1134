"""Reading whole matches back takes bounded memory, however many people ask."""

import asyncio

from bot.tables.archive import READERS, Archive
from tests.poker import FLUSH, QUADS


async def test_a_crowd_of_downloads_is_read_two_at_a_time_and_a_hand_at_a_time(club):
    await club.deal(QUADS, FLUSH, hands=3)
    await club.stay()
    archive = club.env.bot.services[Archive]
    row, reading, at_once = await archive.latest_in(club.channel.id), set(), []

    async def download(reader):
        def digest(pages):
            reading.add(reader)
            at_once.append(len(reading))
            if pages[0].hand.number == 3:
                reading.remove(reader)
            return pages[0].hand.number

        return await archive.each_hand(row, reader, digest)

    assert await asyncio.gather(*map(download, "abcdefgh")) == [[1, 2, 3]] * 8
    assert max(at_once) == READERS
