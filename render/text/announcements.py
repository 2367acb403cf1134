"""What the dealer says, in plain sentences. Names come in ready to print."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from engine.facts import Award, Cause, Ending, Orbit, Phase, Reveal, Street
from engine.rules import PlayerId, Tie
from engine.variants import VARIANTS
from engine.views import PublicHand, PublicView
from render.text import grammar, hand_names, poker_terms
from render.text.names import Names


class Headline(NamedTuple):
    """In two parts, so that a picture short of room can cut the names and keep the verb."""

    who: str
    verb: str

    def __str__(self) -> str:
        return f"{self.who} {self.verb}"


class Payout(NamedTuple):
    """A pot or half a pot, as it is announced. A scoop's halves make one."""

    pot: str
    part: str  # "high", "low", "scoop" and the like, or nothing in a game with one winner.
    headline: Headline
    chips: int
    second_half: bool
    sentence: str


def opening(view: PublicView, hand: PublicHand, names: Names) -> str:
    """Say why a seat brings in or speaks first."""
    seat, speaker, variant = view.seats[hand.opening.seat], hand.opening.speaker, hand.variant
    if speaker is None:
        return "No more betting is possible, so the cards run out."
    door, rules = hand.street is Street.THIRD, view.settings.rules
    duty = "brings it in" if door else "speaks first"
    if len(seat.up) < seat.up_count:
        return f"{names[speaker]} {duty}."  # The cards that say why are no longer on show.

    by_suit = (rules.tied_doors if door else rules.tied_boards) is Tie.BY_SUIT
    tie = (" by suit" if by_suit else " by position") * hand.opening.tied
    if door:
        worst = "highest" if variant.lowball else "lowest"
        reason = f"has the {worst} door card{tie}, the {poker_terms.card_name(seat.up[0])}"
    else:
        board = hand_names.hand_name(variant.rankings[0], variant.board(seat.up, hand.wild))
        best = "lowest" if variant.lowball else "best"
        reason = f"has the {best} hand showing{tie}, {board.lower().removesuffix(' so far')}"
    if speaker == seat.number:
        return f"{names[speaker]} {reason}, and {duty}."
    return f"{names[seat.number]} {reason}, but is all in, so {names[speaker]} {duty}."


def betting(hand: PublicHand, names: Names, most: int | None = None) -> str:
    """Tell the street's moves, or the last of them if there are more than `most`."""
    plays = hand.street_plays
    told = plays[-most:] if most else plays
    moves = ", ".join(f"{names[play.seat]} {poker_terms.told(play)}" for play in told)
    return "… " * (told != plays) + moves + "." if plays else ""


def showdown(view: PublicView, hand: PublicHand, names: Names) -> list[str]:
    """Name each hand in the order shown, then those that were not."""
    lines = []
    for shown in hand.shown:
        pairs = zip(hand.variant.rankings, shown.values, strict=True)
        named = [hand_names.in_full(ranking, value) for ranking, value in pairs if value]
        named += hand_names.extra_cards(hand.variant, view.seats[shown.seat].up)
        lines.append(f"{names[shown.seat]} shows: {' · '.join(named)}.")
    mucked = (seat for seat in view.seats if hand.mucked(seat))
    return lines + [f"{names[seat.number]} mucks." for seat in mucked]


def payouts(view: PublicView, hand: PublicHand, names: Names) -> list[Payout]:
    """Itemise every pot and half."""
    found = []
    for number, group in groupby(hand.awards, lambda award: award.pot):
        pot, halves = poker_terms.pot_name(number, len(hand.pots)), list(group)
        the_pot = pot.lower() if pot[-1].isdigit() else f"the {pot.lower()}"
        first, chips = halves[0], sum(half.chips for half in halves)
        if len(halves) > 1 and len({seat for half in halves for seat in half.winners}) == 1:
            scoop = Headline(names[first.winners[0]], "scoops")
            found.append(
                Payout(pot, "scoop", scoop, chips, False, f"{scoop} {the_pot} of {chips:,}.")
            )
            continue
        for award in halves:
            who = [names[seat] for seat in award.winners]
            headline = Headline(grammar.listed(who), "split" if who[1:] else "wins")
            part, said = _part(hand, award, len(halves))
            whole = f"{the_pot} of {chips:,}"
            prize = f"{award.chips:,}, the {said} of {whole}" if halves[1:] else whole + said
            sentence = f"{headline} {prize}{_remark(view, hand, award, len(halves))}."
            found.append(Payout(pot, part, headline, award.chips, award is not first, sentence))
    return found


def chances(shares: Mapping[int, float], names: Names) -> str:
    each = ", ".join(
        f"{names[seat]} {poker_terms.percent(share)}" for seat, share in shares.items()
    )
    return each and f"Chances: {each}."


