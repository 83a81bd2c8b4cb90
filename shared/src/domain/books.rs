//! The vocabulary of the books: contexts, kinds, accounts and ids.

use crate::{keyed_enum, labels};

keyed_enum! {
    /// Whose money a line is.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Context {
        #[default]
        Personal = "personal",
        Business = "business",
    }
}

keyed_enum! {
    /// What a screen or a tool looks at: one context, or both together.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum ContextView {
        #[default]
        Personal = "personal",
        Business = "business",
        All = "all",
    }
}

labels!(pub ContextView::label {
    Personal: "Mi vida", "My life";
    Business: "Mi negocio", "My business";
    All: "Todo", "Everything";
});

impl ContextView {
    /// The one context shown, unless both are.
    pub const fn only(self) -> Option<Context> {
        match self {
            Self::Personal => Some(Context::Personal),
            Self::Business => Some(Context::Business),
            Self::All => None,
        }
    }

    pub fn includes(self, context: Context) -> bool {
        self.only().is_none_or(|only| only == context)
    }
}

impl From<Context> for ContextView {
    fn from(context: Context) -> Self {
        match context {
            Context::Personal => Self::Personal,
            Context::Business => Self::Business,
        }
    }
}

keyed_enum! {
    /// What a movement of money means. A refund lowers spending; transfers and financing are neither
    /// income nor spending.
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Kind {
        Income = "income",
        Expense = "expense",
        Refund = "refund",
        Transfer = "transfer",
        Financing = "financing",
    }
}

labels!(pub Kind::label {
    Income: "Ingreso", "Income";
    Expense: "Gasto", "Expense";
    Refund: "Reembolso", "Refund";
    Transfer: "Transferencia", "Transfer";
    Financing: "Financiamiento", "Financing";
});

keyed_enum! {
    /// What sort of account it is.
    pub enum AccountType {
        Checking = "checking",
        Savings = "savings",
        Cash = "cash",
        CreditCard = "credit_card",
        Investment = "investment",
        Loan = "loan",
    }
}

labels!(pub AccountType::label {
    Checking: "Cuenta de débito", "Checking";
    Savings: "Ahorro", "Savings";
    Cash: "Efectivo", "Cash";
    CreditCard: "Tarjeta de crédito", "Credit card";
    Investment: "Inversión", "Investment";
    Loan: "Préstamo", "Loan";
});

impl AccountType {
    /// Money that can be spent today.
    pub const fn is_liquid(self) -> bool {
        matches!(self, Self::Checking | Self::Savings | Self::Cash)
    }

    pub const fn is_debt(self) -> bool {
        matches!(self, Self::CreditCard | Self::Loan)
    }
}

/// Declares the id of one sort of record, so that one cannot be passed for another.
#[macro_export]
macro_rules! id_type {
    ($($(#[$meta:meta])* $name:ident),+ $(,)?) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.to_owned())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.0)
            }
        }
    )+};
}

id_type! {
    /// One household's books.
    ProfileId,
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    AccountId,
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    TransactionId,
    /// A built-in category's key, or the id of one that the person added.
    CategoryId,
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    GoalId,
    ImportId,
}

crate::messages! {
    pub read_only: "Tu acceso es de solo lectura: puedes consultar estos datos, pero no cambiarlos.",
        "Your access is read-only: you can look at these books, but not change them.";
}

impl ProfileId {
    /// The built-in demo.
    pub fn demo() -> Self {
        "demo".into()
    }

    /// The person's own books.
    pub fn me() -> Self {
        "me".into()
    }

    /// One user's copy of the demo.
    pub fn demo_of(user_id: &str) -> Self {
        Self(format!("demo:{user_id}"))
    }

    pub fn is_demo(&self) -> bool {
        self.0 == "demo" || self.0.starts_with("demo:")
    }
}
