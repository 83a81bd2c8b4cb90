//! How a figure came about. Opening a figure shows this.

use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Money, messages,
    screen::explanation::{Operator, Term},
    text::figure::Figure,
};

messages! {
    pub(super) assumed: "Es un supuesto: se indicó al preguntar y no sale de tus cuentas.",
        "An assumption: it was given with the question, and does not come from your accounts.";
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Basis {
    pub method: Option<String>,
    pub terms: Vec<Term>,
    pub lines: Option<Lines>,
}

/// Transactions, and the way up in which they count.
#[derive(Debug, Clone)]
pub(crate) struct Lines {
    pub selection: Selection,
    pub sign: Sign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    /// As in the books: money in is positive.
    Books,
    /// Money out is positive, as spending is.
    Spent,
}

impl Sign {
    pub fn of(self, amount: Money) -> Money {
        if self == Self::Spent { -amount } else { amount }
    }
}

impl Lines {
    pub fn spending(selection: &Selection) -> Self {
        Self { selection: selection.spending(), sign: Sign::Spent }
    }

    pub fn income(selection: &Selection) -> Self {
        Self { selection: selection.income(), sign: Sign::Books }
    }

    /// Income less spending.
    pub fn net(selection: &Selection) -> Self {
        let kinds = [selection.income().kinds, selection.spending().kinds].concat();
        Self { selection: Selection { kinds, ..selection.clone() }, sign: Sign::Books }
    }

    pub fn narrowed(&self, narrow: impl FnOnce(&Selection) -> Selection) -> Self {
        Self { selection: narrow(&self.selection), sign: self.sign }
    }
}

impl Basis {
    /// The sum, or the count, of these transactions.
    pub fn lines(lines: Lines) -> Self {
        Self { lines: Some(lines), ..Self::default() }
    }

    /// Someone stated it, or a rule sets it.
    pub fn stated(method: impl Into<String>) -> Self {
        Self::default().method(method)
    }

    /// Arithmetic that starts from this figure.
    pub fn from(figure: &Figure) -> Self {
        Self::default().given(figure)
    }

    pub fn sum<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> Self {
        figures.into_iter().fold(Self::default(), |basis, figure| {
            if basis.terms.is_empty() { basis.given(figure) } else { basis.plus(figure) }
        })
    }

    pub fn method(self, method: impl Into<String>) -> Self {
        Self { method: Some(method.into()), ..self }
    }

    /// The arithmetic is also the sum of these transactions.
    pub fn and_lines(self, lines: Lines) -> Self {
        Self { lines: Some(lines), ..self }
    }

    pub fn given(self, figure: &Figure) -> Self {
        self.term(Operator::Given, figure)
    }

    pub fn plus(self, figure: &Figure) -> Self {
        self.term(Operator::Plus, figure)
    }

    pub fn minus(self, figure: &Figure) -> Self {
        self.term(Operator::Minus, figure)
    }

    pub fn times(self, figure: &Figure) -> Self {
        self.term(Operator::Times, figure)
    }

    pub fn over(self, figure: &Figure) -> Self {
        self.term(Operator::Over, figure)
    }

    fn term(mut self, operator: Operator, figure: &Figure) -> Self {
        self.terms.push(Term { operator, figure: figure.clone() });
        self
    }
}
