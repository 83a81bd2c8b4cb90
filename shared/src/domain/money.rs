//! Amounts and currencies. Money is a whole number of minor units, never a float.

use std::{fmt, iter::Sum, ops, str::FromStr};

use rust_decimal::{Decimal, RoundingStrategy, prelude::ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Lang, limits};

/// An amount in hundredths of its currency. In JSON it is a decimal string (`"1982.50"`); a JSON number
/// is accepted too. Arithmetic saturates, so no input can make it panic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(i64);

impl Money {
    pub const ZERO: Self = Self(0);

    pub const fn from_minor(minor: i64) -> Self {
        Self(minor)
    }

    /// Whole pesos, dollars or euros.
    pub const fn from_units(units: i64) -> Self {
        Self(units.saturating_mul(100))
    }

    /// Rounds half away from zero, to the cent.
    pub fn round(value: Decimal) -> Self {
        let minor = round_half_up(value.saturating_mul(Decimal::ONE_HUNDRED), 0).to_i64();
        Self(minor.unwrap_or(if value.is_sign_negative() { -i64::MAX } else { i64::MAX }))
    }

    /// Reads an amount as a person types it: `1500`, `$1,500.50`, `1.500,50`. `1.500` could be either of two
    /// amounts, so it is not read.
    pub fn typed(text: &str) -> Option<Self> {
        let text: String = text.chars().filter(|&c| !c.is_whitespace() && !"$€£".contains(c)).collect();
        let (sign, digits) = text.strip_prefix('-').map_or(("", text.as_str()), |digits| ("-", digits));
        let decimals = digits.rsplit_once([',', '.']).filter(|(_, cents)| cents.len() < 3);
        let (whole, cents) = decimals.unwrap_or((digits, ""));
        let thousands = if digits[whole.len()..].starts_with(',') { '.' } else { ',' };
        let is_grouped = whole.split(thousands).skip(1).all(|group| group.len() == 3);
        let whole = whole.replace(thousands, "");
        let all = format!("{whole}{cents}");
        let is_number = is_grouped && !all.is_empty() && all.bytes().all(|digit| digit.is_ascii_digit());
        format!("{sign}0{whole}.{cents}0").parse().ok().filter(|_| is_number)
    }

    /// A result that was too large to hold. It stays so through any further sum or product, so it is enough to look at the
    /// last one.
    pub const fn is_overflow(self) -> bool {
        self.0.unsigned_abs() >= i64::MAX.unsigned_abs()
    }

    pub const fn minor(self) -> i64 {
        self.0
    }

    pub fn decimal(self) -> Decimal {
        Decimal::new(self.0, 2)
    }

    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// Multiplies and rounds to the cent.
    pub fn times(self, factor: impl Into<Decimal>) -> Self {
        if self.is_overflow() { self } else { Self::round(self.decimal().saturating_mul(factor.into())) }
    }

    /// Divides and rounds to the cent; `None` for a zero divisor.
    pub fn over(self, divisor: impl Into<Decimal>) -> Option<Self> {
        self.decimal()
            .checked_div(divisor.into())
            .map(|share| if self.is_overflow() { self } else { Self::round(share) })
    }

    /// This amount as a percentage of `whole`, to one decimal; `None` unless `whole` is positive.
    pub fn percent_of(self, whole: Self) -> Option<Decimal> {
        whole.is_positive().then(|| round_half_up(self.decimal() * Decimal::ONE_HUNDRED / whole.decimal(), 1))
    }

    /// As a person reads it: `$1,982.50`, `US$12.00`, `1.234,56 €`.
    pub fn display(self, currency: Currency, lang: Lang) -> String {
        let sign = if self.is_negative() { "-" } else { "" };
        let digits = self.abs().decimal();
        match (currency.as_str(), lang) {
            ("EUR", Lang::Es) => format!("{sign}{}\u{a0}€", group_digits(digits, '.', ',')),
            (code, _) => {
                let digits = group_digits(digits, ',', '.');
                match currency.symbol() {
                    Some(symbol) => format!("{sign}{symbol}{digits}"),
                    None => format!("{sign}{code}\u{a0}{digits}"),
                }
            }
        }
    }
}

/// Rounds half away from zero.
pub fn round_half_up(value: Decimal, places: u32) -> Decimal {
    value.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
}

/// Writes a number with a mark between thousands.
pub(crate) fn group_digits(value: Decimal, thousands: char, point: char) -> String {
    let plain = value.abs().to_string();
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let mut out = String::from(if value < Decimal::ZERO { "-" } else { "" });
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            out.push(thousands);
        }
        out.push(digit);
    }
    if !fraction.is_empty() {
        out.push(point);
        out.push_str(fraction);
    }
    out
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.decimal(), f)
    }
}

