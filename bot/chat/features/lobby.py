"""The lobby's buttons, and Rematch."""

from msgspec.structs import replace

from bot.chat.features.opening import Order, open_table
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens.message import Note, link
from bot.store.rows import Status
from engine import commands as cmd
from engine import errors
from engine.facts import Phase


async def join(request: Request) -> None:
    user = request.interaction.user
    request.desk.limits.check_the_door(request.row.id, user.id)
    person = request.person or await request.desk.people.enrol(user.id)
    command, name = cmd.Join(person.player, person.preferences.needs), user.display_name
    async with request.desk.limits.one_more_seat(person):
        await request.desk.tables.submit(request.row.id, command, {person.player: name})


async def join_late(request: Request) -> Note:
    await join(request)
    return Note(f"You are in from the next hand. {request.desk.panels.promise}")


async def leave(request: Request) -> None:
    try:
        await request.submit(cmd.Leave(request.player, from_the_lobby=True))
    except errors.AlreadyDealt:
        raise Problem("The match has begun. To give up a seat in it, use `/stud leave`.") from None


async def deal(request: Request) -> None:
    await request.submit(cmd.Start(request.player, request.desk.tables.shuffled()))


async def add_computer(request: Request) -> None:
    if request.row.status != Status.LOBBY:
        raise errors.AlreadyDealt
    try:
        await request.submit(cmd.AddComputer(request.player))
    except errors.TableFull:
        raise Problem("Every seat is taken or reserved. Free one, or tap **Deal**.") from None


async def remove_computer(request: Request) -> None:
    await request.submit(cmd.RemoveComputer(request.player))


async def rematch(request: Request) -> None:
    scene, player = await request.scene(), request.player
    view, settings = scene.view, scene.view.settings
    if view.phase is not Phase.OVER or not view.seat_of(player) or player in settings.removed:
        raise Problem("A rematch is for those who played. Start your own with `/stud open`.")
    taken = await request.desk.tables.live_in(scene.row.channel_id)
    if taken and taken.status == Status.LOBBY:
        raise Problem(f"A lobby is open already, so tap **Join** there: {link(taken)}")
    # Nobody is seated unasked, but at a closed table last time's players are still welcome.
    stayed = (s.player for s in view.seats if not s.level and s.player not in settings.removed)
    played = list(stayed) if settings.invite_only else []
    known = set(scene.people) - {player}  # Which those who have been forgotten are not.
    invited = tuple(p for p in dict.fromkeys((*settings.invited, *played)) if p in known)
    computers = sum(seat.level is not None and not seat.left for seat in view.seats)
    order = Order(
        replace(settings, invited=invited, removed=()),
        computers=min(computers, settings.capacity - 1 - len(invited)),
        voice_id=scene.row.voice_id,
        thread=False,  # Or everyone who tapped it would get a table of their own.
        guests={guest: scene.people[guest] for guest in invited},
    )
    await open_table(request.desk, request.interaction, order)
