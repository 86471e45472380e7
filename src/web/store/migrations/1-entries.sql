-- A game or a study. It is its origin (sgf and game) with its changes, in order.
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    -- The same file or link opens the same entry again.
    fingerprint BLOB UNIQUE,
    -- JSON: the terms and the players. Null for a study.
    game TEXT,
    sgf TEXT NOT NULL
) STRICT;

CREATE TABLE changes (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    -- From 1. Two servers on one folder cannot both write the same number.
    number INTEGER NOT NULL,
    -- The id of the page's command, so that a resent one is known.
    command TEXT,
    change TEXT NOT NULL,
    PRIMARY KEY (entry, number)
) STRICT, WITHOUT ROWID;

-- What the list shows and filters by. It is rewritten with each change.
CREATE TABLE summaries (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    listed INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    kind TEXT NOT NULL,
    rule TEXT NOT NULL,
    result TEXT NOT NULL,
    -- The names, title and date, in lower case.
    words TEXT NOT NULL,
    summary TEXT NOT NULL
) STRICT;

-- A search reads nothing but this index.
CREATE INDEX summaries_by_age ON summaries (listed, updated, entry, kind, rule, result, words);

CREATE TABLE reviews (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    review TEXT NOT NULL
) STRICT;

-- The JSON games of version 0.1 that have been taken in. A game that is deleted later stays deleted.
CREATE TABLE taken_files (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The line and result under which the explorer counts an entry.
CREATE TABLE explored (
    entry INTEGER PRIMARY KEY REFERENCES entries,
    result INTEGER NOT NULL,
    line TEXT NOT NULL
) STRICT;

-- Every position of those lines, with the move that followed. See positions.rs for both numbers.
CREATE TABLE sightings (
    position INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    move INTEGER,
    result INTEGER NOT NULL,
    PRIMARY KEY (position, entry)
) STRICT, WITHOUT ROWID;

-- Sums over the sightings of the early positions, which have too many to count for each query.
CREATE TABLE tallies (
    position INTEGER NOT NULL,
    move INTEGER NOT NULL,
    result INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (position, move, result)
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzles (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL UNIQUE,
    -- JSON: a line that ends in the position.
    line TEXT NOT NULL,
    entry INTEGER REFERENCES entries ON DELETE SET NULL,
    solved INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX puzzles_by_entry ON puzzles (entry);
