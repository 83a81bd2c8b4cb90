//! The two tools that a model may call.

use lienzo_shared::{
    Decimal,
    domain::books::Context,
    finance::loan_application::{ANNUAL_RATE_PCT, LENDER, Move},
    messages,
    screen::{
        cards::{Body, EmptyReason, Shape},
        dashboard::Provenance,
    },
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    model_summary::{ModelSummary, State},
    view::{find, view},
};
use crate::{
    Role, Server,
    access::Output,
    arguments::{Amount, Name},
    catalog::{About, Action, Effect},
    failure::Result,
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
    widget::Widget,
};

messages! {
    title: "Solicitud de préstamo", "Loan application";
    none_yet: "Aún no has solicitado ningún préstamo.", "You have not applied for a loan yet.";
    started: "Empieza tu solicitud de préstamo simulado: indica el monto y el día de pago.",
        "Start your application for a simulated loan: give the amount and the payment day.";
    requested: "Elige en cuántos pagos cubrirías un préstamo simulado de {amount}.",
        "Choose in how many payments you would repay a simulated loan of {amount}.";
    approved: "Tu préstamo simulado de {amount} está aprobado, en {months} pagos de {payment}.",
        "Your simulated loan of {amount} is approved, in {months} payments of {payment}.";
    declined: "Tu préstamo simulado de {amount} en {months} pagos no fue aprobado.",
        "Your simulated loan of {amount} in {months} payments was not approved.";
    finished: "Terminaste tu préstamo simulado de {amount}: {months} pagos de {payment}, operación {operation}.",
        "Your simulated loan of {amount} is complete: {months} payments of {payment}, operation {operation}.";
    amount: "Monto", "Amount";
    payment_day: "Día de pago", "Payment day";
    payments: "Pagos", "Payments";
    payment: "Pago mensual", "Monthly payment";
    total: "Total a pagar", "Total to pay";
    interest: "Intereses", "Interest";
    rate: "Tasa anual", "Yearly rate";
    as_applied: "Es lo que se indicó en la solicitud.", "It is what was given in the application.";
    equal_payments: "Pagos iguales que cubren el monto y sus intereses, redondeados al centavo.",
        "Equal payments that cover the amount and its interest, rounded to the cent.";
    effective_rate: "La tasa anual efectiva a la que los pagos valen lo mismo que el monto recibido, sin IVA.",
        "The effective yearly rate at which the payments are worth the amount received, without VAT.";
}

const IN_A_WIDGET: &str = "The person goes on in the widget. Wait: it tells you when they finish.";
const IN_OUR_APP: &str =
    "Show it: a loan_application card fed by consultar_solicitud with this applicationId.";

#[derive(Deserialize, JsonSchema)]
pub(crate) struct IniciarSolicitudPrestamo {
    /// Only if the person named an amount.
    monto_sugerido: Option<Amount>,
    /// Who borrows. Default: the active context.
    context: Option<Context>,
}

