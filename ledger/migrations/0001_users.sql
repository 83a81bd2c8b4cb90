-- People, and what lets them in. No secret is stored: a `digest` is a token's SHA-256.

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    -- Their household's books.
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    role TEXT NOT NULL,
    -- 1 for whoever keeps the demo and the conversations from before there were users.
    is_first BIGINT NOT NULL
);
CREATE INDEX users_by_household ON users (profile_id);

CREATE TABLE invitations (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    role TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- One for each browser that is signed in.
CREATE TABLE sign_ins (
    digest TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sign_ins_by_user ON sign_ins (user_id);

-- Recent wrong passwords. An empty name or address stands for all of them.
CREATE TABLE attempts (
    -- A digest, since people type their password into the wrong box.
    name_digest TEXT NOT NULL,
    address TEXT NOT NULL,
    failures BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (name_digest, address)
);

-- Programs that have registered for OAuth. Anyone may register one, so it proves nothing.
CREATE TABLE clients (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- A JSON list.
    redirect_uris TEXT NOT NULL,
    secret_digest TEXT,
    created_at BIGINT NOT NULL,
    -- 1 once some user has let it in.
    approved BIGINT NOT NULL DEFAULT 0
);

-- What a user has let a client, or the holder of a personal token, do over MCP.
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- These two are NULL for a personal token.
    client_id TEXT REFERENCES clients (id),
    audience TEXT,
    may_write BIGINT NOT NULL,
    access TEXT NOT NULL,
    demo BIGINT NOT NULL,
    widgets BIGINT NOT NULL,
    used_on TEXT,
    expires_at BIGINT NOT NULL
);
CREATE INDEX grants_by_user ON grants (user_id);

-- A grant's authorisation code, access tokens and refresh tokens.
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    grant_id TEXT NOT NULL REFERENCES grants (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    -- A spent one is kept until it expires, so that a second use is known for what it is.
    spent BIGINT NOT NULL DEFAULT 0,
    -- What whoever redeems a code must match.
    redirect_uri TEXT,
    challenge TEXT
);
CREATE INDEX tokens_by_grant ON tokens (grant_id);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

-- How many questions each user put to the model on the latest day that they put any.
CREATE TABLE model_use (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    questions BIGINT NOT NULL
);
