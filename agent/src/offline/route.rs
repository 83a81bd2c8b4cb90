//! Decides whether each question of a message is a query or an intent.

use lienzo_shared::Date;

use super::{
    doubt::{Doubt, Unread},
    kinds::Kind,
    language::{Sentence, Span, Watching, What},
    query::Ask,
    reading::Reading,
    screen::Screen,
};

/// Questions in one message.
const PARTS: usize = 4;

pub enum Route {
    Query(Box<Ask>),
    Intent(Reading),
    Watch(Box<Watching>),
    Business(Box<super::business::Enquiry>),
}

pub struct Part {
    pub sentence: Sentence,
    pub route: Result<Route, Doubt>,
}

impl Part {
    fn reading(&self) -> Option<&Reading> {
        if let Ok(Route::Intent(reading)) = &self.route { Some(reading) } else { None }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.reading().map(|reading| reading.kind)
    }
}

pub fn of(sentences: Vec<Sentence>, screen: &Screen, today: Date) -> Vec<Part> {
    if sentences.len() == 1 {
        return vec![one(&sentences, screen, today)];
    }
    // "¿Cuánto entró y cuánto salió?" and "tengo 20 mil, ¿qué deuda pago y cuánto ahorro?" are each one intent.
    let whole = one(&sentences, screen, today);
    let parts: Vec<_> = sentences.chunks(1).map(|sentence| one(sentence, screen, today)).collect();
    let is_read = |part: &Part| match &part.route {
        Ok(Route::Intent(reading)) => reading.kind.only_reads(),
        Ok(Route::Query(ask)) => !ask.adds_a_card(),
        Ok(Route::Watch(_) | Route::Business(_)) | Err(_) => false,
    };
    let is_one_intent = whole.kind().is_some_and(|whole| {
        whole == Kind::CashFlow || parts.iter().all(|part| part.route.is_err() || part.kind() == Some(whole))
    });
    match parts.iter().position(|part| !is_read(part)) {
        _ if is_one_intent => vec![whole],
        None if parts.len() <= PARTS => parts,
        Some(place) if parts[place].route.is_err() => parts.into_iter().skip(place).take(1).collect(),
        _ => vec![Part { route: Err(Doubt::OneAtATime), ..whole }],
    }
}

fn one(sentences: &[Sentence], screen: &Screen, today: Date) -> Part {
    let sentence = Sentence::joined(sentences, |_| false, today);
    let asked = Ask::read(&sentence, screen.base().is_some() || sentence.is_later, today);
    let intent = |keeps: fn(&Span) -> bool| {
        let sentence = Sentence::joined(sentences, keeps, today);
        Part { route: Reading::of(&sentence, screen.reading.as_ref(), today).map(Route::Intent), sentence }
    };
    // An intent's amount or subject may stand in a clause of its own: "se me antoja una tele de 8 mil, ¿me alcanza?".
    let first = intent(|span| {
        matches!(span.what, What::Number(_)) || span.name().is_some_and(|name| name.goal.is_some())
    });
    let unread = match asked {
        Ok(ask) if first.reading().is_some_and(|reading| yields(&ask, reading, &sentence, screen)) => None,
        Ok(ask) => return Part { route: Ok(Route::Query(Box::new(ask))), sentence },
        Err(unread) => Some(unread),
    };
    let needs_asides = |kind: Kind| {
        matches!(kind, Kind::CreateGoal | Kind::Afford | Kind::PayMyself | Kind::RollOver)
            || kind.is_small_talk() && !sentence.asides.is_empty()
    };
    if first.kind().is_some_and(|kind| !needs_asides(kind)) {
        return first;
    }
    let is_of_no_intent = |span: &Span| span.cue().is_empty() || !Kind::any_knows(span.cue());
    let is_a_query = match &unread {
        Some(Unread::LeftOver(spans)) => {
            matches!(first.route, Err(ref doubt) if *doubt != Doubt::NoCardTerms)
                && spans.iter().all(is_of_no_intent)
        }
        other => matches!(other, Some(Unread::Unsure(_))),
    };
    let mut doubt = first.route.as_ref().err().cloned();
    if !is_a_query {
        let mut candidates = [intent(|span| !matches!(span.what, What::Talk)), first].into_iter();
        if let Some(part) = candidates.find(|part| part.kind().is_some_and(|kind| !kind.is_small_talk())) {
            return part;
        }
    }
    if is_a_query || matches!((&doubt, &unread), (Some(Doubt::NotUnderstood(_)), Some(Unread::LeftOver(_)))) {
        doubt = unread.map(|unread| Doubt::of(unread, &sentence, Kind::Help));
    }
    Part { sentence, route: Err(doubt.unwrap_or(Doubt::NotUnderstood(Vec::new()))) }
}

/// Whether a question that is both a query and an intent is better answered as the intent.
fn yields(ask: &Ask, reading: &Reading, sentence: &Sentence, screen: &Screen) -> bool {
    use Kind::*;
    let is_order = sentence.destination().is_some() && !sentence.has_any(&["how_much", "how_many"]);
    let only_points =
        ask.refers_back && !sentence.goes_on() && !sentence.has_any(&["only", "except", "minus"])
            || sentence.has("add") && !sentence.slots.amounts.is_empty();
    let is_switch = sentence.has("show")
        && sentence.slots.context.is_some()
        && sentence
            .spans
            .iter()
            .all(|span| span.is(&["show", "only", "business", "personal", "everything", "want"]));
    match reading.kind {
        _ if is_order || ask.refers_back && reading.is_repeated => true,
        CashFlow | Profit => ask.is_plain_net() && !(ask.refers_back && screen.query.is_some()),
        Restyle | RemoveCard | MoveCard | ChangeRecords | Business | Overview | Goal | Balances => {
            ask.is_bare() && (only_points || is_switch || !ask.refers_back)
        }
        _ => false,
    }
}
