"""`/stud history`: past hands, a street to a page, and the match as a download."""

import asyncio
from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.inbound.errors import Problem
from bot.chat.inbound.feature import Feature
from bot.chat.inbound.request import Request, Requests
from bot.chat.screens import history as screen
from bot.chat.screens.message import Message
from bot.chat.screens.private import suits
from bot.tables.archive import Archive
from engine.history import Page
from engine.phh import CODES
from engine.phh.write import write
from engine.rules import MAX_HANDS, PlayerId
from render.text import hand_history
from render.text.grammar import counted
from render.text.names import seat_names

feature = Feature()


@feature.command("history", "Look back at a hand, or download the match")
@app_commands.describe(hand="Which hand (the last one unless you say)")
async def history(
    ask: Interaction,
    requests: Requests,
    archive: Archive,
    hand: Range[int, 1, MAX_HANDS] | None = None,
) -> Message:
    row = await archive.latest_in(ask.channel_id or 0)
    if row is None:
        raise Problem("No hand has been finished here. Use this where the table is, after one.")
    return await show(await requests.about(ask, row), archive, hand)


async def show(request: Request, archive: Archive, number: int | None, index: int = 0) -> Message:
    """Show a page of a hand, by default the first of the latest."""
    scene = await request.scene()
    played = await archive.hands_played(scene.row)
    number = played if number is None else number
    if not 1 <= number <= played:
        raise Problem(f"This table has finished {counted(played, 'hand')}. Pick one of those.")
    pages = await archive.hand(scene.row, number, request.player)
    return await screen.page(scene, pages, index, played, suits(request.preferences))


@feature.on(screen.PREVIOUS, screen.NEXT, screen.EARLIER_HAND, screen.LATER_HAND)
async def turn_to(request: Request, archive: Archive) -> Message:
    return await show(request, archive, *divmod(request.number, screen.PAGES))


@feature.on(screen.DOWNLOAD)
async def download(request: Request, archive: Archive) -> Message:
    scene = await request.scene()
    hands = await archive.match(scene.row, request.player)
    if not hands:
        raise Problem("No hand has finished at this table yet. Try again after one.")
    files = await asyncio.to_thread(_files, hands, scene.people)
    in_phh = sum(pages[0].hand.variant.key in CODES for pages in hands)
    return screen.download(scene.row.id, files, len(hands), in_phh)


def _files(hands: list[list[Page]], people: Mapping[PlayerId, str]) -> dict[str, bytes]:
    # Hand by hand, since the computer can take over a seat.
    names = [seat_names(pages[-1].view, people) for pages in hands]
    records = (write(pages[-1:], named) for pages, named in zip(hands, names, strict=True))
    texts = {
        "txt": "\n\n\n".join(map(hand_history.tell, hands, names)) + "\n",
        "phhs": "\n".join(filter(None, records)),
    }
    return {suffix: text.encode() for suffix, text in texts.items() if text}
