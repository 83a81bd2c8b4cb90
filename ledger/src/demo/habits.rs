//! How Valentina and her café earn and spend. Amounts are whole pesos.

use jiff::civil::Weekday;
use lienzo_shared::domain::books::{AccountType, Context};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wallet {
    Debit,
    Savings,
    Card,
    Cafe,
}

impl Wallet {
    pub const ALL: [Self; 4] = [Self::Debit, Self::Savings, Self::Card, Self::Cafe];

    pub fn account(self) -> (&'static str, AccountType, Context) {
        match self {
            Self::Debit => ("BBVA Débito", AccountType::Checking, Context::Personal),
            Self::Savings => ("Nu Ahorro", AccountType::Savings, Context::Personal),
            Self::Card => ("Tarjeta Banorte", AccountType::CreditCard, Context::Personal),
            Self::Cafe => ("Banregio Negocios", AccountType::Checking, Context::Business),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Monthly(i8),
    /// On this day of these months.
    InMonths(&'static [i8], i8),
    Weekly(Weekday),
    /// The 15th and the last day, moved back to a working day.
    Quincena,
    MondayToSaturday,
    /// Between so many times a month, on any day.
    Times(u8, u8),
}

#[derive(Clone, Copy)]
pub(super) enum Price {
    Fixed(i64),
    /// The first price until the month this many months before the books were first opened.
    Rose(i64, i64, i64),
    Between(i64, i64),
    /// Scaled by a percentage for each month of the year.
    Seasonal(i64, i64, &'static [i64; 12]),
}

pub(super) struct Habit {
    pub wallet: Wallet,
    pub category: &'static str,
    /// One is picked each time: its name, and how the bank prints it.
    pub merchants: &'static [(&'static str, &'static str)],
    pub when: When,
    pub price: Price,
}

/// The café lives on the campus: it slows in the summer and over the holidays.
const CAMPUS: &[i64; 12] = &[92, 103, 105, 99, 104, 88, 82, 102, 106, 108, 109, 100];
/// Air conditioning, in Monterrey.
const HEAT: &[i64; 12] = &[75, 75, 85, 100, 125, 150, 165, 170, 140, 105, 85, 75];
const HOLIDAYS: &[i64; 12] = &[80, 90, 90, 95, 110, 95, 100, 110, 90, 95, 135, 140];

const fn habit(
    wallet: Wallet,
    category: &'static str,
    merchants: &'static [(&'static str, &'static str)],
    when: When,
    price: Price,
) -> Habit {
    Habit { wallet, category, merchants, when, price }
}

pub(super) const OWNER_DRAW_PESOS: i64 = 12_000;
pub(super) const MONTHLY_SAVING_PESOS: i64 = 2_000;
pub(super) const STUDENT_LOAN_PESOS: i64 = 1_450;
pub(super) const EQUIPMENT_LOAN_PESOS: i64 = 3_500;

#[rustfmt::skip]
pub(super) const HABITS: &[Habit] = {
    use {Price::*, Wallet::*, Weekday::*, When::*};
    &[
        habit(Debit, "scholarship", &[("Beca Tec", "SPEI ITESM APOYO DE MANUTENCION")], Monthly(5), Fixed(3_500)),
        habit(Debit, "freelance", &[("Tutorías de matemáticas", "SPEI RECIBIDO TUTORIAS")], Times(1, 1), Between(600, 1_000)),
        habit(Savings, "interest", &[("Nu", "RENDIMIENTO DEL MES")], Monthly(28), Between(190, 260)),
        habit(Debit, "housing", &[("Renta Distrito Tec", "SPEI RENTA DEPTO DISTRITO TEC")], Monthly(3), Fixed(5_600)),
        habit(Debit, "loan_payment", &[("Crédito educativo Tec", "DOMICILIACION CREDITO EDUCATIVO")], Monthly(10), Fixed(STUDENT_LOAN_PESOS)),
        habit(Debit, "utilities", &[("CFE", "CFE SUMINISTRADOR DE SERVICIOS BASICOS")], InMonths(&[2, 4, 6, 8, 10, 12], 18), Seasonal(380, 440, HEAT)),
        habit(Debit, "utilities", &[("Izzi", "IZZI TELECOM DOMICILIADO")], Monthly(12), Fixed(389)),
        habit(Debit, "utilities", &[("Telcel", "TELCEL PLAN RENTA")], Monthly(22), Fixed(249)),
        habit(Card, "subscriptions", &[("Netflix", "NETFLIX.COM")], Monthly(7), Rose(219, 249, 2)),
        habit(Card, "subscriptions", &[("Spotify", "SPOTIFY P2F8A1 ESTUDIANTE")], Monthly(14), Fixed(74)),
        habit(Card, "subscriptions", &[("iCloud", "APPLE.COM/BILL ICLOUD")], Monthly(25), Fixed(49)),
        habit(Card, "subscriptions", &[("Amazon Prime", "AMAZON PRIME ANUAL")], InMonths(&[7], 16), Fixed(899)),
        habit(Card, "health", &[("Smart Fit", "SMART FIT GARZA SADA")], Monthly(2), Fixed(399)),
        habit(Card, "health", &[("Farmacias Benavides", "FARM BENAVIDES TEC"), ("Farmacias Guadalajara", "FARM GUADALAJARA 1184")], Times(0, 1), Between(90, 340)),
        habit(Card, "groceries", &[("H-E-B", "HEB TEC MONTERREY"), ("Soriana", "SORIANA CONTRY"), ("H-E-B", "HEB CONTRY")], Times(3, 4), Between(380, 620)),
        habit(Debit, "food", &[("OXXO", "OXXO GARZA SADA"), ("OXXO", "OXXO TEC AULAS"), ("7-Eleven", "7 ELEVEN JUNCO DE LA VEGA")], Times(5, 8), Between(28, 95)),
        habit(Card, "food", &[("Tacos Orinoco", "TAQUERIA ORINOCO TEC"), ("El Pollo Loco", "POLLO LOCO REVOLUCION"), ("Rappi", "RAPPI RESTAURANTES"), ("Starbucks", "STARBUCKS PASEO TEC")], Times(4, 6), Between(95, 260)),
        habit(Card, "transport", &[("Uber", "UBER TRIP HELP.UBER.COM"), ("DiDi", "DIDI RIDES MX")], Times(5, 8), Between(55, 135)),
        habit(Debit, "transport", &[("Metrorrey", "RECARGA ME MUEVO METRORREY")], Times(1, 2), Fixed(100)),
        habit(Card, "entertainment", &[("Cinépolis", "CINEPOLIS NUEVO SUR"), ("Parque Fundidora", "PARQUE FUNDIDORA TAQUILLA")], Times(1, 2), Between(110, 260)),
        habit(Card, "entertainment", &[("Ticketmaster", "TICKETMASTER PAL NORTE")], InMonths(&[3], 6), Between(1_400, 1_700)),
        habit(Card, "shopping", &[("Amazon", "AMAZON MX MARKETPLACE"), ("Liverpool", "LIVERPOOL VALLE ORIENTE"), ("Mercado Libre", "MERCADOLIBRE COMPRA")], Times(1, 2), Seasonal(240, 520, HOLIDAYS)),
        habit(Card, "education", &[("Librería Gandhi", "LIBRERIA GANDHI MONTERREY")], InMonths(&[2, 8], 9), Between(850, 1_300)),
        habit(Card, "gifts", &[("Liverpool", "LIVERPOOL GALERIAS MTY")], InMonths(&[5, 12], 8), Between(600, 950)),
        habit(Card, "travel", &[("Viva Aerobus", "VIVA AEROBUS WEB")], InMonths(&[6], 21), Between(1_500, 1_900)),

        habit(Cafe, "sales", &[("Ventas con tarjeta", "DEPOSITO CLIP VENTAS DEL DIA")], MondayToSaturday, Seasonal(2_550, 3_350, CAMPUS)),
        habit(Cafe, "sales", &[("Ventas en efectivo", "DEPOSITO EN EFECTIVO PRACTICAJA")], Weekly(Monday), Seasonal(5_600, 7_000, CAMPUS)),
        habit(Cafe, "sales", &[("Ventas por Uber Eats", "SPEI UBER EATS LIQUIDACION")], Weekly(Wednesday), Seasonal(1_900, 2_700, CAMPUS)),
        habit(Cafe, "supplies", &[("Tostadores de Coatepec", "SPEI TOSTADORES DE COATEPEC")], Weekly(Tuesday), Seasonal(3_500, 4_200, CAMPUS)),
        habit(Cafe, "supplies", &[("Panadería Bread", "SPEI PANADERIA BREAD")], Weekly(Thursday), Seasonal(1_700, 2_100, CAMPUS)),
        habit(Cafe, "supplies", &[("Costco", "COSTCO VALLE ORIENTE"), ("Sam's Club", "SAMS CLUB GARZA SADA")], Times(3, 4), Seasonal(2_200, 3_100, CAMPUS)),
        habit(Cafe, "payroll", &[("Nómina de baristas", "DISPERSION DE NOMINA")], Quincena, Fixed(12_600)),
        habit(Cafe, "premises", &[("Inmobiliaria Garza Sada", "SPEI RENTA LOCAL 4")], Monthly(2), Rose(14_000, 14_700, 4)),
        habit(Cafe, "utilities", &[("CFE", "CFE SUMINISTRADOR TARIFA PDBT")], InMonths(&[1, 3, 5, 7, 9, 11], 16), Seasonal(4_400, 5_000, HEAT)),
        habit(Cafe, "utilities", &[("Agua y Drenaje", "AGUA Y DRENAJE DE MONTERREY")], Monthly(11), Between(620, 760)),
        habit(Cafe, "utilities", &[("Totalplay", "TOTALPLAY EMPRESARIAL")], Monthly(8), Fixed(799)),
        habit(Cafe, "marketing", &[("Meta", "FACEBK ADS INSTAGRAM")], Times(1, 2), Between(600, 1_200)),
        habit(Cafe, "fees", &[("Clip", "COMISION CLIP DEL MES")], Monthly(27), Seasonal(2_500, 2_800, CAMPUS)),
        habit(Cafe, "taxes", &[("SAT", "PAGO REFERENCIADO SAT")], Monthly(17), Seasonal(5_200, 6_000, CAMPUS)),
        habit(Cafe, "loan_payment", &[("Crédito de equipo Banregio", "PAGO CREDITO EQUIPO")], Monthly(20), Fixed(EQUIPMENT_LOAN_PESOS)),
        habit(Cafe, "equipment", &[("The Home Depot", "HOME DEPOT REVOLUCION"), ("Servicio Espresso Norte", "SPEI SERVICIO ESPRESSO NORTE")], Times(0, 1), Between(700, 2_400)),
    ]
};
