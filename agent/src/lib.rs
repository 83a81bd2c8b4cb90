//! One turn of a conversation: Claude, or the offline planner.
