//! What a question says of its transactions: whose, when, at whom, how large, and what to leave out.

use lienzo_shared::{
    Date, Money,
    domain::books::ContextView,
    query::{Measure, Weekday},
};

use super::tokens::Tokens;
use crate::offline::language::{Name, What, When};

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const LISTS: [&str; 8] = ["y", "e", "ni", "o", "and", "or", "nor", "plus"];
/// Nouns that say what sort of thing the name beside them is: "la tienda Oxxo", "the food category".
const SORTS: [&str; 4] = ["category", "merchant", "account", "tag"];

#[derive(Debug, Clone, PartialEq)]
pub enum Thing {
    /// With whether the word leaves no doubt. "Pago" could be money in.
    Measure(Measure, bool),
    Context(ContextView),
    Name(Name),
    Period(When),
    Weekdays(Vec<Weekday>),
    AtLeast(Money),
    AtMost(Money),
    Tag(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Included,
    Excepted,
    /// "Menos", "después de": left out if it is part of the rest, and else subtracted.
    Deducted,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// Its place among the spans.
    pub at: usize,
    pub thing: Thing,
    pub role: Role,
}

impl Mention {
    /// Two mentions of one sort can be the sides of a comparison.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.thing) == std::mem::discriminant(&other.thing)
    }
}

pub(super) fn read(tokens: &mut Tokens, today: Date) -> Vec<Mention> {
    let mut all = Vec::new();
    for at in 0..tokens.len() {
        if tokens.is_free(at) {
            let things = things_at(tokens, at, today);
            all.extend(things.into_iter().map(|thing| Mention { at, thing, role: Role::Included }));
        }
    }
    all.iter().for_each(|mention| tokens.mark(mention.at));
    // "Del mes" says nothing beside a period that is named.
    if tokens.spans.iter().any(|span| span.is_period()) {
        let is_implied = |mention: &Mention| {
            matches!(mention.thing, Thing::Period(_)) && !tokens.spans[mention.at].is_period()
        };
        let is_year = |mention: &Mention| tokens.is(mention.at, &["this_year"]) && tokens.has(&["compare"]);
        all.retain(|mention| !is_implied(mention) || is_year(mention));
    }
    correct(tokens, &mut all);
    except(tokens, &mut all);
    label(tokens, &all);
    all
}

fn things_at(tokens: &mut Tokens, at: usize, today: Date) -> Vec<Thing> {
    let span = tokens.spans[at].clone();
    let only = match (&span.what, span.cue()) {
        (What::Period(when), _) => Thing::Period(when.clone()),
        // An unknown word may be in a description, if it stands where a name belongs.
        (What::Name(name), _) if name.known || name.placed => Thing::Name(name.clone()),
        (What::Tag(tag), _) => Thing::Tag(tag.clone()),
        (What::Number(number), _) => return bounds(tokens, at, Money::round(*number)),
        (_, "got") => Thing::Measure(Measure::Income, false),
        (_, "payment") => Thing::Measure(Measure::Spending, false),
        (_, "refund") => Thing::Measure(Measure::Refunds, true),
        (_, "cash_flow" | "profit" | "most_profitable") => Thing::Measure(Measure::Net, true),
        (_, "business") => Thing::Context(ContextView::Business),
        (_, "personal") => Thing::Context(ContextView::Personal),
        (_, "weekends") => Thing::Weekdays(Weekday::WEEKEND.into()),
        (_, "working_days") => Thing::Weekdays(Weekday::WORKING.into()),
        _ if span.is(&["spend"]) => Thing::Measure(Measure::Spending, true),
        _ if span.is(&["earn", "gain", "sell"]) => Thing::Measure(Measure::Income, true),
        _ if span.is(&DAYS) => Thing::Weekdays(weekdays(tokens, at)),
        (_, cue) => {
            return Vec::from_iter(
                When::named(cue, today).filter(|_| cue.starts_with("this_")).map(Thing::Period),
            );
        }
    };
    vec![only]
}

/// One day, or a run of them: "de lunes a viernes".
fn weekdays(tokens: &mut Tokens, at: usize) -> Vec<Weekday> {
    let day = |at: usize| DAYS.iter().position(|day| tokens.is(at, &[day]));
    let first = day(at).unwrap_or(0);
    let until = at + 1 + usize::from(tokens.is(at + 1, &["limit_word"]));
    let is_run = |_: &usize| {
        until > at + 1
            || tokens.between(at, until).any(|word| ["a", "al", "to", "through", "thru"].contains(&word))
            || tokens.sentence.words[tokens.spans[until].words.start].after_dash
    };
    let Some(last) = day(until).filter(is_run) else { return vec![Weekday::ALL[first]] };
    (at..=until).for_each(|at| tokens.mark(at));
    (0..=(last + 7 - first) % 7).map(|step| Weekday::ALL[(first + step) % 7]).collect()
}

