//! The pieces that pages and cards are made of. Their styles are in `style/controls`, beside those that
//! need only a class: `button` (`primary`, `quiet`, `danger`), `panel`, `table`, `segmented` and `chip`.

mod amount;
mod deferred;
mod dialog;
mod empty;
mod field;
mod icon;
mod keyed;
mod menu;
mod other_books;
mod page;
mod rows;
mod status;
mod toast;

pub use amount::{Amount, Sentence, Words, shown};
pub(crate) use amount::{discreet, discreet_own};
pub(crate) use deferred::deferred;
pub use dialog::Dialog;
#[cfg(feature = "ssr")]
pub(crate) use dialog::close;
pub use empty::{EmptyState, LoadFailure};
pub use field::Field;
pub use icon::{Icon, IconButton};
pub use keyed::Keyed;
pub use menu::Menu;
pub(crate) use other_books::OtherBooks;
pub use page::Page;
pub use rows::RowTable;
pub use status::{Badge, Callout, Meter, Swatch, color_token};
pub use toast::{ToastArea, Toasts, use_toasts};
