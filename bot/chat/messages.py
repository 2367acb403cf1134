"""What a table's messages say. Pictures are drawn off the event loop."""

import asyncio

from ai.odds.equity import on_the_table
from bot.chat import buttons
from bot.chat.notes import LONGEST, Note, countdown, lines, plain
from bot.tables import Scene
from engine.facts import Choice, Move, Orbit, Phase
from engine.variants import STUD, VARIANTS
from engine.views import PublicHand, PublicView, SeatView
from render import dealer, hands, rulebook, words
from render.board import draw_board
from render.hand import draw_hand
from render.names import Names, seat_names
from render.result import draw_result
from render.standings import History, draw_standings

CLOCKS = {30: "30 s", 60: "60 s", 120: "2 min", 24 * 60 * 60: "24 h"}
_ROLLOUTS = 100_000
_MOVES_ON_A_BOARD = 8
MOVES_IN_THE_RECORD = 20


def spoken_names(scene: Scene) -> list[str]:
    return [plain(name) for name in _names(scene)]


def lobby(scene: Scene, voice: str, promise: str) -> Note:
    view, settings, names = scene.view, scene.view.settings, spoken_names(scene)
    seats = []
    for seat, name in zip(view.seats, names, strict=True):
        role = (
            " (host)"
            if seat.player == view.host
            else f" (computer, {seat.level})"
            if seat.level
            else ""
        )
        seats.append(f"{seat.number + 1}. {name}{role}")
    held = [plain(scene.people.get(player, "")) or "a guest" for player in view.held]
    free = settings.capacity - len(seats) - len(held)
    room = f"{words.counted(free, 'seat')} free." if free else "No seats free."
    top = lines(f"## {rulebook.title(settings)}", _games(view), _terms(view), _house(view), *seats)
    rest = lines(
        f"Reserved for {words.listed(held)}." if held else "",
        ("Invite-only." if settings.invite_only else room)
        + " Hints are on for all." * settings.hints,
        voice,
        f"{promise} The host deals once two or more are seated.",
        f"-# {words.PLAY_CHIPS} This lobby closes {countdown(view.expires_at)}.",
    )
    # Without the blank line, Discord would indent the rest under the last seat.
    return Note(f"{top}\n\n{rest}", rows=buttons.lobby(scene))


def choice(scene: Scene, choice: Choice) -> Note:
    view = scene.view
    name, heading = spoken_names(scene)[choice.seat], f"**{rulebook.title(view.settings)}**"
    if view.seats[choice.seat].level:
        return Note(lines(heading, f"{name} is choosing the next game…"))
    prompt = f"**{name} to choose** the game for the next orbit.{_until(view)}"
    default = f" Then it is {VARIANTS[choice.default].name}." if view.settings.clock else ""
    return Note(lines(heading, prompt + default), rows=buttons.games(scene.row.id, choice))


def rules_card(orbit: Orbit) -> Note:
    variant = VARIANTS[orbit.game]
    first, second = rulebook.rules_card(variant)
    return Note(f"**{variant.name}.** {first}\n{second}")


async def street(scene: Scene, hand: PublicHand, voice: str, own: SeatView | None) -> Note:
    view, names = scene.view, spoken_names(scene)
    left = [names[seat.number] for seat in view.seats if seat.left and seat.dealt_in]
    host, chances = view.seat_of(view.host), await _chances(view)
    text = lines(
        street_heading(view, hand),
        dealer.opening(view, hand, names),
        dealer.betting(hand, names, _MOVES_ON_A_BOARD),
        f"Left the table: {words.listed(left)}. {names[host.number]} is host."
        if left and host
        else "",
        dealer.chances(chances, names),
        _prompt(view, hand, names),
        voice,
    )
    picture = await asyncio.to_thread(draw_board, view, _names(scene), own, chances)
    persons_turn = hand.turn if hand.turn and not view.seats[hand.turn.seat].level else None
    return Note(
        text,
        picture,
        buttons.board(scene.row.id, persons_turn, view.settings.coached and not chances),
    )


def street_heading(view: PublicView, hand: PublicHand) -> str:
    heading = f"**{words.hand_count(view, hand)} · {words.street_name(hand.street)}**"
    if view.settings.games == (STUD.key,):
        return heading
    game = hand.variant.name, rulebook.what_wins(hand.variant), rulebook.what_is_wild(hand.wild)
    return f"{heading}\n-# {' · '.join(filter(None, game))}"


