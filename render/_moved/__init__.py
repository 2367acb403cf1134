"""Where the released names of `render` are now. `engine/_moved/hook.py` explains the table."""

from engine._moved.hook import Adapted, Table


def _adapted(home: str, adaptor: str) -> Adapted:
    return Adapted(home, f"render._moved.adaptors:{adaptor}")


MOVED: Table = {
    "render.alt": "render.text.alt_text",
    "render.board": "render.pictures.board",
    "render.board:seat_cards": "render.pictures.seats:seat_cards",
    "render.board:seat_status": _adapted("render.pictures.seats:seat_status", "seat_status"),
    "render.canvas": "render.paint.canvas",
    "render.cards": "render.pictures.cards",
    "render.dealer": "render.text.announcements",
    "render.hand": "render.pictures.hand",
    "render.hands": "render.text.hand_names",
    "render.names": "render.text.names",
    "render.names:drawable": "render.pictures.drawn_names:drawable",
    "render.narration": "render.text.screen_reader",
    "render.parts": "render.pictures.parts",
    "render.parts:panel": "render.pictures.parts:tile",
    "render.result": "render.pictures.result",
    "render.rulebook": "render.text.rulebook",
    "render.scores": "render.pictures.scores",
    "render.scores:Record": _adapted("engine.totals:Totals", "Record"),
    "render.scores:Standing": _adapted("engine.totals:Standing", "Standing"),
    "render.scores:draw_leaderboard": _adapted(
        "render.pictures.scores:draw_leaderboard", "draw_leaderboard"
    ),
    "render.scores:draw_stats": _adapted("render.pictures.scores:draw_stats", "draw_stats"),
    "render.shapes": "render.paint.shapes",
    "render.shapes:LEVELS": "render.paint.shapes:SHADES",
    "render.shapes:Shape": _adapted("render.paint.shapes:Shape", "Shape"),
    "render.shapes:font": _adapted("render.paint.fonts:font", "font"),
    "render.paint.shapes:Shape.levels": _adapted(
        "render.paint.shapes:Shape.shades", "shape_levels"
    ),
    "render.standings": "render.pictures.standings",
    "render.story": "render.text.hand_history",
    "render.theme": "render.paint.theme",
    "render.words": "render.text.poker_terms",
    "render.words:counted": "render.text.grammar:counted",
    "render.words:listed": "render.text.grammar:listed",
    "render.words:ordinal": "render.text.grammar:ordinal",
    "render.words:status": _adapted("render.text.status:status_of", "status"),
}
