//! Paths that a release made public and that have since moved. Lienzo's own code does not use them.

pub use crate::backend::DataVersion as Stamp;
#[cfg(feature = "hydrate")]
pub use crate::hydrate as hydrate_canvas;

pub mod books {
    pub use crate::shown_books::{ShownBooks as Books, use_books};
}