async def result(scene: Scene, hand: PublicHand) -> Note:
    text = result_text(scene.view, hand, spoken_names(scene))
    return Note(text, await asyncio.to_thread(draw_result, scene.view, _names(scene)))


def result_text(view: PublicView, hand: PublicHand, names: Names) -> str:
    busted = [names[seat.number] for seat in view.seats if seat.dealt_in and not seat.chips]
    heading = f"**{words.hand_count(view, hand)} · {'Showdown' if hand.shown else 'Result'}**"
    outcome = lines(
        *(f"**{payout.sentence}**" for payout in dealer.payouts(view, hand, names)),
        f"Out of chips: {words.listed(busted)}." if busted else "",
    )
    whole = lines(heading, *dealer.showdown(view, hand, names), outcome)
    return whole if len(whole) <= LONGEST else lines(heading, outcome)  # The picture has the hands.


async def ending(scene: Scene, history: History) -> Note:
    view, names = scene.view, spoken_names(scene)
    if not view.places:
        stacks = " · ".join(f"{names[seat.number]} {seat.chips:,}" for seat in view.seats)
        return Note(lines(dealer.ending(view), f"-# Chips: {stacks}" if view.hand else ""))
    text = lines(f"## {dealer.verdict(view, names)}", dealer.ending(view))
    picture = await asyncio.to_thread(draw_standings, view, _names(scene), history)
    return Note(text, picture, buttons.ending(scene.row.id, view.settings.solo))


def record(scene: Scene) -> Note:
    """Return the line that an outdated lobby or board shrinks to."""
    view, hand, names = scene.view, scene.view.hand, spoken_names(scene)
    if view.phase is Phase.CHOOSING:
        chosen = view.orbit and not view.choice and dealer.choice(view.orbit, names)
        return Note(f"-# {chosen or 'No game was chosen.'}")
    if view.phase is Phase.LOBBY or hand is None:
        title = rulebook.title(view.settings) + (f" with {words.listed(names)}" if names else "")
        return Note(f"-# {' · '.join(filter(None, (title, _terms(view), _house(view))))}")
    moves = dealer.betting(hand, names, MOVES_IN_THE_RECORD)
    moves = moves or ("Nobody had moved." if hand.turn else "No betting.")
    return Note(
        f"-# Hand {hand.number} · {words.street_name(hand.street)}: {moves} Pot {hand.pot:,}."
    )


async def own_cards(view: SeatView) -> Note:
    folded = "" if view.seat.live else " You have folded."
    text = lines(
        f"**{hands.own_hand(view)}**",
        f"Hand {view.hand.number}, {words.street_name(view.hand.street).lower()}.{folded}",
    )
    return Note(text, await asyncio.to_thread(draw_hand, view))


async def _chances(view: PublicView) -> dict[int, float]:
    """Return each seat's chance in a run-out, when all their cards are face up."""
    known = {seat.number: seat.tabled for seat in view.seats if seat.tabled}
    return await asyncio.to_thread(on_the_table, view, known, _ROLLOUTS, 0) if known else {}


def _names(scene: Scene) -> Names:
    return seat_names(scene.view, scene.people)


def _games(view: PublicView) -> str:
    variants = view.settings.variants
    if not view.settings.mix:
        return "" if variants == [STUD] else f"{rulebook.summary(variants[0])}."
    names = (
        v.name + f" (up to {v.seats} seats)" * (v.seats < view.settings.capacity) for v in variants
    )
    return f"An orbit at a time, from {words.listed(names)}."


def _terms(view: PublicView) -> str:
    settings, rules = view.settings, view.settings.rules
    clock = f"{CLOCKS[settings.clock]} a turn" if settings.clock else "no clock"
    count = words.counted(settings.hands, "hand")
    return f"{count} · {rules.stack:,} chips each · {rulebook.stakes(rules)} · {clock}"


def _house(view: PublicView) -> str:
    changed = rulebook.differences(view.settings.rules)
    return f"House rules: {' · '.join(changed)}" if changed else ""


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
    return f"**{names[turn.seat]} to act**: {price}.{_until(view)}"


def _until(view: PublicView) -> str:
    deadline = view.clock.deadline if view.clock else None
    if deadline is None:
        return ""
    if deadline >= view.expires_at:
        return f" Unless someone moves, the table closes {countdown(view.expires_at)}."
    return f" Time runs out {countdown(deadline)}."
