"""Checks what the bot assumes of messages, threads and DMs."""

import secrets
from functools import cache

import discord

from bot.chat.inbound.permissions import FOR_A_NEW_THREAD
from bot.chat.screens.message import Message
from bot.selftest.channel import Channel
from bot.selftest.client import QuietBot
from bot.selftest.sample_board import sample_board
from bot.selftest.verdicts import Failed, Skipped
from render.text.grammar import listed

NOTE = "This is a test of Doorcard, which will delete it."


@cache
def with_a_picture() -> Message:
    return Message(NOTE, sample_board())


async def nonce(channel: Channel) -> str:
    same = secrets.token_hex(8)
    first, second = [await channel.send(NOTE, nonce=same) for _ in range(2)]
    if first.id != second.id:
        raise Failed("A repeated nonce made a second message, so a crash could double a board.")
    return "a repeated one gave the same message."


async def attachment(channel: Channel) -> str:
    message = with_a_picture()
    sent = await channel.send(**message.to_send())
    found = (await sent.edit(**message.to_edit())).attachments
    if len(found) != 1:
        raise Failed(f"An edit left {len(found)} pictures on a message, where it should leave one.")
    if {old.id for old in sent.attachments} & {found[0].id}:
        raise Failed("An edit kept the old picture, so boards would not change.")
    if not found[0].description:
        raise Failed("An edit lost the picture's alt text, which screen readers need.")
    return "an edit replaced the picture, alt text and all."


async def thread(channel: Channel) -> str:
    if not isinstance(channel, discord.TextChannel):
        raise Skipped("this kind of channel cannot have threads.")
    allowed = channel.permissions_for(channel.guild.me)
    if lacking := [name for flag, name in FOR_A_NEW_THREAD.items() if not getattr(allowed, flag)]:
        raise Skipped(f"the bot lacks {listed(lacking)}, so this channel holds only one table.")
    kind = discord.ChannelType
    made = await channel.create_thread(
        name="Doorcard self-test",
        type=kind.news_thread if channel.is_news() else kind.public_thread,
        auto_archive_duration=60,
    )
    await made.send(**with_a_picture().to_send(), silent=True)
    return "opened one, and posted a picture in it."


async def user(bot: QuietBot, user_id: int) -> str:
    if (await bot.fetch_user(user_id)).bot:
        raise Failed("That id is of a bot, which cannot press a button.", "Give a person's id.")
    return "Discord knows that id."


async def dm(bot: QuietBot, user_id: int) -> str:
    channel = await bot.create_dm(discord.Object(user_id))
    await channel.send(**with_a_picture().to_send())
    return "sent that person a picture."
