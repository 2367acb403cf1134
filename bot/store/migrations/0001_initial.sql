-- One row: the time of the latest commit, by which a restart knows how long it may have been down.
CREATE TABLE pulse (at REAL NOT NULL);
INSERT INTO pulse VALUES (0);

-- Each server in which a table has been opened.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL  -- When the bot was found to have been removed from it.
);

CREATE TABLE tables (
    id TEXT NOT NULL PRIMARY KEY,
    guild_id INTEGER,  -- NULL in a DM.
    channel_id INTEGER NOT NULL,
    voice_id INTEGER,
    status TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'over', 'frozen')),
    seq INTEGER NOT NULL,  -- Of its latest event.
    due_at REAL,  -- When it next needs the timer, in seconds since 1970.
    owed REAL NOT NULL  -- Seconds of outage since that was set.
);
CREATE INDEX tables_by_server ON tables (guild_id, status);
CREATE INDEX tables_by_channel ON tables (channel_id);  -- In the order opened, by rowid.
CREATE UNIQUE INDEX one_live_table_in_a_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX live_tables_by_voice ON tables (voice_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_in_play ON tables (status) WHERE status = 'playing';
CREATE INDEX tables_by_due ON tables (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE log (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE INDEX hand_ends ON log (table_id, seq) WHERE kind = 'hand-ended';

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Part of the nonce, so never used twice.
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seq INTEGER NOT NULL,  -- The event as of which it is drawn.
    lane TEXT NOT NULL,
    not_before REAL NOT NULL,
    player TEXT
);
CREATE INDEX outbox_by_lane ON outbox (lane, id);
CREATE INDEX outbox_by_table ON outbox (table_id);

-- Posted messages that may yet be edited or deleted.
CREATE TABLE messages (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;

-- The log knows people only as `player`. Deleting a row here leaves an anonymous seat there.
CREATE TABLE people (
    player TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL UNIQUE,
    dm_channel_id INTEGER,
    dm_closed INTEGER NOT NULL DEFAULT 0,
    solo_game TEXT,
    solo_level TEXT,
    solo_opponents INTEGER,
    solo_hands INTEGER,
    tipped INTEGER NOT NULL DEFAULT 0,
    last_rules TEXT,
    preferences TEXT NOT NULL DEFAULT '{}'
) WITHOUT ROWID;

-- By table, because a person has a different name in each server.
CREATE TABLE names (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE INDEX names_by_player ON names (player);

-- Running totals, so that stats cost the same however many hands there have been.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,  -- 0 for play in a DM.
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    month TEXT NOT NULL,  -- As 2026-12, in UTC.
    rivals TEXT NOT NULL,  -- 'people', or the computer's level.
    name TEXT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    best_hand TEXT,
    best_merit INTEGER,
    PRIMARY KEY (guild_id, player, month, rivals)
) WITHOUT ROWID;
CREATE INDEX tallies_by_player ON tallies (player);

CREATE TABLE saved_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Carried by buttons, so never used twice.
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    player TEXT REFERENCES people ON DELETE SET NULL,  -- Who saved them.
    rules TEXT NOT NULL,
    UNIQUE (guild_id, name)
);
