//! Every Rust path that the release made public outside the browser. This file compiles only while each still leads somewhere.
#![allow(unused_imports)]

use lienzo::{Lienzo as _, Settings as _, Visit as _, cli::main as _, router as _};
use lienzo_agent::{
    Agent as _, Error as _, History as _, LiveSettings as _, ModelConnection as _, Outcome as _,
    Request as _, SettingsError as _, StopSignal as _, starter_questions as _,
};
use lienzo_app::{
    ACCOUNT_PAGES as _, App as _, AssetUrls as _, Backend as _, Bookkeeper as _, PageSettings as _,
    Reply as _, SignOut as _, Stamp as _, Theme as _,
    api::{
        Failure as _, backend as _, delete_view as _, edit_screen as _, explain as _, load_canvas as _,
        load_history as _, load_imports as _, new_conversation as _, reset_demo as _, save_view as _,
        sent_to_model as _, stamp as _, stop_turn as _, try_plan as _, undo_import as _,
    },
    appearance::{Appearance as _, InLang as _, is_dark as _, is_private as _, use_lang as _},
    books::{Books as _, use_books as _},
    cards::{Action as _, CardView as _, Skeleton as _, context_icon as _},
    controls::{
        Amount as _, Badge as _, Callout as _, Dialog as _, EmptyState as _, Field as _, Icon as _,
        IconButton as _, Keyed as _, LoadFailure as _, Menu as _, Meter as _, Page as _, RowTable as _,
        Sentence as _, Swatch as _, ToastArea as _, Toasts as _, Words as _, color_token as _, shown as _,
        use_toasts as _,
    },
    cookies as _, shell as _,
    widget::{Shell as _, dashboard as _, document as _, explanation as _, loan as _, markup as _},
};
use lienzo_ledger::{
    Actor as _, Books as _, Change as _, Clock as _, Error as _, Ledger as _, Location as _, Result as _,
    accounts::{
        Account as _, Balance as _, CardBill as _, Instalments as _, NewAccount as _, StatedBalance as _,
    },
    budgets::Budget as _,
    categories::{Categories as _, Category as _},
    changes::{AuditEntry as _, Draft as _, Marks as _, Recorded as _, Step as _},
    conversations::{Arrangement as _, ConversationId as _, Screen as _},
    coverage::{Coverage as _, Gap as _},
    economy::{
        Banxico as _, Economy as _, Indicator as _, Indicators as _, Observation as _, Outage as _,
        Provider as _, Simulated as _,
    },
    goals::{Goal as _, GoalTerms as _},
    import::{Entry as _, Feed as _, ImportFile as _, ImportRequest as _, Source as _},
    lending::Application as _,
    loans::Loan as _,
    merchants::{Dealing as _, MerchantDay as _},
    products::{Product as _, ProductKind as _, Products as _, Words as _},
    profiles::{Preferences as _, Profile as _},
    rates::{Rate as _, Rates as _},
    selection::{Selection as _, Valuation as _},
    sums::{Dimension as _, Foreign as _, Group as _, Order as _, Page as _, Total as _},
    users::{
        Attempt as _, Client as _, CodeRequest as _, Denied as _, Grant as _, HouseholdRole as _,
        Invitation as _, Joining as _, PASSWORD_CHARS as _, Redeeming as _, SIGN_IN_SECONDS as _, Terms as _,
        Tokens as _, User as _,
    },
};
use lienzo_mcp::{
    Caller as _, Connection as _, ConnectionError as _, Hosting as _, Painter as _, Role as _, Server as _,
    Service as _, View as _, WIDGET_MEDIA_TYPE as _, Widget as _, WidgetAbout as _, declares_widgets as _,
    widgets_extension as _,
};
use lienzo_shared::{
    Currency as _, Date as _, Decimal as _, Lang as _, Money as _, Period as _,
    bookkeeping::{
        BudgetUse as _, Edit as _, Edited as _, Found as _, Listed as _, MerchantGroup as _,
        NamedCategory as _, Search as _, Section as _, Sheet as _, Standing as _, Unsorted as _,
    },
    books::{
        AccountId as _, AccountType as _, CategoryId as _, Context as _, ContextView as _, GoalId as _,
        ImportId as _, Kind as _, ProfileId as _, TransactionId as _,
    },
    calendar::{
        add_days as _, add_months as _, date as _, day_label as _, days_between as _, month_label as _,
        month_name as _, months_between as _, parse_iso as _, short_day_label as _, short_month_label as _,
        spellings as _, weekday_name as _, with_day as _, working_day_on_or_before as _,
    },
    canvas::{Canvas as _, CardPatch as _, Refusal as _, SavedView as _, ScreenEdit as _, TurnEvent as _},
    cards::{
        AccountBalance as _, Amortization as _, Balances as _, Body as _, Breakdown as _, BudgetUse as _,
        Budgets as _, Business as _, CardType as _, CashFlow as _, Change as _, Color as _,
        ContextOption as _, Contexts as _, EmergencyFund as _, Empty as _, EmptyReason as _, Expected as _,
        Forecast as _, GoalProgress as _, Goals as _, Group as _, Health as _, HealthPart as _, Insight as _,
        Kpi as _, Line as _, Product as _, Products as _, Props as _, Recommendation as _,
        Recommendations as _, Recurring as _, RecurringPayment as _, Row as _, Rows as _, Scenario as _,
        Series as _, Simulator as _, Status as _, Tone as _, curve_months as _,
    },
    categories::{
        BONUS as _, BUILT_IN as _, BuiltIn as _, CARD_PAYMENT as _, CASH as _, OWNER_DRAW as _, TO_CASH as _,
        UNCATEGORIZED as _,
    },
    changes::{
        Actor as _, ChangeId as _, ChangeState as _, ChangeView as _, Decision as _, History as _,
        HistoryEntry as _, Waiting as _,
    },
    conversation::{
        AccessLevel as _, Alternative as _, Answer as _, Chip as _, Mode as _, Progress as _, Turn as _,
    },
    dashboard::{
        Card as _, Dashboard as _, DataProvenance as _, Provenance as _, Scope as _, SourceNote as _,
    },
    debts::{
        Debt as _, Instalment as _, Mode as _, Offer as _, Payoff as _, Prepayment as _, Ranked as _,
        Rates as _, Saving as _, Schedule as _, Strategy as _, Tranche as _, Unpayable as _, Verdict as _,
        pay_off as _, reinvested_cetes_pct as _, words as _,
    },
    disclosure::{Disclosure as _, SentRequest as _, TokenCounts as _},
    explanation::{Explanation as _, Operator as _, RowPage as _, Term as _},
    figure::{Figure as _, Format as _},
    importing::{
        Check as _, Column as _, Corrections as _, DateOrder as _, ExportFormat as _, FileChoices as _,
        FileRefusal as _, FileReport as _, Format as _, ImportEvent as _, ImportOverview as _,
        ImportProgress as _, ImportReport as _, LineNote as _, PastImport as _, Role as _, SampleRow as _,
        StatementReport as _, TableReading as _, TargetAccount as _, Upload as _, UploadedFile as _,
    },
    lang::Lang as _,
    lending::{
        ANNUAL_RATE_PCT as _, ApplicationView as _, DEMO_PIN as _, Deal as _, Decline as _, Evaluation as _,
        FREE_CASH_SHARE_PCT as _, Keypad as _, LENDER as _, Move as _, Pin as _, Receipt as _,
        Repayment as _, Request as _, Stage as _, TERMS_MONTHS as _, annual_cost_name as _, offers as _,
    },
    limits::{
        AMOUNT_MINOR as _, ARGUMENTS_BYTES as _, CARD_PLANS as _, DESCRIPTION_CHARS as _,
        DISCLOSED_TURNS as _, EXPIRED_PREVIEW_SECONDS as _, FILE_CATEGORIES as _, FILTER_MERCHANTS as _,
        FIRST_YEAR as _, FORECAST_DAYS as _, HORIZON_MONTHS as _, ID_CHARS as _, IMPORT_FILES as _,
        LARGEST_LOAN_UNITS as _, LAST_PAYMENT_DAY as _, LAST_YEAR as _, LIST_ROWS as _, LOANS as _,
        MODEL_ROUNDS as _, MODEL_WRITES as _, MODEL_WRITES_SECONDS as _, NAME_CHARS as _,
        OPEN_APPLICATIONS as _, PAGE_ROWS as _, PDF_BYTES as _, PDF_CHARS as _, PDF_PAGE_BYTES as _,
        PDF_PAGES as _, PENDING_PREVIEWS as _, PIN_DIGITS as _, PIN_LOCK_SECONDS as _, PIN_SECONDS as _,
        PIN_TRIES as _, PINNED_CARDS as _, PLAN_CARDS as _, PLAN_SOURCES as _, PREVIEW_ROWS as _,
        PREVIEW_SECONDS as _, QUESTION_CHARS as _, RATE_PCT as _, RATE_TRANCHES as _, RATE_UNITS as _,
        RULE_CHARS as _, SAVED_VIEWS as _, SHOWN_TURNS as _, SMALLEST_LOAN_UNITS as _, SPLIT_LINES as _,
        STATEMENT_ACCOUNTS as _, STATEMENT_BYTES as _, STATEMENT_CELLS as _, STATEMENT_COLUMNS as _,
        STATEMENT_ROWS as _, TABLE_TEXT_BYTES as _, TEXT_CHARS as _, UNDO_STEPS as _, UPLOAD_BYTES as _,
        UPLOAD_HEAD_BYTES as _, WORKBOOK_BYTES as _,
    },
    literals::literal_figure as _,
    money::{Currency as _, Money as _, round_half_up as _},
    period::{LATEST_HALF_YEAR as _, LATEST_MONTH as _, PERIOD_NAMES as _, Period as _, latest_months as _},
    plan::{
        Args as _, Fault as _, Intent as _, Layout as _, Plan as _, PlannedCard as _, Size as _, Source as _,
    },
    records::{
        Account as _, Goal as _, GoalTerms as _, Line as _, Loan as _, NewAccount as _, Preferences as _,
        ProfileTerms as _, Rate as _, Rule as _, StatedBalance as _, Transaction as _, TransactionTerms as _,
    },
    savings::{Outcome as _, SavingsPlan as _, real_value as _},
    text::{Piece as _, Segment as _, Text as _, capitalize as _, pieces as _},
    untrusted::{
        fold as _, from_spreadsheet_text as _, mask_account_numbers as _, printable as _,
        spreadsheet_text as _,
    },
};
use lienzo_statements::{
    AccountFacts as _, Balance as _, CardTerms as _, Cause as _, Details as _, Difference as _, Excess as _,
    Instalment as _, InstalmentPlan as _, LeftOut as _, Options as _, Part as _, Reason as _,
    Reconciliation as _, Refusal as _, Row as _, Statement as _, Warning as _,
    export::{Line as _, header as _},
    merchants::{Recognised as _, is_transfer as _, recognise as _},
    read as _, words as _,
};
