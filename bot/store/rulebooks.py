"""House rules that a server has saved under a name."""

from bot.store import codec
from bot.store.database import Database
from bot.store.rows import SavedRules
from engine.rules import PlayerId, Rules


class Rulebooks:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def of(self, guild_id: int) -> list[SavedRules]:
        sql = "SELECT id, name, player, rules FROM saved_rules WHERE guild_id = ? ORDER BY name"
        rows = await self._db.rows(sql, guild_id)
        return [SavedRules(i, name, by, codec.decode_rules(text)) for i, name, by, text in rows]

    async def save(self, guild_id: int, name: str, player: PlayerId, rules: Rules) -> None:
        """Rules that replace others get a new id, so that an old button cannot delete them."""
        async with self._db.transaction(guild_id) as db:
            sql = "DELETE FROM saved_rules WHERE guild_id = ? AND name = ?"
            await db.execute(sql, (guild_id, name))
            sql = "INSERT INTO saved_rules (guild_id, name, player, rules) VALUES (?, ?, ?, ?)"
            await db.execute(sql, (guild_id, name, player, codec.encode(rules)))

    async def delete(self, saved: SavedRules) -> None:
        await self._db.rows("DELETE FROM saved_rules WHERE id = ?", saved.id)
