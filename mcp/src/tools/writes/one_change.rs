//! A change in words, with the rows that it touches.

use lienzo_ledger::{
    edits::by_tool::{Recorded, Step},
    query::{
        selection::{Selection, Valuation},
        sums::{Order, Page},
    },
};
use lienzo_shared::{
    Decimal, Period,
    domain::changes::{ChangeId, ChangeState},
    limits, messages,
    query::Filter,
    screen::{
        cards::{Body, ChangeView, Rows, Shape},
        dashboard::Provenance,
    },
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::effects::{asked_by_user, effects};
use crate::{
    arguments::Name,
    failure::{Failure, Result},
    report::{Basis, Extra, Lines, Report, Sign, Spec},
    source::{Reader, Reading},
};

messages! {
    preview_title: "Vista previa del cambio", "Preview of the change";
    undo_title: "Vista previa de deshacer", "Preview of the undo";
    done_title: "Cambio en tus cuentas", "Change to your books";
    total: "Total", "Total";
    moves: "Cambia {moved} movimientos {when}{about}.", "It changes {moved} transactions {when}{about}.";
    moves_one: "Cambia {moved} movimiento {when}{about}.", "It changes {moved} transaction {when}{about}.";
    is_pending: "Revisa el cambio: no se aplica nada hasta que lo confirmes.", "Look over the change: nothing is applied until you confirm it.";
    is_expired: "La vista previa caducó y no se cambió nada.", "The preview expired, and nothing was changed.";
    is_stale: "Algo cambió desde la vista previa, así que ya no se puede aplicar.", "Something has changed since the preview, so it can no longer be applied.";
    is_declined: "El cambio se descartó: no se aplicó nada.", "The change was declined: nothing was applied.";
    is_applied: "Listo: el cambio está aplicado.", "Done: the change is applied.";
    is_undone: "El cambio se deshizo.", "The change was undone.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetChange {
    change_id: Name,
    /// The preview's filter. It is shown if every row of the preview meets it.
    filter: Option<Filter>,
}

impl Reading for GetChange {
    const SPEC: &'static Spec = &Spec {
        name: "get_change",
        description: "A preview or a change that was made: its state and what it does.",
        provenance: Provenance::Real,
        extras: &[
            ("changeId", "string"),
            ("state", "string"),
            ("count", "integer"),
            ("effects", "array"),
            ("transactions", "array"),
        ],
        shapes: &[Shape::Change],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let change = match reader.books.change(&ChangeId(self.change_id.0)).await {
            Err(error @ lienzo_ledger::Error::NotFound { .. }) => {
                return Err(Failure::at("changeId", error.to_string()));
            }
            found => found?,
        };
        let (is_undo, circumstances) =
            (change.undoes.is_some(), reader.books.circumstances_of(&change.id).await?);
        let (title, summary) = match change.state {
            ChangeState::Pending if is_undo => (undo_title(lang), is_pending(lang)),
            ChangeState::Pending => (preview_title(lang), is_pending(lang)),
            ChangeState::Expired if circumstances.declined => (preview_title(lang), is_declined(lang)),
            ChangeState::Expired => (preview_title(lang), is_expired(lang)),
            ChangeState::Stale => (preview_title(lang), is_stale(lang)),
            ChangeState::Applied if !is_undo => (done_title(lang), is_applied(lang)),
            ChangeState::Applied | ChangeState::Undone => (done_title(lang), is_undone(lang)),
        };
        let mut report = reader.report(title);
        report.word("summary", summary);
        report.notices.extend(
            circumstances
                .user
                .filter(|_| reader.role.reads_all())
                .map(|user| asked_by_user(lang, user).into()),
        );
        let effects = effects(&change, &reader.books.categories().await?, reader.currency(), lang);
        let rows = rows(reader, &mut report, &change).await?;
        if let Some((filter, rows)) =
            self.filter.as_ref().zip(rows.as_ref()).filter(|_| change.state == ChangeState::Pending)
        {
            state_filter(reader, &mut report, filter, rows.count).await?;
        }
        report.put("changeId", Extra::Handle(json!(change.id)));
        report.put("state", Extra::Handle(json!(change.state)));
        report.put("count", Extra::Aggregate(rows.as_ref().map_or(0, |rows| rows.count).into()));
        report.put(
            "effects",
            Extra::Aggregate(effects.iter().map(|effect| json!({ "text": effect.plain(lang) })).collect()),
        );
        let view = ChangeView {
            id: change.id,
            state: change.state,
            asked_by: change.asked_by,
            is_undo,
            effects,
            rows,
        };
        report.bodies.push(Body::Change(Box::new(view)));
        Ok(report)
    }
}

async fn state_filter(reader: &Reader<'_>, report: &mut Report, filter: &Filter, count: u32) -> Result<()> {
    let (lang, slice) = (reader.lang, reader.resolve(filter, 1).await?);
    let transactions = report.lines.iter().flat_map(|lines| lines.selection.transactions.clone()).collect();
    let meeting = Selection { transactions, valuation: Valuation::Own, ..slice.selection.clone() };
    if reader.books.total(&meeting).await?.count == count {
        let labels = [
            reader.context_label(slice.range.view, lang),
            slice.period.label(lang),
            slice.label_with_bounds(reader),
        ];
        report.scope.labels = labels.into_iter().filter(|label| !label.is_empty()).collect();
        let about = slice.about(reader, report, "");
        report.word("about", about);
        report.word("when", slice.period.phrase(lang));
        report.add(
            "moved",
            Figure::number("", Decimal::from(count)),
            Basis::lines(Lines { selection: meeting, sign: Sign::Books }),
        );
        report.say(
            "summary",
            &[if count == 1 { moves_one(lang) } else { moves(lang) }, is_pending(lang)].join(" "),
        );
    }
    Ok(())
}

async fn rows(reader: &Reader<'_>, report: &mut Report, change: &Recorded) -> Result<Option<Box<Rows>>> {
    let transactions: Vec<_> = change.steps.iter().filter_map(Step::transaction).cloned().collect();
    if transactions.is_empty() {
        return Ok(None);
    }
    let lines = Lines {
        selection: Selection { transactions, ..Selection::everything(Period::ALL_TIME) },
        sign: Sign::Books,
    };
    let (sum, _) = report.sum(reader, "total", total(reader.lang), &lines).await?;
    let listed = Selection { valuation: Valuation::Own, ..lines.selection.clone() };
    let rows = reader
        .books
        .rows(&listed, Page { order: Order::Newest, offset: 0, limit: limits::PAGE_ROWS }, reader.lang)
        .await?;
    report.put("transactions", Extra::Transactions(rows.clone()));
    report.lines = Some(lines);
    Ok(Some(Box::new(Rows { rows, count: reader.books.total(&listed).await?.count, total: sum })))
}
