-- The simulated loan application.

CREATE TABLE loan_applications (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    -- Grows with each application of the profile.
    number BIGINT NOT NULL,
    conversation TEXT NOT NULL,
    context TEXT NOT NULL,
    currency TEXT NOT NULL,
    -- The step that it has come to and all that was settled before it, as JSON.
    stage TEXT NOT NULL,
    -- Until when the PIN may be entered.
    pin_deadline BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- Wrong tries belong to the profile, so a new application does not forget them.
CREATE TABLE loan_pins (
    profile_id TEXT PRIMARY KEY REFERENCES profiles (id),
    -- Argon2id. NULL in a demo, whose PIN is public.
    hash TEXT,
    wrong_tries BIGINT NOT NULL,
    locked_until BIGINT NOT NULL
);
