"""What the messages say that only one player sees."""

from dataclasses import replace

from bot.chat.api.drawing_pool import drawn
from bot.chat.screens import board, controls
from bot.chat.screens.message import Message, lines, link, plain
from bot.store.rows import Preferences, TableRow
from bot.tables import Scene
from engine.facts import Phase
from engine.views import PublicSeat, SeatView
from render.paint import theme
from render.pictures.hand import draw_hand
from render.text import hand_names, poker_terms, screen_reader
from render.text.grammar import figure
from render.text.names import speakable

TIPS = Message(
    "Three tips for your first hand:\n"
    "1. Everyone sees your up cards. Only you see your down cards, and My cards shows them.\n"
    "2. A button says what it costs. Checking is free, and folding gives up only this hand.\n"
    "3. /stud help ranks the hands, and /stud settings chooses where and how your cards come."
)


def suits(preferences: Preferences) -> theme.Suits:
    return theme.TWO_COLOURS if preferences.two_colours else theme.SUITS


async def cards(own: SeatView, preferences: Preferences) -> Message:
    return Message(_caption(own), await drawn(draw_hand, own, suits(preferences)))


def panel(scene: Scene, own: SeatView) -> Message:
    """Return all of a player's panel but its picture."""
    buttons = controls.private(scene, own.seat, own)
    if own.seat.away:
        prompt = "You are away, so your turns are played for you."
    elif scene.view.asked == own.seat:
        # On a phone the panel pushes the board out of sight.
        pot, chips = figure(own.hand.pot), figure(own.seat.chips)
        prompt = f"**Your turn.** The pot is {pot}, and you have {chips}."
    elif own.plan:
        prompt = "-# Your move is chosen, and will be made in your turn unless you cancel it."
    else:
        in_advance = any(buttons) and scene.view.phase is Phase.HAND
        prompt = "-# Not your turn yet. The buttons below move in advance." if in_advance else ""
    return Message(lines(_caption(own), prompt), rows=buttons, partial=True)


async def told(
    scene: Scene, seat: PublicSeat, own: SeatView | None, *, just_dealt: bool
) -> Message:
    names = [plain(speakable(name)) for name in scene.names]
    if own and scene.view.phase is Phase.HAND:
        said = screen_reader.street(
            own, names, await board.run_out_chances(scene.view), just_dealt=just_dealt
        )
    else:
        said = screen_reader.between_hands(scene.view, seat, own, names)
    text = lines(*said) or "You are not in this hand."
    return Message(text, rows=controls.private(scene, seat, own))


async def notice(
    scene: Scene, seat: PublicSeat, own: SeatView | None, preferences: Preferences
) -> Message:
    """Return all that it takes to make a move in a slow game, without going to its channel."""
    if scene.view.choice:
        shown = board.choice(scene, scene.view.choice)
    else:
        assert own is not None
        shown = await board.street(scene, own.hand, own=own, suits=suits(preferences))
    return replace(shown, text=f"Your turn. {shown.text}", rows=controls.private(scene, seat, own))


def lapsed(scene: Scene, seat: PublicSeat) -> Message:
    """Return what a slow game's notice becomes when its player is marked away."""
    text = "You are marked away, so your turns are played for you until you come back."
    return Message(text, rows=controls.private(scene, seat, None))


def linked(note: Message, row: TableRow) -> Message:
    return replace(note, text=f"{note.text} [Back to the table]({link(row)})")


def _caption(own: SeatView) -> str:
    where = f"Hand {own.hand.number}, {poker_terms.street_name(own.hand.street).lower()}."
    return lines(
        f"**{hand_names.own_hand(own)}**", where if own.seat.live else f"{where} You have folded."
    )
