-- All that an import changes besides adding rows, kept so that undoing it leaves nothing behind.

-- The file's format and headings. NULL for an import of version 1.
ALTER TABLE imports ADD COLUMN layout TEXT;
-- Grows with each import of the profile.
ALTER TABLE imports ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
-- What the person corrected about how the file is read, as JSON. Version 1 kept it in `layouts`, which is still read.
ALTER TABLE imports ADD COLUMN corrections TEXT;
-- 1 if its signs were worked out for a credit card.
ALTER TABLE imports ADD COLUMN read_as_card BIGINT NOT NULL DEFAULT 0;
-- What the person was told about its lines, as JSON.
ALTER TABLE imports ADD COLUMN receipt TEXT;
-- The day of an earlier balance from which the bank's rows lead exactly to this import's, so that no day between
-- the two is missing.
ALTER TABLE imports ADD COLUMN chained_from TEXT;
-- The import whose file brought the category.
ALTER TABLE categories ADD COLUMN batch_id TEXT;

-- Tags are found in notes, which few transactions have.
CREATE INDEX transactions_noted ON transactions (profile_id, deleted, note) WHERE note IS NOT NULL;

-- Transactions that the person typed in and a statement then listed. They take its fingerprint and its date.
CREATE TABLE typed_matches (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    typed_date TEXT NOT NULL
);

-- The bank's ids that it has taken back, hashed as in a fingerprint, with the fingerprint of any replacement.
CREATE TABLE withdrawn_ids (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    bank_id TEXT NOT NULL,
    replacement TEXT
);

-- The lines of the transactions that an import replaced. Their `deleted` is 2.
CREATE TABLE replaced_lines (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    context TEXT NOT NULL,
    kind TEXT NOT NULL,
    category_id TEXT NOT NULL,
    corrected BIGINT NOT NULL,
    merchant TEXT NOT NULL,
    merchant_key TEXT NOT NULL,
    currency TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    base_minor BIGINT
);

UPDATE imports SET chained_from = (
    SELECT MAX(p.date) FROM balances p, balances b
    WHERE b.profile_id = imports.profile_id AND b.account_id = imports.account_id AND b.import_id = imports.id
      AND p.profile_id = b.profile_id AND p.account_id = b.account_id
      AND p.date = (SELECT MAX(e.date) FROM balances e WHERE e.profile_id = b.profile_id AND e.account_id = b.account_id
                    AND e.import_id IS NOT NULL AND e.date < imports.covers_from)
      AND b.amount_minor - p.amount_minor = (
          SELECT COALESCE(SUM(t.amount_minor), 0) FROM transactions t WHERE t.profile_id = b.profile_id
          AND t.account_id = b.account_id AND t.date > p.date AND t.date <= b.date AND t.import_id IS NOT NULL)
) WHERE published = 1 AND batch_id IS NOT NULL;
