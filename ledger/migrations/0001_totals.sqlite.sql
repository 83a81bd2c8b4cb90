-- Sums of `lines`, which triggers keep true inside every write. `ledger::totals` reads them.

-- Its columns are named as those of `lines`, so one condition selects from either table.
CREATE TABLE monthly_totals (
    profile_id TEXT NOT NULL,
    -- The first day of the month.
    date TEXT NOT NULL,
    context TEXT NOT NULL,
    kind TEXT NOT NULL,
    category_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    -- Empty for lines typed in by hand.
    import_id TEXT NOT NULL,
    currency TEXT NOT NULL,
    has_rate BIGINT NOT NULL,
    amount_minor BIGINT NOT NULL,
    base_minor BIGINT,
    line_count BIGINT NOT NULL,
    PRIMARY KEY (profile_id, date, context, kind, category_id, account_id, import_id, currency, has_rate)
) WITHOUT ROWID;
CREATE INDEX monthly_totals_emptied ON monthly_totals (line_count) WHERE line_count = 0;

-- Each spelling of each merchant.
CREATE TABLE merchants (
    profile_id TEXT NOT NULL,
    merchant_key TEXT NOT NULL,
    merchant TEXT NOT NULL,
    line_count BIGINT NOT NULL,
    PRIMARY KEY (profile_id, merchant_key, merchant)
) WITHOUT ROWID;

-- SQLite has no procedures. Inserting into this view adds a line to the sums (sign 1) or takes it away (-1).
CREATE VIEW IF NOT EXISTS moved_lines AS
    SELECT 0 AS sign, '' AS profile_id, '' AS date, '' AS context, '' AS kind, '' AS category_id, '' AS account_id,
           '' AS import_id, '' AS currency, 0 AS amount_minor, 0 AS base_minor, '' AS merchant_key, '' AS merchant;
CREATE TRIGGER IF NOT EXISTS move_line INSTEAD OF INSERT ON moved_lines BEGIN
    INSERT INTO monthly_totals
    VALUES (NEW.profile_id, SUBSTR(NEW.date, 1, 8) || '01', NEW.context, NEW.kind, NEW.category_id, NEW.account_id,
            COALESCE(NEW.import_id, ''), NEW.currency, NEW.base_minor IS NOT NULL,
            NEW.sign * NEW.amount_minor, NEW.sign * NEW.base_minor, NEW.sign)
    ON CONFLICT DO UPDATE SET amount_minor = amount_minor + excluded.amount_minor,
        base_minor = base_minor + excluded.base_minor, line_count = line_count + excluded.line_count;
    INSERT INTO merchants VALUES (NEW.profile_id, NEW.merchant_key, NEW.merchant, NEW.sign)
    ON CONFLICT DO UPDATE SET line_count = line_count + excluded.line_count;
    DELETE FROM monthly_totals WHERE NEW.sign < 0 AND line_count = 0;
    DELETE FROM merchants WHERE NEW.sign < 0 AND line_count = 0
        AND profile_id = NEW.profile_id AND merchant_key = NEW.merchant_key;
END;

CREATE TRIGGER line_inserted AFTER INSERT ON lines BEGIN
    INSERT INTO moved_lines VALUES (1, NEW.profile_id, NEW.date, NEW.context, NEW.kind, NEW.category_id, NEW.account_id,
        NEW.import_id, NEW.currency, NEW.amount_minor, NEW.base_minor, NEW.merchant_key, NEW.merchant);
END;
CREATE TRIGGER line_updated AFTER UPDATE ON lines BEGIN
    INSERT INTO moved_lines VALUES (1, NEW.profile_id, NEW.date, NEW.context, NEW.kind, NEW.category_id, NEW.account_id,
        NEW.import_id, NEW.currency, NEW.amount_minor, NEW.base_minor, NEW.merchant_key, NEW.merchant);
    INSERT INTO moved_lines VALUES (-1, OLD.profile_id, OLD.date, OLD.context, OLD.kind, OLD.category_id, OLD.account_id,
        OLD.import_id, OLD.currency, OLD.amount_minor, OLD.base_minor, OLD.merchant_key, OLD.merchant);
END;
CREATE TRIGGER line_deleted AFTER DELETE ON lines BEGIN
    INSERT INTO moved_lines VALUES (-1, OLD.profile_id, OLD.date, OLD.context, OLD.kind, OLD.category_id, OLD.account_id,
        OLD.import_id, OLD.currency, OLD.amount_minor, OLD.base_minor, OLD.merchant_key, OLD.merchant);
END;
