"""What the messages say that only one player sees."""

from dataclasses import replace

from cachetools import FIFOCache, LRUCache

from bot.chat.api.drawing_pool import drawn
from bot.chat.screens import board, controls
from bot.chat.screens.message import Message, lines, link, plain
from bot.store.rows import Preferences, TableRow
from bot.tables import Scene
from engine.facts import Phase
from engine.views import PublicSeat, SeatView
from render.paint import theme
from render.paint.canvas import Picture
from render.pictures.hand import draw_hand
from render.pictures.turn import draw_turn
from render.text import hand_names, poker_terms
from render.text.grammar import figure

TIPS = Message(
    "Three tips for your first hand:\n"
    "1. Everyone sees your up cards. Only you see your down cards, and My cards shows them.\n"
    "2. Call 6 costs 6. Raise to 20 brings your bet on this street up to 20. Checking is free.\n"
    "3. `/stud help` explains the words and ranks the hands. `/stud settings` has your choices."
)
DMS_CLOSED = (
    "I cannot DM you, so your cards will come here, privately. **My cards** on the board always"
    " shows them. To get DMs again, allow them and then use `/stud settings`."
)
SEE_MY_CARDS = "It is your turn. Tap **My cards** on the board for your cards and moves."

_hands = LRUCache[object, Picture](maxsize=256)  # About 6 MB when full.
_hand_names = FIFOCache[object, str](maxsize=4096)  # Each move has every panel drafted again.


def suits(preferences: Preferences) -> theme.Suits:
    return theme.TWO_COLOURS if preferences.two_colours else theme.SUITS


async def own_hand(own: SeatView, preferences: Preferences) -> Picture:
    """Draw a player's hand, or find it drawn: their DM and panel show it several times a street."""
    key = _holding(own), preferences.two_colours
    picture = _hands.get(key) or await drawn(draw_hand, own, suits(preferences))
    _hands[key] = picture
    return picture


async def cards(own: SeatView, preferences: Preferences) -> Message:
    return Message(_caption(own), await own_hand(own, preferences))


async def dm_cards(
    scene: Scene, own: SeatView, preferences: Preferences, whereabouts: str
) -> Message:
    """Return the DM that brings a player their down cards."""
    message = replace(
        await cards(own, preferences), rows=[[controls.PLAY_HERE.button(scene.row.id)]]
    )
    return from_the_table(message, scene.row, f"{own.hand.variant.name} in {whereabouts}")


def panel(scene: Scene, own: SeatView, *, cards_in_words: bool = False) -> Message:
    """Return all of a player's panel but its picture."""
    down = f"Down cards: {' '.join(map(poker_terms.card_sign, own.down))}" if cards_in_words else ""
    text = lines(_caption(own), down, void_plan(own), _prompt(scene, own))
    return Message(text, rows=controls.panel(scene, own), partial=True)


async def notice(
    scene: Scene, seat: PublicSeat, own: SeatView | None, preferences: Preferences
) -> Message:
    """Return all that it takes to make a move in a slow game, without going to its channel."""
    rows = controls.private(scene, seat, own)
    if scene.view.choice:
        return Message(f"Your turn. {board.choice(scene, scene.view.choice).text}", rows=rows)
    assert own is not None
    text = lines(
        _caption(own), board.latest_moves(scene, own.hand), void_plan(own), _prompt(scene, own)
    )
    return Message(text, await drawn(draw_turn, own, scene.names, suits(preferences)), rows)


def lapsed(scene: Scene, seat: PublicSeat) -> Message:
    """Return what a slow game's notice becomes when its player is marked away."""
    text = "You are marked away, so your turns are played for you until you come back."
    return Message(text, rows=controls.private(scene, seat, None))


def bust(scene: Scene) -> Message:
    stack = figure(scene.view.settings.rules.stack)
    text = f"You have no chips left, but you can rebuy: {stack} more, from the next hand."
    return Message(text, rows=[[controls.REBUY.button(scene.row.id)]])


def removed(whereabouts: str) -> str:
    return f"The host removed you from the table in {whereabouts}. You can join the next one."


def whereabouts(row: TableRow, server: str, channel: str) -> str:
    """Name a channel and its server. A mention would be a number in a phone's notification."""
    place = f"#{plain(channel)}" if plain(channel) else f"<#{row.channel_id}>"
    return f"{place}, {plain(server)}" if plain(server) else place


def linked(note: Message, row: TableRow) -> Message:
    return replace(note, text=f"{note.text} [Back to the table]({link(row)})")


def from_the_table(message: Message, row: TableRow, whereabouts: str) -> Message:
    """End a DM with where its table is, and the way back there."""
    return linked(replace(message, text=f"{message.text}\n-# {whereabouts} ·"), row)


def _holding(own: SeatView) -> object:
    """Return all that a hand's name and picture depend on."""
    hand, drawing = own.hand, hand_names.may_draw_to_a_low(own)
    return own.down, own.up, hand.common, hand.variant.key, hand.wild, drawing


def _caption(own: SeatView) -> str:
    key = _holding(own)
    if (hand := _hand_names.get(key)) is None:
        hand = _hand_names[key] = f"**{hand_names.own_hand(own)}**"
    if not own.seat.live:
        return lines(hand, f"Hand {own.hand.number}. You have folded.")
    return lines(hand, f"Hand {own.hand.number}, {poker_terms.street_phrase(own.hand.street)}.")


def void_plan(own: SeatView) -> str:
    """Say that a move in advance has become void, if one has."""
    return "Your move in advance is void, since the price changed." if own.void_plan else ""


def _prompt(scene: Scene, own: SeatView) -> str:
    view = scene.view
    if view.phase is not Phase.HAND:
        return ""
    if own.seat.away:
        why = "You ran out of time" if own.seat.timed_out else "You are away"
        return f"{why}, so your turns are played for you."
    if view.halted:
        return board.halt(scene)
    if view.asked == own.seat and own.hand.turn:
        return f"**Your turn**: {board.price(own.hand.turn)}.{board.until(view, yours=True)}"
    if own.plan:
        return "-# Your move is chosen. It lasts for this street, unless you cancel it."
    if controls.may_plan(scene, own):
        return "-# You can choose your move in advance. It lasts for this street."
    return ""
