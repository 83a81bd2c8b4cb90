//! Lienzo's interface: the shell, the canvas, the cards and the gallery.
//!
//! It knows no storage and no tool. All that it needs from the server goes through [`Backend`].

// Views are deeply nested types.
#![recursion_limit = "256"]

mod action;
mod amending;
pub mod api;
pub mod appearance;
mod backend;
mod bookkeeping;
mod browser;
mod canvas;
pub mod cards;
mod charts;
pub mod controls;
#[cfg(feature = "ssr")]
mod document;
mod feeds;
mod frame;
mod gallery;
mod history;
mod importing;
mod loading;
mod released;
mod request;
mod screen;
mod settings;
mod shown_books;
#[cfg(feature = "hydrate")]
mod start;
#[cfg(feature = "hydrate")]
mod static_gallery;
mod streamed;
mod transport;
mod watch;
#[cfg(feature = "ssr")]
pub mod widget;

pub use backend::{Backend, DataVersion, PageFacts, Reply};
pub use bookkeeping::{Bookkeeper, NEW_EXPENSE_PATH};
#[cfg(feature = "ssr")]
pub use document::shell;
pub use feeds::Feeder;
pub use frame::{ACCOUNT_PAGES, App, SignOut, account_pages};
#[doc(hidden)]
pub use released::*;
pub use settings::{AssetUrls, PageSettings, Theme, cookies};
#[cfg(feature = "hydrate")]
pub use start::{hydrate, start_gallery};
pub use transport::PAGE_HEADER;
