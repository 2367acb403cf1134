"""How a hand ended: a banner for each pot, and at a showdown each winning five lifted."""

from engine.facts import Shown
from engine.ranking import best_five
from engine.views import PublicHand, PublicSeat, PublicView
from render import alt, cards, dealer, parts, theme, words
from render.board import seat_cards, seat_status
from render.canvas import Box, Canvas, Picture
from render.names import Names, drawable
from render.theme import BANNER, GAP, MARGIN


def draw_result(view: PublicView, names: Names) -> Picture:
    hand, names = view.hand, drawable(names)
    assert hand is not None
    banners = _banner_boxes(hand)
    boxes = parts.seat_grid(len(view.seats), parts.bottom_of(banners) + GAP)
    canvas = Canvas(parts.bottom_of(boxes) + theme.FOOTER)

    for index, (award, box) in enumerate(zip(hand.awards, banners, strict=True)):
        pot = words.pot_name(index, len(hand.awards))
        who, verb = dealer.winners(award, names)
        parts.banner(canvas, box, (pot, who), ("", f"{award.chips:,}"), verb=verb)
    for seat, box in zip(view.seats, boxes, strict=True):
        won = hand.won_by(seat.number)
        parts.seat_header(canvas, box, seat, names[seat.number], lit=won > 0, won=won)
        if shown := hand.shown_by(seat.number):
            _shown_hand(canvas, box, hand, seat, shown)
        else:
            seat_cards(canvas, box, seat)
            if not seat.live:
                seat_status(canvas, box, seat, words.status(hand, seat))
    key = (theme.SKY, "Common card") if hand.common and hand.shown else None
    parts.footer(canvas, words.hand_count(view, hand), key)
    return Picture(canvas.png(), alt.result(view, hand, names))


def _banner_boxes(hand: PublicHand) -> list[Box]:
    """Pair the banners off, except that a split pot needs a whole row for its names."""
    boxes: list[Box] = []
    top, room_beside = MARGIN, False
    for award in hand.awards:
        alone = len(award.winners) == 1
        if room_beside and alone:
            boxes[-1] = boxes[-1]._replace(width=parts.HALF)
            boxes.append(boxes[-1].moved(parts.HALF + GAP))
            room_beside = False
        else:
            boxes.append(Box(MARGIN, top, parts.FULL, BANNER))
            top, room_beside = top + BANNER + GAP, alone
    return boxes


def _shown_hand(canvas: Canvas, box: Box, hand: PublicHand, seat: PublicSeat, shown: Shown) -> None:
    if box.width == parts.FULL:
        first, gap, lift, size = Box(box.x + 326, box.y + 30, 95, 146), 6, 12, 40
    else:
        first, gap, lift, size = Box(box.x + 13, box.y + 63, 67, 102), 3, 6, 30
    won = hand.won_by(seat.number) > 0
    held = shown.down + seat.up + hand.common
    five = best_five(held) if won else ()
    for card, place in zip(held, cards.row(first, gap), strict=False):
        if card in hand.common:
            parts.underline(canvas, place, theme.SKY, 3, 6)
        if card in five:
            cards.face(canvas, place.moved(0, -lift), card, cards.Look.WINNING)
        else:
            cards.face(canvas, place, card, cards.Look.UNUSED)
    ink = theme.GOLD if won else theme.MUTED
    baseline, room = first.bottom + size + 3, box.right - first.x - 16
    canvas.text(words.hand_name(shown.value), first.x + 3, baseline, size, ink, room=room)
