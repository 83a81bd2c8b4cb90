-- The table of 0008_merchant_categories.sqlite.sql, which explains it.

CREATE TABLE merchant_categories (
    profile_id TEXT NOT NULL, category_id TEXT NOT NULL, merchant_key TEXT NOT NULL, line_count BIGINT NOT NULL,
    CONSTRAINT merchant_categories_key PRIMARY KEY (profile_id, category_id, merchant_key)
);
CREATE INDEX merchant_categories_emptied ON merchant_categories (line_count) WHERE line_count = 0;

INSERT INTO merchant_categories SELECT profile_id, category_id, merchant_key, COUNT(*) FROM lines GROUP BY 1, 2, 3;

-- Counts the lines in `moved` (argument 1) or takes them away (-1).
CREATE OR REPLACE FUNCTION file_lines() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    sign CONSTANT BIGINT := TG_ARGV[0];
BEGIN
    INSERT INTO merchant_categories AS m
    SELECT profile_id, category_id, merchant_key, sign * COUNT(*) FROM moved GROUP BY 1, 2, 3
    ON CONFLICT ON CONSTRAINT merchant_categories_key DO UPDATE SET line_count = m.line_count + excluded.line_count;
    IF sign < 0 THEN
        DELETE FROM merchant_categories WHERE line_count = 0;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER inserted_lines_filed AFTER INSERT ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION file_lines('1');
CREATE TRIGGER updated_lines_filed_from AFTER UPDATE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION file_lines('-1');
CREATE TRIGGER updated_lines_filed_to AFTER UPDATE ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION file_lines('1');
CREATE TRIGGER deleted_lines_filed AFTER DELETE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION file_lines('-1');
