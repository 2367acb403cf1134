"""**Host options**: who may sit and when, the computer's level, hints and the voice channel."""

import discord

from bot.chat import voice
from bot.chat.buttons import Action, button, menu
from bot.chat.games import LEVELS
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens.message import Item, Note, lines
from engine import commands as cmd
from engine.facts import Phase
from render.text.names import clean

_DOUBLINGS = {0: 10, 10: 5}  # What the button offers next, before it offers to stop.


async def panel(request: Request) -> Note:
    scene = await request.as_host()
    voice_id, settings = scene.row.voice_id, scene.view.settings
    channels: Item = discord.ui.ChannelSelect(
        custom_id=str(request.press(Action.VOICE)),
        placeholder="Link a voice channel…",
        channel_types=[discord.ChannelType.voice],
        min_values=0,
        default_values=[discord.Object(voice_id)] if voice_id else [],
    )
    rows = [[channels], voice_offer(request, voice_id)]
    buy_ins = [
        _toggle(request, Action.LATE_JOINING, "late joining", settings.late_joining),
        _toggle(request, Action.REBUYS, "rebuys", settings.rebuys),
    ]
    state = f"Voice is linked to <#{voice_id}>." if voice_id else "No voice channel is linked."
    if scene.view.phase is not Phase.LOBBY:
        return Note(state, rows=rows if settings.solo else [buy_ins, *rows])

    guests = [await request.desk.people.get(player) for player in settings.invited]
    people: Item = discord.ui.UserSelect(
        custom_id=str(request.press(Action.RESERVE)),
        placeholder="Reserve seats for…",
        min_values=0,
        max_values=settings.seats,
        default_values=[discord.Object(guest.user_id) for guest in guests if guest],
    )
    if settings.invite_only:
        who, door = "Only those with a reserved seat", (Action.OPEN_TO_ALL, "Open to everyone")
    else:
        who, door = "Anyone here", (Action.INVITE_ONLY, "Make invite-only")
    hints = (
        (Action.FORBID_HINTS, "Forbid hints")
        if settings.hints
        else (Action.ALLOW_HINTS, "Allow hints for all")
    )
    switches = [button(request.press(action), label) for action, label in (door, hints)]
    levels = [
        discord.SelectOption(
            label=f"Computer: {level}",
            value=level,
            description=blurb,
            default=level == settings.level,
        )
        for level, blurb in LEVELS.items()
    ]
    rows = [
        [people],
        [menu(request.press(Action.LEVEL), "Computer level…", levels)],
        switches + buy_ins,
        rows[0],
        [_doubling(request, settings.doubling), *rows[1]],
    ]
    rising = f"Stakes double every {settings.doubling} hands." * bool(settings.doubling)
    return Note(lines("**Host options**", f"{who} can join. {state}", rising), rows=rows)


def _toggle(request: Request, action: Action, what: str, on: bool) -> Item:
    return button(request.press(action, int(not on)), f"{'Forbid' if on else 'Allow'} {what}")


def _doubling(request: Request, hands: int) -> Item:
    following = _DOUBLINGS.get(hands, 0)
    label = f"Double stakes every {following} hands" if following else "Keep stakes level"
    return button(request.press(Action.DOUBLING, following), label)


def voice_offer(request: Request, linked: int | None) -> list[Item]:
    """Offer the voice channel that the host is in, unless it is linked already."""
    channel = voice.channel_of(request.interaction.user)
    if channel is None or channel.id == linked:
        return []
    label = f"Link {clean(channel.name)}"
    return [button(request.press(Action.MY_VOICE), label, discord.ButtonStyle.success)]


async def link_voice(request: Request, voice_id: int | None) -> Note:
    await request.as_host()
    await request.desk.tables.link_voice(request.row.id, voice_id)
    return await panel(request)


async def pick_voice(request: Request) -> Note:
    return await link_voice(request, next(map(int, request.picked), None))


async def link_my_voice(request: Request) -> Note:
    channel = voice.channel_of(request.interaction.user)
    if channel is None:
        raise Problem("You are no longer in a voice channel. Pick one with `/stud voice`.")
    return await link_voice(request, channel.id)


async def set_invite_only(request: Request) -> Note:
    await request.submit(cmd.SetInviteOnly(request.player, request.name == Action.INVITE_ONLY))
    return await panel(request)


async def set_hints(request: Request) -> Note:
    await request.submit(cmd.SetHints(request.player, request.name == Action.ALLOW_HINTS))
    return await panel(request)


async def set_late_joining(request: Request) -> Note:
    await request.submit(cmd.SetLateJoining(request.player, bool(request.number)))
    return await panel(request)


async def set_rebuys(request: Request) -> Note:
    await request.submit(cmd.SetRebuys(request.player, bool(request.number)))
    return await panel(request)


async def set_doubling(request: Request) -> Note:
    await request.submit(cmd.SetDoubling(request.player, request.number))
    return await panel(request)


async def pick_level(request: Request) -> Note:
    if request.picked[0] not in LEVELS:
        raise Problem(f"There is no such level. Pick one of {', '.join(LEVELS)}.")
    await request.submit(cmd.SetLevel(request.player, request.picked[0]))
    return await panel(request)


async def reserve(request: Request) -> Note:
    await request.as_host()
    resolved, names = request.data.get("resolved", {}), {}
    for user_id in request.picked:
        user = resolved["users"][user_id]
        if user.get("bot"):
            raise Problem("Bots cannot take a seat. Use **Add computer** in the lobby instead.")
        nick = resolved.get("members", {}).get(user_id, {}).get("nick")
        guest = await request.desk.people.enrol(int(user_id))
        names[guest.player] = nick or user.get("global_name") or user["username"]
    command = cmd.Reserve(request.player, tuple(names))
    await request.desk.tables.submit(request.row.id, command, names)
    return await panel(request)
