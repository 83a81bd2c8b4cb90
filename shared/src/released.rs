//! Paths that a release made public and that have since moved. Lienzo's own code does not use them.

pub use crate::{
    api::{bookkeeping, canvas, conversation, disclosure, importing},
    domain::{books, calendar, categories, money, period, records, untrusted},
    finance::{loan_application as lending, savings},
    screen::{dashboard, explanation},
    text::{figure, literals},
};

pub mod cards {
    pub use crate::{domain::color::Color, screen::cards::*, text::Tone};
}

pub mod changes {
    pub use crate::{api::history::*, domain::changes::*, screen::cards::ChangeView};
}

pub mod debts {
    pub use crate::{domain::records::Debt, finance::debts::*};
}

pub mod plan {
    pub use crate::screen::{cards::Size, plan::*};
}
