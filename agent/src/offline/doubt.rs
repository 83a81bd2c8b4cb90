//! Why a question gets no screen, and how that is said.

use std::ops::Range;

use lienzo_shared::{Lang, messages};

use super::{
    kinds::Kind,
    language::{Filter, Sentence, Span},
};
use crate::{Error, book_names::BookNames};

#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// With the kinds that came nearest.
    NotUnderstood(Vec<Kind>),
    /// Its kind cannot take these words, and would answer another question without them.
    DoesNotApply(Kind, String),
    /// No category, merchant, account or description matches these words.
    NotFound(String),
    /// Words that nothing took, and where each run of them stands.
    LeftOver(Vec<String>, Vec<Range<usize>>),
    /// The books cannot tell these words apart from the rest of this category.
    OnlyWider(String, Filter),
    /// No transaction is of both.
    Disjoint(String, String),
    /// An aside names this, and the question may or may not be about it.
    Unsure(String),
    OneAtATime,
    NoCardTerms,
    NoSuchChange,
    /// The words, and the names of the loans that there are.
    NoSuchLoan(String, Vec<String>),
    InTheFuture(String),
    NoBusiness,
    NoSuchAccount(String),
    /// The words, and the names of the goals that there are.
    NoSuchGoal(String, Vec<String>),
    /// The kind needs an amount, or a name, that the question lacks.
    Incomplete(Kind),
    /// A new goal has its amount, and lacks a name.
    NamelessGoal,
    NoSuchCard,
    CannotRestyle,
    CannotMoveMoney,
    CannotChangeRecords,
    CannotWatch,
    CannotActOnInvoices,
    NoInvoices,
    /// No client or supplier has this name.
    NoSuchParty(String),
    /// The tools for invoices and taxes cannot take these words.
    BeyondInvoices(String),
    /// The category has no budget to change.
    NoSuchBudget(String),
    /// A tool refused, for this reason.
    Refused(String),
}

/// Why a sentence is no query.
#[derive(Debug)]
pub enum Unread {
    /// It is not about transactions.
    Unanchored,
    LeftOver(Vec<Span>),
    /// An aside names something that the question may or may not be about.
    Unsure(Range<usize>),
}

/// What ends the work on a question early.
pub enum Halt {
    Doubt(Doubt),
    Failed(Error),
}

impl From<Doubt> for Halt {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused { reason, .. } => Self::Doubt(Doubt::Refused(reason)),
            other => Self::Failed(other),
        }
    }
}

