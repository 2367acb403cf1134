"""Where the released names of `render` are now. `engine/_moved/hook.py` explains the table."""

from engine._moved.hook import Table

MOVED: Table = {
    "render.alt": "render.text.alt_text",
    "render.board": "render.pictures.board",
    "render.canvas": "render.paint.canvas",
    "render.cards": "render.pictures.cards",
    "render.dealer": "render.text.announcements",
    "render.hand": "render.pictures.hand",
    "render.hands": "render.text.hand_names",
    "render.names": "render.text.names",
    "render.narration": "render.text.screen_reader",
    "render.parts": "render.pictures.parts",
    "render.result": "render.pictures.result",
    "render.rulebook": "render.text.rulebook",
    "render.scores": "render.pictures.scores",
    "render.shapes": "render.paint.shapes",
    "render.standings": "render.pictures.standings",
    "render.story": "render.text.hand_history",
    "render.theme": "render.paint.theme",
    "render.words": "render.text.poker_terms",
    "render.words:counted": "render.text.grammar:counted",
    "render.words:listed": "render.text.grammar:listed",
    "render.words:ordinal": "render.text.grammar:ordinal",
}
