//! Every page, in the groups of the navigation. A page is one line here.

use leptos::{children::ToChildren, prelude::*, tachys::view::iterators::StaticVec};
use leptos_router::{
    NestedRoute, SsrMode, StaticSegment,
    components::{FlatRoutes, RouteChildren},
};
use lienzo_shared::Lang;

use super::NotFound;

/// What a person comes to do. It opens on its first page, and the others are its tabs.
pub struct Group {
    pub icon: icondata_core::Icon,
    pub name: fn(Lang) -> &'static str,
    pub pages: &'static [Entry],
}

pub struct Entry {
    pub path: &'static str,
    pub name: fn(Lang) -> &'static str,
    view: fn() -> AnyView,
}

macro_rules! groups {
    ($($icon:ident, $group_es:literal, $group_en:literal { $($path:literal, $es:literal, $en:literal => $page:path;)+ })+) => {
        pub static GROUPS: &[Group] = &[$(Group {
            icon: icondata_lu::$icon,
            name: |lang| match lang { Lang::Es => $group_es, Lang::En => $group_en },
            pages: &[$(Entry {
                path: $path,
                name: |lang| match lang { Lang::Es => $es, Lang::En => $en },
                view: || $page().into_any(),
            }),+],
        }),+];
    };
}

groups! {
    LuLayoutDashboard, "Inicio", "Home" {
        "/", "Inicio", "Home" => crate::canvas::CanvasPage;
    }
    LuWallet, "Mi dinero", "My money" {
        "/transactions", "Movimientos", "Transactions" => crate::bookkeeping::TransactionsPage;
        "/accounts", "Cuentas", "Accounts" => crate::bookkeeping::AccountsPage;
        "/invoices", "Facturas", "Invoices" => crate::bookkeeping::InvoicesPage;
    }
    LuCalendarClock, "Planear", "Plan" {
        "/bills", "Pagos", "Bills" => crate::bookkeeping::BillsPage;
        "/budgets", "Presupuestos", "Budgets" => crate::bookkeeping::BudgetsPage;
        "/goals", "Metas", "Goals" => crate::bookkeeping::GoalsPage;
        "/debts", "Deudas", "Debts" => crate::bookkeeping::DebtsPage;
    }
    LuFileUp, "Importar", "Import" {
        "/import", "Archivos", "Files" => crate::importing::ImportPage;
        "/banks", "Bancos", "Banks" => crate::feeds::BanksPage;
    }
    LuSettings2, "Ajustes", "Settings" {
        "/profile", "Perfil", "Profile" => crate::bookkeeping::ProfilePage;
        "/categories", "Categorías", "Categories" => crate::bookkeeping::CategoriesPage;
        "/alerts", "Avisos", "Alerts" => crate::bookkeeping::AlertsPage;
        "/history", "Historial", "History" => crate::history::HistoryPage;
        "/gallery", "Galería", "Gallery" => crate::gallery::Gallery;
    }
}

/// The server waits for a page's resources, so the page arrives whole, with its figures.
#[component]
pub fn CurrentPage() -> impl IntoView {
    let route = move |&Entry { path, view, .. }: &Entry| {
        NestedRoute::new(StaticSegment(path), view).ssr_mode(SsrMode::Async)
    };
    let routes = RouteChildren::to_children(move || {
        StaticVec::from(GROUPS.iter().flat_map(|group| group.pages).map(route).collect::<Vec<_>>())
    });
    view! { <FlatRoutes fallback=NotFound children=routes /> }
}
