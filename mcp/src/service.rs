//! The data that every connection shares.

use std::{sync::Arc, time::Duration};

use lienzo_ledger::{Ledger, economy::Economy, records::products::Products};
use lienzo_shared::api::conversation::AccessLevel;

use crate::widget::Hosting;

const DEFAULT_WEB_URL: &str = "http://127.0.0.1:3000";

/// Is told each call's tool, its outcome (`ok`, `refused` or `failed`) and how long it took.
type Observer = dyn Fn(&str, &str, Duration) + Send + Sync;

/// The data that every connection shares. Cheap to clone.
#[derive(Clone)]
pub struct Service {
    pub(crate) ledger: Ledger,
    pub(crate) economy: Economy,
    pub(crate) products: Arc<Products>,
    /// Where the person can reach the web app, for links.
    pub(crate) web_url: Arc<str>,
    /// The level that the operator set for our own model, so that the person can be shown what it is told.
    pub(crate) model_access: Option<AccessLevel>,
    pub(crate) hosting: Hosting,
    pub(crate) observer: Option<Arc<Observer>>,
}

impl Service {
    pub fn new(ledger: Ledger, economy: Economy, products: Products) -> Self {
        Self {
            ledger,
            economy,
            products: Arc::new(products),
            web_url: DEFAULT_WEB_URL.into(),
            hosting: Hosting::default(),
            model_access: None,
            observer: None,
        }
    }

    pub fn with_observer(self, observer: impl Fn(&str, &str, Duration) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    pub fn with_model_access(self, model_access: Option<AccessLevel>) -> Self {
        Self { model_access, ..self }
    }

    /// The audit will name this user for what its tools change.
    pub fn acting_for(&self, user: &lienzo_ledger::identity::User) -> Self {
        Self { ledger: self.ledger.acting_for(user), ..self.clone() }
    }

    pub fn with_hosting(self, hosting: Hosting) -> Self {
        Self { hosting, ..self }
    }

    pub fn with_web_url(self, url: Option<&str>) -> Self {
        Self { web_url: url.unwrap_or(DEFAULT_WEB_URL).into(), ..self }
    }
}
