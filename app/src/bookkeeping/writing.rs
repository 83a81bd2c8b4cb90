//! Sending a write, and telling what came of it.

use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    Lang,
    api::writes::{Write, Written},
    messages,
};

use super::api;
use crate::{
    api::{Failure, insisting},
    appearance::use_lang,
    controls::{Toasts, use_toasts},
    shown_books::{ShownBooks, use_books},
};

messages! {
    saved: "Cambios guardados.", "Changes saved.";
    sorted_one: "Se clasificó 1 movimiento.", "1 transaction was categorised.";
    sorted_many(count): "Se clasificaron {count} movimientos.", "{count} transactions were categorised.";
    changed_one: "Se cambió 1 movimiento.", "1 transaction was changed.";
    changed_many(count): "Se cambiaron {count} movimientos.", "{count} transactions were changed.";
    changed_none: "Ningún movimiento cambió.", "No transaction changed.";
    left(count): "Quedan igual {count}: están divididos, ligados o no van con esa categoría.",
        "{count} stay as they were: they are split, linked, or do not suit that category.";
    undone(count): "Se deshizo. Movimientos que volvieron a como estaban: {count}.", "Undone. Transactions that are back as they were: {count}.";
    changed_since(count): "Quedan igual {count} que cambiaste después.", "{count} that you changed since stay as they are.";
    dismissed: "Descartado. No volverá a aparecer.", "Dismissed. It will not appear again.";
    was_matched: "Movimiento ligado a su factura.", "The transaction is matched to its invoice.";
    was_parted: "Ese movimiento no se ligará a esa factura.", "That transaction will not be matched to that invoice.";
    pub undo: "Deshacer", "Undo";
}

/// Sends the writes of one form or button. Until the server has answered one, the next goes under the same request id,
/// so trying again after a lost reply cannot store it twice.
#[derive(Clone, Copy)]
pub struct Writer {
    request_id: StoredValue<Option<String>>,
    lang: Lang,
    books: ShownBooks,
    toasts: Toasts,
}

fn new_request_id() -> String {
    let random = || (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    format!("{:08x}{:08x}{:08x}", random(), random(), random())
}

impl Writer {
    pub fn new() -> Self {
        Self {
            request_id: StoredValue::new(None),
            lang: use_lang(),
            books: use_books(),
            toasts: use_toasts(),
        }
    }

    pub async fn send(self, write: Write) -> Result<Written, Failure> {
        let request_id = self.request_id.try_get_value().flatten().unwrap_or_else(new_request_id);
        self.request_id.try_set_value(Some(request_id.clone()));
        let answer = insisting(|| api::write_books(request_id.clone(), write.clone())).await?;
        if answer.is_ok() {
            self.request_id.try_set_value(None);
        }
        Ok(answer?)
    }

    /// For a button: it says what came of it, and the page loads again.
    pub fn run(self, write: Write) {
        spawn_local(async move {
            match self.send(write.clone()).await {
                Ok(written) => self.tell(&write, written),
                Err(failure) => self.toasts.fail(failure.message_of_change(self.lang)),
            }
            self.books.changed();
        });
    }

    pub fn tell(self, write: &Write, written: Written) {
        let lang = self.lang;
        let is_sorting = matches!(write, Write::SortWaiting { .. } | Write::SaveRule { .. });
        let mut words = match (write, written.changed) {
            (Write::Dismiss { dismissed: true, .. }, _) => dismissed(lang).into(),
            (Write::MatchInvoices { matched, .. }, _) => {
                if *matched { was_matched(lang) } else { was_parted(lang) }.into()
            }
            (Write::Undo(_), count) => undone(lang, count.unwrap_or(0)),
            (Write::Bulk { .. } | Write::SortAgain { .. }, Some(0)) => changed_none(lang).into(),
            (_, Some(1)) => if is_sorting { sorted_one(lang) } else { changed_one(lang) }.into(),
            (_, Some(count @ 2..)) if is_sorting => sorted_many(lang, count),
            (_, Some(count @ 2..)) => changed_many(lang, count),
            _ => saved(lang).into(),
        };
        if written.left > 0 {
            let why = if matches!(write, Write::Undo(_)) {
                changed_since(lang, written.left)
            } else {
                left(lang, written.left)
            };
            words = format!("{words} {why}");
        }
        let reverse = match write {
            Write::Dismiss { item, dismissed: true } => {
                Some(Write::Dismiss { item: item.clone(), dismissed: false })
            }
            Write::MatchInvoices { pair, matched } => {
                Some(Write::MatchInvoices { pair: pair.clone(), matched: !matched })
            }
            _ => written.undo.map(Write::Undo),
        };
        match reverse {
            Some(reverse) => self.toasts.offer(words, undo(lang), move || self.run(reverse.clone())),
            None => self.toasts.say(words),
        }
    }

    /// A viewer is offered none.
    pub fn button(class: &'static str, content: AnyView, write: Write) -> AnyView {
        let writer = Self::new();
        if writer.books.is_read_only() {
            return ().into_any();
        }
        view! { <button type="button" class=class on:click=move |_| writer.run(write.clone())>{content}</button> }.into_any()
    }
}
