//! The top of every card: its title, what its figures are about, and the person's controls.

use icondata_lu::{LuArrowDown, LuArrowUp, LuDownload, LuEllipsis, LuGripHorizontal, LuPin, LuPinOff, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    Lang,
    api::canvas::{CardPatch, ScreenEdit},
    messages,
    screen::{
        cards::{Body, Size},
        dashboard::{Card, Provenance},
    },
    text::capitalize,
};

use super::period::PeriodMenu;
use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Icon, Menu, Words, discreet},
    shown_books::use_books,
};

messages! {
    drag: "Arrastra para mover o quitar", "Drag to move or remove";
    options_of(title): "Opciones de {title}", "Options for {title}";
    remove_card(title): "Quitar {title}", "Remove {title}";
    remove: "Quitar", "Remove";
    pin: "Fijar", "Pin";
    unpin: "Dejar de fijar", "Unpin";
    pinned: "Fijada", "Pinned";
    earlier: "Mover antes", "Move earlier";
    later: "Mover después", "Move later";
    download: "Descargar CSV", "Download CSV";
    size: "Tamaño", "Size";
    small: "Chica", "Small";
    medium: "Mediana", "Medium";
    full: "Ancha", "Wide";
}

pub fn head(card: &Card, last: bool) -> AnyView {
    let lang = use_lang();
    let title = capitalize(&card.props.title);
    let removal = Action::Edit(ScreenEdit::Remove { card: card.id.clone() });
    let pin_mark =
        || view! { <span role="img" aria-label=pinned(lang) title=pinned(lang)><Icon icon=LuPin /></span> };
    let about = card.scope.labels.join(" · ");
    let scope = if card.takes_period {
        Some(view! { <PeriodMenu card=card.id.clone() about current=card.scope.period /> }.into_any())
    } else {
        (!about.is_empty()).then(|| view! { <p class="card-scope"><Words text=about /></p> }.into_any())
    };
    let options = options(card, last, &removal, lang);
    let menu = format!("options-{}", card.id);
    view! {
        <div class="card-head">
            <span class="card-grip" title=drag(lang)>
                <Icon icon=LuGripHorizontal />
            </span>
            <h2><Words text=title.clone() /></h2>
            <div class="card-tools">
                {card.pinned.then(pin_mark)}
                <Menu id=menu icon=LuEllipsis label=options_of(lang, &title)>{options}</Menu>
                <button
                    type="button"
                    class="icon-button card-close"
                    aria-label=discreet(remove_card(lang, &title))
                    title=remove(lang)
                    data-action=removal.declare()
                >
                    <Icon icon=LuX />
                </button>
            </div>
            {scope}
        </div>
    }
    .into_any()
}

fn options(card: &Card, last: bool, removal: &Action, lang: Lang) -> AnyView {
    let item = |icon, label: &'static str, action: &Action| {
        view! {
            <button type="button" class="menu-item" data-action=action.declare()><Icon icon />{label}</button>
        }
    };
    let move_to = |priority| Action::Edit(ScreenEdit::Move { card: card.id.clone(), priority });
    let pinning =
        Action::configure(&card.id, CardPatch { pinned: Some(!card.pinned), ..CardPatch::default() });
    let resize = |(size, label): (Size, &'static str)| {
        let action = Action::configure(&card.id, CardPatch { size: Some(size), ..CardPatch::default() });
        let chosen = (size == card.size).to_string();
        view! {
            <button type="button" class="menu-item" aria-pressed=chosen data-action=action.declare()>
                {label}
            </button>
        }
    };
    let sizes = [(Size::Small, small(lang)), (Size::Medium, medium(lang)), (Size::Full, full(lang))];
    let rows = has_rows(card).then(|| {
        let href = format!("/api/cards/{}/rows.csv?books={}", card.id, use_books().choice());
        view! {
            <a class="menu-item card-download" href=href download="">
                <Icon icon=LuDownload />
                {download(lang)}
            </a>
        }
    });
    view! {
        <div class="segmented" role="group" aria-label=size(lang)>{sizes.map(resize).collect_view()}</div>
        {if card.pinned { item(LuPinOff, unpin(lang), &pinning) } else { item(LuPin, pin(lang), &pinning) }}
        {(card.priority > 1).then(|| item(LuArrowUp, earlier(lang), &move_to(card.priority - 1)))}
        {(!last).then(|| item(LuArrowDown, later(lang), &move_to(card.priority + 1)))}
        {rows}
        {item(LuX, remove(lang), removal)}
    }
    .into_any()
}

/// Whether it shows data that a spreadsheet could hold.
fn has_rows(card: &Card) -> bool {
    let words_only = matches!(
        card.props.body,
        Body::Insight(_)
            | Body::Recommendations(_)
            | Body::Scenario(_)
            | Body::Simulator(_)
            | Body::Application(_)
            | Body::Contexts(_)
            | Body::Empty(_)
    );
    card.source.is_some() && !words_only && !card.provenance.contains(&Provenance::Recommended)
}
