-- Seconds by which the system's clock is ahead of the bot's, which leaves out every step.
-- Deadlines are by the bot's clock, so a restart needs this to read them.
ALTER TABLE pulse ADD COLUMN clock_offset REAL NOT NULL DEFAULT 0;
