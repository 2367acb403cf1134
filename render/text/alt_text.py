"""Alt text: what each picture shows, with its cards spelt out, and nothing more."""

from collections.abc import Mapping

from engine.cards import Cards
from engine.views import PublicHand, PublicSeat, PublicView, SeatView
from render.text import announcements, grammar, hand_names, poker_terms, rulebook
from render.text.names import Names

LIMIT = 1024  # Discord's.


def board(
    view: PublicView,
    hand: PublicHand,
    names: Names,
    own: SeatView | None,
    chances: Mapping[int, float],
) -> str:
    parts = poker_terms.pot_parts([pot.chips for pot in hand.pots])
    head = [
        f"{poker_terms.hand_count(view, hand)}, {poker_terms.street_name(hand.street).lower()}."
    ]
    head.append(f"Pot {hand.pot:,}" + (f" ({parts})." if parts else "."))
    if turn := hand.turn:
        price = f", {turn.to_call:,} to call" if turn.to_call else ""
        head.append(f"{names[turn.seat]} to act{price}.")
    head += filter(None, [announcements.chances(chances, names)])
    if own:
        head.append(
            f"Your down cards: {poker_terms.card_names(own.down)}. {hand_names.own_hand(own)}."
        )
    return _with_seats(head, view, hand, names)


def result(view: PublicView, hand: PublicHand, names: Names) -> str:
    head = [f"{poker_terms.hand_count(view, hand)}, result."]
    for payout in announcements.payouts(view, hand, names):
        label = ", ".join(filter(None, (payout.pot, payout.part)))
        head.append(f"{label}: {payout.headline} {payout.chips:,}.")
    return _with_seats(head, view, hand, names)


def own_hand(view: SeatView) -> str:
    wild = tuple(card for card in view.cards if card.rank in view.hand.wild)
    groups = [("Down cards", view.down), ("Up cards", view.up), ("Common", view.hand.common)]
    groups += [("Wild", wild), *cards_that_play(view)]
    lists = (f"{label}: {poker_terms.card_names(cards)}." for label, cards in groups if cards)
    return " ".join((f"Your hand: {hand_names.own_hand(view)}.", *lists))


def cards_that_play(view: SeatView) -> list[tuple[str, Cards]]:
    """Return a label and the cards for each ranking, once there are cards to leave out."""
    rankings = view.hand.variant.rankings if len(view.cards) > 5 else ()
    return [
        (
            f"Your {ranking.name}" if i else "Your best five",
            ranking.playing(view.down, view.showing, view.hand.wild),
        )
        for i, ranking in enumerate(rankings)
    ]


def standings(view: PublicView, names: Names) -> str:
    verdict = (
        f"Final standings, with a chart of chips by hand. {announcements.verdict(view, names)}."
    )
    return " ".join((verdict, *announcements.places(view, names)))


def _with_seats(head: list[str], view: PublicView, hand: PublicHand, names: Names) -> str:
    """Add a sentence for each seat, giving up the least useful detail until it all fits."""
    game = rulebook.what_wins(hand.variant), rulebook.what_is_wild(hand.wild)
    head = [*head, *(f"{fact}." for fact in game if fact)]
    head += [f"Common card: {poker_terms.card_name(card)}." for card in hand.common]
    lines = {seat.number: _seat(hand, seat, names) for seat in view.seats}

    cuts = [(seat.number, "") for seat in reversed(view.seats) if not seat.live]
    for seat in sorted(view.seats, key=lambda seat: hand.won_by(seat.number)):
        if shown := hand.shown_by(seat.number):
            named = " · ".join(hand_names.hand_names(hand.variant, shown.values))
            cuts.append((seat.number, f"{names[seat.number]}: {named}."))
        elif seat.live:
            cuts.append((seat.number, f"{names[seat.number]}: {poker_terms.card_names(seat.up)}."))

    def joined() -> str:
        return " ".join(filter(None, (*head, *lines.values())))

    for number, shorter in cuts:
        if len(joined()) > LIMIT:
            lines[number] = shorter
    return joined() if len(joined()) <= LIMIT else joined()[: LIMIT - 1] + "…"


def _seat(hand: PublicHand, seat: PublicSeat, names: Names) -> str:
    facts = [names[seat.number], grammar.counted(seat.chips, "chip")]
    cards = seat.up
    if shown := hand.shown_by(seat.number):
        facts.append(" · ".join(hand_names.hand_names(hand.variant, shown.values)).lower())
        cards = shown.down + seat.up
    elif seat.tabled:
        facts.append(hand_names.tabled(hand, seat).lower())
        cards = seat.tabled + seat.up
    elif not hand.won_by(seat.number) and not (hand.turn and hand.turn.seat == seat.number):
        facts.append(" ".join(poker_terms.status(hand, seat)).strip().lower())
    return ", ".join(filter(None, facts)) + (
        f": {poker_terms.card_names(cards)}." if cards else "."
    )
