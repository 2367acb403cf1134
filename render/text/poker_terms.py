"""Poker's own words for cards, hands and moves."""

from collections.abc import Iterable, Sequence

from engine.cards import Card, Rank
from engine.facts import BIG, Cause, Move, Option, Play, Street
from engine.views import PublicHand, PublicSeat, PublicView

PLAY_CHIPS = "Play chips only. No cash value."

# Each move as a button offers it, as the dealer tells it, and as a seat's panel recalls it.
_MOVES = {
    Move.BRING_IN: ("Bring in {cost}", "brings in for {cost}", "Bring-in"),
    Move.CHECK: ("Check", "checks", "Check"),
    Move.CALL: ("Call {cost}", "calls {cost}", "Call"),
    Move.COMPLETE: ("Complete to {to}", "completes to {to}", "Complete"),
    Move.BET: ("Bet {to}", "bets {to}", "Bet"),
    Move.RAISE: ("Raise to {to}", "raises to {to}", "Raise"),
    Move.FOLD: ("Fold", "folds", "Fold"),
}
_CAUSES = {
    Cause.CHOICE: "",
    Cause.TIMEOUT: " (out of time)",
    Cause.AWAY: " (away)",
    Cause.LEFT: " (has left)",
}


def rank_sign(rank: Rank) -> str:
    return str(rank.value) if rank <= Rank.TEN else rank.name[0]


def plural(rank: Rank) -> str:
    return rank.name.lower() + ("es" if rank is Rank.SIX else "s")


def card_name(card: Card) -> str:
    return f"{card.rank.name} of {card.suit.name}".lower()


def card_sign(card: Card) -> str:
    # The selector asks for the plain sign, since a black emoji is lost on a dark screen.
    return f"{rank_sign(card.rank)}{'♣♦♥♠'[card.suit]}\ufe0e"


def card_names(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, cards))


def street_name(street: Street) -> str:
    return f"{street.name.capitalize()} street"


def hand_count(view: PublicView, hand: PublicHand) -> str:
    open_ended = view.settings.doubling and view.last_hand == view.settings.last_hand
    return f"Hand {hand.number}" + f" of {view.last_hand}" * (not open_ended)


def button_label(option: Option) -> str:
    template = "All in {cost}" if option.all_in else _phrases(option)[0]
    return _priced(template, option)


def told(play: Play) -> str:
    """Tell a move, to follow its player's name: "raises to 20"."""
    all_in = " and is all in" if play.option.all_in else ""
    return _priced(_phrases(play.option)[1], play.option) + all_in + _CAUSES[play.cause]


def status(hand: PublicHand, seat: PublicSeat) -> tuple[str, str]:
    """Return what a seat last did on this street, or how it stands, and any amount."""
    if seat.left:
        return "Left", ""
    if seat.away and seat.chips:
        return "Away", ""
    if not seat.live:
        return "Folded" if seat.folded else "Waiting" if seat.chips else "Out", ""
    if hand.mucked(seat):
        return "Mucked", ""
    if seat.all_in:
        return "All in", ""
    options = [play.option for play in hand.street_plays if play.seat == seat.number]
    if not options:
        return "", ""
    last = options[-1]
    chips = last.cost if last.move is Move.CALL else last.to
    return _phrases(last)[2], f"{chips:,}" if chips else ""


def pot_name(index: int, pots: int) -> str:
    if pots == 1:
        return "Pot"
    return "Main pot" if index == 0 else "Side pot" if pots == 2 else f"Side pot {index}"


def pot_parts(pots: Sequence[int]) -> str:
    """Itemise the pots, or return nothing when there is only one."""
    main, *sides = (f"{chips:,}" for chips in pots)
    return f"Main {main} · Side {' + '.join(sides)}" if sides else ""


def percent(share: float) -> str:
    """Round a chance, but never to a certainty that it is not."""
    return f"{min(0.99, max(0.01, share)) if 0 < share < 1 else share:.0%}"


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "even"


def _phrases(option: Option) -> tuple[str, str, str]:
    return _MOVES[BIG.get(option.move, option.move)]


def _priced(template: str, option: Option) -> str:
    return template.format(cost=f"{option.cost:,}", to=f"{option.to:,}")
