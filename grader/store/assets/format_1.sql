-- Format 1 of marks.db. A new record starts so too, and each later format is made from the last.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

-- Each version of the rubric that has marked here, without its checks.
CREATE TABLE rubrics (
    version TEXT PRIMARY KEY,
    scheme TEXT NOT NULL,           -- JSON
    first_used INTEGER NOT NULL     -- seconds since 1970, UTC
);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('marked', 'missing', 'error')),
    details TEXT NOT NULL,          -- JSON: language, main file, notes, hand-in time and so on
    code TEXT NOT NULL,             -- the fingerprint of the files
    rubric_version TEXT NOT NULL,
    marked_at INTEGER NOT NULL,     -- milliseconds since 1970, UTC
    chosen_main TEXT NOT NULL DEFAULT '',
    comment TEXT NOT NULL DEFAULT '',
    revision TEXT NOT NULL DEFAULT ''   -- drawn at random on each change
);

-- The grader's own verdicts. Decisions never alter them.
CREATE TABLE verdicts (
    student TEXT NOT NULL,
    position INTEGER NOT NULL,
    criterion TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('earned', 'lost', 'review', 'partial')),
    earned REAL NOT NULL,
    message TEXT NOT NULL,
    same_fault_as TEXT NOT NULL,
    PRIMARY KEY (student, position)
) WITHOUT ROWID;

-- Apart from the verdicts, so that a class's summary never reads it.
CREATE TABLE evidence (
    student TEXT PRIMARY KEY,
    criteria TEXT NOT NULL          -- JSON: an object for each verdict, in order
);

CREATE TABLE files (
    student TEXT NOT NULL,
    path TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (student, path)
);

-- Rows are added and marked as undone, but never removed.
CREATE TABLE decisions (
    student TEXT NOT NULL,
    batch INTEGER NOT NULL,         -- always rises; from the clock, so merged records interleave
    criterion TEXT NOT NULL,
    marks REAL,                     -- NULL goes back to the grader's verdict
    note TEXT NOT NULL,
    made_at INTEGER NOT NULL,       -- seconds since 1970, UTC
    code TEXT NOT NULL,
    undone_at INTEGER,
    PRIMARY KEY (student, batch, criterion)
);

CREATE INDEX decisions_by_batch ON decisions (batch);
