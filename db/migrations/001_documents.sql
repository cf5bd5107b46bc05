-- One row. `id` tells this store from any other; `revision` is the number of the last edit.
CREATE TABLE store (
    id       TEXT    NOT NULL,
    revision INTEGER NOT NULL
) STRICT;

INSERT INTO store VALUES (lower(hex(randomblob(16))), 0);

-- Every edit, never changed or removed. A delete has no body. An uploaded file has a format, and its
-- parameters as a JSON object. The body comes last, so that a list does not read through it.
CREATE TABLE revisions (
    kind       TEXT    NOT NULL,
    id         TEXT    NOT NULL,
    revision   INTEGER NOT NULL,
    time       TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    format     TEXT,
    parameters TEXT,
    body       BLOB,
    PRIMARY KEY (kind, id, revision)
) STRICT;

-- The current revision of each document that exists.
CREATE TABLE documents (
    kind     TEXT    NOT NULL,
    id       TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (kind, id),
    FOREIGN KEY (kind, id, revision) REFERENCES revisions
) STRICT, WITHOUT ROWID;

-- So an edit is one INSERT, and whole or not at all.
CREATE TRIGGER apply_revision AFTER INSERT ON revisions BEGIN
    UPDATE store SET revision = NEW.revision;
    DELETE FROM documents WHERE kind = NEW.kind AND id = NEW.id;
    INSERT INTO documents SELECT NEW.kind, NEW.id, NEW.revision WHERE NEW.body IS NOT NULL;
END;