impl Action for IniciarSolicitudPrestamo {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: Move::Start.key(),
        description: "Starts an application for a simulated loan; no money moves. The person takes every step on its \
            own screens. Never ask for a PIN or an account.",
        effect: Effect::Application,
        app_only: false,
        result: &[
            ("applicationId", "string"),
            ("state", "string"),
            ("summary", "string"),
            ("next", "string"),
        ],
    };
    const WIDGET: Option<Widget> = Some(Widget::Loan);

    async fn run(self, server: &Server) -> Result<Output> {
        let active = server.snapshot(false).await?.active_context();
        let context = self.context.or(active.only()).unwrap_or_default();
        let (writer, suggested) = (server.writer().await?, self.monto_sugerido.map(|Amount(amount)| amount));
        let application =
            writer.start_application(&server.caller.conversation.name, context, suggested).await?;
        writer.commit().await?;

        let snapshot = server.snapshot(false).await?;
        let reader = snapshot.reader(ConsultarSolicitud::SPEC, Self::ABOUT.name, active, server.caller.lang);
        let id = application.id.0;
        let mut report = ConsultarSolicitud { application_id: Some(Name(id.clone())) }.read(&reader).await?;
        let next = match server.caller.role {
            Role::Host(_) if server.has_widgets() => {
                // So that each widget of a conversation keeps to its own application.
                report.put("viewArgs", Extra::Handle(json!({ "applicationId": id })));
                IN_A_WIDGET.into()
            }
            Role::Host(_) => format!(
                "This host cannot show the form. The person goes on at {}, by asking how their loan application is going.",
                server.service.web_url
            ),
            _ => IN_OUR_APP.into(),
        };
        report.put("next", Extra::Handle(next.into()));
        Ok(Output::Report(Box::new(report)))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ConsultarSolicitud {
    /// Default: the latest.
    application_id: Option<Name>,
}

impl Reading for ConsultarSolicitud {
    const SPEC: &'static Spec = &Spec {
        name: "consultar_solicitud",
        description: "How a simulated loan application stands: started, requested, approved, declined or finished.",
        provenance: Provenance::Simulated,
        figures: &["amount", "payment", "total", "interest", "annualCostPct"],
        counts: &["months", "paymentDay"],
        words: &["annualCostName", "operation"],
        extras: &[("applicationId", "string"), ("state", "string")],
        shapes: &[Shape::Application],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let found = match self.application_id {
            Some(id) => Some(find(&reader.books, &reader.conversation, id).await?),
            None => reader.books.latest_own_application(&reader.conversation).await?,
        };
        let Some(application) = found else {
            return Ok(reader.report(title(lang)).emptied(EmptyReason::NoApplication, none_yet(lang)));
        };
        let mut report = reader.report_on(application.context.into(), title(lang));
        report.scope.labels.push(LENDER.into());
        report.put("applicationId", Extra::Handle(json!(application.id)));
        let known = ModelSummary::of(&application);
        let view = view(&reader.service, reader.role, &reader.books, application, lang).await?;
        record(&mut report, &known, &view.cost_name);
        report.bodies.push(Body::Application(Box::new(view)));
        Ok(report)
    }
}

fn record(report: &mut Report, known: &ModelSummary, cost_name: &str) {
    let lang = report.lang;
    let money = |label: &str, value| Figure::money(label, Some(value), known.currency);
    let given = || Basis::stated(as_applied(lang));
    report.currency = known.currency;
    report.put("state", Extra::Handle(json!(known.state)));
    let lent = (known.request.map(|request| request.amount).or(known.suggested))
        .map(|lent| report.add("amount", money(amount(lang), lent), given()));
    if let Some(request) = known.request {
        report.add(
            "paymentDay",
            Figure::number(payment_day(lang), Decimal::from(request.payment_day)),
            given(),
        );
    }
    if let Some((lent, offer)) = lent.zip(known.offer) {
        let months =
            report.add("months", Figure::number(payments(lang), Decimal::from(offer.months)), given());
        let rate = Figure::percent(rate(lang), Decimal::from(ANNUAL_RATE_PCT));
        let from_terms = |method| Basis::stated(method).given(&lent).given(&rate).given(&months);
        let each =
            report.add("payment", money(payment(lang), offer.payment), from_terms(equal_payments(lang)));
        let all = report.add("total", money(total(lang), offer.total), Basis::from(&each).times(&months));
        report.difference("interest", interest(lang), &all, &lent);
        report.add(
            "annualCostPct",
            Figure::percent(cost_name, offer.annual_cost_pct),
            from_terms(effective_rate(lang)),
        );
        report.word("annualCostName", cost_name);
    }
    known.operation.iter().for_each(|operation| report.name("operation", operation));
    let summary = match known.state {
        State::Started => started(lang),
        State::Requested => requested(lang),
        State::Approved => approved(lang),
        State::Declined => declined(lang),
        State::Finished => finished(lang),
    };
    report.say("summary", summary);
}
