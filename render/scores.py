"""A person's record, and a server's leaderboard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from render import parts, theme, words
from render.canvas import Box, Canvas, Picture
from render.names import drawable
from render.shapes import BOLD
from render.theme import BANNER, GAP, MARGIN

_TOP = Box(MARGIN, MARGIN, parts.FULL, BANNER)
_ROW = 78
_HEADINGS = ("Matches", "Wins", "Hands", "Showdowns won")
_COLUMNS = (530, 680, 850, 1035)  # Where each number ends.


class Record(NamedTuple):
    matches: int = 0
    wins: int = 0
    hands: int = 0
    showdowns_won: int = 0
    best_hand: str | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        return self.matches, self.wins, self.hands, self.showdowns_won

    def __str__(self) -> str:
        matches = f"{self.matches:,} match" + "es" * (self.matches != 1)
        wins, hands = words.counted(self.wins, "win"), words.counted(self.hands, "hand")
        return f"{matches}, {wins}, {hands}, {words.counted(self.showdowns_won, 'showdown')} won"


class Standing(NamedTuple):
    position: int
    name: str
    record: Record


def draw_stats(name: str, people: Record, solo: Record, levels: Mapping[str, Record]) -> Picture:
    tiles = Box(MARGIN, parts.BELOW_BANNER, parts.FULL, 300)
    table = Box(MARGIN, tiles.bottom + GAP, parts.FULL, 210 + _ROW * len(levels))
    canvas = Canvas(table.bottom + theme.FOOTER)
    parts.banner(canvas, _TOP, ("Stats", drawable([name], "Player")[0]), ("", ""))

    _section(canvas, tiles, "Against people", people)
    for i, (heading, count) in enumerate(zip(_HEADINGS, people.counts, strict=True)):
        x = tiles.x + 120 + 255 * i
        canvas.text(f"{count:,}", x, tiles.y + 152, 76, theme.TEXT, BOLD, "centre", 230)
        canvas.text(heading, x, tiles.y + 198, 32, theme.MUTED, align="centre", room=270)

    _section(canvas, table, "Solo", solo)
    _headings(canvas, table.y + 100)
    for i, (level, record) in enumerate(levels.items()):
        baseline = table.y + 168 + _ROW * i
        canvas.text(level.capitalize(), table.x + 27, baseline, 42, theme.TEXT)
        _counts(canvas, baseline, record)
    parts.footer(canvas, "All time")

    said = [f"Stats for {name}.", f"Against people: {people}.", f"{_best(people)}."]
    said += [f"Solo against {level}: {record}." for level, record in levels.items()]
    return Picture(canvas.png(), " ".join([*said, f"{_best(solo)}."]))


def draw_leaderboard(period: str, standings: Sequence[Standing]) -> Picture:
    rows = parts.grid(len(standings), parts.BELOW_BANNER + 96, _ROW, one_column=True)
    canvas = Canvas(parts.bottom_of(rows) + theme.FOOTER)
    parts.banner(canvas, _TOP, ("Leaderboard", period), ("", ""))
    _headings(canvas, rows[0].y - 20)
    names = drawable([standing.name for standing in standings], "Player")
    for (position, _, record), name, box in zip(standings, names, rows, strict=True):
        parts.panel(canvas, box, lit=position == 1)
        baseline, ink = box.middle + 15, theme.GOLD if position == 1 else theme.TEXT
        canvas.text(str(position), box.x + 45, baseline, 36, theme.MUTED, align="centre", room=70)
        canvas.text(name, box.x + 90, baseline, 42, ink, room=310)
        _counts(canvas, baseline, record)
    parts.footer(canvas, "Between people")

    said = [f"Leaderboard between people, {period}."]
    for position, name, record in standings:
        said.append(f"{words.ordinal(position)} {name}, {record.wins:,} of {record.matches:,} won.")
    return Picture(canvas.png(), " ".join(said))


def _section(canvas: Canvas, box: Box, title: str, record: Record) -> None:
    parts.panel(canvas, box)
    canvas.text(title.upper(), box.x + 27, box.y + 57, 34, theme.SKY, BOLD)
    canvas.text(_best(record), box.x + 27, box.bottom - 30, 38, theme.GOLD, room=box.width - 54)


def _best(record: Record) -> str:
    return f"Best hand shown: {record.best_hand or 'none yet'}"


def _headings(canvas: Canvas, baseline: int) -> None:
    for heading, x in zip(_HEADINGS, _COLUMNS, strict=True):
        for up, word in enumerate(reversed(heading.split())):
            canvas.text(word, x, baseline - 36 * up, 30, theme.MUTED, align="right")


def _counts(canvas: Canvas, baseline: int, record: Record) -> None:
    for count, x in zip(record.counts, _COLUMNS, strict=True):
        canvas.text(f"{count:,}", x, baseline, 42, theme.TEXT, BOLD, "right", 135)
