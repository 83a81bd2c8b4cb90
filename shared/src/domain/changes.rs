//! Changes that tools make or propose: who asked, and where each stands.

use crate::{id_type, keyed_enum, labels};

id_type! {
    /// A single write, or a frozen preview of a larger one.
    ChangeId,
}

keyed_enum! {
    /// Who asked for a change.
    pub enum Actor {
        Person = "person",
        Agent = "agent",
        OutsideClient = "outside_client",
    }
}

labels!(pub Actor::label {
    Person: "Tú", "You";
    Agent: "El asistente", "The assistant";
    OutsideClient: "Un cliente externo", "An outside client";
});

keyed_enum! {
    /// Where a change stands.
    pub enum ChangeState {
        /// Only the person's confirmation applies it.
        Pending = "pending",
        Expired = "expired",
        /// A record has changed since the preview, so it can no longer be applied.
        Stale = "stale",
        Applied = "applied",
        Undone = "undone",
    }
}

labels!(pub ChangeState::label {
    Pending: "Por confirmar", "To be confirmed";
    Expired: "Caducó", "Expired";
    Stale: "Ya no aplica", "Out of date";
    Applied: "Aplicado", "Applied";
    Undone: "Deshecho", "Undone";
});
