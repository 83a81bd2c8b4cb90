//! Creates, lists, pauses and removes watches.

use lienzo_shared::{
    Lang,
    domain::{books::ContextView, untrusted::fold},
    messages,
    query::{Aggregate, Measure, Query, listed},
    screen::{
        cards::CardType,
        plan::{Layout, Plan, PlannedCard},
    },
    text::capitalize,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    doubt::{Doubt, Halt},
    kinds::Kind,
    language::{Filter, Name, Order, Per, Watching},
    query::{Ask, Resolver},
    recipes::Move,
};
use crate::{Request, book_names::BookNames, tools::Tools};

messages! {
    created(name): "Creé la alerta «{name}». Te aviso una vez por periodo.", "I created the watch “{name}”. I will tell you once a period.";
    at_the_close: "Como un total empieza en cero, se revisa el último periodo que ya cerró.",
        "A total starts from zero, so it is the latest finished period that is checked.";
    paused(names): "Pausé {names}, hasta que la reanudes.", "I paused {names}, until you resume it.";
    resumed(names): "Reanudé {names}.", "I resumed {names}.";
    removed(names): "Eliminé {names}.", "I removed {names}.";
    quoted(name): "«{name}»", "“{name}”";
    which_one: "No sé a cuál alerta te refieres, así que no cambié ninguna.", "I cannot tell which watch you mean, so I changed none.";
    balance: "Saldo", "Balance";
}

#[derive(Deserialize)]
struct Listed {
    watches: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    id: String,
    name: String,
    query: Option<Query>,
}

pub struct Watcher<'a> {
    pub watching: &'a Watching,
    pub request: &'a Request<'a>,
    pub books: &'a BookNames,
    pub home: ContextView,
    pub lang: Lang,
}

