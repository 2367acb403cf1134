"""**Review**, after any match."""

import asyncio
from collections.abc import Iterable, Sequence
from weakref import WeakValueDictionary

from ai import warmup
from ai.reading import grading
from ai.reading.advice import ranked
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.feature import Feature
from bot.chat.inbound.request import Request
from bot.chat.screens import controls
from bot.chat.screens.coach import review as screen
from bot.chat.screens.message import Message
from bot.store.grades import Grade, Grades, Mistake
from bot.store.rows import Status, TableRow
from bot.tables.archive import Archive, Decision
from engine.rules import PlayerId

feature = Feature()

MISTAKES = 5
TREND = 5  # Matches.


class Reviews:
    """Grades a person's play at a table once, and remembers it."""

    def __init__(self, archive: Archive, grades: Grades) -> None:
        self._archive = archive
        self._grades = grades
        self._grading = WeakValueDictionary[tuple[str, PlayerId], asyncio.Lock]()
        # Reviews take turns on one thread, a hand at a time, so a long one holds nobody up.
        self._thread = asyncio.Lock()

    async def grade(self, rows: Sequence[TableRow], player: PlayerId) -> Grade:
        """Grade a match, which in a tournament is played at several tables. All must be over."""
        return _together([await self._at_one_table(row, player) for row in rows])

    async def trend(self, guild_id: int | None, player: PlayerId) -> list[float]:
        """Return a person's accuracy in their latest reviewed matches here, the oldest first."""
        latest = await self._grades.latest(guild_id, player, TREND)
        return [grading.accuracy(grade.big_bets, grade.decisions) for grade in reversed(latest)]

    async def _at_one_table(self, row: TableRow, player: PlayerId) -> Grade:
        async with self._grading.setdefault((row.id, player), asyncio.Lock()):
            if grade := await self._grades.of(row.id, player):
                return grade
            grade = Grade()
            async for hand in self._archive.decisions_by_hand(row, player):
                if hand:
                    async with self._thread:
                        grade = _together([grade, await asyncio.to_thread(_graded, row.id, hand)])
            if grade.decisions:
                await self._grades.save(row.id, player, grade)
            return grade


@feature.on(controls.REVIEW, screen.REVIEW_BACK, screen.REVIEW_ON)
async def review(request: Request, reviews: Reviews) -> Message:
    return await show(request, reviews, [request.row])


async def show(request: Request, reviews: Reviews, rows: Sequence[TableRow]) -> Message:
    """Show the page that was asked for. Its buttons come back with the same `request.row`."""
    if any(row.status != Status.OVER for row in rows):
        raise Problem("A review is for a match that has ended. Ask again from its standings.")
    grade = await reviews.grade(rows, request.player) if request.person else Grade()
    if not grade.decisions:
        raise Problem(
            "A review is for whoever played the match, and you made no move in it."
            " Try `/stud solo` yourself."
        )
    if not grade.mistakes:
        return screen.faultless(grade)
    number = min(max(1, request.number), len(grade.mistakes))
    mistake = grade.mistakes[number - 1]
    scene = await request.tables.scene(mistake.table_id, mistake.seq)
    view = await request.tables.seat_view(scene.row, request.player, mistake.seq)
    assert view is not None
    advice = ranked(view, mistake.share, mistake.values, mistake.errors)
    slip = grading.Slip(view, advice.option(mistake.made), advice)
    return await screen.page(request.row.id, grade, number, scene, slip, request.preferences)


def _graded(table_id: str, hand: Iterable[Decision]) -> Grade:
    warmup.start().join()  # Until then the coach is rough, and a grade is kept for good.
    grades = []
    for seq, view, made in hand:
        if not grading.had_a_choice(view):
            continue
        if slip := grading.judge(view, made):
            figures = slip.advice.share, dict(slip.advice.values), dict(slip.advice.errors)
            mistake = Mistake(table_id, seq, made.move, slip.chips, *figures)
            grades.append(Grade(1, slip.chips, slip.big_bets, (mistake,)))
        else:
            grades.append(Grade(1))
    return _together(grades)


def _together(grades: Sequence[Grade]) -> Grade:
    mistakes = (mistake for grade in grades for mistake in grade.mistakes)
    return Grade(
        sum(grade.decisions for grade in grades),
        sum(grade.chips for grade in grades),
        sum(grade.big_bets for grade in grades),
        tuple(sorted(mistakes, key=lambda mistake: -mistake.chips)[:MISTAKES]),
    )
