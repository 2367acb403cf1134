-- A server's weekly game.
CREATE TABLE nights (
    guild_id BIGINT NOT NULL PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    night TEXT NOT NULL  -- As JSON.
);

-- One week's game, from when it is planned until its last post is out. It outlives a night that
-- is stopped, so as to say so. Times are by the system's clock, since they belong to dates.
CREATE TABLE night_lobbies (
    id TEXT NOT NULL PRIMARY KEY,  -- Also that of its table or tournament, which so opens once.
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    opens_at DOUBLE PRECISION NOT NULL,
    starts_at DOUBLE PRECISION NOT NULL,
    deals_at DOUBLE PRECISION NOT NULL,  -- Later than the start after an outage. Then when it ended.
    message_id BIGINT,
    changes INTEGER NOT NULL,
    drawn INTEGER NOT NULL,  -- How many of those its message shows.
    reminded_of DOUBLE PRECISION,  -- The value of deals_at that the last reminder gave.
    sending_since DOUBLE PRECISION,  -- Set while a post that mentions people is on its way.
    waiting_since DOUBLE PRECISION,  -- Set while there is nowhere to deal.
    room_id BIGINT,  -- The channel or thread in which it is dealt.
    outcome TEXT,
    due_at DOUBLE PRECISION NOT NULL
);
CREATE UNIQUE INDEX one_coming_lobby_in_a_server ON night_lobbies (guild_id) WHERE outcome IS NULL;
CREATE INDEX night_lobbies_by_due ON night_lobbies (due_at);

CREATE TABLE night_entrants (
    lobby_id TEXT NOT NULL REFERENCES night_lobbies ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    arrival INTEGER NOT NULL,  -- Rises with each who joins.
    PRIMARY KEY (lobby_id, player)
);
CREATE INDEX night_entrants_by_player ON night_entrants (player);
