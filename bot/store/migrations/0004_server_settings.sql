-- What its moderators have chosen, as JSON.
ALTER TABLE servers ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';

-- By Discord's id and with no reference to `people`, so that `/stud forget` does not lift a bar.
CREATE TABLE bars (
    guild_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
