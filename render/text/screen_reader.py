"""The game in words alone, for a screen reader.

During a hand the order never changes: what is new, my hand, the boards showing, the pot, the price.
"""

from collections.abc import Iterator, Mapping, Sequence

from engine.facts import Move, Phase, Play, Street
from engine.variants import STUD
from engine.views import PublicSeat, PublicView, SeatView
from render.text import announcements, grammar, hand_names, poker_terms, rulebook
from render.text.grammar import figure
from render.text.names import Names

_AWAY = "You are marked away, so your turns are played for you until you press I'm back."


def street(
    own: SeatView, names: Names, chances: Mapping[int, float], *, just_dealt: bool
) -> list[str]:
    hand = own.hand
    made = grammar.listed(hand_names.hand_names(hand.variant, own.values))
    common = f" Common: {poker_terms.card_names(hand.common)}." if hand.common else ""
    parts = poker_terms.pot_parts([pot.chips for pot in hand.pots], ", ")
    pots = f" ({parts})" if parts else ""
    return [
        " ".join(filter(None, _news(own, names, just_dealt))),
        f"Your hand: {made}. Down: {poker_terms.card_names(own.down)}."
        f" Up: {poker_terms.card_names(own.up)}.{common}",
        "Showing: " + " ".join(_showing(rival, names) for rival in own.rivals),
        f"Pot: {figure(hand.pot)}{pots}. You have {figure(own.seat.chips)}.",
        announcements.chances(chances, names) or _price(own, names),
    ]


def between_hands(
    view: PublicView, seat: PublicSeat, own: SeatView | None, names: Names
) -> list[str]:
    chips = f"You have {grammar.counted(seat.chips, 'chip')}."
    away = _AWAY if seat.away else ""
    if view.phase is Phase.OVER:
        verdict = f"{announcements.verdict(view, names)}." if view.places else ""
        ranked = " ".join(announcements.places(view, names))
        return [verdict, announcements.ending(view), ranked, *announcements.recap(view, names)]
    if view.phase is Phase.BETWEEN_HANDS and (hand := view.hand):
        unheard = _unheard(own) if own and seat.live else ()
        last = _told([play for play in unheard if play.street is hand.street], names)
        shown = announcements.showdown(view, hand, names, " and ")
        paid = (payout.sentence for payout in announcements.payouts(view, hand, names))
        return [last, " ".join(shown), " ".join(paid), chips, away]
    if view.choice and not view.halted:
        yours = view.choice.seat == seat.number
        other = f"{names[view.choice.seat]} is choosing the next game."
        return ["Your turn: choose the next game." if yours else other]
    return [announcements.halt(view, names), chips, away]


def _news(own: SeatView, names: Names, just_dealt: bool) -> Iterator[str]:
    hand, view = own.hand, own.table
    unheard = _unheard(own)
    if just_dealt and hand.street is Street.THIRD:
        yield f"{poker_terms.hand_count(view, hand)}."
        if view.settings.games != (STUD.key,):
            yield f"{hand.variant.name}: {rulebook.winning_phrase(hand.variant)}."
        if view.settings.doubling:
            yield f"{grammar.capitalised(rulebook.stakes(hand.rules))}."
    elif just_dealt:
        yield _told([play for play in unheard if play.street == hand.street - 1], names)
    name = poker_terms.street_name(hand.street)
    if just_dealt and hand.street is not Street.THIRD:
        new = hand.common or (own.down if hand.street is Street.SEVENTH else own.up)
        yield f"{name}: you get the {poker_terms.card_name(new[-1])}."
    else:
        yield f"{name}."
    if just_dealt and hand.wild:
        yield f"{rulebook.what_is_wild(hand.wild)}."
    yield _told([play for play in unheard if play.street is hand.street], names)


def _unheard(own: SeatView) -> Sequence[Play]:
    """Return the moves made since a seat was last asked for one."""
    plays = own.hand.plays
    asked = (i for i, p in enumerate(plays) if p.seat == own.seat.number and i not in own.planned)
    return plays[max(asked, default=-1) + 1 :]


def _told(plays: Sequence[Play], names: Names) -> str:
    return " ".join(f"{names[play.seat]} {poker_terms.told(play)}." for play in plays)


def _showing(rival: PublicSeat, names: Names) -> str:
    state = " is all in with" if rival.all_in else " has"
    return f"{names[rival.number]}{state} {poker_terms.card_names(rival.tabled + rival.up)}."


def _price(own: SeatView, names: Names) -> str:
    turn = own.hand.turn
    if own.seat.away:
        return _AWAY
    if halt := announcements.halt(own.table, names):
        return halt
    if not own.seat.live:
        return "You have folded."
    if turn is None:
        return "Nobody is to act."
    if turn.seat != own.seat.number:
        return f"Waiting for {names[turn.seat]}."
    if bring_in := turn.find(Move.BRING_IN):
        return f"Your turn: bring in for {figure(bring_in.cost)}."
    return (
        f"Your turn: {figure(turn.to_call)} to call."
        if turn.to_call
        else "Your turn: free to check."
    )
