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
