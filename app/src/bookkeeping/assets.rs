//! What the person owns outside their accounts.

use icondata_lu::{LuCar, LuChartLine, LuGem, LuHouse, LuPiggyBank};
use leptos::prelude::*;
use lienzo_shared::{
    api::{pages::PageData, writes::Write},
    domain::{
        calendar::day_label,
        records::StatedBalance,
        worth::{Asset, AssetKind},
    },
    messages,
};

use super::{
    fields::{self, Input, date_label, hint, name_label, row},
    form::{Filled, Form},
    lists::{self, Record},
    records_page::Editor,
};
use crate::appearance::use_lang;

/// The latest values of an asset that its form offers to correct.
const EDITED_VALUES: usize = 6;

messages! {
    title: "Bienes", "Assets";
    add: "Agregar bien", "Add an asset";
    edit: "Editar bien", "Edit the asset";
    none_yet: "Un auto, una casa, tu afore o una inversión cuentan en tu patrimonio con el valor que les des.",
        "A car, a house, a retirement fund or an investment counts in your net worth at the value that you give it.";
    valued_on(day): "valuado el {day}", "valued on {day}";
    kind_label: "Tipo", "Kind";
    value_label: "Valor", "Value";
    new_value: "Valor nuevo", "New value";
    value_on(day): "Valor al {day}", "Value on {day}";
    values_why: "Cada valor cuenta desde su fecha hasta el siguiente. Deja uno en blanco para quitarlo; si lo vendiste, dale un valor de 0.",
        "Each value counts from its date until the next. Leave one blank to remove it; if you sold the asset, give it a value of 0.";
    delete_warning: "El bien y sus valores se eliminan, también de los meses pasados.", "The asset and its values are deleted, from past months too.";
}

pub fn panel(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let record = |asset: &Asset| {
        let (edited, latest) = (asset.clone(), asset.values.last());
        let icon = match asset.kind {
            AssetKind::Vehicle => LuCar,
            AssetKind::Property => LuHouse,
            AssetKind::Retirement => LuPiggyBank,
            AssetKind::Investment => LuChartLine,
            AssetKind::Other => LuGem,
        };
        let since = latest.map(|value| valued_on(lang, day_label(value.date, lang))).unwrap_or_default();
        Record {
            mark: Some(lists::emblem(icon)),
            name: asset.name.clone(),
            detail: format!("{} · {since}", asset.kind.label(lang)),
            value: latest.map(|value| lists::amount(value.amount, sheet.profile.currency)),
            editor: Some(Editor::new(edit(lang), move |sheet| asset_form(sheet, edited.clone()))),
            below: None,
        }
    };
    let content = match sheet.more.assets.is_empty() {
        true => lists::nothing(LuGem, none_yet(lang), None),
        false => lists::records(sheet.more.assets.iter().map(record).collect()),
    };
    let adder = Editor::new(add(lang), |sheet| asset_form(sheet, Asset::default()));
    lists::panel(title(lang), Some(adder.add_button("button")), content)
}

fn asset_form(sheet: &PageData, asset: Asset) -> AnyView {
    let (lang, id, kept) = (use_lang(), asset.id.clone(), asset.values.len().saturating_sub(EDITED_VALUES));
    let kinds: Vec<_> = AssetKind::ALL.iter().map(|kind| (kind.key(), kind.label(lang))).collect();
    let value = match id {
        Some(_) => Input::amount(new_value(lang), "value", None).optional(),
        None => Input::amount(value_label(lang), "value", None),
    };
    let earlier = asset.values[kept..].iter().rev().map(|it| {
        Input::amount(&value_on(lang, day_label(it.date, lang)), &format!("on{}", it.date), Some(it.amount))
            .optional()
            .show()
    });
    let fields = vec![
        Input::text(name_label(lang), "name", &asset.name).show(),
        row(vec![
            fields::select(kind_label(lang), "kind", fields::options(&kinds, asset.kind.key())),
            fields::context("context", asset.context),
        ]),
        row(vec![value.show(), Input::date(date_label(lang), "date", Some(sheet.today)).show()]),
        row(earlier.collect()),
        hint(values_why(lang)),
    ];
    let form = Form::new(move |filled: &Filled| {
        let mut values = asset.values[..kept].to_vec();
        for &StatedBalance { date, .. } in &asset.values[kept..] {
            values.extend(
                filled
                    .optional(&format!("on{date}"), Filled::amount)?
                    .map(|amount| StatedBalance { date, amount }),
            );
        }
        let date = filled.date("date")?;
        values.extend(filled.optional("value", Filled::amount)?.map(|amount| StatedBalance { date, amount }));
        let (name, kind, context) = (filled.text("name"), filled.chosen("kind")?, filled.chosen("context")?);
        Ok(Write::SaveAsset(Asset { name, kind, context, values, ..asset.clone() }))
    });
    match id {
        Some(id) => form.deleting(Write::DeleteAsset(id), delete_warning(lang)).show(fields),
        None => form.show(fields),
    }
}