impl FromStr for Money {
    type Err = String;

    /// Reads a plain decimal such as `-1982.5`. A fraction of a cent is refused, not rounded.
    fn from_str(text: &str) -> Result<Self, String> {
        let value = Decimal::from_str_exact(text)
            .ok()
            .filter(|value| !text.contains('_') && value.normalize().scale() <= 2)
            .ok_or_else(|| format!("{text:?} is not an amount with at most two decimals, such as 1500.50"))?;
        let largest = Self(limits::AMOUNT_MINOR);
        Some(Self::round(value))
            .filter(|amount| amount.abs() <= largest)
            .ok_or_else(|| format!("{text} is beyond the largest amount, {largest}"))
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text.parse(),
            serde_json::Value::Number(number) => number.to_string().parse(),
            _ => Err("expected an amount: a number, or a decimal string such as \"1500.50\"".into()),
        }
        .map_err(de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Money {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Money".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [{ "type": "number" }, { "type": "string" }] })
    }
}

impl ops::Add for Money {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        [self, other].into_iter().find(|it| it.is_overflow()).unwrap_or(Self(self.0.saturating_add(other.0)))
    }
}

impl ops::Sub for Money {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl ops::Neg for Money {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl ops::AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, ops::Add::add)
    }
}

/// An ISO 4217 code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Currency([u8; 3]);

impl Currency {
    pub const MXN: Self = Self(*b"MXN");
    pub const USD: Self = Self(*b"USD");
    pub const EUR: Self = Self(*b"EUR");

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }

    fn symbol(self) -> Option<&'static str> {
        match &self.0 {
            b"MXN" => Some("$"),
            b"USD" => Some("US$"),
            b"EUR" => Some("€"),
            b"GBP" => Some("£"),
            b"PEN" => Some("S/\u{a0}"),
            _ => None,
        }
    }
}

impl FromStr for Currency {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        <[u8; 3]>::try_from(code.to_ascii_uppercase().as_bytes())
            .ok()
            .filter(|letters| letters.iter().all(u8::is_ascii_uppercase))
            .map(Self)
            .ok_or_else(|| format!("{code:?} is not a three-letter currency code, such as MXN"))
    }
}

impl TryFrom<String> for Currency {
    type Error = String;
    fn try_from(code: String) -> Result<Self, String> {
        code.parse()
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.as_str().to_owned()
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn reads_as_people_write_it() {
        let amount = Money::from_minor(-123_456_750);
        assert_eq!(amount.display(Currency::MXN, Lang::Es), "-$1,234,567.50");
        assert_eq!(amount.display(Currency::EUR, Lang::Es), "-1.234.567,50\u{a0}€");
        assert_eq!(Money::from_minor(5).display(Currency::USD, Lang::En), "US$0.05");
    }

    #[test]
    fn json_takes_numbers_and_strings_to_the_cent() {
        assert_eq!(from_value::<Money>(json!(0.29)).unwrap().minor(), 29);
        assert_eq!(from_value::<Money>(json!("-1982.5")).unwrap().minor(), -198_250);
        assert_eq!(json!(Money::from_minor(198_250)), json!("1982.50"));
        for bad in [json!("1.005"), json!("1,000"), json!("1_0"), json!(1e30), json!(true), json!("")] {
            assert!(from_value::<Money>(bad.clone()).is_err(), "{bad}");
        }
    }

    #[test]
    fn reads_what_people_type() {
        for text in ["1500.5", " $1,500.50", "1.500,50 €", "1 500,5"] {
            assert_eq!(Money::typed(text), Some(Money::from_minor(150_050)), "{text}");
        }
        assert_eq!(Money::typed("-1,500"), Some(Money::from_units(-1_500)));
        assert_eq!(Money::typed(".5"), Some(Money::from_minor(50)));
        for bad in ["", "-", ".", "1.500", "1,50,0", "1e3", "--1", "diez", "1,ñ", "99999999999999"] {
            assert_eq!(Money::typed(bad), None, "{bad}");
        }
    }

    #[test]
    fn rounds_halves_away_from_zero() {
        assert_eq!(Money::from_minor(5).over(2), Some(Money::from_minor(3)));
        assert_eq!(Money::from_minor(-5).over(2), Some(Money::from_minor(-3)));
        assert_eq!(Money::from_minor(5).over(0), None);
    }
}
