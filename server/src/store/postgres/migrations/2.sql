-- The newest format that a node reads, and the oldest that can read a world.
ALTER TABLE lifepool_worlds ADD format integer NOT NULL DEFAULT 1;
ALTER TABLE lifepool_nodes ADD format integer NOT NULL DEFAULT 1;

-- No node gets a world that it cannot read. The database sees to it, since the nodes of format 1
-- that are still running do not know to look.
CREATE FUNCTION lifepool_check_claim() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM lifepool_nodes WHERE id = NEW.node AND format < NEW.format) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER check_claim BEFORE UPDATE OF node ON lifepool_worlds
    FOR EACH ROW WHEN (NEW.node IS NOT NULL) EXECUTE FUNCTION lifepool_check_claim();

-- What the lobby sorts and searches by. Only a node can read these from `status`, and nodes of
-- format 1 do not, so their commits mark the row for a newer node to look at.
ALTER TABLE lifepool_worlds
    ADD sort_name text COLLATE "C" NOT NULL DEFAULT '',
    ADD listed boolean NOT NULL DEFAULT false,
    ADD indexed boolean NOT NULL DEFAULT false;
CREATE FUNCTION lifepool_mark_unindexed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.indexed := false;
    RETURN NEW;
END $$;
CREATE TRIGGER mark_unindexed BEFORE UPDATE OF status ON lifepool_worlds
    FOR EACH ROW WHEN (NEW.format = 1) EXECUTE FUNCTION lifepool_mark_unindexed();
CREATE INDEX ON lifepool_worlds (sort_name, id COLLATE "C") INCLUDE (id, listed, format);
CREATE INDEX ON lifepool_worlds (id) WHERE NOT indexed;
CREATE INDEX ON lifepool_worlds (id) WHERE keeps_running;
