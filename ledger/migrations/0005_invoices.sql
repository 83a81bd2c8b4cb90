-- Whose invoices the books hold.
CREATE TABLE taxpayers (
    profile_id TEXT PRIMARY KEY REFERENCES profiles (id),
    rfc TEXT NOT NULL,
    regime TEXT
);

-- Its id is also the batch of any statements that came with it.
CREATE TABLE invoice_imports (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    day TEXT NOT NULL,
    origin TEXT NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    -- What the person was told, as JSON.
    receipt TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

CREATE TABLE invoices (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    uuid TEXT NOT NULL,
    -- The other party's name, and whether that is a client.
    party TEXT NOT NULL,
    is_issued BIGINT NOT NULL,
    -- What was read of it, as JSON.
    facts TEXT NOT NULL,
    -- 1 where the person says that it is not for the business.
    is_private BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (profile_id, uuid)
);
CREATE INDEX invoices_by_party ON invoices (profile_id, party, is_issued);

-- The file as it came. One that is not UTF-8 is kept in Base64, after `base64:`.
CREATE TABLE invoice_files (
    profile_id TEXT NOT NULL,
    uuid TEXT NOT NULL,
    xml TEXT NOT NULL,
    PRIMARY KEY (profile_id, uuid)
);

-- An invoice stays while any import that brought it does.
CREATE TABLE invoice_sources (
    profile_id TEXT NOT NULL,
    uuid TEXT NOT NULL,
    import_id TEXT NOT NULL,
    PRIMARY KEY (profile_id, uuid, import_id)
);

-- The SAT's metadata. A document is cancelled if any import says so.
CREATE TABLE invoice_statuses (
    profile_id TEXT NOT NULL,
    uuid TEXT NOT NULL,
    import_id TEXT NOT NULL,
    is_cancelled BIGINT NOT NULL,
    date TEXT,
    PRIMARY KEY (profile_id, uuid, import_id)
);

CREATE TABLE invoice_links (
    profile_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    document TEXT NOT NULL,
    -- Which payment of a complement, from 1; 0 for any other document.
    payment BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (profile_id, transaction_id, document, payment)
);

-- The payee that a transaction had before its invoice gave it one.
CREATE TABLE invoice_payees (
    profile_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    party TEXT NOT NULL,
    former TEXT NOT NULL,
    given TEXT NOT NULL,
    PRIMARY KEY (profile_id, transaction_id)
);
