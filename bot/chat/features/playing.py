"""A player's buttons in a match under way."""

from bot.chat.buttons import AHEAD, GAME, Action
from bot.chat.features.opening import check_permissions
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens import controls, private
from bot.chat.screens.message import Note, spoken_names
from bot.tables import Scene
from engine import commands as cmd
from engine import errors
from engine.facts import Intent, Move, Phase
from engine.views import SeatView


async def move(request: Request) -> Note | None:
    return await _in_turn(request, cmd.Act(request.player, request.number, Move(request.name)))


async def choose_game(request: Request) -> Note | None:
    game = request.name.removeprefix(GAME)
    return await _in_turn(request, cmd.Choose(request.player, request.number, game))


async def plan(request: Request) -> Note | None:
    intent = None if request.name == Action.UNPLAN else Intent(request.name.removeprefix(AHEAD))
    hand, street = divmod(request.number, controls.STREETS)
    price = int(request.pressed.detail) if request.pressed.detail.isdecimal() else 0
    await request.submit(cmd.PlanAhead(request.player, hand, street, intent, price))

    scene, own = await own_view(request)
    if request.person and request.desk.panels.holds(request.row.id, request.interaction):
        await request.desk.panels.update(scene, request.person)
    elif request.in_private:
        return Note("", rows=controls.private(scene, own.seat, own), partial=True)
    return None


async def my_cards(request: Request) -> Note | None:
    (scene, own), person = await own_view(request), request.person
    assert person is not None
    if person.preferences.words_only:
        return await private.told(scene, own.seat, own, just_dealt=False)
    await request.desk.panels.answer(request.interaction, scene, own, person)
    if scene.view.phase is Phase.HAND:  # Somebody may have moved while that was on its way.
        await request.desk.panels.update(await request.shown(), person)
    return None


async def come_back(request: Request) -> Note | None:
    await request.submit(cmd.SetAway(request.player, on=False))
    view = (await request.shown()).view
    if view.phase is Phase.HAND and (seat := view.seat_of(request.player)) and seat.live:
        return await my_cards(request)  # They were sent none while they were away.
    return Note("Welcome back. You play from the next hand.")


async def rebuy(request: Request) -> Note:
    await request.submit(cmd.Rebuy(request.player))
    stack = (await request.scene()).view.settings.rules.stack
    return Note(f"You have {stack:,} chips from the next hand. The standings count them as a cost.")


async def show(request: Request) -> None:
    await request.submit(cmd.ShowCards(request.player, request.number))


async def own_view(request: Request) -> tuple[Scene, SeatView]:
    scene = await request.shown()
    if own := await request.desk.tables.seat_view(scene.row, request.player, scene.seq):
        return scene, own
    seat = (await request.scene()).view.seat_of(request.player)
    if seat is None:
        raise errors.NotSeated
    if seat.chips and not seat.left:
        raise Problem("You hold no cards yet. You are dealt in from the next hand.")
    raise Problem("You are out of this match, so you hold no cards. You can still watch.")


async def _in_turn(request: Request, command: cmd.Act | cmd.Choose) -> Note | None:
    try:
        await request.submit(command)
    except errors.OutOfTurn as refusal:
        name = spoken_names(await request.scene())[refusal.waiting_for]
        raise Problem(f"It is not your turn: those buttons are for {name}.") from None
    except errors.StaleTurn:
        _explain_a_missing_board(request, "That turn is already played.")
        raise
    request.desk.limits.moved(request.interaction.user.id)
    _explain_a_missing_board(request, "Your move is made.")
    # The board and the panel are redrawn by the table. Any other message just loses its buttons.
    if request.in_private and not request.desk.panels.holds(request.row.id, request.interaction):
        return Note("", partial=True)
    return None


def _explain_a_missing_board(request: Request, outcome: str) -> None:
    if request.interaction.channel_id == request.row.channel_id:
        try:
            check_permissions(request.interaction)
        except Problem as problem:
            raise Problem(f"{outcome} {problem}") from None
