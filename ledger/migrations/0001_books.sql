-- Runs unchanged on SQLite and PostgreSQL. Dates are ISO text, instants are Unix seconds, amounts are
-- integer minor units, and rates are decimal text.

CREATE TABLE profiles (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    lang TEXT,
    region TEXT NOT NULL,
    currency TEXT NOT NULL,
    school TEXT,
    business_name TEXT,
    preferences TEXT NOT NULL,
    -- The number of the latest audit entry.
    revision BIGINT NOT NULL
);

CREATE TABLE accounts (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    context TEXT NOT NULL,
    currency TEXT NOT NULL,
    closed BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, id)
);

-- The categories that people add; the built-in ones live in code.
CREATE TABLE categories (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- "A description that holds this folded text belongs in that category."
CREATE TABLE rules (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    pattern TEXT NOT NULL,
    category_id TEXT NOT NULL,
    PRIMARY KEY (profile_id, pattern)
);

-- One feed into one account. Until it is published, readers skip its rows.
CREATE TABLE imports (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    origin TEXT NOT NULL,
    covers_from TEXT,
    covers_to TEXT,
    published BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    -- The rest is for statement files. Those imported together share a batch, and are undone together.
    batch_id TEXT,
    day TEXT,
    row_count BIGINT NOT NULL DEFAULT 0,
    -- What the account's next file will have in common with this one.
    signature TEXT,
    made_account BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (profile_id, id)
);

-- Rows that an import listed but an earlier one had stored. They pass to it if that one is undone.
CREATE TABLE overlaps_seen (
    profile_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL
);
CREATE INDEX overlaps_by_import ON overlaps_seen (profile_id, import_id);

-- What the person corrected about how an account's files are read, as JSON.
CREATE TABLE layouts (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    account_id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    corrections TEXT NOT NULL,
    corrected_at BIGINT NOT NULL,
    PRIMARY KEY (profile_id, account_id, fingerprint)
);

-- A deleted transaction keeps its row and loses its lines, so importing it again does not bring it back.
CREATE TABLE transactions (
    profile_id TEXT NOT NULL,
    id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    -- The row as the bank gave it, whatever is edited later.
    fingerprint TEXT,
    date TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    description TEXT NOT NULL,
    -- The description and the note, folded.
    search TEXT NOT NULL,
    note TEXT,
    -- Shared by the two sides of a transfer or of an owner's draw.
    pair_id TEXT,
    -- How much it looks like one side of a transfer, and its kind and category before it was paired.
    pairable TEXT,
    unpaired_as TEXT,
    deleted BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, id)
);
CREATE INDEX transactions_by_account ON transactions (profile_id, account_id, date);
CREATE INDEX transactions_edited ON transactions (profile_id, account_id, revision) WHERE revision > 1;
CREATE INDEX transactions_paired ON transactions (profile_id, pair_id) WHERE pair_id IS NOT NULL;
CREATE INDEX transactions_pairable ON transactions (profile_id, date) WHERE pairable IS NOT NULL;

-- What every figure is summed from: one line for each transaction, or several where it is split. The
-- date, account and import repeat the transaction's, so that a sum needs no join.
CREATE TABLE lines (
    profile_id TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    date TEXT NOT NULL,
    context TEXT NOT NULL,
    kind TEXT NOT NULL,
    category_id TEXT NOT NULL,
    -- 1 where the person chose the category: later imports learn from it.
    corrected BIGINT NOT NULL DEFAULT 0,
    merchant TEXT NOT NULL,
    merchant_key TEXT NOT NULL,
    currency TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    -- In the profile's currency, rounded line by line so that rows add up to totals. NULL with no rate.
    base_minor BIGINT,
    PRIMARY KEY (profile_id, transaction_id, position)
);
CREATE INDEX lines_by_date ON lines (profile_id, date);
-- It holds all that summing or ranking a merchant's lines reads, as they lie all over the table.
CREATE INDEX lines_by_merchant ON lines
    (profile_id, merchant_key, date, context, kind, category_id, account_id, base_minor, amount_minor, transaction_id, position);
