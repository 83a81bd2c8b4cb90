//! Every page, in the order of the navigation. A page is one line here.

use leptos::{children::ToChildren, prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{
    NestedRoute, SsrMode, StaticSegment,
    components::{FlatRoutes, RouteChildren},
};
use lienzo_shared::Lang;

use super::NotFound;

pub struct Entry {
    pub path: &'static str,
    pub icon: icondata_core::Icon,
    pub name: fn(Lang) -> &'static str,
    view: fn() -> AnyView,
}

macro_rules! pages {
    ($($path:literal, $icon:ident, $es:literal, $en:literal => $page:path;)+) => {
        pub static PAGES: &[Entry] = &[$(Entry {
            path: $path,
            icon: icondata_lu::$icon,
            name: |lang| match lang { Lang::Es => $es, Lang::En => $en },
            view: || $page().into_any(),
        }),+];
    };
}

pages! {
    "/", LuLayoutDashboard, "Inicio", "Home" => crate::canvas::CanvasPage;
    "/import", LuFileUp, "Importar", "Import" => crate::importing::ImportPage;
    "/banks", LuPlug, "Bancos", "Banks" => crate::feeds::BanksPage;
    "/transactions", LuReceiptText, "Movimientos", "Transactions" => crate::bookkeeping::TransactionsPage;
    "/accounts", LuWallet, "Cuentas", "Accounts" => crate::bookkeeping::AccountsPage;
    "/invoices", LuFileText, "Facturas", "Invoices" => crate::bookkeeping::InvoicesPage;
    "/bills", LuCalendarClock, "Pagos", "Bills" => crate::bookkeeping::BillsPage;
    "/budgets", LuGauge, "Presupuestos", "Budgets" => crate::bookkeeping::BudgetsPage;
    "/goals", LuTarget, "Metas", "Goals" => crate::bookkeeping::GoalsPage;
    "/debts", LuLandmark, "Deudas", "Debts" => crate::bookkeeping::DebtsPage;
    "/alerts", LuBell, "Avisos", "Alerts" => crate::bookkeeping::AlertsPage;
    "/categories", LuTags, "Categorías", "Categories" => crate::bookkeeping::CategoriesPage;
    "/history", LuHistory, "Historial", "History" => crate::history::HistoryPage;
    "/profile", LuUserRound, "Perfil", "Profile" => crate::bookkeeping::ProfilePage;
    "/gallery", LuPalette, "Galería", "Gallery" => crate::gallery::Gallery;
}

/// The server waits for a page's resources, so the page arrives whole, with its figures.
#[component]
pub fn CurrentPage() -> impl IntoView {
    let route = move |&Entry { path, view, .. }: &Entry| {
        NestedRoute::new(StaticSegment(path), view).ssr_mode(SsrMode::Async)
    };
    let routes =
        RouteChildren::to_children(move || StaticVec::from(PAGES.iter().map(route).collect::<Vec<_>>()));
    view! { <FlatRoutes fallback=NotFound children=routes /> }
}
