-- Makes format 2 of marks.db from format 1. A `batch` or an `id` is from the clock, in milliseconds,
-- and always rises, so that the rows of merged records interleave.

ALTER TABLE students ADD COLUMN own_deadline INTEGER;
ALTER TABLE students ADD COLUMN time_is_older INTEGER NOT NULL DEFAULT 0;
-- These three follow from `corrections`.
ALTER TABLE students ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE students ADD COLUMN given_name TEXT NOT NULL DEFAULT '';
ALTER TABLE students ADD COLUMN former_ids TEXT NOT NULL DEFAULT '[]';

-- Work that waits for an owner, and all the work of students whom a correction has touched.
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,             -- the id that it came under
    code TEXT NOT NULL,
    claim TEXT NOT NULL CHECK (claim IN ('own', 'remembered', 'none')),
    person TEXT NOT NULL,           -- the name that it came under
    details TEXT NOT NULL,          -- JSON, as in `students`
    could_be TEXT NOT NULL          -- JSON: students' ids
);

CREATE INDEX hand_ins_by_name ON hand_ins (name);

CREATE TABLE hand_in_files (
    hand_in INTEGER NOT NULL,
    path TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (hand_in, path)
);

-- Rows are added and marked as undone, but never removed.
CREATE TABLE corrections (
    batch INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('rename', 'remove', 'merge', 'split', 'give', 'leave out')),
    student TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    hand_in INTEGER NOT NULL,
    paths TEXT NOT NULL,            -- JSON
    adds INTEGER NOT NULL,
    makes_student INTEGER NOT NULL,
    ends_student INTEGER NOT NULL,
    comment TEXT NOT NULL,
    undone_at INTEGER
);

ALTER TABLE decisions RENAME TO old_decisions;

-- Rows are added and marked as undone, but never removed.
CREATE TABLE decisions (
    student TEXT NOT NULL,          -- who holds its hand-in now; empty while nobody does
    batch INTEGER NOT NULL,
    criterion TEXT NOT NULL,        -- as `rubric_version` has it
    marks REAL,                     -- NULL goes back to the grader's verdict
    note TEXT NOT NULL,
    made_at INTEGER NOT NULL,       -- seconds since 1970, UTC
    code TEXT NOT NULL,
    undone_at INTEGER,
    made_for TEXT NOT NULL,
    hand_in INTEGER NOT NULL,       -- 0 if the work is not in `hand_ins`
    path TEXT,                      -- the main file; NULL if it is not known
    rubric_version TEXT NOT NULL,
    PRIMARY KEY (made_for, batch, criterion)
);

-- Format 1 did not say which rubric a decision was made by, so that is told from its time. Today's
-- rubric held from its first marking; if it is the newest, also from the second after its first use.
WITH today AS (
    SELECT json_extract(CAST(value AS TEXT), '$.version') AS version
    FROM settings WHERE name = 'scheme'
), since AS (
    SELECT min(time) AS time FROM (
        SELECT marked_at AS time FROM students WHERE rubric_version IN today
        UNION ALL
        SELECT (first_used + 1) * 1000 FROM rubrics
        WHERE version IN today AND rowid = (SELECT max(rowid) FROM rubrics))
)
INSERT INTO decisions
SELECT old.*, old.student, 0,
    (SELECT coalesce(json_extract(details, '$.main_file'), '') FROM students
     WHERE id = old.student AND code = old.code),
    coalesce(
        (SELECT version FROM rubrics
         WHERE version NOT IN today AND first_used <= old.made_at
           AND old.batch < (SELECT time FROM since)
         ORDER BY rowid DESC),
        (SELECT version FROM today), '')
FROM old_decisions AS old;

DROP TABLE old_decisions;
CREATE INDEX decisions_by_batch ON decisions (batch);
CREATE INDEX decisions_by_student ON decisions (student);

CREATE TABLE line_comments (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,          -- these three as in `decisions`
    made_for TEXT NOT NULL,
    hand_in INTEGER NOT NULL,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    code TEXT NOT NULL,             -- the line's text, by which it is found again
    comment TEXT NOT NULL           -- empty once it is removed
);

CREATE INDEX line_comments_by_student ON line_comments (student);

CREATE TABLE comment_bank (
    comment TEXT PRIMARY KEY,
    criterion TEXT NOT NULL,
    uses INTEGER NOT NULL
);

-- A student's last row is where they stood when marks last moved.
CREATE TABLE changes (
    student TEXT NOT NULL,
    batch INTEGER NOT NULL,
    was TEXT NOT NULL,              -- empty in their first row
    became TEXT NOT NULL,
    why TEXT NOT NULL,
    details TEXT NOT NULL,          -- JSON
    marks TEXT NOT NULL,            -- JSON: each criterion's id, and then its mark
    PRIMARY KEY (student, batch)
);

CREATE INDEX changes_by_batch ON changes (batch);

-- Students whom a run has yet to reach.
CREATE TABLE awaited (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    other_ids TEXT NOT NULL,        -- JSON
    needs_download INTEGER NOT NULL,
    why TEXT NOT NULL               -- for the history, if a correction changed their files
);

CREATE TABLE warnings (
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    about TEXT NOT NULL             -- JSON
);

-- All that anonymous marking hides. Rows are never removed.
CREATE TABLE names (
    name TEXT NOT NULL UNIQUE
);
