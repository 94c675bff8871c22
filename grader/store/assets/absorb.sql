-- Copies the attached record `other` into `main`. Running it twice changes nothing more.

-- The later marking wins, but a hand-in always outranks "missing".
CREATE TEMP TABLE taken AS
SELECT theirs.id FROM other.students AS theirs LEFT JOIN main.students AS ours USING (id)
WHERE ours.id IS NULL
   OR (theirs.status != 'missing', theirs.marked_at) > (ours.status != 'missing', ours.marked_at);

INSERT INTO main.students SELECT * FROM other.students WHERE id IN taken
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, status = excluded.status, details = excluded.details,
    code = excluded.code, rubric_version = excluded.rubric_version,
    marked_at = excluded.marked_at, own_deadline = excluded.own_deadline,
    time_is_older = excluded.time_is_older, revision = hex(randomblob(8));

DELETE FROM main.verdicts WHERE student IN taken;
INSERT INTO main.verdicts SELECT * FROM other.verdicts WHERE student IN taken;
DELETE FROM main.files WHERE student IN taken;
INSERT INTO main.files SELECT * FROM other.files WHERE student IN taken;
INSERT OR REPLACE INTO main.evidence SELECT * FROM other.evidence WHERE student IN taken;
DROP TABLE taken;

UPDATE main.students AS ours SET comment = theirs.comment, revision = hex(randomblob(8))
FROM other.students AS theirs
WHERE theirs.id = ours.id AND ours.comment = '' AND theirs.comment != '';

UPDATE main.students AS ours SET chosen_main = theirs.chosen_main, revision = hex(randomblob(8))
FROM other.students AS theirs
WHERE theirs.id = ours.id AND ours.chosen_main = '' AND theirs.chosen_main != '';

INSERT INTO main.decisions SELECT * FROM other.decisions WHERE true
ON CONFLICT (made_for, batch, criterion) DO UPDATE SET
    undone_at = coalesce(undone_at, excluded.undone_at);

UPDATE main.students SET revision = hex(randomblob(8))
WHERE id IN (SELECT student FROM other.decisions UNION SELECT student FROM other.line_comments);

INSERT INTO main.corrections SELECT * FROM other.corrections WHERE true
ON CONFLICT (batch) DO UPDATE SET undone_at = coalesce(undone_at, excluded.undone_at);

DELETE FROM main.awaited WHERE id IN (SELECT id FROM other.students);
INSERT OR REPLACE INTO main.awaited SELECT * FROM other.awaited;
INSERT INTO main.warnings SELECT * FROM other.warnings EXCEPT SELECT * FROM main.warnings;

-- Two histories of one student would not join up, so only newcomers bring theirs.
INSERT INTO main.changes SELECT * FROM other.changes
WHERE student NOT IN (SELECT student FROM main.changes);

INSERT OR IGNORE INTO main.rubrics SELECT * FROM other.rubrics;
INSERT OR IGNORE INTO main.hand_ins SELECT * FROM other.hand_ins;
INSERT OR IGNORE INTO main.hand_in_files SELECT * FROM other.hand_in_files;
INSERT OR IGNORE INTO main.line_comments SELECT * FROM other.line_comments;
INSERT OR IGNORE INTO main.comment_bank SELECT * FROM other.comment_bank;
INSERT OR IGNORE INTO main.names SELECT * FROM other.names;
