"""A seat's strategy for the rest of a hand, with every holding that it could have.

It is made from what the whole table can see. The seat's own cards only pick a line of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ai import spot as sp
from ai.jit import Floats, Ints
from ai.odds.equity import GOALS
from ai.odds.kernel import HIGH_LOW, stock
from ai.odds.scores import bits
from ai.reading import players, ranges
from ai.reading.replay import Replay, kind_of, replay
from ai.solving import habits, holdings, regrets
from ai.solving.holdings import GRADES, MOST_KINDS, Kinds
from ai.solving.regrets import Game
from ai.solving.tree import KIND, MOST_WAGERS, PLAYER, STREET, TURN, follow, tree_from
from engine.cards import Cards
from engine.facts import Play, Street
from engine.rules import Rules
from engine.variants import Variant
from engine.views import SeatView

_ROUNDS = 30
_ROLLOUTS = 40  # For each kind of holding on each street, which is one lap of the deck.
# Before it moves, how likely a rival is taken to be free to answer us, steady, classic or erratic.
_STYLES = np.array([0.41, 0.32, 0.18, 0.09], np.float32)
_OWN_STYLE = np.array([1, 0, 0, 0], np.float32)
_RARE = 0.01  # A move that is made less often is only what the first rounds left behind.


@dataclass(frozen=True)
class _Start:
    """The start of a street with two seats in. All of a hand's turns from then on share a plan."""

    street: Street
    seats: tuple[int, int]  # The opener first.
    hero: int  # Which of those the plan is for.
    pot: int
    variant: Variant
    rules: Rules
    boards: tuple[Cards, ...]
    plays: tuple[Play, ...]
    view: SeatView = field(compare=False)


class _Plan(NamedTuple):
    kinds: Kinds
    edges: Ints
    reach: Floats


def chances(
    view: SeatView, seat: int, street: Street, moves: Sequence[tuple[Street, int]], downs: list[int]
) -> Floats | None:
    """Return how often a live seat yields, stays and pushes after `moves`, with each of `downs`.

    Return None where nothing is solved, and the trained strategy plays.
    """
    hand = view.hand
    if not players.can_be_trained(view) or hand.common:
        return None
    for first in map(Street, range(Street.SIXTH, street + 1)):
        tree, start = tree_from(first), _start(view, seat, first)
        node = follow(tree, [move for when, move in moves if when >= first])
        # At the tree's last wager it has no raise to offer, though the table may have one.
        if start is None or node is None or not tree[node, sp.PUSH]:
            continue
        if tree[node, [KIND, PLAYER, STREET]].tolist() == [TURN, start.hero, street]:
            return _look_up(_solved(start), start, node, downs)
    return None


def moves_so_far(view: SeatView) -> list[tuple[Street, int]]:
    return [(play.street, kind_of(play.option)) for play in view.hand.plays]


def _start(view: SeatView, seat: int, street: Street) -> _Start | None:
    """Return None unless just two seats began the street, with chips for every bet in the tree."""
    hand, live = view.hand, {other.number: other for other in (view.seat, *view.rivals)}
    since = [play for play in hand.plays if play.street >= street]
    if len(live) != 2 or any(play.seat not in live for play in since):
        return None
    needed = (Street.SEVENTH - street + 1) * MOST_WAGERS * hand.rules.big_bet
    for number, other in live.items():
        if other.chips + sum(play.option.cost for play in since if play.seat == number) < needed:
            return None
    assert hand.turn is not None
    opener = since[0].seat if since else hand.turn.seat
    (second,) = live.keys() - {opener}
    return _Start(
        street,
        (opener, second),
        int(seat == second),
        hand.pot - sum(play.option.cost for play in since),
        hand.variant,
        hand.rules,
        tuple(other.up for other in view.table.seats),
        hand.plays[: len(hand.plays) - len(since)],
        view,
    )


