CREATE TABLE assets (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    context TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

CREATE TABLE asset_values (
    profile_id TEXT NOT NULL,
    asset_id TEXT NOT NULL,
    date TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    PRIMARY KEY (profile_id, asset_id, date)
);

-- The account whose balance already holds the loan.
ALTER TABLE loans ADD COLUMN account_id TEXT;

ALTER TABLE card_statements ADD COLUMN minimum_minor BIGINT;
ALTER TABLE card_statements ADD COLUMN limit_minor BIGINT;

-- A card's terms as the person typed them. A statement with a later cut-off takes their place.
CREATE TABLE typed_card_terms (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    typed_on TEXT NOT NULL,
    cut_off TEXT,
    due_date TEXT,
    payment_minor BIGINT,
    minimum_minor BIGINT,
    limit_minor BIGINT,
    PRIMARY KEY (profile_id, account_id)
);
