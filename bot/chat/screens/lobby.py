"""What the lobby says, and the line that it shrinks to."""

from bot.chat.screens import controls
from bot.chat.screens.message import Note, countdown, lines, plain, spoken_names
from bot.tables import Scene
from engine.rules import Settings
from engine.variants import STUD
from engine.views import PublicSeat, PublicView
from render.text import grammar, poker_terms, rulebook

CLOCKS = {30: "30 s", 60: "60 s", 120: "2 min", 24 * 60 * 60: "24 h"}


def note(scene: Scene, voice: str, promise: str) -> Note:
    view, settings, names = scene.view, scene.view.settings, spoken_names(scene)
    seats = [f"{s.number + 1}. {names[s.number]}{_role(view, s)}" for s in view.seats]
    held = [plain(scene.people.get(player, "")) or "a guest" for player in view.held]
    free = settings.capacity - len(seats) - len(held)
    room = f"{grammar.counted(free, 'seat')} free." if free else "No seats free."
    start = (
        view.starts_at and f"**Starts <t:{round(view.starts_at)}:F>**, {countdown(view.starts_at)}."
    )
    about = _games(settings), _terms(settings), _house(settings)
    top = lines(f"## {rulebook.title(settings)}", start or "", *about, *seats)
    rest = lines(
        f"Reserved for {grammar.listed(held)}." if held else "",
        ("Invite-only." if settings.invite_only else room)
        + " Hints are on for all." * settings.hints
        + " Latecomers can join." * settings.late_joining
        + " Rebuys are on." * settings.rebuys,
        voice,
        f"{promise} The host deals once two or more are seated.",
        f"-# {poker_terms.PLAY_CHIPS} This lobby closes {countdown(view.expires_at)}.",
    )
    # Without the blank line, Discord would indent the rest under the last seat.
    return Note(f"{top}\n\n{rest}", rows=controls.lobby(scene))


def record(scene: Scene) -> str:
    settings, names = scene.view.settings, spoken_names(scene)
    title = rulebook.title(settings) + (f" with {grammar.listed(names)}" if names else "")
    return " · ".join(filter(None, (title, _terms(settings), _house(settings))))


def _role(view: PublicView, seat: PublicSeat) -> str:
    if seat.level:
        return f" (computer, {seat.level})"
    return " (host)" if seat.player == view.host else ""


def _games(settings: Settings) -> str:
    variants = settings.variants
    if not settings.mix:
        return "" if variants == [STUD] else f"{rulebook.summary(variants[0])}."
    names = (v.name + f" (up to {v.seats} seats)" * (v.seats < settings.capacity) for v in variants)
    return f"An orbit at a time, from {grammar.listed(names)}."


def _terms(settings: Settings) -> str:
    rules, length = settings.rules, grammar.counted(settings.hands, "hand")
    if settings.doubling:
        length = f"Stakes double every {settings.doubling} hands until one player is left"
    clock = f"{CLOCKS[settings.clock]} a turn" if settings.clock else "no clock"
    return f"{length} · {rules.stack:,} chips each · {rulebook.stakes(rules)} · {clock}"


def _house(settings: Settings) -> str:
    changed = rulebook.differences(settings.rules)
    return f"House rules: {' · '.join(changed)}" if changed else ""
