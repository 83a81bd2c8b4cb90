//! An opened figure. It reads like arithmetic: the parts, then the total, then the rows.

use icondata_lu::LuArrowLeft;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::{
    messages,
    screen::explanation::{Explanation, RowPage, Term},
    text::{Tone, figure::Figure},
};

use crate::{
    api::{self, Failure},
    appearance::use_lang,
    browser,
    controls::{Amount, Callout, Dialog, Icon, RowTable, Words, discreet},
    screen::ProvenanceBadge,
};

messages! {
    opening: "Abriendo la cifra", "Opening the figure";
    back: "Volver", "Back";
    tool: "Herramienta", "Tool";
    about: "Periodo y filtro", "Period and filter";
    origin: "Origen", "Origin";
    arithmetic: "Cómo se calcula", "How it is worked out";
    one_row: "1 movimiento", "1 transaction";
    some_rows(count): "{count} movimientos", "{count} transactions";
    add_up_to: "Suman ", "They add up to ";
    more(shown, count): "Ver más ({shown} de {count})", "Show more ({shown} of {count})";
}

/// Shows the last figure of `trail`. Opening one of its terms adds to the trail; closing empties it.
#[component]
pub fn OpenedFigure(trail: RwSignal<Vec<String>>) -> impl IntoView {
    let lang = use_lang();
    let explanation = RwSignal::new(None::<Explanation>);
    let failure = RwSignal::new(None::<Failure>);
    // The figure to show, and the first of its rows that has not been fetched.
    let wanted = RwSignal::new(None::<(String, u32)>);
    Effect::new(move || wanted.set(trail.read().last().map(|reference| (reference.clone(), 0))));
    Effect::new(move || {
        let Some((reference, offset)) = wanted.get() else { return };
        spawn_local_scoped_with_cancellation(async move {
            let outcome = api::explain(reference, offset).await;
            failure.set(outcome.as_ref().err().cloned());
            if let Ok(page) = outcome {
                explanation.update(|shown| *shown = Some(joined(shown.take().filter(|_| offset > 0), page)));
                request_animation_frame(keep_focus);
            }
        });
    });
    let more_button = move |offset: u32, label: String| {
        let fetch = move |_| wanted.update(|wanted| wanted.iter_mut().for_each(|(_, from)| *from = offset));
        view! { <button type="button" class="button" on:click=fetch>{label}</button> }.into_any()
    };

    let title = Signal::derive(move || {
        explanation
            .read()
            .as_ref()
            .map_or(opening(lang).into(), |explanation| explanation.figure.label.clone())
    });
    let go_back = move || {
        (trail.read().len() > 1).then(|| {
            view! {
                <button type="button" class="link" on:click=move |_| drop(trail.write().pop())>
                    <Icon icon=LuArrowLeft />
                    {back(lang)}
                </button>
            }
        })
    };
    let content = move || match (explanation.get(), failure.read().is_some()) {
        (Some(explanation), _) => explained(explanation, 0, more_button),
        (None, false) => view! { <span class="spinner"></span> }.into_any(),
        (None, true) => ().into_any(),
    };
    let trouble = move || {
        failure.get().map(|failure| {
            view! {
                <div role="alert"><Callout tone=Tone::Trouble>{failure.message(lang)}</Callout></div>
            }
        })
    };
    view! {
        <Dialog title on_close=move || trail.set(Vec::new())>
            <div class="opened" tabindex="0">{go_back}{trouble}{content}</div>
        </Dialog>
    }
}

/// The button that was pressed may be gone with the figure that it belonged to.
fn keep_focus() {
    if let Ok(Some(opened)) = document().query_selector("dialog:not(:focus-within) .opened") {
        browser::focus(&opened);
    }
}

/// A further page of rows, after those already shown.
fn joined(shown: Option<Explanation>, mut next: Explanation) -> Explanation {
    if let Some((earlier, page)) = shown.and_then(|shown| shown.rows).zip(next.rows.as_mut()) {
        page.rows.splice(..0, earlier.rows);
    }
    next
}

/// Its rows come after `skipped` others. `more_button` is given the offset of the next ones, and a label.
pub fn explained(
    explanation: Explanation,
    skipped: u32,
    more_button: impl FnOnce(u32, String) -> AnyView,
) -> AnyView {
    let lang = use_lang();
    let Explanation { figure, source, scope, provenance, method, terms, rows } = explanation;
    let figure = Figure { reference: None, ..figure };
    let badges = provenance.into_iter().map(|provenance| view! { <ProvenanceBadge provenance /> });
    let filter = (!scope.labels.is_empty())
        .then(|| view! { <div><dt>{about(lang)}</dt><dd><Words text=scope.labels.join(" · ") /></dd></div> });
    let working = (method.is_some() || !terms.is_empty()).then(|| {
        view! {
            <h3>{arithmetic(lang)}</h3>
            {method.map(|text| view! { <p class="method"><Words text /></p> })}
            {(!terms.is_empty()).then(|| sum(terms, figure.clone()))}
        }
    });
    let rows = rows.map(|page| transactions(page, &figure, skipped, more_button));
    view! {
        <p class="opened-figure"><Amount figure /></p>
        <dl class="opened-about">
            {filter}
            <div><dt>{tool(lang)}</dt><dd><code>{source.tool}</code></dd></div>
            <div><dt>{origin(lang)}</dt><dd>{badges.collect_view()}</dd></div>
        </dl>
        {working}
        {rows}
    }
    .into_any()
}

fn sum(terms: Vec<Term>, total: Figure) -> impl IntoView {
    let line = |sign: &'static str, figure: Figure| {
        let label = figure.label.clone();
        view! {
            <tr>
                <td class="sign">{sign}</td>
                <th scope="row">{discreet(label)}</th>
                <td class="number"><Amount figure /></td>
            </tr>
        }
    };
    view! {
        <table class="table arithmetic">
            <tbody>{terms.into_iter().map(|term| line(term.operator.key(), term.figure)).collect_view()}</tbody>
            <tfoot>{line("=", total)}</tfoot>
        </table>
    }
}

fn transactions(
    RowPage { rows, count, sum, .. }: RowPage,
    of: &Figure,
    skipped: u32,
    more_button: impl FnOnce(u32, String) -> AnyView,
) -> AnyView {
    let lang = use_lang();
    let shown = u32::try_from(rows.len()).map_or(count, |here| here.saturating_add(skipped));
    let currency = of.currency.or(rows.first().map(|row| row.currency));
    let total = currency.map(|currency| {
        view! { <p>{add_up_to(lang)}<strong><Amount figure=Figure::money("", sum, currency) /></strong></p> }
    });
    let rest = (shown < count).then(|| more_button(shown, more(lang, shown, count)));
    view! {
        <div class="opened-rows">
            <h3>{if count == 1 { one_row(lang).into() } else { some_rows(lang, count) }}</h3>
            {total}
        </div>
        <RowTable rows />
        {rest}
    }
    .into_any()
}