/// "Más de" and "over" leave the amount itself out; "al menos" and "entre" do not.
fn bounds(tokens: &mut Tokens, at: usize, amount: Money) -> Vec<Thing> {
    let cent = Money::from_minor(1);
    let before = at.checked_sub(1).filter(|&before| tokens.next_within(before, 2).is_some());
    let is_led = |cue| before.is_some_and(|before| tokens.is(before, &[cue]));
    let is_followed = |cue| tokens.next_within(at, 1).is_some_and(|next| next.is(&[cue]));
    let end = tokens
        .next_within(at, 1)
        .and_then(|next| if let What::Number(end) = next.what { Some(Money::round(end)) } else { None });
    let (things, partner) = match end {
        // "1st to 15th" are days.
        _ if ["st", "nd", "rd", "th"].iter().any(|end| tokens.text(at).ends_with(end)) => (Vec::new(), None),
        Some(end)
            if end > amount
                && (tokens.between(at, at + 1).count() == 1
                    || tokens.sentence.words[tokens.spans[at + 1].words.start].after_dash) =>
        {
            (vec![Thing::AtLeast(amount), Thing::AtMost(end)], Some(at + 1))
        }
        _ if is_followed("or_more") => (vec![Thing::AtLeast(amount)], Some(at + 1)),
        _ if is_followed("or_less") => (vec![Thing::AtMost(amount)], Some(at + 1)),
        _ if is_led("over") => (vec![Thing::AtLeast(amount + cent)], before),
        _ if is_led("under") => (vec![Thing::AtMost((amount - cent).max(Money::ZERO))], before),
        _ if is_led("at_least") => (vec![Thing::AtLeast(amount)], before),
        _ if is_led("at_most") => (vec![Thing::AtMost(amount)], before),
        // "El cargo de 549".
        _ if before.is_some_and(|it| tokens.is(it, &["transactions", "purchase", "expense", "payment"]))
            && ["de", "of", "for", "por"].contains(&tokens.lead(at))
            && tokens.sentence.count(&tokens.spans[at]).is_none() =>
        {
            (vec![Thing::AtLeast(amount), Thing::AtMost(amount)], None)
        }
        _ => (Vec::new(), None),
    };
    let opener = before.filter(|&before| things.len() == 2 && tokens.is(before, &["at_least"]));
    partner.into_iter().chain(opener).for_each(|at| tokens.mark(at));
    things
}

/// "En octubre, perdón no, en septiembre".
fn correct(tokens: &mut Tokens, all: &mut Vec<Mention>) {
    // "Octubre en vez de noviembre".
    if let Some(at) = tokens.find(&["instead_of"]).filter(|_| !tokens.has(&["most", "less", "compare"])) {
        all.retain(|mention| mention.at != at + 1);
    }
    while let Some(at) = tokens.find(&["correction"]) {
        tokens.mark(at);
        let next = all.iter().find(|mention| mention.at > at && mention.at <= at + 2);
        let Some(right) = next.or(all.iter().find(|mention| mention.at + 1 == at)).cloned() else {
            continue;
        };
        if let Some(wrong) =
            all.iter().rposition(|mention| mention.at < at.min(right.at) && mention.is_like(&right))
        {
            all.remove(wrong);
        }
    }
}

/// A word such as "sin" reaches the next thing, and all that are listed with it.
fn except(tokens: &mut Tokens, all: &mut Vec<Mention>) {
    let is_listed = |tokens: &Tokens, one: &Mention, next: &Mention| {
        let is_adjoining = (one.at + 1..next.at).all(|at| {
            tokens.is(at, &["except", "or", "not"]) || tokens.is(at, &SORTS) || !tokens.is_free(at)
        });
        let has_link = tokens.between(one.at, next.at).any(|word| LISTS.contains(&word));
        is_adjoining
            && (has_link
                || one.is_like(next)
                    && tokens.between(one.at, next.at).count() == 0
                    && matches!(next.thing, Thing::Name(_))
                || tokens.pauses_between(one.at, next.at)
                    && one.is_like(next)
                    && tokens
                        .between(one.at, next.at)
                        .all(|word| word.len() < 4 && word != "en" && word != "con"))
    };
    let can_go = |mention: &Mention| !matches!(mention.thing, Thing::Measure(..));
    for at in 0..tokens.len() {
        let role = if tokens.is(at, &["minus"]) { Role::Deducted } else { Role::Excepted };
        let mut run: Vec<usize> = if tokens.is(at, &["except", "minus"]) {
            (0..all.len()).filter(|&index| all[index].at > at && can_go(&all[index])).collect()
        } else if tokens.is(at, &["left_out"]) {
            (0..all.len()).rev().filter(|&index| all[index].at < at && can_go(&all[index])).collect()
        } else {
            continue;
        };
        let is_near = run.first().is_some_and(|&first| {
            let (from, to) = (at.min(all[first].at), at.max(all[first].at));
            let is_passed = |at| {
                tokens.is(
                    at,
                    &["spend", "earn", "sell", "transactions", "that", "what", "overall", "if", "visit"],
                ) || tokens.is(at, &SORTS)
                    || tokens.is(at, &["over", "under", "at_least", "at_most"])
            };
            (from + 1..to).all(is_passed) && !tokens.pauses_between(from, to)
        });
        if !is_near {
            // "Ingresos menos gastos" leaves nothing out.
            let deducts_spending = tokens.is(at + 1, &["spend"])
                && tokens.has(&["earn", "gain", "sell", "left", "cash_flow", "profit"]);
            let repeats =
                tokens.is(at, &["left_out"]) && all.iter().any(|mention| mention.role != Role::Included);
            if deducts_spending || repeats {
                tokens.mark(at);
            }
            continue;
        }
        let length = 1 + run
            .windows(2)
            .take_while(|pair| {
                is_listed(tokens, &all[pair[0].min(pair[1])], &all[pair[0].max(pair[1])])
                    || all[pair[0]].at == all[pair[1]].at
            })
            .count();
        run.truncate(length);
        let reach = at.min(all[run[length - 1]].at)..=at.max(all[run[length - 1]].at);
        // A context or a period after "después de pagar los gastos" is the question's own.
        let is_own = |index: usize| {
            tokens.is(at + 1, &["spend"])
                && role == Role::Deducted
                && !matches!(all[index].thing, Thing::Name(_))
        };
        for index in run.into_iter().filter(|&index| !is_own(index)).collect::<Vec<_>>() {
            all[index].role = role;
        }
        reach
            .clone()
            .filter(|&at| tokens.spans[at].is(&["except", "minus", "left_out", "or", "not", "if"]))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|at| tokens.mark(at));
        // In "sin los pagos al SAT", the payments are the SAT's.
        let has_other = |all: &[Mention], mention: &Mention| {
            all.iter().any(|it| it.is_like(mention) && !reach.contains(&it.at))
        };
        let names = all.iter().any(|it| reach.contains(&it.at) && it.role != Role::Included);
        let before = all.clone();
        all.retain(|it| {
            can_go(it)
                || !reach.contains(&it.at)
                || !names
                || !has_other(&before, it) && role != Role::Deducted
        });
    }
}

