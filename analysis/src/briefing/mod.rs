//! What deserves attention today. Each finding is judged against the household's own habits, so that what is ordinary
//! for them stays quiet.

mod ahead;
mod business;
mod charges;
mod repeating;

use lienzo_ledger::{
    Books, Result,
    alerts::ItemId,
    query::{charges::Charge, coverage::Gap, selection::Selection},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountType, Context, Kind},
        calendar::add_days,
        categories::{CASH, OWNER_DRAW},
        invoices::Side,
        records::Account,
    },
    screen::cards::ItemKind,
};

use crate::{
    DataRange,
    bills::Bill,
    budgets::Allowance,
    forecast::Day,
    history::History,
    holdings::Holdings,
    months::UsualMonth,
    recurrence::{Cadence, Recurrence},
};

/// People import a month at a time, so a charge is news for this long before the data ends.
const NEWS_DAYS: i64 = 35;
/// But not once it is this old.
const OLDEST_DAYS: i64 = 75;
const NEWS_ROWS: u32 = 50_000;
const FEES: &str = "fees";
/// What the person hands over themselves, in amounts that they choose.
const DELIBERATE: [&str; 4] = [CASH, OWNER_DRAW, "payroll", "taxes"];

pub struct Finding {
    pub id: ItemId,
    pub kind: ItemKind,
    pub context: Context,
    /// How much money it is about, which orders findings of one kind.
    pub size: Money,
    pub what: What,
}

pub enum What {
    /// The same charge more than once, oldest first.
    Duplicate(Vec<Charge>),
    /// `largest` is the largest that it was set beside, of its own merchant or else of any.
    Unusual {
        charge: Charge,
        largest: Box<Charge>,
    },
    /// One day's fees on one account.
    Fee(Vec<Charge>),
    PriceRise {
        old: Box<Charge>,
        new: Charge,
        cadence: Cadence,
    },
    /// Its charges so far.
    NewRecurring {
        charges: Vec<Charge>,
        cadence: Cadence,
    },
    MissedIncome {
        income: Box<Recurrence>,
        due: Date,
    },
    BillDue(Box<Bill>),
    LowBalance {
        start: Money,
        lowest: Day,
        short_on: Date,
        /// It happens only if no irregular income comes first.
        unless_paid: bool,
    },
    /// The last that is known of the liquid money.
    Overdrawn(Money),
    OverBudget {
        allowance: Box<Allowance>,
        month: Period,
        spent: Money,
    },
    StatementMissing(Gap),
    /// One party's, in pesos, each by its folio.
    InvoicesOverdue {
        side: Side,
        party: String,
        since: Date,
        invoices: Vec<(String, Money)>,
    },
    TaxDue {
        month: Period,
        due: Date,
        iva: Money,
        isr: Option<Money>,
        is_incomplete: bool,
    },
}

/// One context's books, as they are searched.
struct Search<'a> {
    history: &'a History<'a>,
    context: Context,
    /// The days whose charges are news.
    days: Period,
    /// Their income, expenses and refunds, oldest first.
    news: Vec<Charge>,
    /// What the context spends and earns in a usual month.
    spending: Money,
    income: Money,
    found: Vec<Finding>,
}

/// In no order, and whether or not they were dismissed.
pub async fn findings(books: &Books, accounts: &[Account], context: Context) -> Result<Vec<Finding>> {
    let holdings = Holdings::of(books, accounts, context.into()).await?;
    let range = DataRange::of(books, context.into()).await?;
    let history = History::read(books, &range, &holdings).await?;
    let usual = UsualMonth::of(books, &range).await?;
    let (spending, income) = usual.map(|usual| (usual.expenses(), usual.income())).unwrap_or_default();
    // Each account's statements may end on another day.
    let ends = history
        .accounts(|it| it.is_liquid() || it == AccountType::CreditCard)
        .into_iter()
        .map(|it| history.seen_until(&it));
    let oldest = add_days(books.today, -OLDEST_DAYS);
    let first = ends
        .filter(|&end| end >= oldest)
        .min()
        .map_or(books.today, |end| add_days(end, -NEWS_DAYS).max(oldest));
    let mut search = Search {
        history: &history,
        context,
        days: Period::new(first, books.today),
        news: Vec::new(),
        spending,
        income,
        found: Vec::new(),
    };
    if !holdings.0.is_empty() {
        search.news = books
            .latest_charges(
                &search.lines(&[Kind::Income, Kind::Expense, Kind::Refund], search.days),
                NEWS_ROWS,
            )
            .await?;
        search.duplicates().await?;
        search.price_rises().await?;
        search.new_payments().await?;
        search.fees().await?;
        search.unusual().await?;
        search.missed_income();
    }
    search.look_ahead().await?;
    search.invoices().await?;
    search.budgets().await?;
    search.statements();
    Ok(search.found)
}

impl Search<'_> {
    fn lines(&self, kinds: &[Kind], days: Period) -> Selection {
        Selection {
            without_categories: Vec::new(),
            ..self.history.lines(self.history.accounts(|_| true), kinds).during(days)
        }
    }

    fn is_news(&self, charge: &Charge) -> bool {
        charge.date >= self.days.from
            && charge.date >= add_days(self.history.seen_until(&charge.account), -NEWS_DAYS)
    }

    /// Something that happened once.
    fn add(&mut self, kind: ItemKind, about: &str, size: Money, what: What) {
        self.add_for(kind, about, Period::ALL_TIME, size, what);
    }

    /// Something that is news again after these days.
    fn add_for(&mut self, kind: ItemKind, about: &str, days: Period, size: Money, what: What) {
        self.found.push(Finding {
            id: ItemId::new(kind.key(), about, days),
            kind,
            context: self.context,
            size: size.abs(),
            what,
        });
    }

    /// A charge is told of once, under the first thing that was found of it.
    fn is_told(&self, charge: &Charge) -> bool {
        self.found.iter().any(|found| found.what.charges().iter().any(|it| it.id == charge.id))
    }

    fn is_refunded(&self, charge: &Charge) -> bool {
        self.refunds_of(charge) > 0
    }

    fn refunds_of(&self, charge: &Charge) -> usize {
        let gives_it_back = |row: &Charge| {
            row.amount == -charge.amount
                && row.date >= charge.date
                && row.account == charge.account
                && (row.kind == Kind::Refund || row.merchant_key == charge.merchant_key)
        };
        self.news.iter().filter(|row| gives_it_back(row)).count()
    }
}

impl What {
    /// The recent charges that it is about.
    pub fn charges(&self) -> &[Charge] {
        match self {
            Self::Duplicate(charges) | Self::Fee(charges) | Self::NewRecurring { charges, .. } => charges,
            Self::Unusual { charge, .. } | Self::PriceRise { new: charge, .. } => {
                std::slice::from_ref(charge)
            }
            _ => &[],
        }
    }
}
