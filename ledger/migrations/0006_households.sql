-- The user who asked for it, or whose assistant did.
ALTER TABLE changes ADD COLUMN user_name TEXT;
-- The person said no to the preview.
ALTER TABLE changes ADD COLUMN declined BIGINT NOT NULL DEFAULT 0;

-- The saved screen that was last overwritten or deleted from each conversation, so that it can be brought back.
CREATE TABLE discarded_views (
    profile_id TEXT NOT NULL REFERENCES profiles (id),
    conversation TEXT NOT NULL,
    name TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (profile_id, conversation)
);
