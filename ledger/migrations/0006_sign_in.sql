-- A user's authenticator app.
CREATE TABLE second_factors (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    -- It must be read again, so it is sealed with the key beside the database.
    sealed_secret TEXT NOT NULL,
    -- The time step of the latest code that was taken, so that none works twice. NULL until the first, which turns it on.
    last_step BIGINT
);

CREATE TABLE recovery_codes (
    digest TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES second_factors (user_id) ON DELETE CASCADE
);

-- Browsers that have given the first factor, and owe the second.
CREATE TABLE half_sign_ins (
    digest TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

-- Who a user is at an OpenID Connect provider.
CREATE TABLE outside_identities (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- What the provider calls them. It is only shown, and never matched.
    label TEXT NOT NULL,
    -- They joined with it, and have no password.
    is_only_way BIGINT NOT NULL,
    UNIQUE (issuer, subject)
);
