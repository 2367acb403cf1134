"""The buttons under each of a table's messages. A board has two rows at most."""

from discord import ButtonStyle

from bot.chat.buttons import AHEAD, GAME, Action, Press, button
from bot.chat.screens.message import Item, Rows
from bot.tables import Scene
from engine.facts import WAGERS, Choice, Intent, Move, Phase, Turn
from engine.rules import MAX_SEATS
from engine.variants import VARIANTS
from engine.views import PublicSeat, SeatView
from render.text.poker_terms import button_label

STREETS = 10  # A move in advance is numbered ten times its hand, plus its street.
_STANDING = {
    Action.JOIN: ("Join", ButtonStyle.success),
    Action.JOIN_LATE: ("Join", ButtonStyle.secondary),
    Action.LEAVE: ("Leave", ButtonStyle.secondary),
    Action.DEAL: ("Deal", ButtonStyle.primary),
    Action.ADD_COMPUTER: ("Add computer", ButtonStyle.secondary),
    Action.REMOVE_COMPUTER: ("Remove computer", ButtonStyle.secondary),
    Action.RULES: ("House rules", ButtonStyle.secondary),
    Action.OPTIONS: ("Host options", ButtonStyle.secondary),
    Action.MY_CARDS: ("My cards", ButtonStyle.secondary),
    Action.HINT: ("Hint", ButtonStyle.secondary),
    Action.MORE: ("More", ButtonStyle.secondary),
    Action.BACK: ("I'm back", ButtonStyle.primary),
    Action.STEP_AWAY: ("Step away", ButtonStyle.secondary),
    Action.REBUY: ("Rebuy", ButtonStyle.success),
    Action.PAUSE: ("Pause", ButtonStyle.secondary),
    Action.RESUME: ("Resume", ButtonStyle.success),
    Action.LAST_ROUND: ("Last round", ButtonStyle.secondary),
    Action.SEAT_COMPUTER: ("Seat the computer", ButtonStyle.secondary),
    Action.REMATCH: ("Rematch", ButtonStyle.primary),
    Action.REVIEW: ("Review", ButtonStyle.secondary),
}


def of(scene: Scene, action: Action, when: object = True) -> list[Item]:
    """Return a button that never goes stale, as a row to add to others, or none."""
    return [button(Press(scene.row.id, action), *_STANDING[action])] if when else []


def lobby(scene: Scene) -> Rows:
    for_all = Action.JOIN, Action.LEAVE, Action.DEAL, Action.MORE
    computers = any(seat.level for seat in scene.view.seats)
    return [
        [item for action in for_all for item in of(scene, action)],
        of(scene, Action.ADD_COMPUTER)
        + of(scene, Action.REMOVE_COMPUTER, computers)
        + of(scene, Action.RULES)
        + of(scene, Action.OPTIONS),
    ]


def board(scene: Scene, hints: bool) -> Rows:
    view = scene.view
    turn = view.hand.turn if view.hand and view.asked else None
    # My cards is on the bottom row, which stays under the thumb when the moves come and go.
    return [
        moves(scene.row.id, turn) + of(scene, Action.RESUME, view.paused),
        of(scene, Action.MY_CARDS)
        + of(scene, Action.HINT, hints)
        + _back(scene)
        + late_join(scene)
        + of(scene, Action.MORE),
    ]


def choice(scene: Scene, choice: Choice) -> Rows:
    offered = _games(scene.row.id, choice) if scene.view.asked else []
    items = offered + of(scene, Action.RESUME, scene.view.paused) + _back(scene)
    items += of(scene, Action.MORE)
    return [items[:4], items[4:]]


def waiting(scene: Scene) -> Rows:
    view = scene.view
    broke = view.settings.rebuys and any(not seat.chips for seat in view.people)
    first = of(scene, Action.REBUY, broke) + of(scene, Action.RESUME, view.paused)
    return [first + _back(scene) + late_join(scene) + of(scene, Action.MORE)]


def show_cards(scene: Scene) -> list[Item]:
    view = scene.view
    if not (view.may_show and view.hand and view.may_show[1] == view.hand.number):
        return []
    return [button(Press(scene.row.id, Action.SHOW, view.hand.number), "Show cards")]


def ending(scene: Scene) -> Rows:
    return [of(scene, Action.REMATCH) + of(scene, Action.REVIEW, scene.view.settings.solo)]


def late_join(scene: Scene) -> list[Item]:
    seats, settings = scene.view.seats, scene.view.settings
    present = sum(not seat.left for seat in seats)
    room = present < settings.capacity and (len(seats) < MAX_SEATS or present < len(seats))
    last = scene.view.hand is not None and scene.view.hand.number >= scene.view.last_hand
    return of(scene, Action.JOIN_LATE, settings.late_joining and room and not last)


def private(scene: Scene, seat: PublicSeat, own: SeatView | None) -> Rows:
    """Return whatever one player can do just now, for a message that only they see."""
    view = scene.view
    if seat.left or view.phase is Phase.OVER:
        return []
    if seat.away:
        return [of(scene, Action.BACK)]
    if view.asked == seat and view.choice:
        games = _games(scene.row.id, view.choice)
        return [games[:4], games[4:]]
    if view.asked == seat and view.hand:
        return [moves(scene.row.id, view.hand.turn)]
    if view.phase is Phase.HAND:
        return [_in_advance(scene.row.id, own)] if own and not scene.row.in_dm else []
    may_show = view.may_show is not None and view.may_show[0] == seat.player
    rebuy = of(scene, Action.REBUY, view.settings.rebuys and not seat.chips)
    return [rebuy + (show_cards(scene) if may_show else [])]


def moves(table_id: str, turn: Turn | None) -> list[Item]:
    number, options = (turn.number, turn.options) if turn else (0, ())
    return [
        button(Press(table_id, o.move, number), button_label(o), _style(o.move)) for o in options
    ]


def _in_advance(table_id: str, own: SeatView) -> list[Item]:
    if own.price is None or own.table.halted or not own.hand.turn:
        return []
    stay = {Intent.CALL: f"Call {own.price:,}"} if own.price else {Intent.CHECK: "Check"}
    # In the order of the real moves, which take their place under the thumb.
    labels = {**stay, Intent.CALL_ANY: "Call any", Intent.CHECK_OR_FOLD: "Check or fold"}
    number = own.hand.number * STREETS + own.hand.street
    return [
        button(Press(table_id, Action.UNPLAN, number), f"Cancel: {label}", ButtonStyle.primary)
        if intent is own.plan
        else button(Press(table_id, AHEAD + intent, number, str(own.price)), label)
        for intent, label in labels.items()
    ]


def _back(scene: Scene) -> list[Item]:
    return of(scene, Action.BACK, any(seat.away for seat in scene.view.people))


def _games(table_id: str, choice: Choice) -> list[Item]:
    return [
        button(
            Press(table_id, GAME + game, choice.number),
            VARIANTS[game].name,
            ButtonStyle.primary if game == choice.default else ButtonStyle.secondary,
        )
        for game in choice.games
    ]


def _style(move: Move) -> ButtonStyle:
    if move is Move.FOLD:
        return ButtonStyle.danger
    return ButtonStyle.primary if move in WAGERS else ButtonStyle.success
