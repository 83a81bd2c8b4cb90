-- The table of 0008_days.sqlite.sql, which explains it.

CREATE TABLE daily_totals (
    profile_id TEXT NOT NULL, date TEXT NOT NULL, context TEXT NOT NULL, kind TEXT NOT NULL,
    category_id TEXT NOT NULL, account_id TEXT NOT NULL, import_id TEXT NOT NULL, currency TEXT NOT NULL,
    has_rate BOOLEAN NOT NULL, amount_minor BIGINT NOT NULL, base_minor BIGINT, line_count BIGINT NOT NULL,
    peak BIGINT NOT NULL, has_peak BIGINT NOT NULL,
    CONSTRAINT daily_totals_key
        PRIMARY KEY (profile_id, date, context, kind, category_id, account_id, import_id, currency, has_rate)
);
CREATE INDEX daily_totals_emptied ON daily_totals (line_count) WHERE line_count = 0;

INSERT INTO daily_totals
SELECT profile_id, date, context, kind, category_id, account_id, COALESCE(import_id, ''), currency, base_minor IS NOT NULL,
       SUM(amount_minor), SUM(base_minor), COUNT(*), MAX(ABS(COALESCE(base_minor, amount_minor))), 1
FROM lines GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9;

-- Adds the lines in `moved` to their days (argument 1) or takes them away (-1). The setting keeps a plan that was made
-- while the table was small from reading all of it.
CREATE OR REPLACE FUNCTION date_lines() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    sign CONSTANT BIGINT := TG_ARGV[0];
BEGIN
    INSERT INTO daily_totals AS t
    SELECT profile_id, date, context, kind, category_id, account_id, COALESCE(import_id, ''), currency,
           base_minor IS NOT NULL, sign * SUM(amount_minor), sign * SUM(base_minor), sign * COUNT(*),
           MAX(ABS(COALESCE(base_minor, amount_minor))), GREATEST(sign, 0)
    FROM moved GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9
    ON CONFLICT ON CONSTRAINT daily_totals_key DO UPDATE SET amount_minor = t.amount_minor + excluded.amount_minor,
        base_minor = t.base_minor + excluded.base_minor, line_count = t.line_count + excluded.line_count,
        peak = GREATEST(t.peak, excluded.peak),
        has_peak = CASE WHEN excluded.peak < t.peak THEN t.has_peak ELSE excluded.has_peak END;
    IF sign < 0 THEN
        DELETE FROM daily_totals WHERE line_count = 0;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER inserted_lines_dated AFTER INSERT ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION date_lines('1');
-- Triggers run in the order of their names, so the old lines go first.
CREATE TRIGGER updated_lines_dated_from AFTER UPDATE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION date_lines('-1');
CREATE TRIGGER updated_lines_dated_to AFTER UPDATE ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION date_lines('1');
CREATE TRIGGER deleted_lines_dated AFTER DELETE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION date_lines('-1');
