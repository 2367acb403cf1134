"""Colours and measures. Pictures are 1080 px wide and must read at 340, which a phone shows."""

from PIL import ImageColor

from engine.cards import Suit

Colour = tuple[int, int, int]


def _colour(code: str) -> Colour:
    red, green, blue, *_ = ImageColor.getrgb(code)
    return red, green, blue


def blend(under: Colour, over: Colour, share: float) -> Colour:
    """Mix two colours. A share of 0 is all `under`, and 1 is all `over`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


BACKGROUND = _colour("#0B1A19")
FELT = _colour("#14473C")
FELT_EDGE = _colour("#276556")
SLOT = _colour("#0F302A")
SHADE = _colour("#172624")
GRID = _colour("#2B3D3A")
TEXT = _colour("#F5F8F6")
MUTED = _colour("#A9C6BC")
FADED = _colour("#8FA09B")
INK = _colour("#14171C")
GOLD = _colour("#FFC845")
SKY = _colour("#8AD8FF")
CORAL = _colour("#FF9D7A")
MINT = _colour("#7EE6B6")

CARD = _colour("#FCFBF7")
CARD_UNUSED = _colour("#A5B6B0")
CARD_FOLDED = _colour("#87918F")
WILD = _colour("#7B3FE4")
BACK = _colour("#8E2436")
BACK_LINES = _colour("#B8666F")
BACK_EDGE = _colour("#E3BBB0")

Suits = dict[Suit, Colour]

# Four colours that stay apart under protan, deutan and tritan vision.
SUITS: Suits = {
    Suit.SPADES: INK,
    Suit.HEARTS: _colour("#D8280E"),
    Suit.DIAMONDS: _colour("#2438C8"),
    Suit.CLUBS: _colour("#00815F"),
}
TWO_COLOURS: Suits = {**SUITS, Suit.DIAMONDS: SUITS[Suit.HEARTS], Suit.CLUBS: INK}

# One for each place in the standings, the winner's first.
LINES = (
    GOLD,
    SKY,
    _colour("#B9C668"),
    CORAL,
    _colour("#C9A7FF"),
    _colour("#6E9BFF"),
    _colour("#F78FC4"),
    _colour("#5FD6A8"),
)

WIDTH = 1080
MARGIN = 18
GAP = 12
RADIUS = 20
BANNER = 132  # The height of the band across the top.
FOOTER = 52
