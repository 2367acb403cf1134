-- What a server's moderators have chosen. With no row, a season is a month.
CREATE TABLE season_settings (
    guild_id BIGINT PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    months INTEGER NOT NULL CHECK (months IN (1, 3, 12)),
    channel_id BIGINT  -- For champions. NULL leaves that to where the games were played.
);

-- Each season in which anyone has scored. A month is its year times 12, plus 0 for January.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    first_month INTEGER NOT NULL,
    last_month INTEGER NOT NULL,
    closed_at DOUBLE PRECISION,  -- When its places were fixed.
    PRIMARY KEY (guild_id, first_month)
);
CREATE INDEX open_seasons ON seasons (last_month) WHERE closed_at IS NULL;

-- Each match or tournament that two or more people played out.
CREATE TABLE results (
    id TEXT PRIMARY KEY,  -- Its table's, which it may outlive.
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    season INTEGER,  -- By its first month. NULL if too few played to score.
    ended_at DOUBLE PRECISION NOT NULL,
    is_tournament BOOLEAN NOT NULL,
    field INTEGER NOT NULL,  -- How many people played, counting any who are since forgotten.
    is_void BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX results_by_season ON results (guild_id, season, ended_at);

CREATE TABLE finishes (
    result_id TEXT NOT NULL REFERENCES results ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    place INTEGER NOT NULL,  -- Among the people.
    points INTEGER NOT NULL,
    PRIMARY KEY (result_id, player)
);
CREATE INDEX finishes_by_player ON finishes (player);

-- Where each person ended a season. Stored, so that a forgotten champion's title goes to nobody.
CREATE TABLE season_places (
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    place INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, player),
    FOREIGN KEY (guild_id, season) REFERENCES seasons ON DELETE CASCADE
);
CREATE INDEX season_places_by_player ON season_places (player);

-- Each closed season whose champion is still to be announced.
CREATE TABLE unannounced_seasons (
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    -- Where and when it was sent with no answer yet, so that it may be there already.
    sent_to BIGINT,
    sent_at DOUBLE PRECISION,
    PRIMARY KEY (guild_id, season),
    FOREIGN KEY (guild_id, season) REFERENCES seasons ON DELETE CASCADE
);
CREATE INDEX unannounced_seasons_by_due ON unannounced_seasons (due_at);
