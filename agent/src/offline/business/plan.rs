//! The screen that answers a question about the business, and the questions to offer after it.

use lienzo_shared::{
    Lang,
    domain::books::ContextView,
    messages,
    screen::{
        cards::{CardType, Size},
        plan::{Layout, Plan, PlannedCard},
    },
};
use serde_json::json;

use super::{Asks, Enquiry};

messages! {
    pub who_owes: "¿Quién me debe?", "Who owes me?";
    set_aside: "¿Cuánto aparto para impuestos?", "How much should I set aside for taxes?";
    no_invoice: "¿Qué gastos no tienen factura?", "Which expenses have no invoice?";
    suppliers: "¿Cuánto debo a proveedores?", "How much do I owe suppliers?";
    unused(words): "No tomé en cuenta {words}.", "I did not take {words} into account.";
    quoted(words): "«{words}»", "“{words}”";
}

impl Enquiry {
    pub fn plan(&self, lang: Lang) -> Plan {
        let has = |name: &str| self.args.contains_key(name);
        let (first, more, said) = match self.asks {
            Asks::Receivables | Asks::Payables if has("party") => {
                (CardType::Aging, Some(CardType::InvoiceList), "{answer.summary}")
            }
            Asks::Receivables | Asks::Payables => {
                (CardType::Aging, Some(CardType::InvoiceList), "{answer.summary} {answer.verdict}")
            }
            Asks::Taxes if self.is_of_months() => {
                (CardType::TaxEstimate, Some(CardType::DataTable), "{answer.summary}")
            }
            Asks::Taxes => (CardType::TaxEstimate, None, "{answer.summary} {answer.verdict}"),
            Asks::Missing => {
                (CardType::KpiCard, Some(CardType::TransactionList), "{answer.summary} {answer.verdict}")
            }
            Asks::List | Asks::Complements | Asks::Cannot => {
                (CardType::InvoiceList, None, "{answer.summary}")
            }
        };
        let narrative = match self.lead {
            Some(lead @ ("deductions" | "ceiling")) => format!("{{answer.{lead}}}"),
            Some(lead) => format!("{{answer.{lead}}} {{answer.summary}}"),
            None => said.into(),
        };
        let lead = PlannedCard::new("answer", first).tool(self.asks.tool(), json!(self.args)).requested();
        let lead = PlannedCard { size: Some(Size::Full), ..lead };
        let components: Vec<_> = [lead]
            .into_iter()
            .chain(more.map(|card| PlannedCard::new("detail", card).source("answer")))
            .collect();
        let layout = if components.len() == 1 { Layout::Focus } else { Layout::Dashboard };
        let active_context =
            (self.has_business && self.lead != Some("deductions")).then_some(ContextView::Business);
        Plan { layout, active_context, lang: Some(lang), narrative, components, ..Plan::default() }
    }

    fn is_of_months(&self) -> bool {
        self.days.is_some_and(|days| days.months().count() > 1)
    }

    pub fn notice(&self, lang: Lang) -> Option<String> {
        let words: Vec<_> = self.unused.iter().map(|words| quoted(lang, words)).collect();
        (!words.is_empty()).then(|| unused(lang, lang.list(&words)))
    }

    pub fn next_questions(&self, lang: Lang) -> Vec<String> {
        let all = [
            (Asks::Receivables, who_owes(lang)),
            (Asks::Taxes, set_aside(lang)),
            (Asks::Missing, no_invoice(lang)),
            (Asks::Payables, suppliers(lang)),
        ];
        all.into_iter()
            .filter(|(asks, _)| *asks != self.asks)
            .take(3)
            .map(|(_, question)| question.into())
            .collect()
    }
}