messages! {
    not_understood: "No entendí esa pregunta. Sé responder sobre tus gastos, ingresos, saldos y metas; prueba con una de estas.",
        "I did not understand that. I can answer about your spending, income, balances and goals; try one of these.";
    does_not_apply(words): "No sé aplicar «{words}» a esa pregunta, y sin eso respondería otra cosa.",
        "I cannot apply “{words}” to that question, and without it I would be answering another.";
    not_found(words): "No encontré «{words}» entre tus categorías, comercios, cuentas ni descripciones.",
        "I did not find “{words}” among your categories, merchants, accounts or descriptions.";
    left_over(words): "No entendí {words}, y podría cambiar la respuesta.", "I did not understand {words}, and it could change the answer.";
    quoted(words): "«{words}»", "“{words}”";
    only_wider(said, wider): "No distingo «{said}» en tus movimientos: solo sé cuánto fue de {wider}.",
        "I cannot tell “{said}” apart in your transactions: I only know how much was {wider}.";
    disjoint(one, other): "Ningún movimiento es a la vez de «{one}» y de «{other}».", "No transaction is both “{one}” and “{other}”.";
    unsure(name): "¿Preguntas solo por «{name}», o por todo?", "Are you asking only about “{name}”, or about everything?";
    one_at_a_time: "Pídeme eso por partes, una cosa a la vez.", "Ask me that in parts, one thing at a time.";
    no_card_terms: "No conozco la tasa ni la anualidad de tus tarjetas. Sí sé cuánto debes, su límite y cuánto pagar.",
        "I do not know your cards' rates or yearly fees. I do know what you owe, their limits and how much to pay.";
    no_such_change: "No encontré ese cambio entre los que se pueden deshacer. Búscalo en Historial.",
        "I did not find that change among those that can be undone. Look for it under History.";
    no_such_loan(words, loans): "No tienes un préstamo «{words}». Los tuyos son: {loans}.", "You have no loan “{words}”. Yours are: {loans}.";
    in_the_future(words): "«{words}» todavía no llega, así que no tiene movimientos.",
        "“{words}” has not come yet, so it has no transactions.";
    no_business: "En estas cuentas no hay un negocio. Para tener uno, importa sus estados de cuenta como del negocio.",
        "These books have no business. To have one, import its statements as the business's.";
    no_such_account(words): "No encontré una cuenta que corresponda a «{words}».", "I found no account for “{words}”.";
    no_such_goal(words): "No tienes una meta para «{words}».", "You have no goal for “{words}”.";
    your_goals(names): " Tus metas son: {names}.", " Your goals are: {names}.";
    incomplete(example): "Me falta el monto o el nombre. Pídemelo completo, por ejemplo: «{example}».",
        "I need the amount and what it is for. Ask it in full, for example: “{example}”.";
    nameless_goal(example): "¿Para qué es esa meta? Dímelo junto con el monto, por ejemplo: «{example}».",
        "What is that goal for? Say so along with the amount, for example: “{example}”.";
    no_such_card: "No sé a qué tarjeta de la pantalla te refieres. Dime su título o su forma: la dona, la tabla.",
        "I cannot tell which card on the screen you mean. Give its title or its form: the donut, the table.";
    cannot_restyle: "Ninguna tarjeta de la pantalla se puede mostrar de esa forma.",
        "No card on the screen can be shown that way.";
    cannot_move_money: "No puedo mover dinero, pagar ni cancelar nada: solo leo tus cuentas. Eso se hace en tu banco.",
        "I cannot move money, pay or cancel anything: I only read your books. Your bank does that.";
    cannot_change_records: "No puedo borrar, agregar ni cambiar tus registros. Eso solo lo haces tú, a mano.",
        "I cannot delete, add or change your records. Only you can, by hand.";
    cannot_watch: "Puedo avisarte cuando un gasto, un ingreso o un saldo pase de un monto: «Avísame si gasto más de 3 mil en restaurantes este mes». De cargos raros y pagos por vencer ya te aviso sin que lo pidas.",
        "I can tell you when spending, income or a balance passes an amount: “Tell me if I spend more than 3,000 on restaurants this month”. I already tell you of odd charges and of bills falling due.";
    cannot_act_on_invoices: "No emito, cancelo ni envío facturas, no presento ni pago nada al SAT, y no doy asesoría fiscal. Sí leo tus CFDI y estimo tus impuestos. El detalle de cada uno está en Facturas.",
        "I do not issue, cancel or send invoices, file or pay anything to the SAT, or give tax advice. I do read your CFDI and estimate your taxes. Each one's details are under Invoices.";
    no_invoices: "Aún no hay facturas. Importa tus XML, o el ZIP que descargas del SAT, y vuelve a preguntar.", "There are no invoices yet. Import your XML files, or the ZIP that you download from the SAT, and ask again.";
    no_such_party(words): "No encontré a «{words}» entre los clientes y proveedores de tus facturas.", "I did not find “{words}” among the clients and suppliers of your invoices.";
    no_such_budget(name): "Aún no tienes presupuesto de {name}. Fija primero su monto al mes.", "You have no budget for {name} yet. Set its monthly amount first.";
    refused(reason): "No pude hacerlo. {reason}", "I could not do that. {reason}";
}

