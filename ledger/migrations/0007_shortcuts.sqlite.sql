-- The ways in which each merchant's transactions of a year are worded: their `search`, without its digits. A search by
-- text reads only the lines of the merchants that have it here. A wording may outlast its transactions, until the
-- merchant has none.
CREATE TABLE wordings (
    profile_id TEXT NOT NULL,
    merchant_key TEXT NOT NULL,
    year TEXT NOT NULL,
    wording TEXT NOT NULL,
    PRIMARY KEY (profile_id, year, merchant_key, wording)
) WITHOUT ROWID;
CREATE INDEX wordings_by_merchant ON wordings (profile_id, merchant_key);

CREATE VIEW IF NOT EXISTS worded_transactions AS
    SELECT profile_id, id, REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(search,
        '0', ''), '1', ''), '2', ''), '3', ''), '4', ''), '5', ''), '6', ''), '7', ''), '8', ''), '9', '') AS wording
    FROM transactions;

INSERT OR IGNORE INTO wordings SELECT l.profile_id, l.merchant_key, SUBSTR(l.date, 1, 4), t.wording
FROM lines l CROSS JOIN worded_transactions t WHERE t.profile_id = l.profile_id AND t.id = l.transaction_id;

CREATE TRIGGER line_worded AFTER INSERT ON lines BEGIN
    INSERT INTO wordings SELECT profile_id, NEW.merchant_key, SUBSTR(NEW.date, 1, 4), wording FROM worded_transactions
    WHERE profile_id = NEW.profile_id AND id = NEW.transaction_id ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER line_reworded AFTER UPDATE ON lines WHEN NEW.merchant_key <> OLD.merchant_key OR NEW.date <> OLD.date BEGIN
    INSERT INTO wordings SELECT profile_id, NEW.merchant_key, SUBSTR(NEW.date, 1, 4), wording FROM worded_transactions
    WHERE profile_id = NEW.profile_id AND id = NEW.transaction_id ON CONFLICT DO NOTHING;
END;
-- Left to itself, SQLite would read all of `lines_by_merchant`, because that has every column that is asked for.
CREATE TRIGGER transaction_reworded AFTER UPDATE OF search ON transactions WHEN NEW.search <> OLD.search BEGIN
    INSERT INTO wordings SELECT l.profile_id, l.merchant_key, SUBSTR(l.date, 1, 4), t.wording
    FROM worded_transactions t CROSS JOIN lines l INDEXED BY sqlite_autoindex_lines_1
    WHERE t.profile_id = NEW.profile_id AND t.id = NEW.id AND l.profile_id = NEW.profile_id AND l.transaction_id = NEW.id
    ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER merchant_gone AFTER DELETE ON merchants
WHEN NOT EXISTS (SELECT 1 FROM lines WHERE profile_id = OLD.profile_id AND merchant_key = OLD.merchant_key) BEGIN
    DELETE FROM wordings WHERE profile_id = OLD.profile_id AND merchant_key = OLD.merchant_key;
END;

-- Drawn afresh whenever a line of the profile changes. Unlike a count, it cannot come again after a restore.
CREATE TABLE line_stamps (profile_id TEXT NOT NULL PRIMARY KEY, stamp BIGINT NOT NULL) WITHOUT ROWID;
INSERT INTO line_stamps SELECT profile_id, RANDOM() FROM merchants GROUP BY profile_id;

CREATE TRIGGER inserted_line_stamped AFTER INSERT ON lines BEGIN
    INSERT INTO line_stamps VALUES (NEW.profile_id, RANDOM()) ON CONFLICT DO UPDATE SET stamp = excluded.stamp;
END;
CREATE TRIGGER updated_line_stamped AFTER UPDATE ON lines BEGIN
    UPDATE line_stamps SET stamp = RANDOM() WHERE profile_id = NEW.profile_id;
END;
CREATE TRIGGER deleted_line_stamped AFTER DELETE ON lines BEGIN
    UPDATE line_stamps SET stamp = RANDOM() WHERE profile_id = OLD.profile_id;
END;
