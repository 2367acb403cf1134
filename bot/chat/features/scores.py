"""`/stud stats` and `/stud leaderboard`."""

import time

import discord

from bot.chat.api.drawing_pool import drawn
from bot.chat.games import LEVELS
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import STRANGER
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import Note, plain
from bot.store.rows import PEOPLE
from bot.store.tallies import month_of
from render.pictures.scores import draw_leaderboard, draw_stats
from render.text.names import clean

LEADERS = 10


async def stats(desk: Desk, guild_id: int | None, user: discord.abc.User) -> Note:
    person, name = await desk.people.find(user.id), clean(user.display_name)
    where = guild_id or 0, person.player if person else STRANGER
    people, solo = (
        await desk.tallies.totals(*where, PEOPLE),
        await desk.tallies.totals(*where, *LEVELS),
    )
    here = "in this server" if guild_id else "in this DM"
    if not people.hands + solo.hands:
        raise Problem(f"{plain(name)} has yet to finish a hand {here}. `/stud solo` deals one now.")
    levels = {level: await desk.tallies.totals(*where, level) for level in LEVELS}
    picture = await drawn(draw_stats, name, people, solo, levels)
    return Note(f"Results for {plain(name)} {here}.", picture)


async def leaderboard(desk: Desk, interaction: discord.Interaction, all_time: bool) -> Note:
    if interaction.guild_id is None:
        raise Problem("A leaderboard belongs to a server. Use this in one, or `/stud stats` here.")
    now, person = discord.utils.utcnow().timestamp(), await desk.people.find(interaction.user.id)
    since, asker = "" if all_time else month_of(now), person.player if person else STRANGER
    leaders = await desk.tallies.leaders(interaction.guild_id, since, LEADERS, asker)
    if not leaders:
        when = "yet" if all_time else "this month"
        raise Problem(f"No two people have played a hand here {when}. Start with `/stud open`.")
    period = "All time" if all_time else time.strftime("%B %Y", time.gmtime(now))
    named = [standing._replace(name=clean(standing.name)) for standing in leaders]
    picture = await drawn(draw_leaderboard, period, named)
    return Note("Ranked by matches won against people in this server.", picture)