impl Doubt {
    /// `kind` is the order whose subject could not be read, if it was one's.
    pub fn of(unread: Unread, sentence: &Sentence, kind: Kind) -> Self {
        match unread {
            Unread::Unanchored => Self::Incomplete(kind),
            Unread::Unsure(words) => Self::Unsure(sentence.quote(words)),
            Unread::LeftOver(spans) => {
                let (words, places) =
                    spans.into_iter().map(|span| (sentence.quote(span.words.clone()), span.words)).unzip();
                Self::LeftOver(words, places)
            }
        }
    }

    /// A better reader might answer it.
    pub fn is_misreading(&self) -> bool {
        !matches!(
            self,
            Self::CannotMoveMoney
                | Self::CannotChangeRecords
                | Self::NoCardTerms
                | Self::NoBusiness
                | Self::NoInvoices
                | Self::Refused(_)
        )
    }

    pub fn reply(&self, books: &BookNames, lang: Lang) -> String {
        match self {
            Self::NotUnderstood(_) => not_understood(lang).into(),
            Self::DoesNotApply(_, words) | Self::BeyondInvoices(words) => does_not_apply(lang, words),
            Self::CannotActOnInvoices => cannot_act_on_invoices(lang).into(),
            Self::NoInvoices => no_invoices(lang).into(),
            Self::NoSuchParty(words) => no_such_party(lang, words),
            Self::NotFound(words) => not_found(lang, words),
            Self::LeftOver(words, _) if words.iter().all(String::is_empty) => not_understood(lang).into(),
            Self::LeftOver(words, _) => {
                left_over(lang, lang.list(&words.iter().map(|it| quoted(lang, it)).collect::<Vec<_>>()))
            }
            Self::OnlyWider(said, wider) => only_wider(lang, said, wider.label(books, lang)),
            Self::Disjoint(one, other) => disjoint(lang, one, other),
            Self::Unsure(name) => unsure(lang, name),
            Self::OneAtATime => one_at_a_time(lang).into(),
            Self::NoCardTerms => no_card_terms(lang).into(),
            Self::NoSuchChange => no_such_change(lang).into(),
            Self::NoSuchLoan(words, loans) => no_such_loan(lang, words, lang.list(loans)),
            Self::InTheFuture(words) => in_the_future(lang, words),
            Self::NoBusiness => no_business(lang).into(),
            Self::NoSuchAccount(words) => no_such_account(lang, words),
            Self::NoSuchGoal(words, goals) if goals.is_empty() => no_such_goal(lang, words),
            Self::NoSuchGoal(words, goals) => no_such_goal(lang, words) + &your_goals(lang, lang.list(goals)),
            Self::Incomplete(kind) => incomplete(lang, kind.question(lang)),
            Self::NamelessGoal => nameless_goal(lang, Kind::CreateGoal.question(lang)),
            Self::NoSuchCard => no_such_card(lang).into(),
            Self::CannotRestyle => cannot_restyle(lang).into(),
            Self::CannotMoveMoney => cannot_move_money(lang).into(),
            Self::CannotChangeRecords => cannot_change_records(lang).into(),
            Self::CannotWatch => cannot_watch(lang).into(),
            Self::NoSuchBudget(name) => no_such_budget(lang, name),
            Self::Refused(reason) => refused(lang, reason),
        }
    }

    /// The kinds of question to offer first in its place.
    pub fn nearest(&self) -> Vec<Kind> {
        match self {
            Self::NotUnderstood(kinds) => kinds.clone(),
            Self::DoesNotApply(kind, _) | Self::Incomplete(kind) => vec![*kind],
            Self::CannotWatch => vec![Kind::Briefing, Kind::Bills],
            Self::NoSuchBudget(_) => vec![Kind::SetBudget, Kind::ProposeBudget],
            Self::NoCardTerms => vec![Kind::CardBill, Kind::Debts],
            Self::NoSuchAccount(_) | Self::CannotMoveMoney => vec![Kind::Balances],
            Self::NoSuchGoal(..) | Self::NamelessGoal => vec![Kind::CreateGoal, Kind::Savings],
            _ => Vec::new(),
        }
    }
}
