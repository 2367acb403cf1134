"""The buttons of a match under way."""

from bot.chat import messages
from bot.chat.buttons import GAME
from bot.chat.errors import Problem
from bot.chat.notes import Note
from bot.chat.request import Request
from engine import commands as cmd
from engine import errors
from engine.facts import Move
from engine.views import SeatView


async def move(request: Request) -> None:
    await _in_turn(request, cmd.Act(request.player, request.number, Move(request.name)))


async def choose_game(request: Request) -> None:
    game = request.name.removeprefix(GAME)
    await _in_turn(request, cmd.Choose(request.player, request.number, game))


async def my_cards(request: Request) -> Note:
    return await messages.own_cards(await own_view(request))


async def own_view(request: Request) -> SeatView:
    tables, row = request.desk.tables, request.row
    # The log is ahead of the channel during a run-out, and must not give away how it ends.
    seq = await request.desk.delivery.shown_up_to(row)
    if own := await tables.seat_view(row, request.player, seq):
        return own
    if (await tables.view(row)).seat_of(request.player):
        raise Problem("You are out of this match, so you hold no cards. You can still watch.")
    raise errors.NotSeated


async def _in_turn(request: Request, command: cmd.Act | cmd.Choose) -> None:
    try:
        await request.submit(command)
    except errors.OutOfTurn as refusal:
        name = messages.spoken_names(await request.scene())[refusal.waiting_for]
        raise Problem(f"It is not your turn: those buttons are for {name}.") from None
