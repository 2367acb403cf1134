"""One player's own cards, for their eyes only."""

from engine.cards import Cards
from engine.ranking import best_five
from engine.views import SeatView
from render import alt, cards, parts, theme, words
from render.canvas import Box, Canvas, Picture
from render.shapes import BOLD
from render.theme import MARGIN, WIDTH

_FELT = Box(MARGIN, 174, parts.FULL, 387)
_CARDS_END = 525  # Large and small cards stand on one line.


def draw_hand(view: SeatView) -> Picture:
    canvas = Canvas(_FELT.bottom + theme.FOOTER + 5)
    canvas.text("YOUR HAND", 30, 60, 30, theme.MUTED, BOLD)
    canvas.text("Only you can see this", WIDTH - 30, 60, 30, theme.MUTED, align="right")
    category, comma, detail = words.hand_name(view.value).partition(",")
    x = 48 + canvas.text(category + comma, 30, 141, 70, theme.GOLD, BOLD)
    canvas.text(detail.strip(), x, 141, 54, theme.TEXT, room=WIDTH - 30 - x)

    parts.panel(canvas, _FELT)
    five = best_five(view.cards) if len(view.cards) > 5 else ()
    large, small = 186 if len(view.down) < 3 else 168, 105
    x = _group(canvas, "DOWN CARDS", view.down, 42, large, five) + 24
    x = _group(canvas, "UP CARDS", view.seat.up, x, small, five) + 18
    if view.hand.common:
        canvas.text("COMMON", WIDTH - 39, 343, 30, theme.SKY, BOLD, "right")
        _group(canvas, "", view.hand.common, x, small, five)
    parts.footer(canvas, key=(theme.GOLD, "Your best five") if five else None)
    return Picture(canvas.png(), alt.own_hand(view))


def _group(canvas: Canvas, caption: str, held: Cards, x: int, width: int, five: Cards) -> int:
    """Draw cards side by side under a caption, and return where the next would go."""
    height = round(width * 1.52)
    places = cards.row(Box(x, _CARDS_END - height, width, height), 10)
    canvas.text(caption, x, _CARDS_END - height - 22, 30, theme.MUTED, BOLD)
    for card, place in zip(held, places, strict=False):
        cards.face(canvas, place, card)
        if card in five:
            parts.underline(canvas, place, theme.GOLD, 11, 10)
    return next(places).x
