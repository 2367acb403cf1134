"""**More**: the private menu of what a player or the host seldom needs."""

import discord

from bot.chat.buttons import NO_TABLE, Action, Press, button, menu
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens import controls
from bot.chat.screens.message import Item, Note, lines, spoken_names
from bot.tables import Scene
from engine import commands as cmd
from engine import errors
from engine.facts import Phase
from engine.rules import MAX_HANDS, PlayerId
from engine.views import PublicSeat
from render.text.grammar import counted

MORE_HANDS = 5


async def panel(request: Request, news: str = "") -> Note:
    scene = await request.scene()
    view, names = scene.view, spoken_names(scene)
    if view.phase is Phase.OVER:
        if not news:
            raise errors.TableOver
        return Note(news)
    seat, host = view.seat_of(request.player), view.seat_of(view.host)
    own = [button(Press(NO_TABLE, Action.SETTINGS), "My settings")]
    said = [f"{names[host.number]} is host."] if host else []
    if view.phase is not Phase.LOBBY:
        own += _as_a_player(scene, seat) if seat and not seat.left else controls.late_join(scene)
        said.append(f"The match ends by hand {view.last_hand}.")
    hosts = _as_the_host(request, scene) if request.player == view.host else []
    return Note(lines(" ".join(said), news and f"**{news}**"), rows=[own, *hosts])


async def step_away(request: Request) -> Note:
    await request.submit(cmd.SetAway(request.player, on=True))
    return await panel(request, "You are away. You pay antes, and check or fold at once.")


async def pause(request: Request) -> Note:
    await request.submit(cmd.Pause(request.player, on=True))
    return await panel(request, "Paused.")


async def resume(request: Request) -> Note | None:
    await request.submit(cmd.Pause(request.player, on=False))
    return await panel(request, "Resumed.") if request.in_private else None


async def add_hands(request: Request) -> Note:
    await request.submit(cmd.AddHands(request.player, MORE_HANDS))
    return await panel(request, "Hands added.")


async def last_round(request: Request) -> Note:
    await request.submit(cmd.CallLastRound(request.player))
    return await panel(request, "Last round.")


async def seat_the_computer(request: Request) -> Note:
    try:
        await request.submit(cmd.AddComputer(request.player))
    except errors.TableFull:
        raise Problem("No seat is empty. Remove a player first, or wait for one to go.") from None
    return await panel(request, "The computer has a seat.")


async def ask_remove(request: Request) -> Note:
    scene = await request.as_host()
    seat = scene.view.seat_of(PlayerId(request.picked[0]))
    if seat is None or seat.left:
        return await panel(request, "They have left already.")
    remove = request.press(Action.REMOVE, detail=seat.player)
    choices = [
        button(remove, f"Remove {scene.names[seat.number]}", discord.ButtonStyle.danger),
        button(request.press(Action.KEEP), "Cancel"),
    ]
    name = spoken_names(scene)[seat.number]
    return Note(f"Remove {name}? They cannot come back to this table.", rows=[choices])


async def remove(request: Request) -> Note:
    await request.submit(cmd.Remove(request.player, PlayerId(request.pressed.detail)))
    return await panel(request, "Removed.")


async def pass_host(request: Request) -> Note:
    await request.submit(cmd.PassHost(request.player, PlayerId(request.picked[0])))
    return await panel(request, "You are no longer the host.")


def _as_a_player(scene: Scene, seat: PublicSeat) -> list[Item]:
    settings = scene.view.settings
    return (
        controls.of(scene, Action.BACK, seat.away)
        + controls.of(scene, Action.STEP_AWAY, not seat.away and not settings.solo)
        + controls.of(scene, Action.REBUY, settings.rebuys and not seat.chips and not seat.live)
    )


def _as_the_host(request: Request, scene: Scene) -> list[list[Item]]:
    view = scene.view
    others = [seat for seat in view.seats if not seat.left and seat.player != view.host]

    def pick(action: Action, prompt: str, seats: list[PublicSeat]) -> list[Item]:
        names = scene.names
        options = [discord.SelectOption(label=names[s.number], value=s.player) for s in seats]
        return [menu(request.press(action), prompt, options)] if seats else []

    menus = [
        pick(Action.ASK_REMOVE, "Remove a player…", others),
        pick(Action.PASS_HOST, "Pass the host role to…", [s for s in others if not s.level]),
    ]
    if view.phase is Phase.LOBBY:
        return menus
    more = button(request.press(Action.ADD_HANDS), f"Add {counted(MORE_HANDS, 'hand')}")
    pace = controls.of(scene, Action.RESUME if view.paused else Action.PAUSE)
    pace += [more] * (view.last_hand < MAX_HANDS) + controls.of(
        scene, Action.LAST_ROUND, not view.last_round
    )
    seats = controls.of(scene, Action.SEAT_COMPUTER) + controls.of(scene, Action.OPTIONS)
    return [pace] if view.settings.solo else [pace, seats, *menus]
