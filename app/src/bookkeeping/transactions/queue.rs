//! The uncategorised transactions, by payee. It is worked from the keyboard: type the start of a category, and press
//! Enter. The list holds still meanwhile, so that no key lands on another row than it was meant for.

use futures::channel::oneshot;
use icondata_lu::{LuArrowDownLeft, LuArrowUpRight, LuCircleCheck};
use leptos::{html::Select, prelude::*, task::spawn_local};
use lienzo_shared::{
    api::{
        bookkeeping::NamedCategory,
        pages::{BulkId, PageData, Waiting},
        writes::Write,
    },
    domain::{
        books::{CategoryId, Kind},
        calendar::day_label,
    },
    messages,
};
use web_sys::{Element, KeyboardEvent};

use super::address::link;
use crate::{
    appearance::use_lang,
    bookkeeping::{
        actions::{category_field, chosen_category},
        fields::{category_options, choose, hint, is_sorted, tick},
        form::{Filled, Form},
        lists::{self, Record, transaction_count},
        records_page::{Editor, RecordsPage},
        writing::{Writer, undo},
    },
    browser,
    controls::use_toasts,
    shown_books::use_books,
};

messages! {
    all_sorted: "No hay nada por clasificar.", "There is nothing to categorise.";
    waiting(count): "{count} sin categoría", "{count} with no category";
    how: "Lo de más dinero va primero. Escribe el inicio de una categoría y oprime Enter; Tab salta, y Ctrl+Z deshace.",
        "The most money comes first. Type the start of a category and press Enter; Tab skips, and Ctrl+Z undoes.";
    sort: "Clasificar", "Categorise";
    latest(day): "hasta el {day}", "up to {day}";
    category_for(count, merchant): "Categoría para {count} de {merchant}", "Category for {count} of {merchant}";
    remember(merchant): "Crear una regla para {merchant}", "Make a rule for {merchant}";
    learns: "Aun sin regla, Lienzo recuerda tu elección para este mismo comercio o persona.",
        "Even with no rule, Lienzo remembers your choice for this same payee.";
    see_them: "Ver estos movimientos", "See these transactions";
}

/// A row that has been sorted: its field, and what undoes it once the server has answered.
type Done = (NodeRef<Select>, oneshot::Receiver<BulkId>, RwSignal<bool>);

#[derive(Clone, Copy)]
struct Queue {
    page: RecordsPage,
    done: StoredValue<Vec<Done>>,
}

pub fn queue(sheet: &PageData, page: RecordsPage) -> AnyView {
    let (lang, groups) = (use_lang(), &sheet.more.queue);
    if groups.is_empty() {
        return lists::empty_page(LuCircleCheck, all_sorted(lang), None);
    }
    let queue = Queue { page, done: StoredValue::new(Vec::new()) };
    let record = |group: &Waiting| {
        let (name, edited) =
            (if group.payee.is_empty() { &group.example } else { &group.payee }, group.clone());
        Record {
            mark: Some(lists::emblem(if group.group.is_in { LuArrowDownLeft } else { LuArrowUpRight })),
            name: name.clone(),
            detail: format!(
                "{} {} · {}",
                transaction_count(group.count, lang),
                latest(lang, day_label(group.latest, lang)),
                group.concept.as_ref().map_or(group.example.clone(), |concept| format!("“{concept}”"))
            ),
            value: Some(lists::amount(group.total, group.group.currency)),
            editor: Some(Editor::new(sort(lang), move |sheet| group_form(sheet, &edited, page))),
            below: (!use_books().is_read_only()).then(|| queue.chooser(sheet, group)),
        }
    };
    let list = lists::records(groups.iter().map(record).collect());
    let list = view! { <div class="queue">{list}</div> };
    lists::panel(
        waiting(lang, transaction_count(sheet.listed.unsorted_count, lang)),
        Some(hint(how(lang))),
        list.into_any(),
    )
}

/// The next row's field that is still open, from this one on.
fn next_field(field: &Element) -> Option<Element> {
    let rows = std::iter::successors(field.closest("li").ok()?, Element::next_element_sibling).skip(1);
    rows.into_iter().find_map(|row| row.query_selector("[data-done=false] select").ok()?)
}

