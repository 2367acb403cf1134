"""One player's own cards, for their eyes only."""

from engine.cards import Cards
from engine.views import SeatView
from render.paint import theme
from render.paint.canvas import Box, Canvas, Picture
from render.paint.shapes import BOLD
from render.paint.theme import MARGIN, WIDTH, Colour
from render.pictures import cards, parts
from render.text import alt_text, hand_names

_LEFT = 42
_SMALL = 105


def draw_hand(view: SeatView, suits: theme.Suits = theme.SUITS) -> Picture:
    hand, (first, *others) = view.hand, hand_names.hand_names(view.hand.variant, view.values)
    two_rows = len(view.down) > 3
    felt = Box(MARGIN, 174 + 58 * len(others), parts.FULL, 560 if two_rows else 395)
    canvas = Canvas(felt.bottom + theme.FOOTER + 5, suits)

    canvas.text(f"YOUR HAND · {hand.variant.name.upper()}", 30, 60, 30, theme.MUTED, BOLD)
    canvas.text("Only you can see this", WIDTH - 30, 60, 30, theme.MUTED, align="right")
    category, comma, detail = first.partition(",")
    x = 48 + canvas.text(category + comma, 30, 141, 70, theme.GOLD, BOLD)
    canvas.text(detail.strip(), x, 141, 54, theme.TEXT, room=WIDTH - 30 - x)
    for other in others:
        canvas.text(other, 30, 203, 54, theme.SKY, BOLD)

    parts.panel(canvas, felt)
    marks = list(zip((theme.GOLD, theme.SKY), alt_text.cards_that_play(view), strict=False))
    underlines = [(colour, playing) for colour, (_, playing) in marks]

    def group(caption: str, held: Cards, x: int, bottom: int, width: int) -> int:
        first_place = Box(x, bottom - round(width * 1.52), width, round(width * 1.52))
        canvas.text(caption, x, first_place.y - 22, 30, theme.MUTED, BOLD)
        return _cards(canvas, view, held, first_place, underlines)

    line = felt.bottom - 44  # Large and small cards stand on it together.
    if two_rows:
        group("DOWN CARDS", view.down, _LEFT, felt.y + 270, 132)
        x = _LEFT
    else:
        x = group("DOWN CARDS", view.down, _LEFT, line, 186 if len(view.down) < 3 else 168) + 24
    x = group("UP CARDS", view.up, x, line, _SMALL) + 18
    if hand.common:
        canvas.text("COMMON", WIDTH - 39, line - 182, 30, theme.SKY, BOLD, "right")
        group("", hand.common, x, line, _SMALL)
    parts.footer(canvas, keys=[(colour, label) for colour, (label, held) in marks if held])
    return Picture(canvas.png(), alt_text.own_hand(view))


def _cards(
    canvas: Canvas, view: SeatView, held: Cards, first: Box, underlines: list[tuple[Colour, Cards]]
) -> int:
    """Draw cards side by side, and return where the next would go."""
    places = cards.row(first, 10)
    for card, place in zip(held, places, strict=False):
        cards.face(canvas, place, card, view.hand.wild)
        for row, (colour, playing) in enumerate(underlines):
            if card in playing:
                parts.underline(canvas, place, colour, 9 + 15 * row, 10)
    return next(places).x
