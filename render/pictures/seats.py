"""What a seat's tile holds during a hand: its cards, and what it last did."""

from engine.ranking import Wild
from engine.views import PublicSeat
from render.paint import theme
from render.paint.canvas import Box, Canvas
from render.paint.shapes import BOLD
from render.paint.theme import Colour
from render.pictures import cards, parts
from render.text.status import State, Status, status_words

BADGES = {State.TO_ACT: theme.GOLD, State.ALL_IN: theme.CORAL}
_UP_CARDS = 4


def look_of(seat: PublicSeat) -> cards.Look:
    return cards.Look.PLAIN if seat.live else cards.Look.FOLDED


def seat_cards(canvas: Canvas, box: Box, seat: PublicSeat, wild: Wild) -> None:
    """Draw a seat's up cards, and backs for its down cards while it is in the hand."""
    downs = seat.down_count if seat.live else 0
    overlaps = max(1, downs - 1)
    if parts.is_roomy(box):
        places = cards.row(Box(box.x + 504, box.y + 24, 123, 198), 9)
        step = min(30, 48 // overlaps)
        backs = cards.row(Box(box.x + 368 - step * overlaps, box.y + 26, 119, 194), step - 119)
    else:
        places = cards.row(Box(box.x + 153, box.y + 60, 84, 135), 5)
        step = min(40, 90 // overlaps)
        backs = cards.row(Box(box.x + 64 - step * overlaps // 2, box.y + 62, 35, 47), step - 35)
    for _ in range(downs):
        cards.back(canvas, next(backs))
    for _ in range(seat.up_count - len(seat.up)):
        cards.turned_over(canvas, next(places))
    for card in seat.up:
        cards.face(canvas, next(places), card, wild, look_of(seat))
    for _ in range(_UP_CARDS - seat.up_count if seat.live else 0):
        cards.slot(canvas, next(places))


def seat_status(canvas: Canvas, box: Box, seat: PublicSeat, status: Status) -> None:
    """Draw what a seat last did, or how it stands."""
    seat_words(canvas, box, seat, status_words(status), BADGES.get(status.state))


def seat_words(
    canvas: Canvas, box: Box, seat: PublicSeat, words: tuple[str, str], badge: Colour | None
) -> None:
    """Draw a word and an amount beside a seat's cards, or the word alone on a coloured badge."""
    word, amount = words
    if not word:
        return
    if parts.is_roomy(box):
        x, middle = box.x + 24, box.y + 185
        if badge:
            parts.pill(canvas, word.upper(), x, middle, badge, size=34)
        else:
            label, ink = " ".join(filter(None, words)), theme.TEXT if seat.live else theme.FADED
            parts.pill(canvas, label, x, middle, theme.BACKGROUND, ink, size=34)
        return
    x = box.x + 81
    if badge:
        parts.pill(canvas, word.upper(), x, box.y + 156, badge, align="centre")
    elif not seat.live:
        canvas.text(word, x, box.y + 138, 32, theme.FADED, align="centre")
    else:
        baseline = box.y + (150 if amount else 166)
        canvas.text(word, x, baseline, 32, theme.MUTED, align="centre", room=134)
        canvas.text(amount, x, box.y + 190, 38, theme.TEXT, BOLD, "centre", 134)
