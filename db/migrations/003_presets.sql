-- The newest version of each preset that the store has been offered, counted from 1 as in db/preset_versions.txt.
-- An older version in the store is then someone's choice. The history cannot tell that, since it may be purged.
CREATE TABLE preset_versions (
    kind    TEXT    NOT NULL,
    id      TEXT    NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- Why a revision is there, for those that Prowl made itself.
CREATE TABLE notes (
    revision INTEGER PRIMARY KEY,
    note     TEXT    NOT NULL
) STRICT;
