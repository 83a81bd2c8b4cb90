//! Which books the page shows, and word that they have changed.

use futures::channel::mpsc;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::domain::books::ProfileId;

use crate::{DataVersion, browser, cookies, watch::watch};

#[derive(Clone, Copy)]
pub struct ShownBooks {
    demo: bool,
    read_only: bool,
    is_astray: RwSignal<bool>,
    /// Counts the page's own changes.
    changes: RwSignal<u32>,
    /// Notifies only of changes made elsewhere.
    data_version: RwSignal<Option<DataVersion>>,
    /// Set once the data version is being watched.
    watcher: StoredValue<Option<mpsc::UnboundedSender<()>>>,
}

/// The books of the page; the demo where there is no server.
pub fn use_books() -> ShownBooks {
    use_context().unwrap_or_else(|| ShownBooks::new(None, None))
}

impl ShownBooks {
    /// With the data version that the page was rendered at, it watches for changes made elsewhere.
    pub(crate) fn new(profile: Option<&ProfileId>, data_version: Option<DataVersion>) -> Self {
        let is_served = data_version.is_some();
        let books = Self {
            demo: profile.is_none_or(ProfileId::is_demo),
            read_only: false,
            is_astray: RwSignal::new(false),
            changes: RwSignal::new(0),
            data_version: RwSignal::new(data_version),
            watcher: StoredValue::new(None),
        };
        if is_served {
            Effect::new(move || {
                let (watcher, own_changes) = mpsc::unbounded();
                books.watcher.set_value(Some(watcher));
                spawn_local_scoped_with_cancellation(watch(
                    books.data_version,
                    books.is_astray,
                    own_changes,
                    move || books.reload(),
                ));
            });
        }
        books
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

    /// Another tab has switched the browser to the other books, so the server takes no change from this page.
    pub(crate) fn is_astray(self) -> bool {
        self.is_astray.get()
    }

    /// Switches the browser back to this page's books.
    pub(crate) fn reclaim(self) {
        browser::set_cookie(cookies::PROFILE, self.choice().as_str());
        self.is_astray.set(false);
    }

    /// How a cookie or a link names them.
    pub(crate) fn choice(self) -> ProfileId {
        if self.demo { ProfileId::demo() } else { ProfileId::me() }
    }

    /// Makes all that tracks [`Self::version`] load again, the canvas included.
    pub fn changed(self) {
        match self.watcher.get_value() {
            Some(watcher) => _ = watcher.unbounded_send(()),
            None => self.reload(),
        }
    }

    fn reload(self) {
        self.changes.update(|count| *count += 1);
    }

    /// The source for a resource that reads the books.
    pub fn version(self) -> (u32, Option<String>) {
        (self.own_version(), self.data_version().map(|data_version| data_version.books))
    }

    /// The same, for what follows [`Self::data_version`] in a gentler way than by loading again.
    pub(crate) fn own_version(self) -> u32 {
        self.changes.get()
    }

    pub(crate) fn data_version(self) -> Option<DataVersion> {
        self.data_version.get()
    }

    /// Loads the page at `path` on another profile's books.
    pub fn open(profile: &ProfileId, path: &str) {
        browser::set_cookie(cookies::PROFILE, profile.as_str());
        _ = window().location().set_href(path);
    }
}
