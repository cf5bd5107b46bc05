-- The store can be shown as it was at `oldest_revision` or later; a purge has taken what came before.
-- A backup has `is_copy` until its first edit, which then skips every number that its original may have used.
ALTER TABLE store ADD COLUMN oldest_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE store ADD COLUMN is_copy INTEGER NOT NULL DEFAULT 0;

-- A backup of format 1 has no such mark. But SQLite's backup starts a copy's schema version again at 1, which the
-- two statements above have made 3. An original has counted the four statements of format 1 as well.
UPDATE store SET is_copy = revision > 0 AND (SELECT schema_version = 3 FROM pragma_schema_version);

-- The numbers that such edits skipped.
CREATE TABLE gaps (
    first INTEGER PRIMARY KEY,
    last  INTEGER NOT NULL
) STRICT;

DROP TRIGGER apply_revision;
DROP TABLE documents;
ALTER TABLE revisions RENAME TO whole_revisions;

-- Every edit that has not been purged. A delete has no body. An uploaded file has a format, and its parameters
-- as a JSON object. The body comes last, so that a list does not read through it.
--
-- A document's newest body is plain, and has no `base`. Each older one is a reverse delta (db/delta.h) from the
-- body at revision `base`, or from no bytes if that is 0. `depth` counts the deltas that rest on a plain body.
CREATE TABLE revisions (
    kind       TEXT    NOT NULL,
    id         TEXT    NOT NULL,
    revision   INTEGER NOT NULL,
    time       TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    format     TEXT,
    parameters TEXT,
    base       INTEGER,
    depth      INTEGER NOT NULL DEFAULT 0,
    body       BLOB,
    PRIMARY KEY (kind, id, revision)
) STRICT;

INSERT INTO revisions (kind, id, revision, time, format, parameters)
SELECT kind, id, revision, time, format, parameters FROM whole_revisions WHERE length(body) IS NULL;

WITH chain AS MATERIALIZED (
    SELECT kind, id, revision, lead(revision) OVER history AS next, (row_number() OVER history - 1) % 256 AS depth
    FROM whole_revisions WHERE length(body) IS NOT NULL
    WINDOW history AS (PARTITION BY kind, id ORDER BY revision)
)
INSERT INTO revisions
SELECT older.kind, older.id, older.revision, older.time, older.format, older.parameters,
       iif(next IS NULL, NULL, coalesce(newer.revision, 0)), depth,
       iif(next IS NULL, older.body, delta(older.body, newer.body))
FROM chain
CROSS JOIN whole_revisions AS older USING (kind, id, revision)
LEFT JOIN whole_revisions AS newer
       ON (newer.kind, newer.id, newer.revision) = (chain.kind, chain.id, next) AND depth < 255;

DROP TABLE whole_revisions;

-- The current revision of each document that exists.
CREATE TABLE documents (
    kind     TEXT    NOT NULL,
    id       TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (kind, id),
    FOREIGN KEY (kind, id, revision) REFERENCES revisions
) STRICT, WITHOUT ROWID;

INSERT INTO documents
SELECT kind, id, revision
FROM (SELECT kind, id, max(revision) AS revision FROM revisions GROUP BY kind, id)
JOIN revisions USING (kind, id, revision) WHERE length(body) IS NOT NULL;

-- So that the rest of the store follows from each INSERT.
CREATE TRIGGER apply_revision AFTER INSERT ON revisions BEGIN
    INSERT INTO gaps SELECT revision + 1, NEW.revision - 1 FROM store WHERE is_copy AND NEW.revision > revision + 1;
    UPDATE store SET revision = NEW.revision, is_copy = 0;
    DELETE FROM documents WHERE kind = NEW.kind AND id = NEW.id;
    INSERT INTO documents SELECT NEW.kind, NEW.id, NEW.revision WHERE NEW.body IS NOT NULL;
END;