/// Accounts for each noun that only says what sort of thing a name is.
fn label(tokens: &mut Tokens, all: &[Mention]) {
    let is_name = |at: usize| {
        all.iter()
            .any(|it| it.at == at && matches!(it.thing, Thing::Name(_) | Thing::Tag(_) | Thing::Context(_)))
    };
    let is_account =
        |at: usize| tokens.spans.get(at).and_then(|span| span.name()).is_some_and(Name::is_account);
    let labels = |at: usize| {
        let is_picked = at > 0
            && tokens.is(
                at - 1,
                &[
                    "what", "on_what", "biggest", "best", "smallest", "worst", "second", "third", "most",
                    "less", "often",
                ],
            )
            || ["por", "by", "per", "cada", "each"].contains(&tokens.lead(at))
            || tokens.is_plural(at);
        let is_asked = tokens.has(&["most", "less", "second", "best"])
            || tokens.has(&["merchant"]) && tokens.has(&["biggest", "smallest"]);
        let is_of = tokens
            .between(at, (at + 1).min(tokens.len() - 1))
            .any(|word| ["de", "del", "of"].contains(&word));
        let is_shop_of = tokens.is(at, &["merchant"]) && (is_of || !is_name(at + 1));
        let precedes = is_name(at + 1)
            && tokens.next_within(at, 2).is_some()
            && (!is_picked
                || tokens.between(at, at + 1).count() == 0
                    && !tokens.is_plural(at)
                    && tokens.spans[at + 1].name().is_some()
                    && !is_asked)
            && !is_shop_of;
        let follows = at > 0
            && is_name(at - 1)
            && tokens.between(at - 1, at).count() == 0
            && !tokens.is_plural(at)
            && (tokens.is(at, &["category"]) && tokens.spans[at - 1].name().is_some()
                || tokens.is(at, &["account"])
                    && (is_account(at - 1) || tokens.spans[at - 1].name().is_none()));
        // "La cuenta más cara del restaurante" is a bill.
        let is_bill = tokens.is(at, &["account"])
            && tokens.text(at).starts_with("cuenta")
            && tokens.spans.iter().any(|it| it.name().is_some_and(|name| !name.is_account()))
            && !["por", "que", "cada", "cual"].contains(&tokens.lead(at));
        let is_mine = tokens.is(at, &["account"])
            && !is_picked
            && ["mi", "my", "la", "the"]
                .contains(&tokens.sentence.text(tokens.spans[at].words.start.checked_sub(1)))
            && !tokens.has(&["what", "most", "less"]);
        // "Both Walmart stores".
        let is_branch = at > 0
            && tokens.is(at, &["merchant"])
            && tokens.between(at - 1, at).count() == 0
            && tokens.spans[at - 1].name().is_some_and(|name| name.merchants() > 0)
            && !tokens.has(&["what", "where", "most", "less", "biggest", "smallest", "breakdown", "compare"]);
        tokens.is(at, &SORTS) && (is_branch || precedes || follows || is_bill || is_mine)
    };
    (0..tokens.len()).filter(|&at| labels(at)).collect::<Vec<_>>().into_iter().for_each(|at| tokens.mark(at));
}
