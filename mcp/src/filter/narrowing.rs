//! The parts of a filter besides its period and context: what each selects, and its words.

use lienzo_ledger::query::selection::{Selection, Subject};
use lienzo_shared::{
    Lang, Period,
    domain::{
        books::{AccountId, CategoryId},
        categories::{Categories, OWNER_DRAW},
        untrusted::{fold, printable},
    },
    limits, messages,
    query::{Filter, Weekday, listed},
};

use crate::{
    failure::{Failure, Result},
    source::Reader,
};

messages! {
    on_category(names): " en {names}", " in {names}";
    except(names): "Sin {names}", "Without {names}";
    not_counting(names): " sin contar {names}", " not counting {names}";
    more_merchants(count): "{count} más", "{count} more";
    at_merchant(name): " en {name}", " at {name}";
    with_account(name): " con {name}", " with {name}";
    quoted(text): "«{text}»", "“{text}”";
    with_text(text): " con {text} en la descripción", " with {text} in the description";
    with_tag(tag): " con la etiqueta {tag}", " with the tag {tag}";
    on_days(days): " en {days}", " on {days}";
    weekends: "Fin de semana", "Weekends";
    on_weekends: " en fin de semana", " on weekends";
    working_days: "Entre semana", "Weekdays";
    on_working_days: " entre semana", " on weekdays";
    or: " o ", " or ";
    before_draw: "Antes del retiro", "Before the draw";
}

/// Merchants that a label names; the rest are counted.
const NAMED_MERCHANTS: usize = 4;

/// Each part of a filter: as a label, and as words inside a sentence.
pub(super) type Parts = Vec<(String, String)>;

pub(super) async fn narrow(
    reader: &Reader<'_>,
    filter: &Filter,
    all: Selection,
) -> Result<(Selection, Parts)> {
    if filter.min_amount.zip(filter.max_amount).is_some_and(|(least, most)| least > most) {
        return Err(Failure::at("minAmount", "is above maxAmount"));
    }
    let lang = reader.lang;
    let mut selection = Selection { min_amount: filter.min_amount, max_amount: filter.max_amount, ..all };
    let mut parts = subjects(reader, filter, &mut selection).await?;
    if let Some(ids) = &filter.account_id {
        let (ids, names) = accounts(reader, "accountId", ids)?;
        selection.accounts = ids;
        parts.push((names.join(", "), with_account(lang, lang.list(&names))));
    }
    if let Some(tag) = &filter.tag {
        selection.tags = vec![tag.clone()];
        let tag = format!("#{}", printable(tag).trim_start_matches('#'));
        parts.push((tag.clone(), with_tag(lang, tag)));
    }
    selection.weekdays = filter.weekdays.iter().map(|day| day.civil()).collect();
    parts.extend(weekdays(&filter.weekdays, lang));
    let left_out = exceptions(reader, filter, &mut selection).await?;
    if !left_out.is_empty() {
        parts.push((except(lang, left_out.join(", ")), not_counting(lang, lang.list(&left_out))));
    }
    if filter.before_draw {
        selection = selection.without(OWNER_DRAW);
        parts.push((before_draw(lang).into(), String::new()));
    }
    Ok((selection, parts))
}

/// What the transactions are about.
async fn subjects(reader: &Reader<'_>, filter: &Filter, selection: &mut Selection) -> Result<Parts> {
    let (lang, mut parts) = (reader.lang, Parts::new());
    let in_quotes = |text: &String| quoted(lang, printable(text));
    if let Some(names) = &filter.category {
        let (ids, labels) = categories(reader, "category", names).await?;
        selection.categories = ids;
        parts.push((labels.join(", "), on_category(lang, lang.list(&labels))));
    }
    if !filter.merchants.is_empty() {
        selection.merchant_keys = filter.merchants.iter().map(|name| fold(name)).collect();
        let (named, rest) = filter.merchants.split_at(filter.merchants.len().min(NAMED_MERCHANTS));
        let mut labels: Vec<_> = named.iter().map(|name| printable(name)).collect();
        labels.extend((!rest.is_empty()).then(|| more_merchants(lang, rest.len())));
        parts.push((lang.list(&labels), at_merchant(lang, lang.list(&labels))));
    }
    (selection.merchant, selection.text) = (filter.merchant.clone(), filter.text.clone());
    parts.extend(filter.merchant.iter().map(in_quotes).map(|name| (name.clone(), at_merchant(lang, name))));
    let any_text = filter.texts.iter().map(in_quotes).reduce(|all, next| all + or(lang) + &next);
    let texts = filter.text.iter().map(in_quotes).chain(any_text);
    parts.extend(texts.map(|text| (text.clone(), with_text(lang, text))));
    selection.subjects = filter.texts.iter().cloned().map(Subject::Text).collect();
    if !filter.match_any {
        return Ok(parts);
    }
    let lists = [
        Subject::Categories(std::mem::take(&mut selection.categories)),
        Subject::MerchantKeys(std::mem::take(&mut selection.merchant_keys)),
    ];
    let names = [selection.merchant.take().map(Subject::Merchant), selection.text.take().map(Subject::Text)];
    selection.subjects.extend(lists.into_iter().chain(names.into_iter().flatten()));
    let either = |(label, words): (String, String), next: (String, String)| {
        (label + or(lang) + &next.0, words + or(lang).trim_end() + &next.1)
    };
    Ok(parts.into_iter().reduce(either).into_iter().collect())
}

