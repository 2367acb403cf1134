"""What the dealer says, in plain sentences. Names come in ready to print."""

from typing import NamedTuple

from engine.facts import Award, Ending, Street
from engine.views import PublicHand, PublicView
from render import words
from render.names import Names


class Headline(NamedTuple):
    """In two parts, so that a picture short of room can cut the names and keep the verb."""

    who: str
    verb: str

    def __str__(self) -> str:
        return f"{self.who} {self.verb}"


def opening(view: PublicView, hand: PublicHand, names: Names) -> str:
    """Say why a seat brings in or speaks first."""
    seat, speaker = view.seats[hand.opening.seat], hand.opening.speaker
    if speaker is None:
        return "No more betting is possible, so the cards run out."
    by_suit = " by suit" if hand.opening.tied else ""
    if hand.street is Street.THIRD:
        reason = f"has the lowest door card{by_suit}, the {words.card_name(seat.up[0])}"
        duty = "brings it in"
    else:
        board = words.hand_name(view.settings.rules.variant.ranking(seat.up)).lower()
        reason, duty = f"has the best hand showing{by_suit}, {board}", "speaks first"
    if speaker == seat.number:
        return f"{names[speaker]} {reason}, and {duty}."
    return f"{names[seat.number]} {reason}, but is all in, so {names[speaker]} {duty}."


def betting(hand: PublicHand, names: Names, most: int) -> str:
    """Tell the street's moves, or the last of them if there are more than `most`."""
    plays = hand.street_plays
    moves = ", ".join(f"{names[play.seat]} {words.told(play)}" for play in plays[-most:])
    return "… " * (len(plays) > most) + moves + "." if plays else ""


def showdown(hand: PublicHand, names: Names) -> list[str]:
    """Name each hand in the order shown."""
    return [f"{names[shown.seat]} shows: {words.hand_name(shown.value)}." for shown in hand.shown]


def awards(hand: PublicHand, names: Names) -> list[str]:
    """Name each pot's winner."""
    if not hand.shown:
        (winner,) = hand.awards[0].winners
        return [f"{names[winner]} wins the pot of {hand.pot:,}. Everyone else folded."]
    lines = []
    for index, award in enumerate(hand.awards):
        pot = words.pot_name(index, len(hand.awards)).lower()
        pot = pot if pot[-1].isdigit() else f"the {pot}"
        kicker = ", on the kicker" if _by_kicker(hand, award, index) else ""
        lines.append(f"{winners(award, names)} {pot} of {award.chips:,}{kicker}.")
    return lines


def winners(award: Award, names: Names) -> Headline:
    who = [names[seat] for seat in award.winners]
    return Headline(words.listed(who), "wins" if len(who) == 1 else "split")


def verdict(view: PublicView, names: Names) -> Headline:
    first = [names[place.seat] for place in view.places if place.position == 1]
    return Headline(words.listed(first), "wins the match" if len(first) == 1 else "share the win")


def ending(view: PublicView) -> str:
    """Say why the table is over, unless it simply played its last hand."""
    refunded = view.hand is not None and not view.hand.awards
    reason = {
        Ending.LAST_SEAT: "Only one player is left.",
        Ending.NO_PERSON: "No person is left in the game.",
        Ending.CLOSED: "The table was closed.",
        Ending.EXPIRED: "The table closed after waiting 48 hours.",
    }.get(view.ending or Ending.LAST_HAND, "")
    return reason + " The hand in play was refunded." * refunded


def _by_kicker(hand: PublicHand, award: Award, index: int) -> bool:
    """Tell whether a hand of the same name lost this pot, which would look like a mistake."""
    name_of = {shown.seat: words.hand_name(shown.value) for shown in hand.shown}
    losers = set(hand.pots[index].seats) - set(award.winners)
    return any(name_of.get(seat) == name_of.get(award.winners[0]) for seat in losers)
