"""`/stud history`: past hands, a street to a page, and the match as a download."""

import asyncio
from collections.abc import Mapping

from bot.chat.api.drawing_pool import drawn
from bot.chat.buttons import Action, button
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens import board
from bot.chat.screens.message import Item, Note, lines, plain
from bot.chat.screens.private import suits
from engine.history import Page
from engine.phh import CODES
from engine.phh.write import write
from engine.rules import PlayerId
from render.pictures.board import draw_board
from render.pictures.result import draw_result
from render.text import announcements, grammar, hand_history
from render.text.names import seat_names

# A page's number is ten times its hand's, plus its place in the hand.
_PAGES = 10
_LAST = _PAGES - 1


async def show(request: Request, number: int | None, index: int = 0) -> Note:
    """Show a page of a hand, by default the first of the latest."""
    archive, scene = request.desk.archive, await request.scene()
    played = await archive.hands_played(scene.row)
    number = played if number is None else number
    if not 1 <= number <= played:
        raise Problem(
            f"This table has finished {grammar.counted(played, 'hand')}. Pick one of those."
        )
    pages = await archive.hand(scene.row, number, request.player)
    index = min(index, len(pages) - 1)
    page, at_the_end = pages[index], index == len(pages) - 1

    names, colours = seat_names(page.view, scene.people), suits(request.preferences)
    spoken = [plain(name) for name in names]
    if at_the_end:
        text = board.result_text(page.view, page.hand, spoken)
        picture = await drawn(draw_result, page.view, names, colours)
    else:
        text = lines(
            board.street_heading(page.view, page.hand),
            announcements.opening(page.view, page.hand, spoken),
            announcements.betting(page.hand, spoken, board.MOVES_IN_THE_RECORD),
        )
        picture = await drawn(draw_board, page.view, names, page.own, None, colours)

    def to(action: Action, label: str, hand: int, place: int) -> Item:
        press = request.press(action, hand * _PAGES + place)
        return button(press, label, enabled=1 <= hand <= played)

    streets = [
        to(Action.PREVIOUS, "Previous", *((number, index - 1) if index else (number - 1, _LAST))),
        to(Action.NEXT, "Next", *((number + 1, 0) if at_the_end else (number, index + 1))),
    ]
    hands = [
        to(Action.PREVIOUS_HAND, "Earlier hand", number - 1, 0),
        to(Action.NEXT_HAND, "Later hand", number + 1, 0),
        button(request.press(Action.DOWNLOAD), "Download"),
    ]
    return Note(text, picture, [streets, hands])


async def turn_to(request: Request) -> Note:
    return await show(request, *divmod(request.number, _PAGES))


async def download(request: Request) -> Note:
    scene = await request.scene()
    hands = await request.desk.archive.match(scene.row, request.player)
    if not hands:
        raise Problem("No hand has finished at this table yet. Try again after one.")
    files = await asyncio.to_thread(_files, hands, scene.people)
    coded = sum(pages[0].hand.variant.key in CODES for pages in hands)
    text = f"{grammar.counted(len(hands), 'hand')}, with only the cards that you could see."
    if coded < len(hands):
        text += f" PHH has codes only for stud, Razz and Hi-Lo, so it can hold {coded or 'none'}."
    return Note(
        text, documents={f"doorcard-{scene.row.id}.{kind}": data for kind, data in files.items()}
    )


def _files(hands: list[list[Page]], people: Mapping[PlayerId, str]) -> dict[str, bytes]:
    # Hand by hand, since the computer can take over a seat.
    names = [seat_names(pages[-1].view, people) for pages in hands]
    texts = {
        "txt": "\n\n\n".join(map(hand_history.tell, hands, names)) + "\n",
        "phhs": "\n".join(
            filter(None, (write(p[-1:], n) for p, n in zip(hands, names, strict=True)))
        ),
    }
    return {kind: text.encode() for kind, text in texts.items() if text}