def _look_up(plan: _Plan, start: _Start, node: int, downs: list[int]) -> Floats:
    tree, goal = tree_from(start.street), GOALS[start.variant.rankings]
    up, children = bits(start.boards[start.seats[start.hero]]), tree[node, :3]
    if tree[node, STREET] == Street.SEVENTH:
        columns = [holdings.grade_of(goal, up | down, plan.edges) for down in downs]
    else:
        columns = [plan.kinds.by_key[holdings.key_of(goal, up, down)] for down in downs]
    reach = plan.reach[children][:, columns].T * (children > 0)
    reach *= reach >= _RARE * reach.sum(axis=1, keepdims=True)
    mix: Floats = reach / np.maximum(reach.sum(axis=1, keepdims=True), 1e-30)
    return mix


@lru_cache(maxsize=16)
def _solved(start: _Start) -> _Plan:
    goal, story, hero = GOALS[start.variant.rankings], replay(start.view), start.hero
    ups, deck = [bits(start.boards[seat]) for seat in start.seats], np.empty(52, np.int64)
    unseen = deck[: stock(bits(card for board in start.boards for card in board), deck)]
    kinds = [holdings.kinds_of(goal, up, unseen) for up in ups]
    styles = [_read(start, story, player, kinds[player]) for player in range(2)]

    samples = [
        holdings.sample_scores(goal, ups[player], kinds[player], styles[player].sum(axis=0), unseen)
        for player in range(2)
    ]
    edges = holdings.edges_of(goal, np.hstack(samples))
    draws = np.zeros((2, MOST_KINDS + 1, GRADES), np.float32)
    last_downs = np.zeros((2, GRADES), np.int64)
    for player, up in enumerate(ups):
        downs = kinds[player].examples
        holdings.draw_last_card(goal, up, downs, unseen, edges, draws[player], last_downs[player])

    columns = -(-max(len(kind.counts) for kind in kinds) // 32) * 32  # Whole vectors are quicker.
    showdowns = holdings.SPLIT_POT if goal == HIGH_LOW else holdings.WHOLE_POT
    game = Game(tree_from(start.street), start.pot / start.rules.big_bet, columns, draws, showdowns)
    fixed = _by_habit(start, story, game, kinds, last_downs[1 - hero], styles[1 - hero])
    free = np.array([style[ranges.EXPERT] for style in styles])
    return _Plan(kinds[hero], edges, regrets.solve(game, hero, free, fixed, _ROUNDS))


def _read(start: _Start, story: Replay, player: int, kinds: Kinds) -> Floats:
    """Return the chance of each style and kind together, given a player's earlier moves."""
    seat, reader = start.seats[player], players.player_for(start.view, _ROLLOUTS)
    likely = np.ones((len(kinds.counts), len(_STYLES)), np.float32)
    for street in range(Street.THIRD, start.street):
        if made := [c for c in story.choices if c.seat == seat and c.street == street]:
            likely *= ranges.likelihoods(reader, made, 0, kinds.examples, kinds.ranks)
    styles = np.zeros((len(_STYLES), MOST_KINDS), np.float32)
    styles[:, : len(likely)] = likely.T * kinds.counts
    styles *= (_OWN_STYLE if player == start.hero else _STYLES)[:, None]
    styles /= styles.sum()
    return styles


def _by_habit(
    start: _Start, story: Replay, game: Game, kinds: list[Kinds], last_downs: Ints, styles: Floats
) -> Floats:
    """Return how much of the rival comes to each node by playing in the other styles."""
    hero, rival = start.hero, 1 - start.hero
    counts, downs = kinds[hero].counts, kinds[rival].examples
    any_cards = (counts / counts.sum()).astype(np.float32) @ game.draws[hero, : len(counts)]
    late = any_cards @ game.showdowns[:GRADES]
    early = game.draws[rival, : len(downs)] @ late
    steady, classic, spot = regrets.blank(game), regrets.blank(game), story.now.copy()
    habits.of_steady(game.tree, rival, start.pot, start.rules.big_bet, early, late, steady)
    spot[sp.TABLE, sp.POT] = start.pot
    habits.of_classic(game.tree, rival, spot, start.seats[rival], downs, last_downs, classic)

    moves = {ranges.STEADY: steady, ranges.CLASSIC: classic, ranges.ERRATIC: regrets.blank(game)}
    habits.of_erratic(game.tree, moves[ranges.ERRATIC])

    total, reach = regrets.blank(game), regrets.blank(game)
    for style, habit in moves.items():
        regrets.spread(game, rival, styles[style], habit, reach)
        total += reach
    return total
