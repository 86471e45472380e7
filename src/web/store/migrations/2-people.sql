-- What `fivefold serve` adds. Times are milliseconds since 1970.

-- A guest has no name and no password.
CREATE TABLE people (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    -- The name without case or Unicode form.
    name_key TEXT UNIQUE,
    -- An Argon2id hash with its salt and parameters.
    password TEXT,
    is_admin INTEGER NOT NULL DEFAULT 0,
    is_suspended INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL
) STRICT;

CREATE TABLE logins (
    -- The SHA-256 of the cookie.
    token BLOB PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX logins_by_person ON logins (person);

-- Null under `fivefold play`, and for a game between two people.
ALTER TABLE entries ADD COLUMN owner INTEGER REFERENCES people ON DELETE CASCADE;
CREATE INDEX entries_by_owner ON entries (owner) WHERE owner IS NOT NULL;

ALTER TABLE puzzles ADD COLUMN owner INTEGER REFERENCES people ON DELETE CASCADE;
CREATE INDEX puzzles_by_owner ON puzzles (owner);

-- The entries that are games between two people.
CREATE TABLE tables (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    rule TEXT NOT NULL,
    is_rated INTEGER NOT NULL,
    is_public INTEGER NOT NULL,
    -- Set once, in the transaction that stores the result and the ratings.
    ended INTEGER
) STRICT;

CREATE INDEX running_tables ON tables (entry) WHERE ended IS NULL;

CREATE TABLE seats (
    entry INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- 0 or 1.
    seat INTEGER NOT NULL,
    person INTEGER REFERENCES people ON DELETE SET NULL,
    -- Before the game. Null for a guest.
    rating INTEGER,
    is_provisional INTEGER NOT NULL,
    -- After a rated game.
    new_rating INTEGER,
    -- 2 for a win, 1 for a draw, 0 for a loss. Null while the game runs, and if it was aborted.
    score INTEGER,
    is_muted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (entry, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_person ON seats (person);

CREATE TABLE ratings (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    rule TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    PRIMARY KEY (person, rule)
) STRICT, WITHOUT ROWID;

CREATE INDEX ratings_by_rank ON ratings (rule, rating);

CREATE TABLE chat (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    entry INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    -- The id of the page's command, so that a resent line is stored once.
    command TEXT NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (entry, command)
) STRICT;

CREATE INDEX chat_by_person ON chat (person);

-- The offers that were made as links. The others last only while their maker is there.
CREATE TABLE invitations (
    id TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    terms TEXT NOT NULL,
    made INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (is_registration_open INTEGER NOT NULL) STRICT;
INSERT INTO settings VALUES (1);
