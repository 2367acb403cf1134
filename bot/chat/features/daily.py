"""`/stud daily`: the same five decisions for everyone, each day."""

import asyncio

import msgspec
from discord import Interaction

from ai import warmup
from ai.reading import puzzles
from ai.reading.puzzles import A_DAY, Puzzle
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.feature import Feature
from bot.chat.inbound.request import pressed_in
from bot.chat.screens.coach import daily as screen
from bot.chat.screens.coach.daily import SECONDS_A_DAY, Progress
from bot.chat.screens.message import Message
from bot.clock import Now, by_the_system
from bot.store.dailies import Dailies
from bot.store.people import People
from bot.store.rows import Person, Preferences
from engine.facts import Move

feature = Feature()

_GONE = "That is from another day. `/stud daily` has today's five."


class Daily:
    """Sets a day's decisions when they are first asked for, and keeps everyone's answers."""

    def __init__(self, store: Dailies, now: Now) -> None:
        self._store = store
        self._now = now
        self._setting = asyncio.Lock()

    @property
    def today(self) -> int:
        return int(by_the_system(self._now()) // SECONDS_A_DAY)

    async def progress(self, day: int, person: Person | None) -> Progress:
        """Yesterday's can still be finished, by someone who had them open at midnight."""
        stored = await self._store.puzzles(day) if self.today - 1 <= day <= self.today else None
        if stored is None and day != self.today:
            raise Problem(_GONE)
        five = msgspec.json.decode(stored or await self._set(day), type=list[Puzzle])
        if person is None:
            return Progress(day, five, {}, 0)
        answers = await self._store.answers(person.player, day)
        last_finished = day if len(answers) == A_DAY else day - 1
        streak = await self._store.streak(person.player, last_finished, A_DAY)
        return Progress(day, five, answers, streak)

    async def answer(self, day: int, person: Person, number: int, move: Move) -> None:
        await self._store.answer(person.player, day, number, move)

    async def _set(self, day: int) -> str:
        async with self._setting:
            stored = await self._store.puzzles(day)
            if stored is None:
                stored = await asyncio.to_thread(_found_for, day)
                await self._store.set_puzzles(day, stored)
            return stored


@feature.command("daily", "Five decisions, the same for everyone today")
async def daily(ask: Interaction, people: People, days: Daily) -> Message:
    return await _carry_on(days.today, await people.find(ask.user.id), days)


@feature.on(screen.NEXT)
async def carry_on(click: Interaction, people: People, days: Daily) -> Message:
    return await _carry_on(pressed_in(click).number, await people.find(click.user.id), days)


@feature.on(screen.ANSWER)
async def answer(click: Interaction, people: People, days: Daily) -> Message:
    pressed = pressed_in(click)
    offered = screen.answers_on_offer(await days.progress(pressed.number, None))
    if pressed.detail not in offered:
        raise Problem("That move is not on offer. `/stud daily` has fresh buttons.")
    number, move = offered[pressed.detail]
    person = await people.enrol(click.user.id)
    await days.answer(pressed.number, person, number, move)
    progress = await days.progress(pressed.number, person)
    return await screen.explanation(progress, number, person.preferences)


@feature.on(screen.LOOK_BACK)
async def look_back(click: Interaction, people: People, days: Daily) -> Message:
    pressed, person = pressed_in(click), await people.find(click.user.id)
    progress = await days.progress(pressed.number, person)
    if person and pressed.detail in map(str, progress.answers):
        return await screen.explanation(progress, int(pressed.detail), person.preferences)
    return await _carry_on(pressed.number, person, days)


@feature.on(screen.SHARE)
async def share(click: Interaction, people: People, days: Daily) -> Message:
    progress = await days.progress(pressed_in(click).number, await people.find(click.user.id))
    if progress.next_up:
        raise Problem("Answer all five first. `/stud daily` takes you to the next.")
    return Message(screen.line_to_share(progress))


async def _carry_on(day: int, person: Person | None, days: Daily) -> Message:
    progress = await days.progress(day, person)
    if progress.next_up is None:
        return screen.summary(progress)
    preferences = person.preferences if person else Preferences()
    return await screen.question(progress, progress.next_up, preferences)


def _found_for(day: int) -> str:
    warmup.start().join()  # Until then the coach is rough, and these are kept for the day.
    return msgspec.json.encode(puzzles.for_day(day)).decode()
