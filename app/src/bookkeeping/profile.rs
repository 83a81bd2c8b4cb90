//! Who the person is, their currency, and how they like their screens.

use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    Lang,
    api::{
        bookkeeping::{Edit, Section},
        canvas::ScreenEdit,
        pages::PageData,
        writes::Write,
    },
    domain::records::{Preferences, ProfileTerms},
    messages,
};

use super::{
    fields::{self, Input, hint, name_label, row, tick},
    form::{Filled, Form, Typed},
    lists, pin, rates,
    records_page::RecordsPage,
};
use crate::{api, appearance::use_lang, browser, controls::Page, cookies};

/// A code, its Spanish name and its English one.
const REGIONS: [(&str, &str, &str); 11] = [
    ("MX", "México", "Mexico"),
    ("AR", "Argentina", "Argentina"),
    ("CA", "Canadá", "Canada"),
    ("CL", "Chile", "Chile"),
    ("CO", "Colombia", "Colombia"),
    ("ES", "España", "Spain"),
    ("US", "Estados Unidos", "United States"),
    ("GT", "Guatemala", "Guatemala"),
    ("PE", "Perú", "Peru"),
    ("GB", "Reino Unido", "United Kingdom"),
    ("ZZ", "Otra", "Other"),
];

messages! {
    name_why: "Con tu nombre como lo escribe el banco, Lienzo reconoce tus transferencias a otras cuentas tuyas.",
        "With your name as the bank writes it, Lienzo knows your transfers to your other accounts.";
    title: "Perfil", "Profile";
    intro: "Tus datos, tu moneda y cómo prefieres tus pantallas.", "Your details, your currency, and how you like your screens.";
    about: "Sobre ti", "About you";
    business: "Nombre de tu negocio", "Your business's name";
    school: "Dónde estudias", "Where you study";
    if_any: "Si aplica", "If any";
    language: "Idioma", "Language";
    of_browser: "Automático", "Automatic";
    region: "Región", "Region";
    base_currency: "Moneda base", "Base currency";
    what_they_do: "La región decide cómo se lee una fecha como 03/04 al importar. Los totales van en la moneda \
        base: cada una tiene sus tipos de cambio, y si la cambias, las cifras de metas, presupuestos y préstamos no \
        se convierten.",
        "The region decides how a date such as 03/04 is read in an import. Totals are in the base currency: each \
        has its own rates, and if you change it, the figures of goals, budgets and loans are not converted.";
    screens: "Tus pantallas", "Your screens";
    charts_first: "Las gráficas primero", "Charts first";
    figures_first: "Las cifras clave primero", "Key figures first";
    compact: "Tarjetas compactas", "Compact cards";
    investing: "Me interesa invertir", "I am interested in investing";
}

#[component]
pub fn ProfilePage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Profile));
    let panels = move |sheet: &PageData| {
        lists::columns(vec![
            lists::panel(about(lang), None, profile_form(&sheet.profile)),
            view! { <div class="form">{rates::panel(sheet)}{pin::panel(sheet)}</div> }.into_any(),
        ])
    };
    view! { <Page title=title(lang) intro=intro(lang)>{page.body(panels)}</Page> }
}

fn profile_form(profile: &ProfileTerms) -> AnyView {
    let (lang, stored_lang, likes) = (use_lang(), profile.lang, profile.preferences);
    let languages = [("", of_browser(lang)), (Lang::Es.key(), "Español"), (Lang::En.key(), "English")];
    let regions = REGIONS.map(|(code, es, en)| (code, if lang == Lang::Es { es } else { en }));
    let afterwards = Callback::new(move |edit| match edit {
        Write::Edit(Edit::UpdateProfile(saved)) if saved.lang != stored_lang => speak(saved.lang),
        _ => {}
    });
    Form::new(read).in_page(afterwards).show(vec![
        Input::text(name_label(lang), "name", &profile.name).optional().show(),
        hint(name_why(lang)),
        row(vec![
            Input::text(business(lang), "business", &profile.business_name)
                .optional()
                .placeholder(if_any(lang))
                .show(),
            Input::text(school(lang), "school", &profile.school).optional().placeholder(if_any(lang)).show(),
        ]),
        row(vec![
            fields::select(
                language(lang),
                "lang",
                fields::options(&languages, stored_lang.map_or("", Lang::key)),
            ),
            fields::select(region(lang), "region", fields::options(&regions, &profile.region)),
            Input::currency(base_currency(lang), profile.currency).show(),
        ]),
        hint(what_they_do(lang)),
        view! { <h3>{screens(lang)}</h3> }.into_any(),
        tick(charts_first(lang), "charts", likes.prefers_charts),
        tick(figures_first(lang), "kpis", likes.prefers_kpis),
        tick(compact(lang), "compact", likes.compact_view),
        tick(investing(lang), "investing", likes.interested_in_investing),
    ])
}

fn read(filled: &Filled) -> Typed<Edit> {
    Ok(Edit::UpdateProfile(ProfileTerms {
        name: filled.text("name"),
        lang: filled.optional("lang", Filled::chosen)?,
        region: filled.text("region"),
        currency: filled.currency("currency")?,
        school: filled.text("school"),
        business_name: filled.text("business"),
        preferences: Preferences {
            prefers_charts: filled.is_ticked("charts"),
            prefers_kpis: filled.is_ticked("kpis"),
            compact_view: filled.is_ticked("compact"),
            interested_in_investing: filled.is_ticked("investing"),
        },
    }))
}

/// The top bar's switch outranks the profile, so it is set to the same.
fn speak(lang: Option<Lang>) {
    browser::set_cookie(cookies::LANG, lang.map_or("", Lang::key));
    spawn_local(async move {
        if let Some(lang) = lang {
            _ = api::edit_screen(ScreenEdit::Translate(lang)).await;
        }
        browser::reload();
    });
}
