//! The person's steps. Each gives the application as it then stands, and what a widget should tell its model.

use lienzo_analysis::{DataRange, months::UsualMonth};
use lienzo_ledger::{BooksWriter, loan_application::Application};
use lienzo_shared::{
    Money,
    domain::books::AccountId,
    finance::loan_application::{ApplicationId, Evaluation, Move, Pin, Repayment, Request},
    limits, messages,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    model_summary::joined,
    view::{find, view},
};
use crate::{
    Server,
    access::Output,
    arguments::{Name, Typed},
    catalog::{About, Action, Effect},
    failure::{Refusal, Result},
    widget::View,
};

messages! {
    context(id, told): "Solicitud de préstamo simulado {id}. {told}", "Application {id} for a simulated loan. {told}";
}

const STEP: About = About {
    name: "",
    description: "",
    effect: Effect::Application,
    app_only: true,
    result: &[("application", "object"), ("tell", "object")],
};

/// What a step has a widget pass on to its host's model.
#[derive(Clone, Copy)]
enum Tell {
    Nothing,
    /// All that it may know so far, to have in mind.
    Context,
    /// The same, and a message to answer.
    Message,
}

/// The application that the arguments name, or else the conversation's latest.
async fn named(server: &Server, id: Option<Name>) -> Result<Application> {
    let (books, conversation) = (server.books().await?, &server.caller.conversation.name);
    match id {
        Some(id) => find(&books, conversation, id).await,
        None => books.latest_application(Some(conversation)).await?.ok_or(Refusal::NoApplication.into()),
    }
}

async fn begin(server: &Server, id: Option<Name>) -> Result<(ApplicationId, BooksWriter)> {
    Ok((named(server, id).await?.id, server.writer().await?))
}

async fn commit(
    server: &Server,
    writer: BooksWriter,
    application: Application,
    tell: Tell,
) -> Result<Output> {
    writer.commit().await?;
    shown(server, application, tell).await
}

async fn shown(server: &Server, application: Application, tell: Tell) -> Result<Output> {
    let lang = server.caller.lang;
    let view = view(&server.service, server.caller.role, &server.books().await?, application, lang).await?;
    let so_far = || context(lang, &view.id, joined(&view.told));
    let mut result = json!({ "application": view });
    match tell {
        Tell::Nothing => {}
        Tell::Context => result["tell"] = json!({ "context": so_far() }),
        Tell::Message => result["tell"] = json!({ "context": so_far(), "message": view.told.last() }),
    }
    Ok(Output::Open(result))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CargarSolicitud {
    application_id: Option<Name>,
}

impl Action for CargarSolicitud {
    const ABOUT: About = About {
        name: "cargar_solicitud",
        description: "The application's current screen, for drawing it. Every step's applicationId defaults to the latest.",
        effect: Effect::None,
        result: &[("application", "object"), ("html", "string")],
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let application = named(server, self.application_id).await?;
        let view = view(
            &server.service,
            server.caller.role,
            &server.books().await?,
            application,
            server.caller.lang,
        )
        .await?;
        Ok(Output::Open(server.with_markup(json!({ "application": view }), View::Loan(&view))))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CalcularPlanes {
    application_id: Option<Name>,
    amount: Typed,
    /// Of the month.
    payment_day: Typed,
}

impl Action for CalcularPlanes {
    const ABOUT: About = About {
        name: Move::Quote.key(),
        description: "Step one: the amount and the payment day. It gives the plans.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let amount = Money::typed(&self.amount.text()).ok_or(Refusal::NotAnAmount)?;
        // What is not a day is refused as any day out of range is.
        let payment_day = self.payment_day.text().parse().unwrap_or(limits::LAST_PAYMENT_DAY + 1);
        let (id, writer) = begin(server, self.application_id).await?;
        let application = writer.request_loan(&id, Request { amount, payment_day }).await?;
        commit(server, writer, application, Tell::Context).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ElegirPlan {
    application_id: Option<Name>,
    months: u32,
}

impl Action for ElegirPlan {
    const ABOUT: About = About {
        name: Move::Choose.key(),
        description: "Step two: the plan, whose payment is then evaluated against the free cash flow.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let application = named(server, self.application_id).await?;
        let (free_cash, is_partial) = free_cash(server, &application).await?;
        let writer = server.writer().await?;
        let chosen = writer.choose_plan(&application.id, self.months, |deal| {
            Evaluation::of(deal.offer, free_cash, is_partial)
        });
        let application = chosen.await?;
        commit(server, writer, application, Tell::Context).await
    }
}

/// What a usual month leaves after spending and earlier simulated loans, and whether that is a partial average.
async fn free_cash(server: &Server, application: &Application) -> Result<(Option<Money>, bool)> {
    let (books, context) = (server.books().await?, application.context);
    if books.profile.currency != application.currency {
        return Ok((None, false));
    }
    let Some(usual) = UsualMonth::of(&books, &DataRange::of(&books, context.into()).await?).await? else {
        return Ok((None, false));
    };
    Ok((Some(usual.saving() - books.simulated_payments(context).await?), usual.months.is_partial))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AceptarTerminos {
    application_id: Option<Name>,
}

impl Action for AceptarTerminos {
    const ABOUT: About = About {
        name: Move::Accept.key(),
        description: "Step three: accepts the terms of an approved application, and starts the countdown for the PIN.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (id, writer) = begin(server, self.application_id).await?;
        let application = writer.accept_terms(&id).await?;
        commit(server, writer, application, Tell::Nothing).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SolicitarNuevaClave {
    application_id: Option<Name>,
}

impl Action for SolicitarNuevaClave {
    const ABOUT: About = About {
        name: Move::Renew.key(),
        description: "Starts the countdown for the PIN again. Wrong tries still count.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (id, writer) = begin(server, self.application_id).await?;
        let application = writer.renew_countdown(&id).await?;
        commit(server, writer, application, Tell::Nothing).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AutorizarConClave {
    application_id: Option<Name>,
    pin: Pin,
}

impl Action for AutorizarConClave {
    const ABOUT: About = About {
        name: Move::Authorize.key(),
        description: "Step four: the PIN. After a wrong one the application stays at this step, with a try fewer.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (id, caller) = (named(server, self.application_id).await?.id, &server.caller);
        let ledger = &server.service.ledger;
        let application = ledger.check_pin(&caller.conversation.profile, &id, &self.pin).await?;
        shown(server, application, Tell::Nothing).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CapturarCuentaDestino {
    application_id: Option<Name>,
    account_id: AccountId,
    repayment: Repayment,
}

impl Action for CapturarCuentaDestino {
    const ABOUT: About = About {
        name: Move::Finish.key(),
        description: "Step five: one of the person's own accounts, and the way to pay. It gives the receipt; a repeat \
            gives the same one.",
        ..STEP
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (id, writer) = begin(server, self.application_id).await?;
        let (application, tell) =
            match writer.finish_application(&id, &self.account_id, self.repayment).await? {
                Some(finished) => (finished, Tell::Message),
                None => (writer.application(&id).await?, Tell::Nothing),
            };
        commit(server, writer, application, tell).await
    }
}
