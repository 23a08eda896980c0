CREATE TABLE lifepool_format (version integer NOT NULL);

-- A node's row is the lease on all its worlds. One that has run out is deleted, never renewed.
CREATE TABLE lifepool_nodes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    address text NOT NULL,
    password text NOT NULL,
    countersign text NOT NULL,
    expires timestamptz NOT NULL,
    vitals bytea,
    report bytea
);

-- The epoch grows with each claim. The columns after it repeat what the world's head says.
CREATE TABLE lifepool_worlds (
    id text PRIMARY KEY,
    node bigint REFERENCES lifepool_nodes ON DELETE SET NULL,
    epoch bigint NOT NULL DEFAULT 0,
    status bytea,
    keeps_running boolean NOT NULL DEFAULT false,
    creator inet,
    last_visit bigint NOT NULL DEFAULT 0,
    bytes bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON lifepool_worlds (node);
CREATE INDEX ON lifepool_worlds (creator);

CREATE TABLE lifepool_records (
    world text REFERENCES lifepool_worlds ON DELETE CASCADE,
    shelf smallint,
    number bigint,
    crc bigint NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (world, shelf, number)
);