def choice(orbit: Orbit, names: Names) -> str:
    game = VARIANTS[orbit.game].name
    if orbit.chooser is None:
        return f"The game is {game}."
    if orbit.cause is Cause.TIMEOUT:
        return f"{names[orbit.chooser]} ran out of time, so the game is {game}."
    return f"{names[orbit.chooser]} chooses {game}."


def verdict(view: PublicView, names: Names) -> Headline:
    first = [names[place.seat] for place in view.places if place.position == 1]
    return Headline(grammar.listed(first), "wins the match" if len(first) == 1 else "share the win")


def places(view: PublicView, names: Names) -> list[str]:
    lines = []
    for place in view.places:
        seat = view.seats[place.seat]
        net = f", {'down' if seat.net < 0 else 'up'} {abs(seat.net):,}" * view.by_net
        standing = f"{seat.chips:,}{net}" + ", left" * seat.left
        lines.append(f"{grammar.ordinal(place.position)} {names[place.seat]}, {standing}.")
    return lines


def recap(view: PublicView, names: Names) -> list[str]:
    """Name the biggest pot, the best hand shown and the best comeback, of those that there were."""
    by_player = {seat.player: names[seat.number] for seat in view.seats}

    def name(player: PlayerId) -> str:
        return by_player.get(player, "someone who left")

    lines = []
    if pot := view.recap.biggest_pot:
        winners = grammar.listed(map(name, pot.winners))
        lines.append(f"Biggest pot: {pot.chips:,}, to {winners} in hand {pot.hand}.")
    if best := view.recap.best_hand:
        made = hand_names.best_hand_name(best)
        lines.append(f"Best hand shown: {made}, by {name(best.player)} in hand {best.hand}.")
    lows = {seat: view.recap.troughs.get(seat.player, 0) for seat in view.seats if not seat.left}
    # What counts is the ground that was lost and won back, so a runaway winner has no claim.
    climbs = {seat: min(0, seat.net) - low for seat, low in lows.items()}
    if climbs and climbs[seat := max(climbs, key=climbs.__getitem__)] > 0:
        end = f"{abs(seat.net):,} {'behind' if seat.net < 0 else 'ahead'}" if seat.net else "even"
        climb = f"was {-lows[seat]:,} behind and finished {end}"
        lines.append(f"Best comeback: {names[seat.number]}, who {climb}.")
    return lines


def reveal(shown: Reveal, name: str) -> str:
    made = grammar.listed(hand_names.hand_names(VARIANTS[shown.game], shown.values))
    down = grammar.listed(map(poker_terms.card_name, shown.down))
    return f"{name} shows the {down} that won hand {shown.hand}: {made}."


def halt(view: PublicView, names: Names) -> str:
    """Say why a match under way has stopped, if it has."""
    if view.paused:
        return "Paused by the host."
    if view.phase is Phase.WAITING and view.clock:
        broke = grammar.listed(names[seat.number] for seat in view.people if not seat.chips)
        return f"Waiting for a rebuy from {broke}."
    return "Paused, because everyone is away." * view.halted


def ending(view: PublicView) -> str:
    """Say why the table is over, unless it simply played its last hand."""
    refunded = view.hand is not None and not view.hand.awards
    stayed = any(not seat.left and not seat.level for seat in view.seats)
    reason = {
        Ending.LAST_SEAT: "Only one player is left.",
        Ending.NO_PERSON: "Only the computer has chips left." if stayed else "Everyone has left.",
        Ending.CLOSED: "The table was closed.",
        Ending.EXPIRED: "The table closed after waiting 48 hours.",
    }.get(view.ending or Ending.LAST_HAND, "")
    return reason + " The hand in play was refunded." * refunded


def _part(hand: PublicHand, award: Award, halves: int) -> tuple[str, str]:
    """Return which part of its pot an award is, for a caption and for a sentence."""
    rankings = hand.variant.rankings
    if award.ranking is None or len(rankings) == 1:
        return "", ""
    if halves == 1:
        return f"no {rankings[1].name}", f", as there is no {rankings[1].name}"
    name = rankings[award.ranking].name
    return name + ", quartered" * (len(award.winners) == 2), f"{name} half"


def _remark(view: PublicView, hand: PublicHand, award: Award, halves: int) -> str:
    if award.ranking is None:
        return "" if sum(seat.live for seat in view.seats) > 1 else ". Everyone else folded"
    if halves > 1 and len(award.winners) == 2:
        return ", a quarter each"
    # Where a hand of the same name lost, the result would otherwise look like a mistake.
    ranking, values = hand.variant.rankings[award.ranking], {s.seat: s.values for s in hand.shown}
    rivals = (values[seat] for seat in hand.pots[award.pot].seats if seat in values)
    made = {value for rival in rivals if (value := rival[award.ranking])}
    named = sorted(made, reverse=not ranking.lowball)
    first, *others = (hand_names.in_full(ranking, value) for value in named)
    return ", on the kicker" if first in others else ""
