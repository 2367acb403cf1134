"""`/stud stats` and `/stud leaderboard`."""

from typing import Literal

import discord
from babel.dates import format_date
from discord import Interaction, app_commands

from bot.chat.api.drawing_pool import drawn
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.feature import Feature
from bot.chat.inbound.request import STRANGER
from bot.chat.screens.games import LEVELS
from bot.chat.screens.message import Message, plain
from bot.store.people import People
from bot.store.rows import PEOPLE
from bot.store.tallies import Tallies, month_of
from render.pictures.scores import draw_leaderboard, draw_stats
from render.text.grammar import LOCALE
from render.text.names import named

feature = Feature()

LEADERS = 10


@feature.command("stats", "Someone's results in this server")
@app_commands.describe(person="Whose (yours unless you say)")
async def ask_for_stats(
    ask: Interaction, people: People, tallies: Tallies, person: discord.User | None = None
) -> Message:
    if ask.guild_id is None and person not in (None, ask.user):
        raise Problem("Here you can see only your own results. Ask in a server for others'.")
    return await stats(people, tallies, ask.guild_id, person or ask.user)


async def stats(
    people: People, tallies: Tallies, guild_id: int | None, user: discord.abc.User
) -> Message:
    person, name = await people.find(user.id), named(user.display_name, user.name)
    whose = guild_id or 0, person.player if person else STRANGER
    against_people = await tallies.totals(*whose, PEOPLE)
    solo = await tallies.totals(*whose, *LEVELS)
    here = "in this server" if guild_id else "in this DM"
    if not against_people.hands + solo.hands:
        raise Problem(f"{plain(name)} has yet to finish a hand {here}. `/stud solo` deals one now.")
    levels = {level: await tallies.totals(*whose, level) for level in LEVELS}
    picture = await drawn(draw_stats, name, against_people, solo, levels)
    return Message(f"Results for {plain(name)} {here}.", picture)


@feature.command("leaderboard", "Who has won the most matches in this server")
@app_commands.describe(period="This month unless you say")
async def ask_for_leaderboard(
    ask: Interaction,
    people: People,
    tallies: Tallies,
    period: Literal["this month", "all time"] = "this month",
) -> Message:
    return await leaderboard(people, tallies, ask, period == "all time")


async def leaderboard(
    people: People, tallies: Tallies, interaction: Interaction, all_time: bool
) -> Message:
    if interaction.guild_id is None:
        raise Problem("A leaderboard belongs to a server. Use this in one, or `/stud stats` here.")
    now, person = discord.utils.utcnow(), await people.find(interaction.user.id)
    since = "" if all_time else month_of(now.timestamp())
    asker = person.player if person else STRANGER
    leaders = await tallies.standings(interaction.guild_id, since, LEADERS, asker)
    if not leaders:
        when = "yet" if all_time else "this month"
        raise Problem(f"No two people have played a hand here {when}. Start with `/stud open`.")
    period = "All time" if all_time else format_date(now, "LLLL y", LOCALE)
    lines = [line._replace(name=named(line.name, line.username)) for line in leaders]
    picture = await drawn(draw_leaderboard, period, lines)
    return Message("Ranked by matches won against people in this server.", picture)