impl Queue {
    fn chooser(self, sheet: &PageData, waiting: &Waiting) -> AnyView {
        let (lang, toasts, books, writer) = (use_lang(), use_toasts(), use_books(), Writer::new());
        let (group, is_done, is_in) =
            (StoredValue::new(waiting.group.clone()), RwSignal::new(false), waiting.group.is_in);
        let select = NodeRef::<Select>::new();
        let apply = move || {
            let Some(field) = select.get_untracked() else { return };
            let category = CategoryId(browser::property(&field, "value").as_string().unwrap_or_default());
            let next = next_field(&field);
            next.iter().for_each(browser::focus);
            if category.as_str().is_empty() || is_done.get_untracked() {
                return;
            }
            is_done.set(true);
            self.page.hold(true);
            let (answer, undoing) = oneshot::channel();
            self.done.write_value().push((select, undoing, is_done));
            spawn_local(async move {
                let write = Write::SortWaiting { group: group.get_value(), category, remember: false };
                match writer.send(write.clone()).await {
                    Ok(written) if next.is_none() => writer.tell(&write, written),
                    Ok(written) => drop(written.undo.map(|id| answer.send(id))),
                    Err(failure) => {
                        is_done.try_set(false);
                        self.done.try_update_value(|done| done.retain(|done| done.2 != is_done));
                        return toasts.fail(failure.message_of_change(lang));
                    }
                }
                self.page.hold(next.is_some());
                books.changed();
            });
        };
        // This row's, or with none the latest.
        let take_back = move |is_latest: bool| {
            let is_it = |done: &Done| is_latest || done.2 == is_done;
            let taken = self
                .done
                .try_update_value(|done| done.iter().rposition(is_it).map(|place| done.remove(place)));
            let Some((field, undoing, is_done)) = taken.flatten() else { return };
            spawn_local(async move {
                let Ok(id) = undoing.await else { return };
                match Writer::send(writer, Write::Undo(id)).await {
                    Ok(_) => drop(is_done.try_set(false)),
                    Err(failure) => toasts.fail(failure.message_of_change(lang)),
                }
                request_animation_frame(move || {
                    field.try_get_untracked().flatten().iter().for_each(|field| browser::focus(field))
                });
                books.changed();
            });
        };
        let key = move |event: KeyboardEvent| match event.key().as_str() {
            "Enter" => {
                event.prevent_default();
                apply();
            }
            "Tab" if !event.shift_key() => {
                if let Some(next) = select.get_untracked().and_then(|field| next_field(&field)) {
                    event.prevent_default();
                    browser::focus(&next);
                }
            }
            "z" if event.ctrl_key() || event.meta_key() => take_back(true),
            _ => {}
        };
        let suits =
            |category: &NamedCategory| is_sorted(category) && (is_in || category.kind != Kind::Income);
        let label = category_for(lang, transaction_count(waiting.count, lang), &waiting.payee);
        view! {
            <div class="chooser field" data-done=move || is_done.get().to_string()>
                <select node_ref=select aria-label=label disabled=is_done on:keydown=key on:focus=move |_| self.page.hold(true)>
                    {category_options(sheet, "", Some(choose(lang)), &suits)}
                </select>
                <button type="button" class="button" tabindex="-1" hidden=is_done on:click=move |_| apply()>{sort(lang)}</button>
                <button type="button" class="button quiet" hidden=move || !is_done.get() on:click=move |_| take_back(false)>
                    {undo(lang)}
                </button>
            </div>
        }
        .into_any()
    }
}

fn group_form(
    sheet: &PageData,
    Waiting { group, payee, count, example, .. }: &Waiting,
    page: RecordsPage,
) -> AnyView {
    let (lang, sorted) = (use_lang(), group.clone());
    let read = move |filled: &Filled| {
        Ok(Write::SortWaiting {
            group: sorted.clone(),
            category: chosen_category(filled),
            remember: filled.is_ticked("remember"),
        })
    };
    let href = link(&[("payee", payee.clone()), ("category", "uncategorized".into())]);
    let mut fields = vec![
        category_field(sheet, &category_for(lang, transaction_count(*count, lang), payee)),
        hint(example.clone()),
    ];
    if group.only.is_none() {
        fields.extend([tick(remember(lang, payee), "remember", false), hint(learns(lang))]);
    }
    fields.push(
        view! { <a class="link" href=href on:click=move |_| page.close()>{see_them(lang)}</a> }.into_any(),
    );
    Form::new(read).then(Callback::new(move |_| page.hold(false))).show(fields)
}
