"""A person's results, and a server's leaderboard."""

from collections.abc import Mapping, Sequence

from engine.totals import Standing, Totals
from render.paint import theme
from render.paint.canvas import Box, Canvas, Picture
from render.paint.shapes import BOLD
from render.paint.theme import BANNER, GAP, MARGIN
from render.pictures import parts
from render.pictures.drawn_names import drawable, for_canvas
from render.text import alt_text, labels
from render.text.grammar import figure
from render.text.names import told_apart, with_usernames

_TOP = Box(MARGIN, MARGIN, parts.FULL, BANNER)
_ROW = 78
_COLUMNS = (530, 680, 850, 1035)  # Where each number ends.


def draw_stats(name: str, people: Totals, solo: Totals, levels: Mapping[str, Totals]) -> Picture:
    """Draw a person's results against people, and against each level of computer."""
    best = labels.best_hand(people), labels.best_hand(solo)
    return draw_captioned_stats(name, people, levels, best)


def draw_captioned_stats(
    name: str, people: Totals, levels: Mapping[str, Totals], best: tuple[str, str]
) -> Picture:
    """Draw the stats with these captions for the best hands, against people and solo."""
    tiles = Box(MARGIN, parts.BELOW_BANNER, parts.FULL, 300)
    table = Box(MARGIN, tiles.bottom + GAP, parts.FULL, 210 + _ROW * len(levels))
    canvas = Canvas(table.bottom + theme.FOOTER)
    (lettered,) = for_canvas(drawable([name], labels.PLAYER))
    parts.banner(canvas, _TOP, (labels.STATS, lettered), ("", ""))

    _section(canvas, tiles, labels.AGAINST_PEOPLE, best[0])
    for i, (heading, count) in enumerate(zip(labels.TOTALS, _figures(people), strict=True)):
        x = tiles.x + 120 + 255 * i
        canvas.text(figure(count), x, tiles.y + 152, 76, theme.TEXT, BOLD, "centre", 230)
        canvas.text(" ".join(heading), x, tiles.y + 198, 32, theme.MUTED, align="centre", room=270)

    _section(canvas, table, labels.SOLO, best[1])
    _headings(canvas, table.y + 100)
    for i, (level, totals) in enumerate(levels.items()):
        baseline = table.y + 168 + _ROW * i
        canvas.text(labels.level_name(level), table.x + 27, baseline, 42, theme.TEXT)
        _counts(canvas, baseline, totals)
    parts.footer(canvas, labels.ALL_TIME)
    return Picture(canvas.png(), alt_text.stats(name, people, levels, best))


def draw_leaderboard(period: str, standings: Sequence[Standing]) -> Picture:
    """Draw a server's ranking, a row for each person."""
    rows = parts.grid(len(standings), parts.BELOW_BANNER + 96, _ROW, one_column=True)
    canvas = Canvas(parts.bottom_of(rows) + theme.FOOTER)
    parts.banner(canvas, _TOP, (labels.LEADERBOARD, period), ("", ""))
    _headings(canvas, rows[0].y - 20)
    names = with_usernames([standing.name for standing in standings])
    lettered = for_canvas(drawable(names, labels.PLAYER))
    for (position, _, totals, _), name, box in zip(standings, lettered, rows, strict=True):
        parts.tile(canvas, box, lit=position == 1)
        baseline, ink = box.middle + 15, theme.GOLD if position == 1 else theme.TEXT
        canvas.text(
            figure(position), box.x + 45, baseline, 36, theme.MUTED, align="centre", room=70
        )
        canvas.text(name, box.x + 90, baseline, 42, ink, room=310)
        _counts(canvas, baseline, totals)
    parts.footer(canvas, labels.BETWEEN_PEOPLE)
    return Picture(canvas.png(), alt_text.leaderboard(period, standings, told_apart(names)))


def _section(canvas: Canvas, box: Box, title: str, best: str) -> None:
    parts.tile(canvas, box)
    canvas.text(title.upper(), box.x + 27, box.y + 57, 34, theme.SKY, BOLD)
    canvas.text(best, box.x + 27, box.bottom - 30, 38, theme.GOLD, room=box.width - 54)


def _figures(totals: Totals) -> tuple[int, ...]:
    return totals.matches, totals.wins, totals.hands, totals.showdowns_won


def _headings(canvas: Canvas, baseline: int) -> None:
    for heading, x in zip(labels.TOTALS, _COLUMNS, strict=True):
        for up, word in enumerate(reversed(heading)):
            canvas.text(word, x, baseline - 36 * up, 30, theme.MUTED, align="right")


def _counts(canvas: Canvas, baseline: int, totals: Totals) -> None:
    for count, x in zip(_figures(totals), _COLUMNS, strict=True):
        canvas.text(figure(count), x, baseline, 42, theme.TEXT, BOLD, "right", 135)