impl Watcher<'_> {
    pub async fn carry_out(&self) -> Result<Move, Halt> {
        let said = match self.watching.order {
            Order::List => None,
            Order::Unbounded => return Err(Doubt::CannotWatch.into()),
            Order::Update { state, is_for_all } => Some(self.update(state, is_for_all).await?),
            Order::Create { threshold, is_above, per, is_of_each, may_be_balance } => {
                let names = &self.watching.subject.slots.names;
                let (name, mut args, more) = match self.balance().filter(|_| may_be_balance) {
                    Some((name, of)) => (name, json!({ "balanceOf": of }), ""),
                    None if may_be_balance && self.watching.names_a_balance && !names.is_empty() => {
                        return Err(Doubt::NoSuchAccount(names[0].said.clone()).into());
                    }
                    None => self.query(is_above, per, is_of_each).await?,
                };
                args[if is_above { "above" } else { "below" }] = json!(threshold);
                args["name"] =
                    name.chars().take(lienzo_shared::limits::NAME_CHARS).collect::<String>().into();
                Tools(self.request.planner).write("create_watch", args).await?;
                Some(format!("{} {more}", created(self.lang, name)).trim_end().to_owned())
            }
        };
        let components =
            vec![PlannedCard::new("answer", CardType::WatchList).tool("list_watches", json!({})).requested()];
        let plan = Plan {
            layout: Layout::Focus,
            lang: Some(self.lang),
            narrative: "{answer.summary}".into(),
            components,
            ..Plan::default()
        };
        Ok(Move::Show(plan, said))
    }

    /// Its name and what `balanceOf` takes, where the subject is one account or none, and nothing more.
    fn balance(&self) -> Option<(String, Value)> {
        let subject = &self.watching.subject;
        let is_plain =
            subject.concepts.iter().all(|it| !it.is_topic || ["balance", "account"].contains(&it.name));
        let context = subject.slots.context.unwrap_or(self.home);
        match &subject.slots.names[..] {
            _ if !is_plain => None,
            [] => Some((balance(self.lang).into(), json!(context))),
            [name] => {
                let named: Vec<_> = name.accounts.iter().filter_map(|id| self.books.account(id)).collect();
                let at_hand: Vec<_> = named
                    .iter()
                    .filter(|account| named.len() == 1 || context.includes(account.context))
                    .collect();
                let [account] = at_hand[..] else { return None };
                Some((format!("{} · {}", balance(self.lang), account.name), json!(account.id)))
            }
            _ => None,
        }
    }

    /// Its name, its arguments, and anything more to say of it.
    async fn query(
        &self,
        is_above: bool,
        per: Option<Per>,
        is_of_each: bool,
    ) -> Result<(String, Value, &'static str), Halt> {
        let (subject, today) = (&self.watching.subject, self.request.today);
        let ask = Ask::read_watched(subject, today).map_err(|unread| {
            match Doubt::of(unread, subject, Kind::Help) {
                Doubt::Incomplete(_) => Doubt::CannotWatch,
                doubt => doubt,
            }
        })?;
        let mut resolver = Resolver::new(&ask, Tools(self.request.planner), self.books, self.home, today);
        let [query] = &mut resolver.queries(None).await?[..] else { return Err(Doubt::OneAtATime.into()) };
        if subject.slots.periods.is_empty() {
            query.filter = query.filter.in_period(match per {
                Some(Per::Day) => "today",
                Some(Per::Week) => "this_week",
                Some(Per::Quincena) => "this_quincena",
                Some(Per::Year) => "this_year",
                Some(Per::Month) | None => "this_month",
            });
        }
        (query.list, query.limit) = (None, None);
        query.aggregate = if is_of_each { Aggregate::Max } else { query.aggregate };
        let running = query.filter.period.as_ref().and_then(|name| name.strip_prefix("this_"));
        let closed = running
            .filter(|_| !is_above && query.is_cumulative() && query.measure != Measure::Net)
            .map(|unit| format!("last_{unit}"));
        let more = closed.as_ref().map_or("", |_| at_the_close(self.lang));
        query.filter.period = closed.or(query.filter.period.take());
        let names: Vec<_> =
            subject.slots.names.iter().filter(|name| name.known).map(|name| name.said.clone()).collect();
        let name = match names.is_empty()
            || query.filter.except_category.is_some()
            || query.filter.except_merchant.is_some()
        {
            true => query.measure.label(self.lang).to_owned(),
            false => capitalize(&names.join(" · ")),
        };
        Ok((name, json!({ "query": query }), more))
    }

    async fn update(&self, state: &str, is_for_all: bool) -> Result<String, Halt> {
        let Listed { watches } = Tools(self.request.planner).call("list_watches", json!({})).await?;
        let subject = &self.watching.subject;
        let is_it = |watch: &Stored, name: &Name| {
            let categories: Vec<_> =
                watch.query.iter().flat_map(|query| listed(&query.filter.category)).collect();
            let has = |guess: &Filter| matches!(guess, Filter::Categories(ids) if ids.iter().any(|id| categories.contains(&id.as_str())));
            fold(&watch.name).contains(&fold(&name.said))
                || name.merchants() == 0 && name.guesses.iter().any(has)
        };
        let names: Vec<_> = subject.slots.names.iter().filter(|name| name.known || name.placed).collect();
        let of_a_balance = self.watching.names_a_balance;
        let chosen: Vec<_> = watches
            .iter()
            .filter(|watch| {
                names.iter().all(|name| is_it(watch, name)) && (!of_a_balance || watch.query.is_none())
            })
            .collect();
        if chosen.is_empty() || chosen.len() > 1 && !is_for_all {
            return Ok(which_one(self.lang).into());
        }
        for watch in &chosen {
            Tools(self.request.planner)
                .write("update_watch", json!({ "watchId": watch.id, "state": state }))
                .await?;
        }
        let names =
            self.lang.list(&chosen.iter().map(|watch| quoted(self.lang, &watch.name)).collect::<Vec<_>>());
        Ok(match state {
            "removed" => removed(self.lang, names),
            "paused" => paused(self.lang, names),
            _ => resumed(self.lang, names),
        })
    }
}
