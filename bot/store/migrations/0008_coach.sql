-- How well a person played at a table, from the first time that they asked for a review of it.
CREATE TABLE grades (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    decisions INTEGER NOT NULL,
    chips DOUBLE PRECISION NOT NULL,  -- Given up, in all.
    big_bets DOUBLE PRECISION NOT NULL,  -- The same, each by its own hand's stakes.
    mistakes TEXT NOT NULL,  -- The costliest, as JSON. They point into the log, and hold no card.
    PRIMARY KEY (table_id, player)
);
CREATE INDEX grades_by_player ON grades (player);

-- Each day's decisions, kept so that an upgrade cannot change them in the middle of the day.
CREATE TABLE dailies (
    day INTEGER NOT NULL PRIMARY KEY,  -- Since 1970, in UTC.
    puzzles TEXT NOT NULL  -- As JSON.
);

CREATE TABLE daily_answers (
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    day INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- From 1.
    move TEXT NOT NULL,
    PRIMARY KEY (player, day, number)
);
