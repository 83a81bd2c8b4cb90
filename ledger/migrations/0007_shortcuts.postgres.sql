-- The tables of 0007_shortcuts.sqlite.sql, which explains them.

CREATE TABLE wordings (
    profile_id TEXT NOT NULL, merchant_key TEXT NOT NULL, year TEXT NOT NULL, wording TEXT NOT NULL
);
-- A wording may be too long for an index.
CREATE UNIQUE INDEX wordings_key ON wordings (profile_id, merchant_key, year, MD5(wording));

INSERT INTO wordings
SELECT DISTINCT l.profile_id, l.merchant_key, SUBSTR(l.date, 1, 4), TRANSLATE(t.search, '0123456789', '')
FROM lines l JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id;

-- A function keeps the plan that it made while the tables were small, which may read a whole table for each row of
-- a large import or restore. Asked like this, with these settings, only the primary key can find a line's transaction.
CREATE OR REPLACE FUNCTION word_lines() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_sort = off AS $$
BEGIN
    INSERT INTO wordings
    SELECT DISTINCT l.profile_id, l.merchant_key, SUBSTR(l.date, 1, 4), TRANSLATE(t.search, '0123456789', '')
    FROM moved l, LATERAL (
        SELECT search FROM transactions WHERE (profile_id, id) >= (l.profile_id, l.transaction_id)
        ORDER BY profile_id, id LIMIT 1
    ) t ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER lines_worded AFTER INSERT ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION word_lines();
CREATE TRIGGER lines_reworded AFTER UPDATE ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION word_lines();

CREATE OR REPLACE FUNCTION word_transaction() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO wordings SELECT profile_id, merchant_key, SUBSTR(date, 1, 4), TRANSLATE(NEW.search, '0123456789', '')
    FROM lines WHERE profile_id = NEW.profile_id AND transaction_id = NEW.id ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER transaction_reworded AFTER UPDATE OF search ON transactions
    FOR EACH ROW WHEN (NEW.search <> OLD.search) EXECUTE FUNCTION word_transaction();

CREATE OR REPLACE FUNCTION forget_wordings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM wordings WHERE profile_id = OLD.profile_id AND merchant_key = OLD.merchant_key
        AND NOT EXISTS (SELECT 1 FROM lines WHERE profile_id = OLD.profile_id AND merchant_key = OLD.merchant_key);
    RETURN NULL;
END $$;
CREATE TRIGGER merchant_gone AFTER DELETE ON merchants FOR EACH ROW EXECUTE FUNCTION forget_wordings();

CREATE TABLE line_stamps (profile_id TEXT NOT NULL PRIMARY KEY, stamp BIGINT NOT NULL);
INSERT INTO line_stamps SELECT profile_id, CAST(RANDOM() * 9e18 AS BIGINT) FROM merchants GROUP BY profile_id;

CREATE OR REPLACE FUNCTION stamp_lines() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO line_stamps SELECT profile_id, CAST(RANDOM() * 9e18 AS BIGINT) FROM moved GROUP BY profile_id
    ON CONFLICT (profile_id) DO UPDATE SET stamp = excluded.stamp;
    RETURN NULL;
END $$;
CREATE TRIGGER inserted_lines_stamped AFTER INSERT ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION stamp_lines();
CREATE TRIGGER updated_lines_stamped AFTER UPDATE ON lines REFERENCING NEW TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION stamp_lines();
CREATE TRIGGER deleted_lines_stamped AFTER DELETE ON lines REFERENCING OLD TABLE AS moved
    FOR EACH STATEMENT EXECUTE FUNCTION stamp_lines();
