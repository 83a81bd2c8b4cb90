-- Rules with conditions, actions and an order. Version 1 tried the longest text first, which becomes its order.
CREATE TABLE ordered_rules (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    position BIGINT NOT NULL,
    payee TEXT NOT NULL DEFAULT '',
    pattern TEXT NOT NULL,
    min_minor BIGINT,
    max_minor BIGINT,
    account_id TEXT,
    direction TEXT,
    category_id TEXT,
    new_payee TEXT NOT NULL DEFAULT '',
    new_context TEXT,
    -- Between spaces.
    new_tags TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (profile_id, id)
);
INSERT INTO ordered_rules (profile_id, id, position, pattern, category_id)
SELECT profile_id, 'rule_' || CAST(place AS TEXT), place - 1, pattern, category_id FROM (
    SELECT profile_id, pattern, category_id,
           ROW_NUMBER() OVER (PARTITION BY profile_id ORDER BY LENGTH(pattern) DESC, pattern) AS place FROM rules
) AS numbered;
DROP TABLE rules;
ALTER TABLE ordered_rules RENAME TO rules;

-- The name that the person gave a payee, by the folded name that statements give it.
CREATE TABLE payee_names (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    payee_key TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (profile_id, payee_key)
);

-- The latest edits of many transactions, with all that undoing each takes.
CREATE TABLE bulk_edits (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    -- The revision of the books that it left.
    number BIGINT NOT NULL,
    row_count BIGINT NOT NULL,
    steps TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- 0 while its rows stand as an earlier Lienzo sorted them, and the person has not been asked.
ALTER TABLE imports ADD COLUMN sorting BIGINT NOT NULL DEFAULT 0;

CREATE INDEX lines_split ON lines (profile_id, position, transaction_id) WHERE position = 1;

-- Rates that a statement printed, or that the two sides of a transfer show. The person's own come first.
CREATE TABLE statement_rates (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    pair_id TEXT,
    base TEXT NOT NULL,
    currency TEXT NOT NULL,
    date TEXT NOT NULL,
    rate TEXT NOT NULL
);
