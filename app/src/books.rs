//! Which books the page shows, and word that they have changed.

use leptos::prelude::*;
use lienzo_shared::books::ProfileId;

use crate::{browser, cookies};

#[derive(Clone, Copy)]
pub struct Books {
    demo: bool,
    read_only: bool,
    changes: RwSignal<u32>,
}

/// The books of the page; the demo where there is no server.
pub fn use_books() -> Books {
    use_context().unwrap_or_else(|| Books::new(None))
}

impl Books {
    pub(crate) fn new(profile: Option<&ProfileId>) -> Self {
        Self { demo: profile.is_none_or(ProfileId::is_demo), read_only: false, changes: RwSignal::new(0) }
    }

    pub(crate) fn read_only(self, read_only: bool) -> Self {
        Self { read_only, ..self }
    }

    /// Only to spare a viewer the trying: it is the server that refuses.
    pub fn is_read_only(self) -> bool {
        self.read_only
    }

    pub fn is_demo(self) -> bool {
        self.demo
    }

    /// Makes all that tracks [`Self::version`] load again, the canvas included.
    pub fn changed(self) {
        self.changes.update(|count| *count += 1);
    }

    /// The source for a resource that reads the books.
    pub fn version(self) -> u32 {
        self.changes.get()
    }

    /// Loads the page at `path` on another profile's books.
    pub fn open(profile: &ProfileId, path: &str) {
        browser::set_cookie(cookies::PROFILE, profile.as_str());
        _ = window().location().set_href(path);
    }
}
