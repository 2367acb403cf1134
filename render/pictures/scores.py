"""A person's results, and a server's leaderboard."""

from collections.abc import Mapping, Sequence

from engine.totals import Standing, Totals
from render.paint import theme
from render.paint.canvas import Box, Canvas, Picture
from render.paint.shapes import BOLD
from render.paint.theme import BANNER, GAP, MARGIN
from render.pictures import parts
from render.text import grammar, hand_names
from render.text.names import drawable

_TOP = Box(MARGIN, MARGIN, parts.FULL, BANNER)
_ROW = 78
_HEADINGS = ("Matches", "Wins", "Hands", "Showdowns won")
_COLUMNS = (530, 680, 850, 1035)  # Where each number ends.


def draw_stats(name: str, people: Totals, solo: Totals, levels: Mapping[str, Totals]) -> Picture:
    tiles = Box(MARGIN, parts.BELOW_BANNER, parts.FULL, 300)
    table = Box(MARGIN, tiles.bottom + GAP, parts.FULL, 210 + _ROW * len(levels))
    canvas = Canvas(table.bottom + theme.FOOTER)
    parts.banner(canvas, _TOP, ("Stats", drawable([name], "Player")[0]), ("", ""))

    _section(canvas, tiles, "Against people", people)
    for i, (heading, count) in enumerate(zip(_HEADINGS, _figures(people), strict=True)):
        x = tiles.x + 120 + 255 * i
        canvas.text(f"{count:,}", x, tiles.y + 152, 76, theme.TEXT, BOLD, "centre", 230)
        canvas.text(heading, x, tiles.y + 198, 32, theme.MUTED, align="centre", room=270)

    _section(canvas, table, "Solo", solo)
    _headings(canvas, table.y + 100)
    for i, (level, totals) in enumerate(levels.items()):
        baseline = table.y + 168 + _ROW * i
        canvas.text(level.capitalize(), table.x + 27, baseline, 42, theme.TEXT)
        _counts(canvas, baseline, totals)
    parts.footer(canvas, "All time")

    said = [f"Stats for {name}.", f"Against people: {_in_words(people)}.", f"{_best(people)}."]
    said += [f"Solo against {level}: {_in_words(totals)}." for level, totals in levels.items()]
    return Picture(canvas.png(), " ".join([*said, f"{_best(solo)}."]))


def draw_leaderboard(period: str, standings: Sequence[Standing]) -> Picture:
    rows = parts.grid(len(standings), parts.BELOW_BANNER + 96, _ROW, one_column=True)
    canvas = Canvas(parts.bottom_of(rows) + theme.FOOTER)
    parts.banner(canvas, _TOP, ("Leaderboard", period), ("", ""))
    _headings(canvas, rows[0].y - 20)
    names = drawable([standing.name for standing in standings], "Player")
    for (position, _, totals), name, box in zip(standings, names, rows, strict=True):
        parts.panel(canvas, box, lit=position == 1)
        baseline, ink = box.middle + 15, theme.GOLD if position == 1 else theme.TEXT
        canvas.text(str(position), box.x + 45, baseline, 36, theme.MUTED, align="centre", room=70)
        canvas.text(name, box.x + 90, baseline, 42, ink, room=310)
        _counts(canvas, baseline, totals)
    parts.footer(canvas, "Between people")

    said = [f"Leaderboard between people, {period}."]
    for position, name, totals in standings:
        said.append(
            f"{grammar.ordinal(position)} {name}, {totals.wins:,} of {totals.matches:,} won."
        )
    return Picture(canvas.png(), " ".join(said))


def _section(canvas: Canvas, box: Box, title: str, totals: Totals) -> None:
    parts.panel(canvas, box)
    canvas.text(title.upper(), box.x + 27, box.y + 57, 34, theme.SKY, BOLD)
    canvas.text(_best(totals), box.x + 27, box.bottom - 30, 38, theme.GOLD, room=box.width - 54)


def _best(totals: Totals) -> str:
    name = hand_names.best_hand_name(totals.best_hand) if totals.best_hand else "none yet"
    return f"Best hand shown: {name}"


def _figures(totals: Totals) -> tuple[int, ...]:
    return totals.matches, totals.wins, totals.hands, totals.showdowns_won


def _in_words(totals: Totals) -> str:
    matches = grammar.counted(totals.matches, "match", "matches")
    wins, hands = grammar.counted(totals.wins, "win"), grammar.counted(totals.hands, "hand")
    return f"{matches}, {wins}, {hands}, {grammar.counted(totals.showdowns_won, 'showdown')} won"


def _headings(canvas: Canvas, baseline: int) -> None:
    for heading, x in zip(_HEADINGS, _COLUMNS, strict=True):
        for up, word in enumerate(reversed(heading.split())):
            canvas.text(word, x, baseline - 36 * up, 30, theme.MUTED, align="right")


def _counts(canvas: Canvas, baseline: int, totals: Totals) -> None:
    for count, x in zip(_figures(totals), _COLUMNS, strict=True):
        canvas.text(f"{count:,}", x, baseline, 42, theme.TEXT, BOLD, "right", 135)
