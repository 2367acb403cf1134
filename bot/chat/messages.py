"""What a table's messages say. Pictures are drawn off the event loop."""

import asyncio

from bot.chat import buttons
from bot.chat.notes import Note, countdown, lines, plain
from bot.tables import Scene
from engine.facts import Move, Phase
from engine.views import PublicHand, PublicView, SeatView
from render import dealer, words
from render.board import draw_board
from render.hand import draw_hand
from render.names import Names, seat_names
from render.result import draw_result
from render.standings import History, draw_standings

CLOCKS = {30: "30 s", 60: "60 s", 120: "2 min", 24 * 60 * 60: "24 h"}
_MOVES_ON_A_BOARD = 8
_MOVES_IN_THE_RECORD = 20


def spoken_names(scene: Scene) -> list[str]:
    return [plain(name) for name in _names(scene)]


def lobby(scene: Scene, voice: str, promise: str) -> Note:
    view, names = scene.view, spoken_names(scene)
    seats = []
    for seat, name in zip(view.seats, names, strict=True):
        role = " (host)" if seat.player == view.host else " (computer)" if seat.level else ""
        seats.append(f"{seat.number + 1}. {name}{role}")
    held = [plain(scene.people.get(player, "")) or "a guest" for player in view.held]
    free = view.settings.seats - len(seats) - len(held)
    room = f"{words.counted(free, 'seat')} free." if free else "No seats free."
    text = lines(
        f"## {view.settings.rules.variant.name}",
        _terms(view),
        *seats,
        f"Reserved for {words.listed(held)}." if held else "",
        "Invite-only." if view.settings.invite_only else room,
        voice,
        f"{promise} The host deals once two or more are seated.",
        f"-# {words.PLAY_CHIPS} This lobby closes {countdown(view.expires_at)}.",
    )
    return Note(text, rows=buttons.lobby(scene))


async def street(scene: Scene, hand: PublicHand, voice: str, own: SeatView | None) -> Note:
    view, names = scene.view, spoken_names(scene)
    text = lines(
        f"**{words.hand_count(view, hand)} · {words.street_name(hand.street)}**",
        dealer.opening(view, hand, names),
        dealer.betting(hand, names, _MOVES_ON_A_BOARD),
        _prompt(view, hand, names),
        voice,
    )
    picture = await asyncio.to_thread(draw_board, view, _names(scene), own)
    persons_turn = hand.turn if hand.turn and not view.seats[hand.turn.seat].level else None
    return Note(text, picture, buttons.board(scene.row.id, persons_turn))


async def result(scene: Scene, hand: PublicHand) -> Note:
    view, names = scene.view, spoken_names(scene)
    busted = [names[seat.number] for seat in view.seats if seat.up and not seat.chips]
    text = lines(
        f"**{words.hand_count(view, hand)} · {'Showdown' if hand.shown else 'Result'}**",
        *dealer.showdown(hand, names),
        *(f"**{award}**" for award in dealer.awards(hand, names)),
        f"Out of chips: {words.listed(busted)}." if busted else "",
    )
    return Note(text, await asyncio.to_thread(draw_result, view, _names(scene)))


async def ending(scene: Scene, history: History) -> Note:
    view, names = scene.view, spoken_names(scene)
    if not view.places:
        stacks = " · ".join(f"{names[seat.number]} {seat.chips:,}" for seat in view.seats)
        return Note(lines(dealer.ending(view), f"-# Chips: {stacks}" if view.hand else ""))
    text = lines(f"## {dealer.verdict(view, names)}", dealer.ending(view))
    picture = await asyncio.to_thread(draw_standings, view, _names(scene), history)
    return Note(text, picture, buttons.rematch(scene.row.id))


def record(scene: Scene) -> Note:
    """Return the line that an outdated lobby or board shrinks to."""
    view, hand, names = scene.view, scene.view.hand, spoken_names(scene)
    if view.phase is Phase.LOBBY or hand is None:
        who = f" with {words.listed(names)}" if names else ""
        return Note(f"-# {view.settings.rules.variant.name}{who} · {_terms(view)}")
    moves = dealer.betting(hand, names, _MOVES_IN_THE_RECORD) or "No betting."
    return Note(
        f"-# Hand {hand.number} · {words.street_name(hand.street)}: {moves} Pot {hand.pot:,}."
    )


async def own_cards(view: SeatView) -> Note:
    folded = "" if view.seat.live else " You have folded."
    text = lines(
        f"**{words.hand_name(view.value)}**",
        f"Hand {view.hand.number}, {words.street_name(view.hand.street).lower()}.{folded}",
    )
    return Note(text, await asyncio.to_thread(draw_hand, view))


def _names(scene: Scene) -> Names:
    return seat_names(scene.view, scene.people)


def _terms(view: PublicView) -> str:
    settings = view.settings
    clock = f"{CLOCKS[settings.clock]} a turn" if settings.clock else "no clock"
    hands = words.counted(settings.hands, "hand")
    return f"{hands} · {settings.stack:,} chips each · {words.stakes(settings.rules)} · {clock}"


def _prompt(view: PublicView, hand: PublicHand, names: Names) -> str:
    turn = hand.turn
    if turn is None:
        return ""
    if view.seats[turn.seat].level:
        return f"{names[turn.seat]} is thinking…"
    if bring_in := turn.find(Move.BRING_IN):
        price = f"bring in for {bring_in.cost:,}"
    else:
        price = f"{turn.to_call:,} to call" if turn.to_call else "free to check"
    deadline = view.clock and view.clock.deadline
    until = f" Time runs out {countdown(deadline)}." if deadline else ""
    return f"**{names[turn.seat]} to act**: {price}.{until}"
