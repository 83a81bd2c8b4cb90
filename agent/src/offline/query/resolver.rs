//! What a question is settled against: the books, the screen and the calendar.

use lienzo_shared::{domain::books::ContextView, query::Query, screen::cards::CardType};

use super::{ask::Ask, periods::Calendar};
use crate::{book_names::BookNames, tools::Tools};

pub struct Resolver<'a> {
    pub(super) ask: &'a Ask,
    pub(super) tools: Tools<'a>,
    pub(super) books: &'a BookNames,
    /// The context of a question that names none.
    pub(super) home: ContextView,
    pub(super) calendar: Calendar,
    /// Each word that stands for several merchants, with their names.
    pub included: Vec<(String, Vec<String>)>,
    /// The query of the screen before this one: "compara los dos".
    pub earlier: Option<&'a Query>,
}

impl<'a> Resolver<'a> {
    pub fn new(
        ask: &'a Ask,
        tools: Tools<'a>,
        books: &'a BookNames,
        home: ContextView,
        today: lienzo_shared::Date,
    ) -> Self {
        let latest = books.data_covers.map_or(today, |days| days.to.min(today));
        Self {
            ask,
            tools,
            books,
            home,
            calendar: Calendar { today, latest },
            included: Vec::new(),
            earlier: None,
        }
    }

    /// The card that the question names.
    pub fn card(&self) -> Option<CardType> {
        self.ask.form.card
    }
}
