-- A run of a table's events that has been moved out of `log`: its lobby, or a hand from its deal
-- until the next. The bot fills this as it runs, so that an upgrade waits for none of it.
CREATE TABLE packs (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    last_at DOUBLE PRECISION NOT NULL,  -- The date of its last event.
    -- Copied from its `hand-ended` event, if it has one, so that listing hands opens no pack.
    end_seq INTEGER,
    nets TEXT,  -- As JSON.
    format INTEGER NOT NULL,
    events BLOB NOT NULL,
    PRIMARY KEY (table_id, last_seq)
);
