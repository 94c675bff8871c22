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
    marked_at = excluded.marked_at, revision = hex(randomblob(8));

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
ON CONFLICT (student, batch, criterion) DO UPDATE SET
    undone_at = coalesce(undone_at, excluded.undone_at);

UPDATE main.students SET revision = hex(randomblob(8))
WHERE id IN (SELECT student FROM other.decisions);

INSERT OR IGNORE INTO main.rubrics SELECT * FROM other.rubrics;
