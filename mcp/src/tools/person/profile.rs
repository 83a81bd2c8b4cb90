//! Who the person is, and how they like things shown.

use lienzo_shared::{
    domain::{books::Context, records::Preferences},
    messages,
    screen::dashboard::Provenance,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    Server,
    access::Output,
    catalog::{About, Action, Effect},
    composer,
    failure::Result,
    report::{Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Tu perfil", "Your profile";
    hello: "Hola.", "Hello.";
    hello_by_name(name): "Hola, {name}.", "Hello, {name}.";
    both: "{greeting} Aquí están tus finanzas personales y tu negocio.", "{greeting} Here are your personal finances and your business.";
    both_named: "{greeting} Aquí están tus finanzas personales y tu negocio, {businessName}.",
        "{greeting} Here are your personal finances and your business, {businessName}.";
    only_greeting: "{greeting}", "{greeting}";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetUserProfile {}

impl Reading for GetUserProfile {
    const SPEC: &'static Spec = &Spec {
        name: "get_user_profile",
        description: "The person's name, region and currency, with a student part and a business part where they \
            apply. Its summary is a greeting.",
        provenance: Provenance::Real,
        words: &["name"],
        extras: &[("region", "string"), ("student", "object"), ("business", "object")],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, profile) = (reader.lang, &reader.books.profile);
        let mut report = reader.report(title(lang));
        report.name("name", &profile.name);
        report.put("region", Extra::Aggregate(json!(profile.region)));
        if let Some(school) = &profile.school {
            report.put("student", Extra::Aggregate(json!({ "school": school })));
        }
        if reader.has_business() {
            report.put("business", Extra::Aggregate(json!({ "name": profile.business_name })));
        }
        let first_name = profile.name.split_whitespace().next();
        report.word("greeting", first_name.map_or(hello(lang).into(), |name| hello_by_name(lang, name)));
        report.word("businessName", profile.business_name.clone().unwrap_or_default());
        let has_both = reader.has_business()
            && reader.accounts.iter().any(|account| account.context == Context::Personal);
        let summary = match &profile.business_name {
            _ if !has_both => only_greeting(lang),
            Some(_) => both_named(lang),
            None => both(lang),
        };
        report.say("summary", summary);
        Ok(report)
    }
}

const PREFERENCES: &[(&str, &str)] = &[
    ("prefersCharts", "boolean"),
    ("prefersKpis", "boolean"),
    ("compactView", "boolean"),
    ("interestedInInvesting", "boolean"),
];

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetUserPreferences {}

impl Action for GetUserPreferences {
    const ABOUT: About = About {
        name: "get_user_preferences",
        description: "How the person likes their screens. The composer applies these by itself.",
        effect: Effect::None,
        app_only: false,
        result: PREFERENCES,
    };

    async fn run(self, server: &Server) -> Result<Output> {
        Ok(Output::Open(json!(server.books().await?.profile.preferences)))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SetUserPreference {
    /// Charts first. It turns prefersKpis off.
    prefers_charts: Option<bool>,
    /// Figures first. It turns prefersCharts off.
    prefers_kpis: Option<bool>,
    compact_view: Option<bool>,
    interested_in_investing: Option<bool>,
}

impl Action for SetUserPreference {
    const ABOUT: About = About {
        name: "set_user_preference",
        description: "Stores a lasting preference, and applies it to the current screen. What is left out stays.",
        effect: Effect::Screen,
        app_only: false,
        result: PREFERENCES,
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let mut writer = server.writer().await?;
        let before = writer.profile.preferences;
        let after = Preferences {
            prefers_charts: self
                .prefers_charts
                .unwrap_or(before.prefers_charts && self.prefers_kpis != Some(true)),
            prefers_kpis: self
                .prefers_kpis
                .unwrap_or(before.prefers_kpis && self.prefers_charts != Some(true)),
            compact_view: self.compact_view.unwrap_or(before.compact_view),
            interested_in_investing: self.interested_in_investing.unwrap_or(before.interested_in_investing),
        };
        writer.set_preferences(after).await?;
        writer.commit().await?;
        let reorders = self.prefers_charts.or(self.prefers_kpis).is_some();
        composer::rearrange(server, |screen| {
            if reorders {
                composer::apply_preferences(&mut screen.plan, after);
            }
            Ok(())
        })
        .await?;
        Ok(Output::Open(json!(after)))
    }
}
