-- The sums of 0001_totals.sqlite.sql, which explains them. Here they are kept once a statement, not once a row.

CREATE TABLE monthly_totals (
    profile_id TEXT NOT NULL, date TEXT NOT NULL, context TEXT NOT NULL, kind TEXT NOT NULL,
    category_id TEXT NOT NULL, account_id TEXT NOT NULL, import_id TEXT NOT NULL, currency TEXT NOT NULL,
    has_rate BOOLEAN NOT NULL, amount_minor BIGINT NOT NULL, base_minor BIGINT, line_count BIGINT NOT NULL,
    CONSTRAINT monthly_totals_key
        PRIMARY KEY (profile_id, date, context, kind, category_id, account_id, import_id, currency, has_rate)
);
CREATE INDEX monthly_totals_emptied ON monthly_totals (line_count) WHERE line_count = 0;

CREATE TABLE merchants (
    profile_id TEXT NOT NULL, merchant_key TEXT NOT NULL, merchant TEXT NOT NULL, line_count BIGINT NOT NULL,
    CONSTRAINT merchants_key PRIMARY KEY (profile_id, merchant_key, merchant)
);
CREATE INDEX merchants_emptied ON merchants (line_count) WHERE line_count = 0;

-- Adds the lines in `moved` to the sums (argument 1) or takes them away (-1).
CREATE OR REPLACE FUNCTION move_lines() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    sign CONSTANT BIGINT := TG_ARGV[0];
BEGIN
    INSERT INTO monthly_totals AS t
    SELECT profile_id, SUBSTR(date, 1, 8) || '01', context, kind, category_id, account_id, COALESCE(import_id, ''),
           currency, base_minor IS NOT NULL, sign * SUM(amount_minor), sign * SUM(base_minor), sign * COUNT(*)
    FROM moved GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9
    ON CONFLICT ON CONSTRAINT monthly_totals_key DO UPDATE SET amount_minor = t.amount_minor + excluded.amount_minor,
        base_minor = t.base_minor + excluded.base_minor, line_count = t.line_count + excluded.line_count;
    INSERT INTO merchants AS m
    SELECT profile_id, merchant_key, merchant, sign * COUNT(*) FROM moved GROUP BY 1, 2, 3
    ON CONFLICT ON CONSTRAINT merchants_key DO UPDATE SET line_count = m.line_count + excluded.line_count;
    IF sign < 0 THEN
        DELETE FROM monthly_totals WHERE line_count = 0;
        DELETE FROM merchants WHERE line_count = 0;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER lines_inserted AFTER INSERT ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION move_lines('1');
CREATE TRIGGER lines_updated_from AFTER UPDATE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION move_lines('-1');
CREATE TRIGGER lines_updated_to AFTER UPDATE ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION move_lines('1');
CREATE TRIGGER lines_deleted AFTER DELETE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION move_lines('-1');
