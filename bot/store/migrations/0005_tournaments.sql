-- A tournament has a row here too, and so a log, a timer, posts and names, as a table has.
ALTER TABLE tables ADD COLUMN is_tournament INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN tournament_id TEXT;  -- The one that a table belongs to.
ALTER TABLE tables ADD COLUMN number INTEGER NOT NULL DEFAULT 0;  -- In that tournament.
-- The channel in which such a table has a thread. Its channel_id is 0 until that is opened.
ALTER TABLE tables ADD COLUMN parent_id INTEGER;
CREATE INDEX tables_by_tournament ON tables (tournament_id) WHERE tournament_id IS NOT NULL;

-- A tournament's only table shares its channel, and nothing else may.
DROP INDEX one_live_table_in_a_channel;
CREATE UNIQUE INDEX one_live_table_in_a_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing') AND NOT is_tournament AND channel_id != 0;
CREATE UNIQUE INDEX one_live_game_in_a_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing') AND tournament_id IS NULL;
