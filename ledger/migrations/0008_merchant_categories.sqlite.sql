-- Which merchants have lines in each category, so that a category's sums by merchant read no others.
CREATE TABLE merchant_categories (
    profile_id TEXT NOT NULL,
    category_id TEXT NOT NULL,
    merchant_key TEXT NOT NULL,
    line_count BIGINT NOT NULL,
    PRIMARY KEY (profile_id, category_id, merchant_key)
) WITHOUT ROWID;

INSERT INTO merchant_categories SELECT profile_id, category_id, merchant_key, COUNT(*) FROM lines GROUP BY 1, 2, 3;

-- Inserting into this view counts a line (sign 1) or takes it away (-1).
CREATE VIEW filed_lines AS SELECT 0 AS sign, '' AS profile_id, '' AS category_id, '' AS merchant_key;
CREATE TRIGGER file_line INSTEAD OF INSERT ON filed_lines BEGIN
    INSERT INTO merchant_categories VALUES (NEW.profile_id, NEW.category_id, NEW.merchant_key, NEW.sign)
    ON CONFLICT DO UPDATE SET line_count = line_count + excluded.line_count;
    DELETE FROM merchant_categories WHERE NEW.sign < 0 AND line_count = 0
        AND profile_id = NEW.profile_id AND category_id = NEW.category_id AND merchant_key = NEW.merchant_key;
END;

CREATE TRIGGER inserted_line_filed AFTER INSERT ON lines BEGIN
    INSERT INTO filed_lines VALUES (1, NEW.profile_id, NEW.category_id, NEW.merchant_key);
END;
CREATE TRIGGER updated_line_filed AFTER UPDATE ON lines
WHEN (NEW.profile_id, NEW.category_id, NEW.merchant_key) <> (OLD.profile_id, OLD.category_id, OLD.merchant_key) BEGIN
    INSERT INTO filed_lines VALUES (-1, OLD.profile_id, OLD.category_id, OLD.merchant_key);
    INSERT INTO filed_lines VALUES (1, NEW.profile_id, NEW.category_id, NEW.merchant_key);
END;
CREATE TRIGGER deleted_line_filed AFTER DELETE ON lines BEGIN
    INSERT INTO filed_lines VALUES (-1, OLD.profile_id, OLD.category_id, OLD.merchant_key);
END;
