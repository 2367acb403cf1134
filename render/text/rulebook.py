"""Games and house rules in words. A game's come from its value, so a new one needs none."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from engine.ranking import Wild
from engine.rules import (
    SWITCHES,
    BeatenHands,
    BigBets,
    FoldedCards,
    HeadsUpCap,
    Mix,
    Raises,
    Rules,
    Settings,
    Tie,
)
from engine.variants import Variant
from render.text.grammar import capitalised, figure, listed
from render.text.poker_terms import plural

MIXES = {Mix.ROTATION: "Rotation", Mix.DEALERS_CHOICE: "Dealer's choice"}

_TIES = {
    Tie.BY_SUIT: ("by suit", "The suit of the highest card decides."),
    Tie.BY_SEAT: ("nearest the dealer's left", "The seat decides, not the suit."),
}
# Each switch's name, and for each of its positions a label and what it means.
_SWITCHES: dict[str, tuple[str, Mapping[Any, tuple[str, str]]]] = {
    "big_bets": (
        "Big bets",
        {
            BigBets.FIFTH_STREET: ("from fifth street", "Small on third and fourth, then big."),
            BigBets.OPEN_PAIR: (
                "open pair",
                "With a pair showing on fourth street, anyone may bet big. Not in Razz or Hi-Lo.",
            ),
            BigBets.PAIRS_OWNER: (
                "pair's owner",
                "A pair that opens fourth street may bet big. Not in Razz or Hi-Lo.",
            ),
            BigBets.PAIR_SHOWING: (
                "pair showing",
                "Small on every street until a live seat shows a pair, then either size.",
            ),
        },
    ),
    "raises": (
        "Raises in a round",
        {
            Raises.THREE: ("3", "A bet and three raises."),
            Raises.FOUR: ("4", "A bet and four raises."),
            Raises.THREE_WITH_COMPLETION: (
                "3, counting the completion",
                "Completing the bring-in uses up one of the three.",
            ),
        },
    ),
    "heads_up_cap": (
        "Cap with two seats left",
        {
            HeadsUpCap.LIFTED: ("lifted", "Two seats may raise without end."),
            HeadsUpCap.KEPT: ("kept", "The cap holds however few are in the hand."),
        },
    ),
    "tied_boards": ("Tied boards", _TIES),
    "tied_doors": ("Tied door cards", _TIES),
    "beaten_hands": (
        "Beaten hands",
        {
            BeatenHands.SHOWN: ("shown", "Every hand at the showdown is turned up."),
            BeatenHands.MUCKED: (
                "mucked",
                "A hand that can win nothing stays down, unless all in.",
            ),
        },
    ),
    "folded_cards": (
        "Folded up cards",
        {
            FoldedCards.GREYED: ("stay, greyed", "They stay on the board."),
            FoldedCards.TURNED_OVER: ("turned over", "Players must remember them."),
        },
    ),
}


class Position(NamedTuple):
    """One setting of one switch."""

    switch: str
    value: StrEnum
    label: str
    meaning: str

    def holds_in(self, rules: Rules) -> bool:
        return getattr(rules, self.switch) is self.value


def positions() -> Iterator[Position]:
    """Yield every setting of every house rule."""
    for switch in SWITCHES:
        name, values = _SWITCHES[switch]
        for value, (label, meaning) in values.items():
            yield Position(switch, value, f"{name}: {label}", meaning)


def differences(rules: Rules) -> list[str]:
    """List the switches that are not at their defaults."""
    return [p.label for p in positions() if p.holds_in(rules) and not p.holds_in(Rules())]


def stakes(rules: Rules) -> str:
    ante = f"ante {figure(rules.ante)}" if rules.ante else "no ante"
    bets = f"bets {figure(rules.small_bet)} and {figure(rules.big_bet)}"
    return f"{ante}, bring-in {figure(rules.bring_in)}, {bets}"


def title(settings: Settings) -> str:
    """Name a table's game, or its way of mixing games."""
    return MIXES[settings.mix] if settings.mix else settings.variants[0].name


def what_wins(variant: Variant) -> str:
    return capitalised(winning_phrase(variant))


def winning_phrase(variant: Variant) -> str:
    """Say what wins, in the middle of a sentence."""
    goals = [ranking.goal for ranking in variant.rankings]
    return f"{listed(goals)} split" if len(goals) > 1 else f"{goals[0]} wins"


def what_is_wild(wild: Wild) -> str:
    return capitalised(wild_phrase(wild))


def wild_phrase(wild: Wild) -> str:
    """Say what is wild, if anything, in the middle of a sentence."""
    return f"{listed(map(plural, sorted(wild)))} are wild" if wild else ""


def summary(variant: Variant) -> str:
    """Describe a game in a line short enough for a menu."""
    wild = what_is_wild(variant.wild)
    if variant.leader:
        wild += ", with whatever follows"
    return ". ".join(filter(None, (what_wins(variant), wild)))


def rules_card(variant: Variant) -> tuple[str, str]:
    """Teach a game to someone who knows stud, in two lines."""
    details = [ranking.fine_print for ranking in variant.rankings]
    if variant.wild:
        details.append(f"{what_is_wild(variant.wild)}, and five of a kind is the best hand.")
    if variant.leader:
        leader = variant.leader.name.lower()
        details.append(f"So is the rank of the up card dealt next after the latest up {leader}.")
    if variant.bonus:
        details.append(f"An up {variant.bonus.name.lower()} earns one more down card.")
    worst, best = ("highest", "lowest") if variant.lowball else ("lowest", "best")
    opening = f"The {worst} door card brings in, then the {best} hand showing speaks first."
    return f"{what_wins(variant)}. {opening}", " ".join(filter(None, details)) or "Nothing is wild."
