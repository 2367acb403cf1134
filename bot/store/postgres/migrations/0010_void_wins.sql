-- What each result added to a person's tallies, so that a void one can be left out of them.
ALTER TABLE finishes ADD COLUMN matches INTEGER NOT NULL DEFAULT 1;  -- One for each seat.
ALTER TABLE finishes ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;  -- None behind a computer.
-- Earlier rows do not say whether a computer came first.
UPDATE finishes SET wins = 1 WHERE place = 1;
