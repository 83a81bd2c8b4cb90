//! Adds names to a query's filter, and takes them out.

use lienzo_shared::query::{Filter, listed};

use crate::offline::language;

/// Adds to a list that is separated by commas.
pub(super) fn append(list: &mut Option<String>, item: &str) {
    let mut items: Vec<_> = listed(list).filter(|known| *known != item).collect();
    items.push(item);
    *list = Some(items.join(","));
}

pub(super) fn include(filter: &mut Filter, found: &language::Filter) {
    match found {
        language::Filter::Categories(ids) => {
            ids.iter().for_each(|id| append(&mut filter.category, id.as_str()))
        }
        language::Filter::Accounts(ids) => {
            ids.iter().for_each(|id| append(&mut filter.account_id, id.as_str()))
        }
        language::Filter::Merchants { names, .. } => filter.merchants.extend(
            names.iter().filter(|name| !filter.merchants.contains(name)).cloned().collect::<Vec<_>>(),
        ),
        language::Filter::Text(text) => filter.texts.push(text.clone()),
    }
}

pub(super) fn exclude(filter: &mut Filter, found: &language::Filter) {
    match found {
        language::Filter::Categories(ids) => {
            ids.iter().for_each(|id| append(&mut filter.except_category, id.as_str()))
        }
        language::Filter::Accounts(ids) => {
            ids.iter().for_each(|id| append(&mut filter.except_account_id, id.as_str()))
        }
        language::Filter::Merchants { part: Some(part), .. } => append(&mut filter.except_merchant, part),
        // The list cannot hold a comma, so a name stands for itself up to its first.
        language::Filter::Merchants { names, .. } => {
            names
                .iter()
                .filter_map(|name| name.split(',').next())
                .for_each(|name| append(&mut filter.except_merchant, name));
        }
        language::Filter::Text(text) => append(&mut filter.except_text, text),
    }
}

/// "Amazon Prime, no Amazon" does not leave out what it asks for.
pub(super) fn holds_all(found: &language::Filter, merchants: &[String]) -> bool {
    matches!(found, language::Filter::Merchants { names, .. } if !merchants.is_empty() && merchants.len() < names.len() && merchants.iter().all(|it| names.contains(it)))
}

/// Takes it out of the exceptions, and says whether it was among them.
pub(super) fn readmit(filter: &mut Filter, found: &language::Filter) -> bool {
    let mut own = Filter::default();
    exclude(&mut own, found);
    let lists = [
        (&mut filter.except_category, own.except_category),
        (&mut filter.except_merchant, own.except_merchant),
        (&mut filter.except_account_id, own.except_account_id),
        (&mut filter.except_text, own.except_text),
    ];
    let mut was_there = false;
    for (list, own) in lists {
        let (gone, kept): (Vec<_>, Vec<_>) =
            listed(list).partition(|item| listed(&own).any(|it| it == *item));
        was_there |= !gone.is_empty();
        *list = Some(kept.join(",")).filter(|kept| !kept.is_empty());
    }
    was_there
}

/// Without its categories, merchants and texts.
pub(super) fn without_subject(filter: &Filter) -> Filter {
    let Filter { context, account_id, except_account_id, weekdays, min_amount, max_amount, tag, .. } =
        filter.clone();
    Filter {
        context,
        account_id,
        except_account_id,
        weekdays,
        min_amount,
        max_amount,
        tag,
        ..filter.cleared()
    }
}

/// "Los dos juntos", where two screens differ only in their categories or merchants.
pub(super) fn both(one: &Filter, other: &Filter) -> Option<Filter> {
    let is_plain = |it: &Filter| {
        it.merchant.is_none() && it.text.is_none() && (it.category.is_some() || !it.merchants.is_empty())
    };
    let mut all = one.clone();
    listed(&other.category).for_each(|id| append(&mut all.category, id));
    all.merchants.extend(other.merchants.iter().filter(|name| !one.merchants.contains(name)).cloned());
    all.match_any = all.category.is_some() && !all.merchants.is_empty();
    (is_plain(one) && is_plain(other) && one != other && without_subject(one) == without_subject(other))
        .then_some(all)
}
