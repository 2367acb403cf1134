"""What the coach has noticed about a hand, in stud's own terms."""

from collections.abc import Sequence

from ai.reading.points import Bad, Good, Point
from engine.cards import Rank
from engine.views import SeatView
from render.text.grammar import capitalised, counted
from render.text.poker_terms import plural, rank_name

_CLAUSES: dict[Good | Bad, str] = {
    Good.STRONG_HAND: "your hand beats every board{for_high}",
    Good.OVERPAIR: "your {ranks} are higher than any card that a rival shows",
    Good.BURIED_PAIR: "your {ranks} are hidden",
    Good.LIVE_PAIR: "both the other {ranks} are live",
    Good.PAIR_BEATS_BOARD: "your {ranks} beat every board{for_high}",
    Good.OVERCARDS: "you hold {overcards}",
    Good.LIVE_CARDS: "all your cards are live",
    Good.FLUSH_DRAW: "your flush draw has {live_outs}",
    Good.STRAIGHT_DRAW: "your straight draw has {live_outs}",
    Good.THREE_SUITED: "you have three to a flush",
    Good.THREE_IN_A_ROW: "you have three to a straight",
    Good.WILD_CARDS: "you hold {wild_cards}",
    Good.MADE_LOW: "you have made {a_rank} low",
    Good.SMOOTH_DRAW: "your draw is smooth, with {many} cards no higher than {a_rank}",
    Good.LOW_DRAW: "you have {many} cards to a low",
    Good.ROUGH_BOARD: "{who} shows a rough board, with {a_rank}",
    Good.PAIRED_BOARD: "{who} has paired on the board",
    Good.PAIR_CARDS_DEAD: "{many} cards that would pair you are dead",
    Good.ONLY_LOW: "nobody else can make a low, so half the pot is yours",
    Good.BOTH_WAYS: "you are playing for both halves",
    Good.NO_RIVAL_LOW: "nobody can make a low, so high takes the whole pot",
    Good.BEST_SPADE: "your {rank} of spades is sure of half the pot",
    Good.HIGH_SPADE: "only {spades} can beat your {rank} in the hole",
    Good.BETTER_BOARD: "your board looks the strongest",
    Good.NO_BETS: "{who} has not bet or raised",
    Good.FAVOURITE: "you are the likeliest winner",
    Good.MAY_FOLD: "{who} may fold",
    Good.WORTH_THE_PRICE: "the pot is large enough to stay for",
    Bad.BEATEN_ON_BOARD: "{who} has you beaten{for_high} on the board alone",
    Bad.PAIRED_DOOR: "{who} has paired the door card, which may mean three {ranks}",
    Bad.FLUSH_BOARD: "{who} shows {many} to a flush",
    Bad.OVERCARDS: "{who} shows {overcards} to your {ranks}",
    Bad.DEAD_PAIR: "{many} of your {ranks} {are} dead",
    Bad.DEAD_DRAW: "{many} of the cards that you are drawing to {are} dead",
    Bad.ONE_PAIR: "one pair is often not enough",
    Bad.NOTHING_YET: "you have no pair and no strong draw",
    Bad.ONLY_A_DRAW: "you have made nothing yet",
    Bad.NOTHING: "you have not even a pair",
    Bad.NO_WILD_CARD: "you hold no wild card",
    Bad.WILD_BOARD: "{who} shows {wild_cards}",
    Bad.PAIRED: "you have paired, which wastes a card",
    Bad.HIGH_CARD: "even your best cards include {a_rank}, too high for a good low",
    Bad.ROUGH_LOW: "{a_rank} low is rough",
    Bad.ROUGH_DRAW: "a draw to {a_rank} is rough",
    Bad.SMOOTH_BOARD: "{who} shows a smooth board, with nothing over {a_rank}",
    Bad.LOW_DOOR: "{who} has {a_rank} for a door card",
    Bad.DEAD_LOWS: "{many} of the low cards that you need are dead",
    Bad.HIGH_HALF_ONLY: "{who} looks low, so you may be playing for only half the pot",
    Bad.LOW_HALF_ONLY: "you have no pair, so you are playing for the low half only",
    Bad.NO_LOW_DRAW: "you cannot count on a low either",
    Bad.NO_SPADE: "you have no spade down, so you are playing for half the pot",
    Bad.KEEPS_BETTING: "{who} has bet on {many} streets",
    Bad.RAISED: "{who} has raised",
    Bad.LIKELY_BEHIND: "{who} is likely to end up with more",
}


def sentence(view: SeatView, points: Sequence[Point], names: Sequence[str]) -> str:
    """Join one or two points, with "but" if they pull in opposite ways."""
    first, second = points[0], points[-1]
    opposed = type(first.kind) is not type(second.kind)
    if first.seat is not None and first.seat == second.seat and not opposed:
        points = [first]  # One thing about a rival is enough, and saves saying the name twice.
    clauses = [_clause(view, point, names, opens=point is first) for point in points]
    return (", but " if opposed else ", and ").join(clauses) + "."


def _clause(view: SeatView, point: Point, names: Sequence[str], opens: bool) -> str:
    rank, many = rank_name(point.rank), point.many
    clause = _CLAUSES[point.kind].format(
        who="{who}",
        rank=rank,
        a_rank=f"an {rank}" if point.rank in (Rank.ACE, Rank.EIGHT) else f"a {rank}",
        ranks=plural(point.rank),
        many=many,
        are="is" if many == 1 else "are",
        overcards=counted(many, "overcard"),
        live_outs=counted(many, "live out"),
        wild_cards=counted(many, "wild card"),
        spades=counted(many, "spade"),
        for_high=" for high" if len(view.hand.variant.rankings) > 1 else "",
    )
    # The name goes in last, so that it keeps its own first letter.
    who = None if point.seat is None else names[point.seat]
    return (capitalised(clause) if opens else clause).format(who=who)