CREATE INDEX lines_corrected ON lines (profile_id, corrected, date) WHERE corrected = 1;

-- What the bank or the person says an account held at the end of a day.
CREATE TABLE balances (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    date TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    stated_at BIGINT NOT NULL
);
CREATE INDEX balances_by_account ON balances (profile_id, account_id, date);

CREATE TABLE card_statements (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    cut_off TEXT NOT NULL,
    due_date TEXT,
    -- "Pago para no generar intereses".
    payment_minor BIGINT
);

-- Meses sin intereses, as the statement with this cut-off lists them: what is still to be billed.
CREATE TABLE instalment_plans (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT,
    cut_off TEXT NOT NULL,
    description TEXT NOT NULL,
    monthly_minor BIGINT NOT NULL,
    remaining_minor BIGINT NOT NULL
);

-- The purchases behind a statement's instalments, in case another file lists them in full.
CREATE TABLE deferred_purchases (
    profile_id TEXT NOT NULL,
    account_id TEXT NOT NULL,
    import_id TEXT NOT NULL,
    date TEXT NOT NULL,
    amount_minor BIGINT NOT NULL
);

-- Units of `base` for one unit of another currency. Only those whose base is the profile's currency are used.
CREATE TABLE exchange_rates (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    currency TEXT NOT NULL,
    date TEXT NOT NULL,
    rate TEXT NOT NULL,
    base TEXT NOT NULL,
    PRIMARY KEY (profile_id, base, currency, date)
);

CREATE TABLE goals (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    context TEXT NOT NULL,
    name TEXT NOT NULL,
    target_minor BIGINT NOT NULL,
    saved_minor BIGINT NOT NULL,
    target_date TEXT,
    created_at BIGINT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, id)
);

CREATE TABLE budgets (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    context TEXT NOT NULL,
    category_id TEXT NOT NULL,
    monthly_minor BIGINT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, context, category_id)
);

CREATE TABLE loans (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    context TEXT NOT NULL,
    name TEXT NOT NULL,
    balance_minor BIGINT NOT NULL,
    annual_rate_pct TEXT NOT NULL,
    payment_minor BIGINT NOT NULL,
    prepayment_fee_pct TEXT NOT NULL,
    vat_pct TEXT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (profile_id, id)
);

-- The first result of each write, so that a repeat of it changes nothing.
CREATE TABLE requests (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    contents TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- What tools have done or proposed. A pending one is a frozen preview.
CREATE TABLE changes (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    number BIGINT NOT NULL,
    state TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    -- A single write by a model, which counts towards its limit.
    by_model BIGINT NOT NULL,
    undoes TEXT,
    steps TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- Insert-only: each dialect adds triggers that refuse anything else.
CREATE TABLE audit (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    day TEXT NOT NULL,
    actor TEXT NOT NULL,
    -- The user who made it, or whose assistant did. A name, so that it outlives them.
    user_name TEXT,
    change_id TEXT,
    action TEXT NOT NULL,
    before_json TEXT NOT NULL,
    after_json TEXT NOT NULL,
    PRIMARY KEY (profile_id, number)
);

CREATE TABLE conversations (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    name TEXT NOT NULL,
    screen TEXT,
    revision BIGINT NOT NULL DEFAULT 0,
    history TEXT,
    PRIMARY KEY (profile_id, name)
);

CREATE TABLE turns (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    conversation TEXT NOT NULL,
    number BIGINT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    plan TEXT,
    -- What was sent to a model; kept for the latest turns only.
    sent TEXT,
    PRIMARY KEY (profile_id, conversation, number)
);

CREATE TABLE saved_views (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    name TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (profile_id, name)
);

-- The latest real value of each economic indicator. Public data, so it belongs to no profile.
CREATE TABLE indicators (
    name TEXT PRIMARY KEY,
    date TEXT NOT NULL,
    value TEXT NOT NULL,
    source TEXT NOT NULL,
    fetched_at BIGINT NOT NULL
);
