-- For both SQLite and PostgreSQL. No worlds depend on these tables, and older servers ignore them.

-- `details` is what a page shows. The columns before it are those that queries need.
CREATE TABLE IF NOT EXISTS lifepool_creations (
    id text PRIMARY KEY,
    -- A later creation has a higher one.
    serial bigint NOT NULL UNIQUE,
    waiting bigint NOT NULL,
    own_rules bigint NOT NULL,
    challenge bigint NOT NULL,
    unlisted bigint NOT NULL,
    likes bigint NOT NULL DEFAULT 0,
    reports bigint NOT NULL DEFAULT 0,
    bytes bigint NOT NULL,
    -- These two are empty where there is none.
    address text NOT NULL,
    remix_of text NOT NULL,
    words text NOT NULL,
    details bytea NOT NULL
);
CREATE INDEX IF NOT EXISTS lifepool_creations_by_likes ON lifepool_creations (likes, serial);
CREATE INDEX IF NOT EXISTS lifepool_creations_by_address ON lifepool_creations (address, bytes);
CREATE INDEX IF NOT EXISTS lifepool_creations_by_original ON lifepool_creations (remix_of);

CREATE TABLE IF NOT EXISTS lifepool_creation_contents (
    creation text PRIMARY KEY,
    crc bigint NOT NULL,
    data bytea NOT NULL
);

-- Likes and reports. A like has an empty reason.
CREATE TABLE IF NOT EXISTS lifepool_creation_votes (
    creation text NOT NULL,
    kind text NOT NULL,
    player text NOT NULL,
    address text NOT NULL,
    reason text NOT NULL,
    time bigint NOT NULL,
    PRIMARY KEY (creation, kind, player)
);

-- The best solution of each challenge. The creation is empty for the campaign's.
CREATE TABLE IF NOT EXISTS lifepool_solutions (
    creation text NOT NULL,
    fingerprint text NOT NULL,
    cells bigint NOT NULL,
    solution text NOT NULL,
    PRIMARY KEY (creation, fingerprint)
);

-- The mode that the admin has chosen, and a row for each scene that has been added once.
CREATE TABLE IF NOT EXISTS lifepool_gallery_settings (name text PRIMARY KEY, value text NOT NULL)
