-- A budget from the first day of a month until its next row. An amount of zero is no budget.
CREATE TABLE budget_history (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    context TEXT NOT NULL,
    category_id TEXT NOT NULL,
    from_day TEXT NOT NULL,
    monthly_minor BIGINT NOT NULL,
    -- 1 where these months each start with what the one before left.
    rollover BIGINT NOT NULL,
    PRIMARY KEY (profile_id, context, category_id, from_day)
);
INSERT INTO budget_history SELECT profile_id, context, category_id, '1900-01-01', monthly_minor, 0 FROM budgets;
-- The day on which it was first set; NULL if that is not known.
ALTER TABLE budgets ADD COLUMN set_on TEXT;

-- Bills that the person added, and what they corrected or dismissed of those that were found.
CREATE TABLE bills (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    bill_key TEXT NOT NULL,
    name TEXT NOT NULL,
    context TEXT NOT NULL,
    amount_minor BIGINT NOT NULL,
    due_date TEXT NOT NULL,
    cadence TEXT,
    dismissed BIGINT NOT NULL,
    PRIMARY KEY (profile_id, bill_key)
);

CREATE TABLE watches (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    -- A query or a balance, as JSON.
    watched TEXT NOT NULL,
    threshold_minor BIGINT NOT NULL,
    is_above BIGINT NOT NULL,
    paused BIGINT NOT NULL,
    since TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- Items of the briefing that are not shown again, each by what it is about and the last day that it stands for.
CREATE TABLE dismissals (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    subject TEXT NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (profile_id, subject, last_day)
);

-- Each alert on each channel. A row is written when the alert is decided on, and stays so that it goes only once.
CREATE TABLE deliveries (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    subject TEXT NOT NULL,
    last_day TEXT NOT NULL,
    channel TEXT NOT NULL,
    day TEXT NOT NULL,
    number BIGINT NOT NULL,
    discreet TEXT NOT NULL,
    full_text TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    next_try_at BIGINT NOT NULL DEFAULT 0,
    error TEXT,
    PRIMARY KEY (profile_id, id)
);
CREATE UNIQUE INDEX deliveries_once ON deliveries (profile_id, subject, channel, last_day);
CREATE INDEX deliveries_pending ON deliveries (profile_id, next_try_at) WHERE state = 'pending';

CREATE TABLE alert_choices (
    profile_id TEXT PRIMARY KEY REFERENCES profiles (id),
    with_amounts BIGINT NOT NULL,
    weekly BIGINT NOT NULL,
    -- As JSON.
    mail_to TEXT NOT NULL
);

-- The day on which its screen last changed.
ALTER TABLE conversations ADD COLUMN screen_day TEXT;
