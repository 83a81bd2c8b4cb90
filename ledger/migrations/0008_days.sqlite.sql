-- The sums of `monthly_totals`, for each day. They serve the edges of a period, sums by day, and finding the days that
-- have the largest lines.
CREATE TABLE daily_totals (
    profile_id TEXT NOT NULL,
    date TEXT NOT NULL,
    context TEXT NOT NULL,
    kind TEXT NOT NULL,
    category_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    currency TEXT NOT NULL,
    has_rate BIGINT NOT NULL,
    amount_minor BIGINT NOT NULL,
    base_minor BIGINT,
    line_count BIGINT NOT NULL,
    -- None of its lines is larger, whatever the sign. It never falls, so taking a line away reads no other.
    peak BIGINT NOT NULL,
    -- 1 while a line is known to be that large.
    has_peak BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, date, context, kind, category_id, account_id, import_id, currency, has_rate)
) WITHOUT ROWID;

INSERT INTO daily_totals
SELECT profile_id, date, context, kind, category_id, account_id, COALESCE(import_id, ''), currency, base_minor IS NOT NULL,
       SUM(amount_minor), SUM(base_minor), COUNT(*), MAX(ABS(COALESCE(base_minor, amount_minor))), 1
FROM lines GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9;

-- Inserting into this view adds a line to its day (sign 1) or takes it away (-1).
CREATE VIEW dated_lines AS
    SELECT 0 AS sign, '' AS profile_id, '' AS date, '' AS context, '' AS kind, '' AS category_id, '' AS account_id,
           '' AS import_id, '' AS currency, 0 AS amount_minor, 0 AS base_minor;
CREATE TRIGGER date_line INSTEAD OF INSERT ON dated_lines BEGIN
    INSERT INTO daily_totals
    VALUES (NEW.profile_id, NEW.date, NEW.context, NEW.kind, NEW.category_id, NEW.account_id, COALESCE(NEW.import_id, ''),
            NEW.currency, NEW.base_minor IS NOT NULL, NEW.sign * NEW.amount_minor, NEW.sign * NEW.base_minor, NEW.sign,
            ABS(COALESCE(NEW.base_minor, NEW.amount_minor)), NEW.sign > 0)
    ON CONFLICT DO UPDATE SET amount_minor = amount_minor + excluded.amount_minor,
        base_minor = base_minor + excluded.base_minor, line_count = line_count + excluded.line_count,
        peak = MAX(peak, excluded.peak), has_peak = IIF(excluded.peak < peak, has_peak, excluded.has_peak);
    DELETE FROM daily_totals WHERE NEW.sign < 0 AND line_count = 0 AND profile_id = NEW.profile_id AND date = NEW.date
        AND context = NEW.context AND kind = NEW.kind AND category_id = NEW.category_id AND account_id = NEW.account_id;
END;

CREATE TRIGGER inserted_line_dated AFTER INSERT ON lines BEGIN
    INSERT INTO dated_lines VALUES (1, NEW.profile_id, NEW.date, NEW.context, NEW.kind, NEW.category_id, NEW.account_id,
        NEW.import_id, NEW.currency, NEW.amount_minor, NEW.base_minor);
END;
-- The old line goes first, so that one which stays in its sum is still known to be the peak.
CREATE TRIGGER updated_line_dated AFTER UPDATE ON lines BEGIN
    INSERT INTO dated_lines VALUES (-1, OLD.profile_id, OLD.date, OLD.context, OLD.kind, OLD.category_id, OLD.account_id,
        OLD.import_id, OLD.currency, OLD.amount_minor, OLD.base_minor);
    INSERT INTO dated_lines VALUES (1, NEW.profile_id, NEW.date, NEW.context, NEW.kind, NEW.category_id, NEW.account_id,
        NEW.import_id, NEW.currency, NEW.amount_minor, NEW.base_minor);
END;
CREATE TRIGGER deleted_line_dated AFTER DELETE ON lines BEGIN
    INSERT INTO dated_lines VALUES (-1, OLD.profile_id, OLD.date, OLD.context, OLD.kind, OLD.category_id, OLD.account_id,
        OLD.import_id, OLD.currency, OLD.amount_minor, OLD.base_minor);
END;
