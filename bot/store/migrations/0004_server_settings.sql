-- What its moderators have chosen, as JSON.
ALTER TABLE servers ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
