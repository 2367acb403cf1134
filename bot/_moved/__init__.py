"""Where the released names of `bot` are now. `engine/_moved/hook.py` explains the table."""

from bot._moved import chat
from engine._moved.hook import Table

MOVED: Table = {
    "bot.alarm": "bot.jobs.alarm",
    "bot.archive": "bot.tables.archive",
    "bot.delivery": "bot.jobs.delivery",
    "bot.doctor": "bot.cli.commands.doctor",
    "bot.monitor": "bot.jobs.monitor",
    "bot.pacing": "bot.tables.due",
    "bot.posts": "bot.tables.posts",
    "bot.private_posts": "bot.tables.private_posts",
    "bot.replay": "bot.cli.commands.replay",
    "bot.retention": "bot.jobs.retention",
    "bot.scoring": "bot.tables.scoring",
    "bot.store.records": "bot.store.rows",
    "bot.tables:log": "bot.tables.submit:log",
    "bot.timers": "bot.jobs.timers",
    "bot.workshop": "bot.cli.commands.workshop",
    **chat.MOVED,
}
