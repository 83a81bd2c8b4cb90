//! The rules that a request can break, each with its words in both languages. Code in this crate names the rule
//! and its particulars; whoever answers the person chooses the language.

use std::{fmt, path::PathBuf};

use lienzo_shared::{
    Currency, Date, Lang, Money,
    domain::{books::Kind, calendar::day_label, categories::Category},
};

/// A particular of a violation, as it reads inside the sentence.
trait InWords {
    fn in_words(&self, lang: Lang) -> String;
}

macro_rules! in_words {
    ($($($type:ty),+ => |$it:ident, $lang:pat_param| $words:expr;)+) => {$($(
        impl InWords for $type {
            fn in_words(&self, $lang: Lang) -> String {
                let $it = self;
                $words.to_string()
            }
        }
    )+)+};
}

in_words! {
    String, Currency, u8, i16, u16, u32, i64, usize => |it, _| it;
    Category, Kind => |it, lang| it.label(lang);
    Date => |day, lang| day_label(*day, lang);
    (Money, Currency) => |amount, lang| amount.0.display(amount.1, lang);
    &[u32] => |numbers, lang| lang.list(&numbers.iter().map(u32::to_string).collect::<Vec<_>>());
    PathBuf => |path, _| path.display();
}

/// A sentence that lacks a language, or that leaves out a particular in one, does not compile.
macro_rules! violations {
    ($($name:ident $({ $($field:ident: $type:ty),+ })?: $es:literal, $en:literal;)+) => {
        /// A rule that a request breaks. Nothing was changed.
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum Violation {
            $(#[doc = $en] $name $({ $($field: $type),+ })?),+
        }

        impl Violation {
            pub fn words(&self, lang: Lang) -> String {
                match self {
                    $(Self::$name $({ $($field),+ })? => match lang {
                        Lang::Es => format!($es $($(, $field = $field.in_words(lang))+)?),
                        Lang::En => format!($en $($(, $field = $field.in_words(lang))+)?),
                    },)+
                }
            }
        }
    };
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(Lang::En))
    }
}

