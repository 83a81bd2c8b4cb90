-- Work for whichever server claims it. A claim that is not renewed runs out, and the job is claimed again.
CREATE TABLE jobs (
    -- The job itself, as JSON: there is at most one of each.
    job TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    run_at BIGINT NOT NULL,
    lease TEXT,
    leased_until BIGINT NOT NULL DEFAULT 0,
    -- How many times in a row it has been claimed without being finished.
    attempts BIGINT NOT NULL DEFAULT 0
);

-- What came of each file of the inbox folder.
CREATE TABLE inbox_files (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    -- Within the folder.
    name TEXT NOT NULL,
    -- Its size and the time of its last change.
    stamp TEXT NOT NULL,
    size_bytes BIGINT NOT NULL,
    digest TEXT NOT NULL,
    state TEXT NOT NULL,
    -- Why it waits, and how many imports the books had then.
    reason TEXT NOT NULL,
    imports_then BIGINT NOT NULL,
    -- Its import, if the file ended in the middle of a line and so may yet grow.
    unfinished_import TEXT,
    PRIMARY KEY (profile_id, name)
);

CREATE TABLE bank_connections (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    id TEXT NOT NULL,
    host TEXT NOT NULL,
    -- The access URL, encrypted with a key that is not in the database.
    sealed_url TEXT NOT NULL,
    fetched_on TEXT,
    -- As JSON: the instants of the last day's requests, and what the last fetch had to say.
    requests TEXT NOT NULL,
    notices TEXT NOT NULL,
    PRIMARY KEY (profile_id, id)
);

-- Which account each of a bank's accounts is. It outlasts its connection, so that connecting again finds it.
CREATE TABLE bank_accounts (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    -- The bank's id for it, after that of its institution.
    remote_id TEXT NOT NULL,
    connection_id TEXT NOT NULL,
    -- Its institution's name and its own.
    name TEXT NOT NULL,
    account_id TEXT NOT NULL,
    -- The last day of which it has all transactions.
    fetched_to TEXT,
    -- 1 where the bank writes a debt as a positive balance, and charges as positive amounts. NULL until it shows.
    turns_balance BIGINT,
    turns_amounts BIGINT,
    is_paused BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (profile_id, remote_id)
);