/// Leaves out all that the filter excepts, and names each.
async fn exceptions(reader: &Reader<'_>, filter: &Filter, selection: &mut Selection) -> Result<Vec<String>> {
    let (lang, mut names) = (reader.lang, Vec::new());
    if let Some(listed) = &filter.except_category {
        let (ids, labels) = categories(reader, "exceptCategory", listed).await?;
        selection.without_categories.extend(ids);
        names.extend(labels);
    }
    selection.without_merchants = items("exceptMerchant", &filter.except_merchant)?;
    selection.without_texts = items("exceptText", &filter.except_text)?;
    let parts = selection.without_merchants.iter().chain(&selection.without_texts);
    names.extend(parts.map(|part| quoted(lang, printable(part))));
    if let Some(listed) = &filter.except_account_id {
        let (ids, labels) = accounts(reader, "exceptAccountId", listed)?;
        selection.without_accounts = ids;
        names.extend(labels);
    }
    for name in items("exceptPeriod", &filter.except_period)? {
        let period =
            Period::ranged(&name, reader.books.today).map_err(|why| Failure::at("exceptPeriod", why))?;
        selection.without_periods.push(period);
        names.push(period.label(lang));
    }
    Ok(names)
}

fn items(argument: &str, list: &Option<String>) -> Result<Vec<String>> {
    let items: Vec<_> = listed(list).map(str::to_owned).collect();
    if items.len() > limits::FILTER_EXCEPTIONS {
        return Err(Failure::at(argument, format!("takes at most {}", limits::FILTER_EXCEPTIONS)));
    }
    Ok(items)
}

fn weekdays(days: &[Weekday], lang: Lang) -> Option<(String, String)> {
    let days: Vec<_> = Weekday::ALL.iter().copied().filter(|day| days.contains(day)).collect();
    let names = lang.list(&days.iter().map(|day| day.label(lang).to_owned()).collect::<Vec<_>>());
    match &days[..] {
        [] => None,
        days if days == Weekday::WEEKEND => Some((weekends(lang).into(), on_weekends(lang).into())),
        days if days == Weekday::WORKING => Some((working_days(lang).into(), on_working_days(lang).into())),
        _ if lang == Lang::Es => Some((names.clone(), on_days(lang, names.to_lowercase()))),
        _ => Some((names.clone(), on_days(lang, names))),
    }
}

pub(crate) fn category_named<'a>(
    categories: &'a Categories,
    argument: &str,
    name: &str,
) -> Result<&'a CategoryId> {
    let valid =
        categories.0.iter().map(|category| category.own_name.as_deref().unwrap_or(category.id.as_str()));
    Ok(&categories.named(name).ok_or_else(|| Failure::unknown(argument, name, valid))?.id)
}

/// The ids and labels of the categories that an argument lists.
async fn categories(
    reader: &Reader<'_>,
    argument: &str,
    names: &str,
) -> Result<(Vec<CategoryId>, Vec<String>)> {
    let categories = reader.books.categories().await?;
    // A name of the person's own may hold a comma.
    let names = if categories.named(names).is_some() { vec![names] } else { names.split(',').collect() };
    let find = |name| {
        let id = category_named(&categories, argument, name)?;
        Ok((id.clone(), categories.label(id, reader.lang)))
    };
    names.into_iter().map(find).collect()
}

fn accounts(reader: &Reader<'_>, argument: &str, ids: &str) -> Result<(Vec<AccountId>, Vec<String>)> {
    let find = |id: &str| reader.account_in(argument, id.trim()).map(|it| (it.id.clone(), it.name.clone()));
    ids.split(',').map(find).collect()
}
