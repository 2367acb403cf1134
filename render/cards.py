"""Card faces and backs, at any size."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import count

from engine.cards import Card
from render import shapes, theme, words
from render.canvas import Box, Canvas


class Look(Enum):
    PLAIN = auto()
    WINNING = auto()
    UNUSED = auto()
    FOLDED = auto()


def face(canvas: Canvas, box: Box, card: Card, look: Look = Look.PLAIN) -> None:
    """Draw one large rank over one large suit: all that survives on a phone."""
    ink, radius = theme.SUITS[card.suit], _radius(box)
    match look:
        case Look.PLAIN:
            canvas.fill(box, theme.CARD, radius)
        case Look.WINNING:
            canvas.framed(box, theme.CARD, radius, theme.GOLD, 4)
        case Look.UNUSED:
            canvas.fill(box, theme.CARD_UNUSED, radius)
            ink = theme.blend(ink, theme.INK, 0.35)
        case Look.FOLDED:
            canvas.fill(box, theme.CARD_FOLDED, radius)
            ink = theme.SHADE

    size, pip = round(box.height * 0.47), round(box.height * 0.385)
    baseline = box.y + round(box.height * 0.445)
    sign = words.rank_sign(card.rank)
    canvas.text(sign, box.centre, baseline, size, ink, shapes.BOLD, "centre", box.width - 6)
    top = box.y + round(box.height * 0.54)
    canvas.stamp(shapes.pip(card.suit, pip), box.centre - pip // 2, top, ink)


def back(canvas: Canvas, box: Box) -> None:
    edge = max(2, box.width // 24)
    canvas.fill(box.inset(-2), theme.SLOT, _radius(box) + 2)  # Parts it from the card beneath.
    canvas.framed(box, theme.BACK, _radius(box), theme.BACK_EDGE, edge)
    inner = box.inset(3 * edge)
    pattern = shapes.lattice(inner.width, inner.height, max(9, box.width // 6))
    canvas.stamp(pattern, inner.x, inner.y, theme.BACK_LINES)


def slot(canvas: Canvas, box: Box) -> None:
    """Mark where a card is still to come."""
    canvas.fill(box, theme.SLOT, _radius(box))


def row(first: Box, gap: int) -> Iterator[Box]:
    """Yield places for cards, from left to right."""
    return (first.moved(i * (first.width + gap)) for i in count())


def _radius(box: Box) -> int:
    return max(5, box.width // 9)
