-- A best hand is read from `best_merit`, which holds its category and ranks, and named when shown.
ALTER TABLE tallies DROP COLUMN best_hand;

-- Drawn in pictures where a person's own name cannot be.
ALTER TABLE people ADD COLUMN username TEXT NOT NULL DEFAULT '';
