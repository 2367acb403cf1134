"""Alt text: what each picture shows, with its cards spelt out, and nothing more."""

from engine.ranking import best_five
from engine.views import PublicHand, PublicSeat, PublicView, SeatView
from render import dealer, words
from render.names import Names

LIMIT = 1024  # Discord's.


def board(view: PublicView, hand: PublicHand, names: Names, own: SeatView | None) -> str:
    parts = words.pot_parts([pot.chips for pot in hand.pots])
    head = [f"{words.hand_count(view, hand)}, {words.street_name(hand.street).lower()}."]
    head.append(f"Pot {hand.pot:,}" + (f" ({parts})." if parts else "."))
    if turn := hand.turn:
        price = f", {turn.to_call:,} to call" if turn.to_call else ""
        head.append(f"{names[turn.seat]} to act{price}.")
    if own:
        head.append(f"Your down cards: {words.card_names(own.down)}. {words.hand_name(own.value)}.")
    return _with_seats(head, view, hand, names)


def result(view: PublicView, hand: PublicHand, names: Names) -> str:
    head = [f"{words.hand_count(view, hand)}, result."]
    for index, award in enumerate(hand.awards):
        pot = words.pot_name(index, len(hand.awards))
        head.append(f"{pot}: {dealer.winners(award, names)} {award.chips:,}.")
    return _with_seats(head, view, hand, names)


def own_hand(view: SeatView) -> str:
    groups = [("Down cards", view.down), ("Up cards", view.seat.up), ("Common", view.hand.common)]
    if len(view.cards) > 5:
        groups.append(("Your best five", best_five(view.cards)))
    lists = (f"{label}: {words.card_names(cards)}." for label, cards in groups if cards)
    return " ".join((f"Your hand: {words.hand_name(view.value)}.", *lists))


def standings(view: PublicView, names: Names) -> str:
    lines = [f"Final standings, with a chart of chips by hand. {dealer.verdict(view, names)}."]
    for place in view.places:
        seat = view.seats[place.seat]
        left = ", left" if seat.left else ""
        lines.append(f"{words.ordinal(place.position)} {names[place.seat]}, {seat.chips:,}{left}.")
    return " ".join(lines)


def _with_seats(head: list[str], view: PublicView, hand: PublicHand, names: Names) -> str:
    """Add a sentence for each seat, giving up the least useful detail until it all fits."""
    if hand.common:
        head = [*head, f"Common card: {words.card_names(hand.common)}."]
    lines = {seat.number: _seat(hand, seat, names) for seat in view.seats}

    cuts = [(seat.number, "") for seat in reversed(view.seats) if not seat.live]
    for shown in sorted(hand.shown, key=lambda shown: (hand.won_by(shown.seat) > 0, shown.value)):
        cuts.append((shown.seat, f"{names[shown.seat]}: {words.hand_name(shown.value)}."))
    for seat in reversed(view.seats):
        if seat.live and not hand.shown:
            cuts.append((seat.number, f"{names[seat.number]}: {words.card_names(seat.up)}."))

    def joined() -> str:
        return " ".join(filter(None, (*head, *lines.values())))

    for number, shorter in cuts:
        if len(joined()) > LIMIT:
            lines[number] = shorter
    return joined() if len(joined()) <= LIMIT else joined()[: LIMIT - 1] + "…"


def _seat(hand: PublicHand, seat: PublicSeat, names: Names) -> str:
    facts = [names[seat.number], words.counted(seat.chips, "chip")]
    cards = seat.up
    if shown := hand.shown_by(seat.number):
        facts.append(words.hand_name(shown.value).lower())
        cards = shown.down + seat.up
    elif not seat.live or not (hand.awards or (hand.turn and hand.turn.seat == seat.number)):
        facts.append(" ".join(words.status(hand, seat)).strip().lower())
    return ", ".join(filter(None, facts)) + (f": {words.card_names(cards)}." if cards else ".")
