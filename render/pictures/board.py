"""The board during a hand: the pot, whose turn it is, and what every seat shows."""

from collections.abc import Mapping

from engine.facts import Move
from engine.ranking import Wild
from engine.views import PublicHand, PublicSeat, PublicView, SeatView
from render.paint import shapes, theme
from render.paint.canvas import Box, Canvas, Picture
from render.paint.shapes import BOLD
from render.paint.theme import BANNER, GAP, MARGIN
from render.pictures import cards, parts
from render.text import alt_text, hand_names, poker_terms
from render.text.names import Names, drawable

_UP_CARDS = 4
_OWN_STRIP = 190


def draw_board(
    view: PublicView,
    names: Names,
    own: SeatView | None = None,
    chances: Mapping[int, float] | None = None,
    suits: theme.Suits = theme.SUITS,
) -> Picture:
    """Draw the street in play. With `own`, that seat's down cards are face up: keep it private."""
    hand, names = view.hand, drawable(names)
    assert hand is not None
    most_down = max(len(seat.tabled) for seat in view.seats)
    boxes = parts.open_hand_grid(len(view.seats), most_down, MARGIN + BANNER + parts.GAME_LINE)
    strip = Box(MARGIN, parts.bottom_of(boxes) + GAP, parts.FULL, _OWN_STRIP)
    canvas = Canvas((strip.bottom if own else parts.bottom_of(boxes)) + theme.FOOTER, suits)

    _pot(canvas, hand)
    _prompt(canvas, view, hand, names)
    parts.game_line(canvas, hand, MARGIN + BANNER)
    for seat, box in zip(view.seats, boxes, strict=True):
        to_act = hand.turn is not None and hand.turn.seat == seat.number
        parts.seat_header(canvas, box, seat, names[seat.number], lit=to_act)
        if seat.tabled:
            _tabled(canvas, box, hand, seat, (chances or {}).get(seat.number))
            continue
        seat_cards(canvas, box, seat, hand.wild)
        seat_status(canvas, box, seat, ("Turn", "") if to_act else poker_terms.status(hand, seat))
    if own:
        _own_strip(canvas, strip, own)
    parts.footer(
        canvas, f"{poker_terms.hand_count(view, hand)} · {poker_terms.street_name(hand.street)}"
    )
    return Picture(canvas.png(), alt_text.board(view, hand, names, own, chances or {}))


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
        cards.face(canvas, next(places), card, wild, _look(seat))
    for _ in range(_UP_CARDS - seat.up_count if seat.live else 0):
        cards.slot(canvas, next(places))


def seat_status(canvas: Canvas, box: Box, seat: PublicSeat, status: tuple[str, str]) -> None:
    word, amount = status
    badge = {"Turn": theme.GOLD, "All in": theme.CORAL}.get(word)
    if not word:
        return
    if parts.is_roomy(box):
        label = word.upper() if badge else f"{word} {amount}".strip()
        ink = theme.INK if badge else theme.TEXT if seat.live else theme.FADED
        parts.pill(canvas, label, box.x + 24, box.y + 185, badge or theme.BACKGROUND, ink, size=34)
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


def _tabled(
    canvas: Canvas, box: Box, hand: PublicHand, seat: PublicSeat, chance: float | None
) -> None:
    first, gap, size = parts.open_hand(box)
    for card, place in zip(seat.tabled + seat.up, cards.row(first, gap), strict=False):
        cards.face(canvas, place, card, hand.wild)
    end, baseline = box.right - 18, first.bottom + size + 6
    if chance is not None:
        end -= canvas.text(
            poker_terms.percent(chance), end, baseline, size + 8, theme.GOLD, BOLD, "right"
        )
    name = hand_names.tabled(hand, seat)
    canvas.text(name, first.x + 3, baseline, size, theme.MUTED, room=end - first.x - 18)


def _look(seat: PublicSeat) -> cards.Look:
    return cards.Look.PLAIN if seat.live else cards.Look.FOLDED


def _pot(canvas: Canvas, hand: PublicHand) -> None:
    end = MARGIN + parts.HALF
    for card in hand.common:
        cards.face(canvas, Box(end - 87, MARGIN, 87, BANNER), card, hand.wild)
        canvas.stamp(shapes.text_upward("COMMON", 26), end - 116, MARGIN + 3, theme.SKY)
        end -= 126
    canvas.stamp(shapes.chip(72), 27, 27, theme.GOLD)
    width = canvas.text(f"{hand.pot:,}", 114, 90, 76, theme.TEXT, BOLD, room=end - 200)
    canvas.text("POT", 128 + width, 90, 34, theme.MUTED, BOLD)
    caption = poker_terms.pot_parts([pot.chips for pot in hand.pots]) or poker_terms.street_name(
        hand.street
    )
    canvas.text(caption, 27, 141, 34, theme.MUTED, room=end - 33)


def _prompt(canvas: Canvas, view: PublicView, hand: PublicHand, names: Names) -> None:
    box, turn = Box(MARGIN + parts.HALF + GAP, MARGIN, parts.HALF, BANNER), hand.turn
    if turn is None:
        if hand.opening.speaker is None:
            parts.banner(canvas, box, ("All in", "Cards run out"), ("", ""), theme.CORAL)
        else:
            live = f"{sum(seat.live for seat in view.seats)}"
            parts.banner(canvas, box, ("Betting", "Finished"), ("Still in", live), theme.MUTED)
        return
    if view.halted:
        parts.banner(canvas, box, ("Paused on", names[turn.seat]), ("", ""), theme.MUTED)
        return
    if bring_in := turn.find(Move.BRING_IN):
        price = "Bring-in", f"{bring_in.cost:,}"
    else:
        price = "To call", f"{turn.to_call:,}"
    parts.banner(canvas, box, ("To act", names[turn.seat]), price)


def _own_strip(canvas: Canvas, box: Box, own: SeatView) -> None:
    canvas.framed(box, theme.SHADE, theme.RADIUS, theme.SKY, 3)
    width = 100 if len(own.down) < 6 else 80
    places = cards.row(
        Box(box.x + 20, box.middle - width * 77 // 100, width, width * 154 // 100), 8
    )
    for card in own.down:
        cards.face(canvas, next(places), card, own.hand.wild, _look(own.seat))
    x = next(places).x + 18
    named = hand_names.hand_names(own.hand.variant, own.values)
    baseline, size = (box.y + 50, 46) if named[1:] else (box.y + 72, 54)
    canvas.text("YOUR DOWN CARDS", x, baseline, 30, theme.SKY, BOLD)
    for name in named:
        baseline += size + 10
        canvas.text(name, x, baseline, size, theme.TEXT, BOLD, room=box.right - x - 20)
