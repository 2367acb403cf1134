"""Where the released names of `engine` are now. `engine/_moved/hook.py` explains the table."""

from engine._moved.hook import Adapted, Table

EXPLAIN = "render.text.refusals:explain"

MOVED: Table = {
    "engine.errors:Impossible.reason": Adapted(EXPLAIN, "engine._moved.sentences:reason"),
    "engine.rules:Rules.objection": Adapted(
        "engine.rules:Rules.flaw", "engine._moved.sentences:objection"
    ),
    "engine.rules:Settings.objection": Adapted(
        "engine.rules:Settings.flaw", "engine._moved.sentences:objection"
    ),
}
