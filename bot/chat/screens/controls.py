"""The buttons of a match under way, on the public board and on a player's own messages."""

from discord import ButtonStyle

from bot.chat.screens.buttons import Answer, Control, Item, Rows, row
from bot.tables import Scene
from engine.facts import WAGERS, Choice, Intent, Move, Phase, Turn
from engine.rules import MAX_SEATS
from engine.variants import VARIANTS
from engine.views import PublicSeat, SeatView
from render.text.grammar import figure
from render.text.poker_terms import button_label

STREETS = 10  # A move in advance is numbered ten times its hand, plus its street.

MY_CARDS = Control("my-cards", "My cards", answer=Answer.APART)
HINT = Control("hint", "Hint", answer=Answer.APART)
MORE = Control("more", "More", answer=Answer.APART)
BACK = Control("back", "I'm back", ButtonStyle.primary, answer=Answer.APART)
JOIN_LATE = Control("join-late", "Join", answer=Answer.APART)
REBUY = Control("rebuy", "Rebuy", ButtonStyle.success, answer=Answer.APART)
RESUME = Control("resume", "Resume", ButtonStyle.success)
SHOW = Control("show", "Show cards")
REMATCH = Control("rematch", "Rematch", ButtonStyle.primary)
REVIEW = Control("review", "Review", answer=Answer.APART)
UNPLAN = Control("unplan", style=ButtonStyle.primary)


def _style(move: Move) -> ButtonStyle:
    if move is Move.FOLD:
        return ButtonStyle.danger
    return ButtonStyle.primary if move in WAGERS else ButtonStyle.success


MOVES = {move: Control(move.value, style=_style(move)) for move in Move}
PLANS = {intent: Control(f"ahead-{intent}") for intent in Intent}
# With the game in its name, so that a game added later needs no button of its own.
GAME = Control("game-")


def board(scene: Scene, hints: bool) -> Rows:
    view = scene.view
    turn = view.hand.turn if view.hand and view.asked else None
    # My cards is on the bottom row, which stays under the thumb when the moves come and go.
    standing = {
        MY_CARDS: True,
        HINT: hints,
        BACK: _anyone_is_away(scene),
        JOIN_LATE: takes_latecomers(scene),
        MORE: True,
    }
    resume = row(scene.row.id, {RESUME: view.paused})
    return [moves(scene.row.id, turn) + resume, row(scene.row.id, standing)]


def choice(scene: Scene, choice: Choice) -> Rows:
    offered = _games(scene.row.id, choice) if scene.view.asked else []
    standing = {RESUME: scene.view.paused, BACK: _anyone_is_away(scene), MORE: True}
    return [offered + row(scene.row.id, standing)]


def waiting(scene: Scene) -> Rows:
    view = scene.view
    offered = {
        REBUY: view.settings.rebuys and any(not seat.chips for seat in view.people),
        RESUME: view.paused,
        BACK: _anyone_is_away(scene),
        JOIN_LATE: takes_latecomers(scene),
        MORE: True,
    }
    return [row(scene.row.id, offered)]


def show_cards(scene: Scene) -> list[Item]:
    view = scene.view
    if not (view.may_show and view.hand and view.may_show[1] == view.hand.number):
        return []
    return [SHOW.button(scene.row.id, view.hand.number)]


def ending(scene: Scene) -> Rows:
    return [row(scene.row.id, {REMATCH: True, REVIEW: scene.view.settings.solo})]


def takes_latecomers(scene: Scene) -> bool:
    seats, settings = scene.view.seats, scene.view.settings
    present = sum(not seat.left for seat in seats)
    room = present < settings.capacity and (len(seats) < MAX_SEATS or present < len(seats))
    last = scene.view.hand is not None and scene.view.hand.number >= scene.view.last_hand
    return settings.late_joining and room and not last


def private(scene: Scene, seat: PublicSeat, own: SeatView | None) -> Rows:
    """Return whatever one player can do just now, for a message that only they see."""
    view, table_id = scene.view, scene.row.id
    if seat.left or view.phase is Phase.OVER:
        return []
    if seat.away:
        return [[BACK.button(table_id)]]
    if view.asked == seat and view.choice:
        return [_games(table_id, view.choice)]
    if view.asked == seat and view.hand:
        return [moves(table_id, view.hand.turn)]
    if view.phase is Phase.HAND:
        return [_in_advance(table_id, own)] if own and not scene.row.in_dm else []
    may_show = view.may_show is not None and view.may_show[0] == seat.player
    rebuy = row(table_id, {REBUY: view.settings.rebuys and not seat.chips})
    return [rebuy + (show_cards(scene) if may_show else [])]


def moves(table_id: str, turn: Turn | None) -> list[Item]:
    if turn is None:
        return []
    return [
        MOVES[option.move].button(table_id, turn.number, label=button_label(option))
        for option in turn.options
    ]


def _in_advance(table_id: str, own: SeatView) -> list[Item]:
    if own.price is None or own.table.halted or not own.hand.turn:
        return []
    stay = {Intent.CALL: f"Call {figure(own.price)}"} if own.price else {Intent.CHECK: "Check"}
    # In the order of the real moves, which take their place under the thumb.
    labels = {**stay, Intent.CALL_ANY: "Call any", Intent.CHECK_OR_FOLD: "Check or fold"}
    number = own.hand.number * STREETS + own.hand.street
    return [
        UNPLAN.button(table_id, number, label=f"Cancel: {label}")
        if intent is own.plan
        else PLANS[intent].button(table_id, number, str(own.price), label=label)
        for intent, label in labels.items()
    ]


def _anyone_is_away(scene: Scene) -> bool:
    return any(seat.away for seat in scene.view.people)


def _games(table_id: str, choice: Choice) -> list[Item]:
    return [
        Control(GAME.name + game, VARIANTS[game].name).button(
            table_id, choice.number, style=ButtonStyle.primary if game == choice.default else None
        )
        for game in choice.games
    ]
