//! Finding the pairs in one currency. An equal amount a few days apart is only a coincidence until something else
//! ties the two sides, so the rounds go from the surest tie to the weakest.

use std::collections::{HashMap, HashSet};

use lienzo_shared::domain::{
    books::Kind,
    calendar::add_days,
    categories::{BuiltIn, OWNER_DRAW},
};
use lienzo_statements::merchants;

use super::{
    owners::{Owners, With},
    side::{self, Pairable, SLOW_DAYS, Side},
};

pub(super) struct Pair<'a> {
    pub out: &'a Side,
    pub received: &'a Side,
    pub category: &'static str,
}

pub(super) struct Search<'a> {
    /// In order of date.
    pub sides: &'a [Side],
    pub is_taken: Vec<bool>,
    pub pairs: Vec<Pair<'a>>,
    pub owners: Owners,
}

/// How doubtful a pair with this category is, the surest lowest; `None` if it is no pair.
type Judge<'j> = &'j dyn Fn(&Owners, &Side, &Side, &'static str) -> Option<u8>;

impl<'a> Search<'a> {
    pub fn run(sides: &'a [Side], owners: Owners) -> Self {
        let mut search = Self { sides, is_taken: vec![false; sides.len()], pairs: Vec::new(), owners };
        let likely = search.with_an_opposite();
        let named = |side: &Side| side.pairable == Pairable::Named;
        search.round(&likely, &|side| merchants::tracking_keys(&side.description), &|_, _, _, _| Some(0));
        let names = |side: &Side| if named(side) { merchants::name_keys(&side.payee) } else { Vec::new() };
        search.round(&likely, &names, &|owners, out, received, _| {
            // Someone else may be paid from one account and pay back into another, days later.
            let is_own = !owners.are_known() || owners.with(out) == With::Owner || out.date == received.date;
            (is_own && merchants::same_name(&out.payee, &received.payee)).then_some(0)
        });
        let concept = |side: &Side| merchants::concept(&side.description).into_iter().collect();
        search.round(&likely, &concept, &|owners, out, received, category| {
            let others = [out, received].iter().filter(|side| owners.with(side) == With::Another).count();
            (out.days_from(received) <= 1 && (others < 2 || category == OWNER_DRAW)).then_some(0)
        });
        for judge in [&by_owner as Judge, &by_wording] {
            search.round(&likely, &|_| vec![String::new()], judge);
        }
        search
    }

    pub fn take(&mut self, from: usize, to: usize, category: &'static str) {
        (self.is_taken[from], self.is_taken[to]) = (true, true);
        self.pairs.push(Pair { out: &self.sides[from], received: &self.sides[to], category });
    }

    /// The sides whose amount comes the other way too. Only their descriptions are worth reading.
    fn with_an_opposite(&self) -> Vec<usize> {
        let amounts: HashSet<_> = self.sides.iter().map(|side| (side.currency, side.amount)).collect();
        (0..self.sides.len())
            .filter(|&at| amounts.contains(&(self.sides[at].currency, -self.sides[at].amount)))
            .collect()
    }

    /// Pairs the sides that share a key: the least doubtful first, then the closest in days. Sides that a judge cannot
    /// tell apart are tried as one, so a crowded day takes no longer for each row.
    fn round(&mut self, among: &[usize], keys: &dyn Fn(&Side) -> Vec<String>, judge: Judge) {
        let (sides, known) = (self.sides, self.pairs.len());
        let (mut groups, mut places) = (Vec::<(String, Vec<usize>)>::new(), HashMap::new());
        let mut alike = HashMap::<_, Vec<usize>>::new();
        for &at in among.iter().filter(|&&at| !self.is_taken[at]) {
            let side = &sides[at];
            for key in keys(side) {
                let with = (self.owners.with(side), Some(&side.payee).filter(|_| !key.is_empty()));
                let sort =
                    (side.pairable, side.context, side.kind, side.is_draw(), side.is_open(), side.pays_back);
                let identity = (key.clone(), &side.account, side.date, side.amount, sort, with);
                let place = *places.entry(identity).or_insert(groups.len());
                if place == groups.len() {
                    alike.entry((key.clone(), side.currency, side.amount)).or_default().push(place);
                    groups.push((key, Vec::new()));
                }
                groups[place].1.push(at);
            }
        }
        let first = |place: usize| &sides[groups[place].1[0]];
        let mut possible = Vec::new();
        for from in (0..groups.len()).filter(|&from| first(from).amount.is_negative()) {
            let out = first(from);
            let Some(alike) = alike.get(&(groups[from].0.clone(), out.currency, -out.amount)) else {
                continue;
            };
            let near = &alike[alike.partition_point(|&to| first(to).date < add_days(out.date, -SLOW_DAYS))..];
            for &to in near.iter().take_while(|&&to| first(to).date <= add_days(out.date, SLOW_DAYS)) {
                let Some(category) = side::category(out, first(to)) else { continue };
                let doubt = judge(&self.owners, out, first(to), category);
                possible.extend(doubt.map(|doubt| (doubt, out.days_from(first(to)), from, to, category)));
            }
        }
        possible.sort_unstable();
        groups.iter_mut().for_each(|(_, members)| members.reverse());
        for (.., from, to, category) in possible {
            while let [Some(out), Some(received)] = [from, to].map(|place| {
                while groups[place].1.pop_if(|at| self.is_taken[*at]).is_some() {}
                groups[place].1.last().copied()
            }) {
                self.take(out, received, category);
            }
        }
        let paired: Vec<_> = self.pairs[known..].iter().flat_map(|pair| [pair.out, pair.received]).collect();
        self.owners.learn(&paired, sides);
    }
}

/// One side says that it is with the owner, and the other does not say otherwise.
fn by_owner(owners: &Owners, out: &Side, received: &Side, _: &'static str) -> Option<u8> {
    let doubt = |side: &Side| match owners.with(side) {
        With::Owner => Some(0),
        With::Unsaid if side.is_open() || side.pairable == Pairable::Pay => Some(1),
        With::Unsaid => Some(2),
        // A card is paid to its issuer, or to its holder.
        With::Another if received.on_card && side.is_open() => Some(2),
        With::Another => None,
    };
    let doubts = [doubt(out)?, doubt(received)?];
    doubts.contains(&0).then(|| doubts.iter().sum())
}

/// Nothing ties the two but that both are worded as moves, and that neither is plainly someone else's.
fn by_wording(owners: &Owners, out: &Side, received: &Side, category: &'static str) -> Option<u8> {
    use Pairable::{Named, Pay, Payment, Sent};
    let is_draw = category == OWNER_DRAW;
    match (owners.with(out), owners.with(received)) {
        // The business may go by a name that only its own transfers will teach.
        (With::Owner, With::Another) => {
            (is_draw || received.is_open() && out.date == received.date).then_some(3)
        }
        (With::Another, With::Owner) => (out.is_open() && out.date == received.date).then_some(3),
        (With::Another, With::Another) => {
            let is_from_business =
                is_draw && merchants::is_person(&out.payee) && !merchants::is_person(&received.payee);
            (!owners.are_known() && is_from_business && out.date == received.date && received.is_open())
                .then_some(9)
        }
        (one, other) => {
            let is_unsure = !owners.are_known() || ![one, other].contains(&With::Another);
            let is_blank =
                |side: &Side| side.is_open() || side.pairable == Pay || side.kind == Kind::Transfer;
            let is_likely = match (out.pairable, received.pairable) {
                (Pay, _) | (_, Pay) | (Named | Sent, Named | Sent) => true,
                (Named | Sent, Payment) if is_draw => true,
                _ => received.on_card,
            };
            let is_labelled = |side: &Side| BuiltIn::find(side.category.as_str()).is_none();
            let are_blank = [out, received].iter().all(|side| is_blank(side) || is_labelled(side));
            (is_unsure && is_likely && are_blank)
                .then_some(out.pairable.max(received.pairable).max(Sent) as u8)
        }
    }
}
