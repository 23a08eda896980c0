-- For both SQLite and PostgreSQL. No worlds depend on these tables, and older servers ignore them.

CREATE TABLE IF NOT EXISTS lifepool_classes (
    code text PRIMARY KEY,
    -- Its maker's. It is empty for the admin.
    address text NOT NULL,
    frozen bigint NOT NULL,
    -- Its worlds are being deleted, so nobody joins.
    closed bigint NOT NULL,
    last_used bigint NOT NULL,
    details bytea NOT NULL
);

-- What each pupil gets a copy of.
CREATE TABLE IF NOT EXISTS lifepool_class_contents (
    class text PRIMARY KEY,
    crc bigint NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE IF NOT EXISTS lifepool_pupils (
    class text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    -- The same for names that look alike.
    plain_name text NOT NULL,
    world text NOT NULL,
    return_code text NOT NULL,
    -- Fingerprints of the players who need no return code, with spaces between them.
    players text NOT NULL,
    -- It is 0 until they hand in.
    handed_in bigint NOT NULL,
    note text NOT NULL,
    PRIMARY KEY (class, plain_name)
)
