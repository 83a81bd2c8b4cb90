//! The café's invoices, made from its bank rows so that the two agree.

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        calendar::{add_days, add_months, with_day},
        invoices::{SatStatus, Taxpayer},
    },
};
use lienzo_statements::invoices::Gathered;

use super::{
    cfdi::{Party, Sale, Terms},
    generator::DemoSource,
};
use crate::{BooksWriter, Error, Result, invoices::Batch};

/// The invoices begin this long after the books.
const FIRST_MONTH: i64 = 6;
/// Of the sales to the public. The rest are beans and bread to take away, at 0%.
const TAXED_PCT: i64 = 36;
const CAFE: Party = ("CUXV040518DM0", "VALENTINA CRUZ", "626");
const PUBLIC: Party = ("XAXX010101000", "PUBLICO EN GENERAL", "616");
const PLATFORM: Party = ("UEA000101DM0", "UBER EATS", "601");
const MILL: Party = ("MNO000101DM0", "MOLINOS DEL NORTE", "601");

/// By the payee of their rows, each with what it sells and the percentage of that which bears IVA.
const SUPPLIERS: [(&str, Party, &str, i64); 8] = [
    ("Tostadores de Coatepec", ("TCO000101DM0", "TOSTADORES DE COATEPEC", "601"), "Café tostado en grano", 0),
    ("Panadería Bread", ("PBR000101DM0", "PANADERÍA BREAD", "601"), "Pan dulce", 0),
    ("Costco", ("COS000101DM0", "COSTCO", "601"), "Leche, vasos y limpieza", 60),
    ("Inmobiliaria Garza Sada", ("IGS000101DM0", "INMOBILIARIA GARZA SADA", "601"), "Renta del local 4", 100),
    ("CFE", ("CFE000101DM0", "CFE", "603"), "Energía eléctrica", 100),
    ("Totalplay", ("TPL000101DM0", "TOTALPLAY", "601"), "Internet", 100),
    ("Clip", ("CLI000101DM0", "CLIP", "601"), "Comisiones del mes", 100),
    ("Agua y Drenaje", ("ADM000101DM0", "AGUA Y DRENAJE", "603"), "Agua", 100),
];

/// Those who buy on credit and pay at the till: the invoice's day, every how many months, its pesos, and the days that
/// they take.
const CLIENTS: [(Party, i8, i8, i64, i64); 3] = [
    (("COB000101DM0", "COWORK OBISPADO", "601"), 6, 1, 1_856, 18),
    (("DAL000101DM0", "DESPACHO ARCE Y LUNA", "601"), 9, 1, 1_508, 41),
    (("CCU000101DM0", "CONSTRUCTORA CUMBRES", "601"), 2, 2, 1_972, 80),
];

/// A month's sales on credit, each with the day on which it is paid in cash.
fn on_credit(month: Period) -> Vec<(Sale, Date)> {
    let sale = |(issuer, receiver), day, concept, pesos, days| {
        let (date, total) = (with_day(month.from, day), Money::from_units(pesos));
        (
            Sale { issuer, receiver, date, concept, total, taxed: total, terms: Terms::Credit },
            add_days(date, days),
        )
    };
    let clients = CLIENTS.into_iter().filter(|it| month.from.month() % it.2 == 0);
    let catered = clients
        .map(|(client, day, _, pesos, days)| sale((CAFE, client), day, "Servicio de café", pesos, days));
    catered.chain([sale((MILL, CAFE), 24, "Vasos y tapas", 1_740, 28)]).collect()
}

/// Every document of these months, each with its date.
fn documents(source: &DemoSource, months: Period) -> Vec<(Date, String)> {
    let in_cash: Vec<_> = months.months().flat_map(on_credit).collect();
    let mut all: Vec<_> = in_cash
        .iter()
        .flat_map(|(sale, paid)| [(sale.date, sale.xml()), (*paid, sale.complement(*paid, *paid, true))])
        .collect();
    for month in months.months() {
        let tills = in_cash.iter().filter(|(_, paid)| month.contains(*paid));
        let mut public: Money =
            tills.map(|(sale, _)| if sale.issuer == CAFE { -sale.total } else { sale.total }).sum();
        let (next, sale) =
            (add_days(month.to, 1), |(issuer, receiver), date, concept, total: Money, pct: i64, terms| {
                Sale {
                    issuer,
                    receiver,
                    date,
                    concept,
                    total,
                    taxed: total.times(pct).over(100).unwrap_or_default(),
                    terms,
                }
            });
        for row in source.cafe_rows(month) {
            if let Some(&(_, supplier, concept, pct)) = SUPPLIERS.iter().find(|it| it.0 == row.merchant) {
                all.push((
                    row.date,
                    sale((supplier, CAFE), row.date, concept, -row.amount, pct, Terms::Transfer).xml(),
                ));
            } else if row.merchant.ends_with("Uber Eats") {
                let week = sale(
                    (CAFE, PLATFORM),
                    add_days(row.date, -3),
                    "Pedidos de la semana",
                    row.amount,
                    100,
                    Terms::Credit,
                );
                let told_on = with_day(next, 3);
                all.extend([(week.date, week.xml()), (told_on, week.complement(told_on, row.date, false))]);
            } else if row.category == "sales" {
                public += row.amount;
            }
        }
        all.push((
            next,
            sale((CAFE, PUBLIC), next, "Ventas del mes", public, TAXED_PCT, Terms::Global(month.from)).xml(),
        ));
    }
    all
}

impl BooksWriter {
    /// Those of the source's days, or of all days where the demo has none yet.
    pub(super) async fn add_demo_invoices(&self, source: &DemoSource) -> Result<()> {
        let known = self.taxpayer().await?;
        let months = Period::new(add_months(source.start, FIRST_MONTH), add_days(source.adding.to, 3));
        let days =
            Period::new(if known.is_some() { source.adding.from } else { source.start }, source.adding.to);
        let mut gathered = Gathered::default();
        for (_, xml) in documents(source, months).into_iter().filter(|(date, _)| days.contains(*date)) {
            gathered.add("", xml.into_bytes()).map_err(|excess| Error::Corrupt(format!("{excess:?}")))?;
        }
        let valid = gathered.documents.iter().map(|it| SatStatus {
            uuid: it.invoice.uuid.clone(),
            is_cancelled: false,
            date: None,
        });
        let taxpayer = known.unwrap_or(Taxpayer {
            rfc: CAFE.0.parse().map_err(Error::Corrupt)?,
            regime: CAFE.2.parse().ok(),
        });
        let batch = Batch { taxpayer, statuses: valid.collect(), documents: gathered.documents };
        self.store_invoices(&"demo".into(), &batch).await?;
        self.match_invoices().await
    }
}
