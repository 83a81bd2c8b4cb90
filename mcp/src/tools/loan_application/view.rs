//! An application as the person sees it.

use lienzo_ledger::{Books, loan_application::Application};
use lienzo_shared::{
    Lang,
    api::conversation::AccessLevel,
    finance::loan_application::{self, ApplicationId, ApplicationView, Keypad, Stage},
};

use super::model_summary::ModelSummary;
use crate::{
    Role, Service,
    arguments::Name,
    failure::{Failure, Result},
};

/// The one with this id, if it is of the person who has this conversation.
pub(super) async fn find(books: &Books, conversation: &str, Name(id): Name) -> Result<Application> {
    match books.own_application(conversation, &ApplicationId(id)).await {
        Err(error @ lienzo_ledger::Error::NotFound { .. }) => {
            Err(Failure::at("applicationId", error.to_string()))
        }
        found => Ok(found?),
    }
}

pub(super) async fn view(
    service: &Service,
    role: Role,
    books: &Books,
    application: Application,
    lang: Lang,
) -> Result<ApplicationView> {
    let cost_name = loan_application::annual_cost_name(&books.profile.region, lang);
    let with_figures = role.model_access().or(service.model_access) != Some(AccessLevel::None);
    let (mut offers, mut keypad, mut accounts) = (Vec::new(), Keypad::default(), Vec::new());
    match &application.stage {
        Stage::Plans(request) => offers = loan_application::offers(request.amount),
        Stage::Evaluation(deal, _) => offers = loan_application::offers(deal.request.amount),
        Stage::Pin(_) => keypad = books.keypad(&application).await?,
        Stage::Account(_) => accounts = books.destinations(&application).await?,
        Stage::Amount(_) | Stage::Receipt(..) => {}
    }
    Ok(ApplicationView {
        told: ModelSummary::of(&application).by_step(cost_name, with_figures, lang),
        id: application.id,
        currency: application.currency,
        stage: application.stage,
        cost_name: cost_name.into(),
        is_demo: books.profile.id.is_demo(),
        offers,
        keypad,
        accounts,
    })
}