violations! {
    // Records
    NameLength { most: usize }:
        "El nombre debe tener entre 1 y {most} caracteres.",
        "The name must have 1 to {most} characters.";
    AccountNameTaken { name: String }:
        "Ya tienes una cuenta llamada «{name}».",
        "You already have an account called “{name}”.";
    AccountNotEmpty { name: String }:
        "«{name}» tiene movimientos, así que no se puede eliminar. Puedes cerrarla.",
        "“{name}” has transactions, so it cannot be deleted. You can close it.";
    BankBalanceIsLater { day: Date }:
        "El banco ya dio un saldo más reciente, al cierre del {day}. Indica uno de después de los movimientos de ese día.",
        "The bank already gave a later balance, for the end of {day}. Enter one from after that day's transactions.";
    AccountClosed { name: String }:
        "La cuenta «{name}» está cerrada.",
        "The account “{name}” is closed.";
    YearOutOfRange { first: i16, last: i16 }:
        "La fecha debe estar entre los años {first} y {last}.",
        "The date must be between the years {first} and {last}.";
    DateInTheFuture:
        "La fecha no puede ser posterior a hoy.",
        "The date cannot be later than today.";
    NegativeBudget:
        "Un presupuesto no puede ser negativo.",
        "A budget cannot be negative.";
    BudgetNotForSpending { category: Category }:
        "«{category}» no es una categoría de gasto.",
        "“{category}” is not a spending category.";
    BudgetExists:
        "Esa categoría ya tiene presupuesto. Ábrelo en la lista para cambiarlo.",
        "That category already has a budget. Open it in the list to change it.";
    GoalAmounts:
        "La meta debe ser mayor que cero, y lo ahorrado no puede ser negativo.",
        "The target must be above zero, and the amount saved cannot be negative.";
    GoalDateIsPast:
        "La fecha de la meta ya pasó.",
        "The goal's date has already passed.";
    LoanAmounts:
        "El pago debe ser mayor que cero, y el saldo no puede ser negativo.",
        "The payment must be above zero, and the balance cannot be negative.";
    LoanRate { most: u16 }:
        "La tasa, la comisión y el IVA deben estar entre 0 y {most}%.",
        "The rate, the fee and the VAT must be between 0 and {most}%.";
    TooManyLoans { most: usize }:
        "Caben hasta {most} deudas. Elimina alguna que ya pagaste.",
        "There is room for {most} debts. Delete one that you have paid.";
    RegionCode:
        "La región es un código de país de dos letras, como MX.",
        "The region is a two-letter country code, such as MX.";
    ExchangeRate { most: i64 }:
        "El tipo de cambio debe ser mayor que cero y no pasar de {most}.",
        "The exchange rate must be above zero and at most {most}.";
    RateForBaseCurrency { currency: Currency }:
        "{currency} es tu moneda base, así que no necesita tipo de cambio.",
        "{currency} is your base currency, so it needs no rate.";
    TooManySavedScreens { most: usize }:
        "Ya guardaste {most} pantallas. Borra alguna primero.",
        "You have saved {most} screens already. Delete one first.";

    // Categories and rules
    CategoryNameTaken { name: Category }:
        "Ya hay una categoría llamada «{name}».",
        "There is already a category called “{name}”.";
    CategoryIsBuiltIn:
        "Las categorías de Lienzo no se pueden cambiar.",
        "Lienzo's own categories cannot be changed.";
    CategoryKind:
        "Una categoría es de gastos, de ingresos o de transferencias.",
        "A category is for spending, income or transfers.";
    CategoryReplacement:
        "Sus movimientos deben pasar a otra categoría del mismo tipo, o quedar sin categoría.",
        "Its transactions must go to another category of the same kind, or be left uncategorised.";
    RuleLength { least: usize, most: usize }:
        "El texto de una regla debe tener entre {least} y {most} caracteres.",
        "A rule's text must have {least} to {most} characters.";
    NoCategoryChosen:
        "Elige una categoría.",
        "Choose a category.";
    AlreadyCategorized:
        "Esos movimientos ya tienen categoría.",
        "Those transactions already have a category.";

    RuleWithoutCondition:
        "Una regla necesita al menos una condición.",
        "A rule needs at least one condition.";
    RuleTextMasked:
        "Ninguna descripción trae «•»: esos puntos solo ocultan un número en pantalla. Usa sus últimos dígitos.",
        "No description holds “•”: those dots only hide a number on screen. Use its last digits.";
    RuleTextIsPattern:
        "El texto se busca tal cual, así que con comodines o comillas nunca coincidiría. Escribe solo las palabras.",
        "The text is looked for as it is, so with wildcards or quotes it would never match. Write only the words.";
    RuleAmounts:
        "Ningún movimiento cabe entre esos montos. Van sin signo, y el menor primero.",
        "No transaction fits between those amounts. They have no sign, and the smaller comes first.";
    RuleDirection { category: Category }:
        "«{category}» es de ingresos, así que nunca se aplicaría al dinero que sale.",
        "“{category}” is for income, so it would never apply to money that goes out.";
    RuleRepeated { number: usize }:
        "La regla {number} ya tiene esas condiciones. Ábrela para cambiarla.",
        "Rule {number} already has those conditions. Open it to change it.";
    RuleHidden:
        "Una regla más amplia quedaría antes de otra más precisa, que ya nunca se aplicaría.",
        "A broader rule would come before a narrower one, which would then never apply.";
    RuleForNobody:
        "Esas transferencias no dicen con quién fueron, así que se cambian una por una.",
        "Those transfers do not say who they were with, so they are changed one at a time.";
    TooManyRules { most: usize }:
        "Caben hasta {most} reglas. Elimina alguna primero.",
        "There is room for {most} rules. Delete one first.";
    NothingToGive:
        "Elige qué cambiar: categoría, nombre, ámbito o etiqueta.",
        "Choose what to change: a category, a name, a context or a tag.";
    SelectionGone:
        "Algunos de esos movimientos ya no existen. Vuelve a elegirlos.",
        "Some of those transactions no longer exist. Choose them again.";
    CategoryUnsuited { category: Category }:
        "«{category}» no va con esos movimientos: un ingreso es dinero que entra, y una transferencia no se divide.",
        "“{category}” does not suit those transactions: income is money that comes in, and a transfer is not split.";
    BulkSize { most: usize }:
        "Elige de 1 a {most} movimientos.",
        "Choose 1 to {most} transactions.";
    PayeeCount { most: usize }:
        "Elige de 1 a {most} nombres.",
        "Choose 1 to {most} payees.";
    RequestId { most: usize }:
        "El identificador de la solicitud debe tener de 1 a {most} caracteres.",
        "The request id must have 1 to {most} characters.";
    SavedBefore:
        "El intento anterior sí se guardó, aunque su respuesta se perdió. Cierra esto y edita lo guardado.",
        "The earlier try was saved, although its reply was lost. Close this and edit what was saved.";

    // Bills and alerts
    TooManyBills { most: usize }:
        "Caben hasta {most} pagos capturados o corregidos. Elimina alguno primero.",
        "There is room for {most} bills that you entered or corrected. Delete one first.";
    BillTerms { years: i64 }:
        "Un pago necesita un monto mayor que cero, y una fecha a no más de {years} años de hoy.",
        "A bill needs an amount above zero, and a date within {years} years of today.";
    TooManyWatches { most: usize }:
        "Caben hasta {most} alertas. Elimina alguna primero.",
        "There is room for {most} watches. Delete one first.";
    TooManyAddresses { most: usize }:
        "Los avisos van a {most} correos como máximo.",
        "Alerts go to {most} addresses at most.";
    MailAddress { address: String }:
        "«{address}» no es una dirección de correo. Escríbela como nombre@ejemplo.com",
        "“{address}” is not a mail address. Write it as name@example.com";

    // Assets and cards
    TooManyAssets { most: usize }:
        "Caben hasta {most} bienes. Elimina alguno primero.",
        "There is room for {most} assets. Delete one first.";
    AssetValues { most: usize }:
        "Un bien tiene de 1 a {most} valores, y ninguno es negativo.",
        "An asset has 1 to {most} values, and none is negative.";
    NotACard { name: String }:
        "«{name}» no es una tarjeta de crédito.",
        "“{name}” is not a credit card.";
    NotADebtAccount { name: String }:
        "«{name}» no es una tarjeta ni un préstamo.",
        "“{name}” is neither a card nor a loan.";
    CardAmounts:
        "Los montos van sin signo, y el pago mínimo no puede pasar del pago para no generar intereses.",
        "The amounts have no sign, and the minimum cannot be above the payment to owe no interest.";
    CardDates { most: i64 }:
        "Indica el último corte, que no es posterior a hoy. La fecha límite cae de 1 a {most} días después.",
        "Give the latest cut-off, which is not later than today. The due date falls 1 to {most} days after it.";

    // Transactions
    ZeroAmount:
        "El monto no puede ser cero.",
        "The amount cannot be zero.";
    SignAgainstKind:
        "Un gasto es dinero que sale; un ingreso o un reembolso, dinero que entra.",
        "An expense is money going out; income or a refund is money coming in.";
    NoDescription:
        "Escribe el comercio o una descripción.",
        "Enter the merchant or a description.";
    TextTooLong { most: usize }:
        "Uno de los textos pasa de {most} caracteres.",
        "One of the texts is longer than {most} characters.";
    SplitPartCount { most: usize }:
        "Un movimiento tiene de 1 a {most} partes.",
        "A transaction has 1 to {most} parts.";
    EmptySplitPart:
        "Cada parte necesita un monto mayor que cero.",
        "Each part needs an amount above zero.";
    SplitDoesNotAddUp { parts: (Money, Currency), total: (Money, Currency) }:
        "Las partes suman {parts} y el movimiento es de {total}.",
        "The parts add up to {parts} and the transaction is {total}.";
    CategoryOfOtherKind { category: Category, kind: Kind }:
        "«{category}» solo es para movimientos de tipo {kind}.",
        "“{category}” is only for transactions of the kind {kind}.";
    NotAnOwnerDraw:
        "Un retiro del negocio va entero, y es un gasto del negocio o un ingreso personal.",
        "An owner's draw is not split, and is either an expense of the business or personal income.";
    ConvertedAmountTooLarge:
        "Con ese tipo de cambio, un monto rebasa el máximo que Lienzo admite.",
        "At that exchange rate, an amount is beyond the largest that Lienzo takes.";

    // Changes made by tools
    CategoryOnlyByHand { category: Category }:
        "«{category}» cambia lo que cuenta como ingreso o gasto, así que solo se asigna a mano, en Movimientos.",
        "“{category}” changes what counts as income or spending, so it is only given by hand, under Transactions.";
    CannotRecategorize { category: Category }:
        "Ese movimiento no puede pasar a «{category}»: ya está ahí, está dividido o ligado a otro, o es de otro tipo.",
        "That transaction cannot move to “{category}”: it is there already, is split or linked to another, or is of another kind.";
    NothingToRecategorize { category: Category }:
        "No hay movimientos así que puedan pasar a «{category}», o ya están ahí.",
        "There are no such transactions that can move to “{category}”, or they are there already.";
    PreviewTooLarge { most: u32 }:
        "Son más de {most} movimientos. Acota el periodo o el filtro.",
        "That is more than {most} transactions. Narrow the period or the filter.";
    RuleTooShort { least: usize }:
        "El texto de una regla debe tener al menos {least} caracteres.",
        "A rule's text must have at least {least} characters.";
    RuleExists:
        "Esa regla ya existe, y no hay movimientos que cambiar.",
        "That rule exists already, and there are no transactions to change.";
    TooManyModelWrites { most: u32, minutes: i64 }:
        "Un modelo puede hacer {most} cambios sueltos cada {minutes} minutos. Para más, usa una vista previa que la persona confirme.",
        "A model may make {most} single changes in {minutes} minutes. For more, use a preview that the person confirms.";
    TooManyPreviews:
        "Hay demasiadas vistas previas sin confirmar. Espera a que caduquen.",
        "Too many previews are waiting. Wait for them to expire.";
    AlreadyApplied:
        "Ese cambio ya se aplicó, y no se aplica dos veces.",
        "That change was already applied, and is not applied twice.";
    PreviewExpired:
        "La vista previa caducó y no se cambió nada. Pídela de nuevo.",
        "The preview has expired, and nothing was changed. Ask for it again.";
    PreviewStale:
        "Algo cambió desde la vista previa, así que no se aplicó nada. Pídela de nuevo.",
        "Something has changed since the preview, so nothing was applied. Ask for it again.";
    NothingToUndo:
        "Ese cambio no está aplicado, así que no hay nada que deshacer.",
        "That change is not applied, so there is nothing to undo.";
    ChangedSinceApplied:
        "No se puede deshacer: algo de lo que tocó ha cambiado desde entonces.",
        "It cannot be undone: something that it touched has changed since.";

    // Imports and backups
    ImportIntoDemo:
        "El demo no recibe estados de cuenta; impórtalos a tu perfil (me).",
        "The demo takes no statements; import them into your own profile (me).";
    ImportFileCount { most: usize }:
        "Importa entre 1 y {most} archivos a la vez.",
        "Import 1 to {most} files at a time.";
    ImportTooLarge { most: usize }:
        "Entre todos, los archivos pasan de {most} filas. Impórtalos por partes.",
        "Together the files have more than {most} rows. Import them a few at a time.";
    ImportOvertaken:
        "Otra importación terminó mientras corría esta, y no se guardó nada. Inténtalo de nuevo.",
        "Another import finished while this one ran, and nothing was stored. Try again.";
    SumTooLarge:
        "Una suma resulta demasiado grande para calcularla. Revisa los montos y los tipos de cambio.",
        "A sum comes out too large to hold. Check the amounts and the exchange rates.";
    Damaged { file: PathBuf, backup: PathBuf }:
        "La base de datos {file} está dañada. Para volver al respaldo más reciente, detén Lienzo y ejecuta: lienzo restore {backup}",
        "The database {file} is damaged. To go back to the newest backup, stop Lienzo and run: lienzo restore {backup}";
    DamagedWithNoBackup { file: PathBuf }:
        "La base de datos {file} está dañada, y no hay respaldos en su carpeta. Restaura uno con `lienzo restore ARCHIVO`, o mueve ese archivo para empezar de cero.",
        "The database {file} is damaged, and its folder has no backup. Restore one with `lienzo restore FILE`, or move that file away to start afresh.";
    NotABackup:
        "El archivo no es un respaldo de Lienzo, o está dañado o incompleto. No se cambió nada.",
        "The file is not a Lienzo backup, or it is damaged or incomplete. Nothing was changed.";

    // The loan application
    ApplicationAmount { least: (Money, Currency), most: (Money, Currency) }:
        "El monto debe estar entre {least} y {most}.",
        "The amount must be between {least} and {most}.";
    PaymentDay { last: u8 }:
        "El día de pago debe estar entre el 1 y el {last}.",
        "The payment day must be between 1 and {last}.";
    ApplicationTerm { terms: &'static [u32] }:
        "Los plazos son de {terms} meses.",
        "The terms are {terms} months.";
    DestinationAccount:
        "Elige una de tus cuentas de débito o de ahorro, en la moneda del préstamo.",
        "Choose one of your checking or savings accounts, in the loan's currency.";
    AmountComesFirst:
        "Primero indica el monto y el día de pago.",
        "First give the amount and the payment day.";
    PlanComesFirst:
        "Primero elige un plan.",
        "First choose a plan.";
    TermsComeFirst:
        "Primero acepta los términos.",
        "First accept the terms.";
    ApplicationDeclined:
        "Esta solicitud no fue aprobada. Cambia el monto o el plan.",
        "This application was not approved. Change the amount or the plan.";
    PinComesNext:
        "Ya aceptaste los términos: falta tu clave.",
        "You have accepted the terms: your PIN comes next.";
    AccountComesNext:
        "La solicitud ya está autorizada: falta elegir la cuenta.",
        "The application is authorised: the account comes next.";
    ApplicationFinished:
        "Esta solicitud ya terminó.",
        "This application is finished.";
    PinForm { least: usize, most: usize }:
        "La clave lleva de {least} a {most} dígitos.",
        "A PIN has {least} to {most} digits.";
    DemoPinIsFixed:
        "La clave de la demo no se puede cambiar.",
        "The demo's PIN cannot be changed.";
    NoPin:
        "Aún no tienes clave. Créala en tu perfil de Lienzo.",
        "You have no PIN yet. Set one in your Lienzo profile.";
    PinLocked { minutes: u32 }:
        "La clave está bloqueada por demasiados intentos. Faltan {minutes} min.",
        "The PIN is locked after too many tries, for {minutes} more min.";
    PinTimedOut:
        "Se acabó el tiempo. Pide una nueva clave.",
        "The time ran out. Ask for a new PIN.";

    // Users
    UserNameForm { most: usize }:
        "El usuario lleva de 1 a {most} letras, dígitos o los signos . _ - + @, sin espacios.",
        "A user name has 1 to {most} letters, digits or the signs . _ - + @, with no spaces.";
    UserNameTaken { name: String }:
        "Ya existe el usuario {name}. Elige otro nombre.",
        "The user {name} already exists. Choose another name.";
    NoSuchUser { name: String }:
        "No existe el usuario {name}.",
        "There is no user {name}.";
    OwnersOnly:
        "Solo un titular del hogar puede hacer eso.",
        "Only an owner of the household can do that.";
    NoOwnerLeft:
        "El hogar se quedaría sin titular. Nombra antes a otro.",
        "The household would be left with no owner. Name another first.";
    WrongCode:
        "Ese código no es correcto. Revisa que la hora de tu teléfono esté bien, y escribe el que muestra ahora.",
        "That code is wrong. Check that your phone's clock is right, and enter the one that it shows now.";
    HasSecondFactor:
        "Ya tienes un segundo factor. Quítalo antes de poner otro.",
        "You already have a second factor. Remove it before you set another.";
    NoSecondFactor:
        "No tienes un segundo factor.",
        "You have no second factor.";
    SignInLapsed:
        "Pasó demasiado tiempo. Inicia sesión de nuevo.",
        "That took too long. Sign in again.";
    IdentityUnknown:
        "Esa cuenta no está ligada a nadie en este Lienzo. Entra con tu contraseña y lígala en Seguridad, o pide una invitación.",
        "That account is linked to nobody in this Lienzo. Sign in with your password and link it under Security, or ask for an invitation.";
    IdentityTaken:
        "Esa cuenta ya está ligada a otro usuario.",
        "That account is already linked to another user.";
    OnlyWayIn:
        "Es tu única forma de entrar. Pide una contraseña a quien administra este Lienzo.",
        "It is your only way in. Ask whoever runs this Lienzo for a password.";
    LastUser:
        "No se puede quitar al último usuario: Lienzo quedaría sin inicio de sesión.",
        "The last user cannot be removed: Lienzo would be left with no sign-in.";
    PasswordLength { fewest: usize, most: usize }:
        "La contraseña debe tener entre {fewest} y {most} caracteres. Una frase de varias palabras sirve.",
        "The password must have {fewest} to {most} characters. A phrase of a few words will do.";
    PasswordTooPlain:
        "Esa contraseña es muy fácil de adivinar. Elige otra.",
        "That password is too easy to guess. Choose another.";
    TooManyConnections { most: i64 }:
        "Ya tienes {most} conexiones. Revoca alguna primero.",
        "You have {most} connections already. Revoke one first.";
    TokenDays { most: u32 }:
        "Un token dura entre 1 y {most} días.",
        "A token lasts 1 to {most} days.";
    InvitedAsOwner:
        "Se invita como editor o como lector; después se puede nombrar titular.",
        "People are invited as editors or viewers; they can be made owners afterwards.";
    TooManyInvitations { most: usize }:
        "Ya hay {most} invitaciones sin usar. Cancela alguna primero.",
        "There are {most} unused invitations already. Cancel one first.";
    InvitationVoid:
        "Esta invitación ya se usó, venció o fue cancelada. Pide una nueva.",
        "This invitation has been used, has expired or was cancelled. Ask for a new one.";

    // Bank connections
    SetupToken:
        "Eso no es un token de configuración de SimpleFIN. Cópialo entero, tal como lo da el servicio.",
        "That is not a SimpleFIN setup token. Copy it whole, as the service gives it.";
    SetupTokenUsed:
        "Ese token no existe o ya se usó. Si no lo usaste tú, alguien más pudo tomarlo: desactívalo en SimpleFIN y crea otro.",
        "That token is unknown or has been claimed. If you did not claim it, it may be compromised: disable it at SimpleFIN and make another.";
    FeedNotHttps:
        "Ese token apunta a una dirección sin HTTPS, y tus credenciales no deben viajar así.",
        "That token names an address without HTTPS, and your credentials must not travel that way.";
    FeedNotPublic:
        "Ese token no apunta a un servicio de internet. Solo quien administra Lienzo puede conectarlo, con `lienzo connect simplefin`.",
        "That token does not name a service on the internet. Only whoever runs Lienzo can connect it, with `lienzo connect simplefin`.";
    TooManyBankConnections { most: usize }:
        "Caben hasta {most} conexiones con bancos. Quita alguna primero.",
        "There is room for {most} bank connections. Remove one first.";
    FeedUnreachable { host: String }:
        "No se pudo hablar con {host}: no responde, o su certificado no es válido.",
        "{host} could not be reached: it does not answer, or its certificate is not valid.";
    FeedStatus { status: u16 }:
        "SimpleFIN respondió con el error {status}.",
        "SimpleFIN answered with the error {status}.";
    FeedReply:
        "La respuesta de SimpleFIN no se pudo leer, y no se guardó nada de ella.",
        "SimpleFIN's reply could not be read, and none of it was stored.";
    FeedUnpaid:
        "SimpleFIN pide un pago: renueva tu suscripción en su sitio.",
        "SimpleFIN asks for payment: renew your subscription on its site.";
    FeedRevoked:
        "SimpleFIN ya no acepta esta conexión: su acceso fue revocado. Conéctate otra vez con un token nuevo.",
        "SimpleFIN no longer accepts this connection: its access was revoked. Connect again with a new token.";
    FeedQuota:
        "Ya se hicieron las consultas que SimpleFIN permite en un día. Inténtalo mañana.",
        "The requests that SimpleFIN allows in a day have been made. Try again tomorrow.";
    JobUnderWay:
        "Otro proceso de Lienzo ya está haciendo eso. Inténtalo en un momento.",
        "Another Lienzo process is doing that already. Try again in a moment.";
    FeedKeyLost:
        "Falta el archivo secrets.key con que se guardó esta conexión. Cópialo a la carpeta de datos, o conéctate otra vez.",
        "The file secrets.key that this connection was stored with is missing. Copy it into the data folder, or connect again.";

    // Invoices
    NotTheirRow:
        "Ese movimiento no puede ser de esa factura: está cancelada, o el dinero va en sentido contrario.",
        "That transaction cannot be that invoice's: it is cancelled, or the money goes the other way.";
    RowHasItsInvoice:
        "Ese movimiento ya está ligado a otra factura. Deslígalo primero.",
        "That transaction is matched to another invoice already. Unmatch it first.";

    // Settings
    DatabaseUrl:
        "la URL de la base de datos debe empezar con postgres://",
        "the database URL must start with postgres://";
    ProductsUnreadable { file: PathBuf, cause: String }:
        "{file} no es una lista de productos: {cause}",
        "{file}: {cause}";
    ProductRate { file: PathBuf, product: String }:
        "{file}: el annualRatePct de {product:?} no está entre 0 y 1000",
        "{file}: annualRatePct of {product:?} is not between 0 and 1000";
}
