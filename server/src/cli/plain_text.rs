//! An answer and its screen, for a terminal or a host that shows only text.

use lienzo_shared::{
    Lang,
    calendar::{day_label, short_month_label},
    cards::{Amortization, Body, Row, Rows, Series, Simulator},
    changes::ChangeState,
    conversation::{Answer, Mode},
    dashboard::{Card, Dashboard, Provenance},
    debts::words,
    figure::Figure,
    lending::Stage,
    messages,
    untrusted::printable,
};

/// A longer cell is cut, so that one long name does not push a table off the screen.
const CELL_CHARS: usize = 44;

messages! {
    offline: "modo sin conexión", "offline mode";
    demo: "datos de demostración", "demo data";
    assumed: "Supuesto", "Assumption";
    and_more(count): "… y {count} más.", "… and {count} more.";
    rows_in_all(shown, count, total): "Movimientos: {shown} de {count}. En total: {total}.", "Transactions: {shown} of {count}. In all: {total}.";
    try_asking: "Prueba con:", "Try:";
    monthly_contribution: "Aportación mensual", "Monthly contribution";
    go_on_in_browser: "Para seguir, abre la aplicación web y pregunta «¿Cómo va mi solicitud de préstamo?».",
        "To go on, open the web app and ask “How is my loan application going?”.";
    reached_on: "Llegas el", "Reached on";
}

pub(super) fn answer(answer: &Answer, dashboard: &Dashboard, is_demo: bool) -> String {
    let lang = answer.lang;
    let mut blocks = vec![
        [answer.reply.plain(lang)]
            .iter()
            .chain(&answer.notice)
            .map(|line| printable(line))
            .collect::<Vec<_>>(),
    ];
    if answer.composed {
        blocks.extend(cards(dashboard));
    } else if !answer.suggestions.is_empty() {
        let questions = answer.suggestions.iter().map(|question| format!("  {}", printable(question)));
        blocks.push([try_asking(lang).to_owned()].into_iter().chain(questions).collect());
    }
    let marks = [
        answer.composed.then_some(dashboard.context_label.as_str()),
        is_demo.then(|| demo(lang)),
        (answer.mode == Mode::Offline).then(|| offline(lang)),
    ];
    let marks = printable(&marks.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    blocks.extend((!marks.is_empty()).then(|| vec![format!("[{marks}]")]));
    paragraphs(blocks)
}

/// A screen with no turn around it.
pub(crate) fn screen(dashboard: &Dashboard) -> String {
    let narrative = (!dashboard.narrative.is_empty()).then(|| vec![printable(&dashboard.narrative)]);
    paragraphs(narrative.into_iter().chain(cards(dashboard)).collect())
}

fn paragraphs(blocks: Vec<Vec<String>>) -> String {
    blocks.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}

/// A caveat that several cards share is printed under the first.
fn cards(dashboard: &Dashboard) -> Vec<Vec<String>> {
    let mut noted = Vec::new();
    let block = |mut card: Card| {
        card.notices.retain(|notice| !noted.contains(notice));
        noted.extend(card.notices.clone());
        lines(&card, dashboard.lang)
    };
    dashboard.components.iter().cloned().filter_map(block).collect()
}

/// `None` for a card that only makes sense under a pointer.
pub(super) fn lines(card: &Card, lang: Lang) -> Option<Vec<String>> {
    let simulated = card
        .provenance
        .contains(&Provenance::Simulated)
        .then(|| Provenance::Simulated.label(lang).to_owned());
    let labels: Vec<_> = card.scope.labels.iter().cloned().chain(simulated).collect();
    let heading = if labels.is_empty() {
        card.props.title.clone()
    } else {
        format!("{} ({})", card.props.title, labels.join(" · "))
    };
    let (cells, mut sentences) = content(&card.props.body, lang)?;
    sentences.extend(
        card.assumptions
            .iter()
            .map(|figure| format!("{}: {} {}", assumed(lang), figure.label, figure.display(lang))),
    );
    sentences.extend(card.notices.iter().map(|notice| format!("! {}", notice.plain(lang))));
    let inside = table(&cells).into_iter().chain(sentences.iter().map(|sentence| printable(sentence)));
    Some([printable(&heading)].into_iter().chain(inside.map(|line| format!("  {line}"))).collect())
}

/// A card's table, and its sentences.
fn content(body: &Body, lang: Lang) -> Option<(Vec<Vec<String>>, Vec<String>)> {
    let row = |figure: &Figure| vec![figure.label.clone(), figure.display(lang)];
    let rows = |figures: &[&Figure]| figures.iter().map(|figure| row(figure)).collect::<Vec<_>>();
    let with = |mut cells: Vec<String>, more: String| {
        cells.push(more);
        cells
    };
    let cells = match body {
        Body::Contexts(_) => return None,
        Body::Application(application) => {
            let told = application.told.iter().filter(|line| !line.is_empty()).cloned();
            let next =
                (!matches!(application.stage, Stage::Receipt(..))).then(|| go_on_in_browser(lang).into());
            return Some((Vec::new(), told.chain(next).collect()));
        }
        Body::Empty(empty) => return Some((Vec::new(), vec![empty.message.clone()])),
        Body::Insight(insight) => return Some((Vec::new(), vec![insight.text.plain(lang)])),
        Body::Recommendations(advice) => {
            let items =
                advice.items.iter().map(|item| format!("- {}. {}", item.title, item.reason.plain(lang)));
            return Some((Vec::new(), items.chain([advice.disclaimer.clone()]).collect()));
        }
        Body::Health(health) => {
            let parts =
                health.parts.iter().map(|part| with(row(&part.score), format!("{}%", part.weight_pct)));
            return Some((
                [with(row(&health.score), health.status.label.clone())].into_iter().chain(parts).collect(),
                vec![health.note.clone()],
            ));
        }
        Body::Products(list) => {
            let line = |first: &str, cell: &dyn Fn(&Figure) -> String, figures: &[Figure]| {
                [first.to_owned()].into_iter().chain(figures.iter().map(cell)).collect()
            };
            let header =
                list.products.first().map(|first| line("", &|figure| figure.label.clone(), &first.figures));
            let products = list
                .products
                .iter()
                .map(|product| line(&product.name, &|figure| figure.display(lang), &product.figures));
            return Some((header.into_iter().chain(products).collect(), vec![list.note.clone()]));
        }
        Body::Simulator(simulator) => return Some(ranking(simulator, lang)),
        Body::Amortization(table) => instalments(table, lang),
        Body::Kpi(kpi) => [&kpi.figure]
            .into_iter()
            .chain(kpi.change.iter().map(|change| &change.percent))
            .chain(&kpi.details)
            .map(row)
            .collect(),
        Body::Balances(all) => {
            all.accounts.iter().map(|account| &account.balance).chain([&all.total]).map(row).collect()
        }
        Body::Goals(all) => (all.goals.iter())
            .flat_map(|goal| {
                let figures = rows(&[
                    &goal.progress,
                    &goal.saved,
                    &goal.target,
                    &goal.required_monthly,
                    &goal.actual_monthly,
                ]);
                [vec![goal.name.clone(), goal.status.label.clone()]].into_iter().chain(figures)
            })
            .collect(),
        Body::CashFlow(flow) => rows(&[&flow.income, &flow.expenses, &flow.net]),
        Body::EmergencyFund(fund) => rows(&[
            &fund.months_covered,
            &fund.target_months,
            &fund.liquid_assets,
            &fund.monthly_expenses,
            &fund.gap,
        ]),
        Body::Business(it) => rows(&[&it.revenue, &it.costs, &it.profit, &it.margin, &it.owner_draw]),
        Body::Series(series) => points(series, lang),
        Body::Breakdown(all) => {
            all.groups.iter().map(|group| with(row(&group.amount), group.share.display(lang))).collect()
        }
        Body::Rows(all) => {
            let whole = rows_in_all(lang, all.rows.len(), all.count, all.total.display(lang));
            return Some((transactions(all, lang), vec![whole]));
        }
        Body::Change(change) => {
            let more =
                change.rows.as_ref().map(|all| all.count as usize - all.rows.len()).filter(|&more| more > 0);
            let effects = change.effects.iter().map(|effect| effect.plain(lang));
            let state = format!("{} · {}", change.state.label(lang), change.asked_by.label(lang));
            let how = (change.state == ChangeState::Pending).then(|| format!("lienzo confirm {}", change.id));
            let sentences =
                more.map(|more| and_more(lang, more)).into_iter().chain(effects).chain([state]).chain(how);
            return Some((
                change.rows.iter().flat_map(|all| transactions(all, lang)).collect(),
                sentences.collect(),
            ));
        }
        Body::Scenario(scenario) => {
            let reached = scenario.plan.outcome(scenario.monthly_contribution).reached_on;
            vec![
                vec![
                    monthly_contribution(lang).into(),
                    scenario.monthly_contribution.display(scenario.currency, lang),
                ],
                vec![reached_on(lang).into(), reached.map_or("—".into(), |day| day_label(day, lang))],
            ]
        }
        Body::Budgets(all) => (all.budgets.iter().chain([&all.total]))
            .map(|it| {
                vec![it.name.clone(), it.spent.display(lang), it.limit.display(lang), it.status.label.clone()]
            })
            .collect(),
        Body::Forecast(forecast) => {
            let upcoming = forecast.upcoming.iter().map(|it| with(row(&it.amount), day_label(it.date, lang)));
            let lowest = with(row(&forecast.lowest), day_label(forecast.lowest_on, lang));
            [row(&forecast.start), lowest, row(&forecast.end)].into_iter().chain(upcoming).collect()
        }
        Body::Recurring(all) => (all.payments.iter())
            .map(|payment| {
                with(with(row(&payment.amount), payment.cadence.clone()), day_label(payment.next_date, lang))
            })
            .chain([row(&all.monthly_total)])
            .collect(),
    };
    Some((cells, Vec::new()))
}

fn transactions(all: &Rows, lang: Lang) -> Vec<Vec<String>> {
    let cells = |row: &Row| {
        vec![
            format!("{}  {}", row.date, row.merchant),
            row.category.clone(),
            row.amount.display(row.currency, lang),
        ]
    };
    all.rows.iter().map(cells).collect()
}

fn ranking(simulator: &Simulator, lang: Lang) -> (Vec<Vec<String>>, Vec<String>) {
    let (ranked, verdict) = simulator.run(lang);
    let header =
        ["", words::term(lang), words::payment(lang), words::net_saving(lang), words::yearly_return(lang)];
    let (mut cells, mut notes) = (vec![header.map(String::from).to_vec()], Vec::new());
    for place in ranked {
        match place.outcome {
            Err(error) => notes.push(format!("{}: {}", place.debt.name, error.label(lang))),
            Ok(saving) => cells.push(vec![
                place.debt.name.clone(),
                format!("{} → {}", saving.before.months(), saving.after.months()),
                saving.after.payment.display(simulator.currency, lang),
                saving.net.display(simulator.currency, lang),
                Figure::percent("", saving.yearly_return_pct).display(lang),
            ]),
        }
    }
    notes.extend(verdict.against_cetes.map(|template| verdict.fill(template).plain(lang)));
    (cells, notes)
}

fn instalments(table: &Amortization, lang: Lang) -> Vec<Vec<String>> {
    let header = words::schedule_columns(lang).split(',').map(String::from).collect();
    let rows = table.rows.iter().map(|row| {
        let amounts = Amortization::amounts(row).map(|amount| amount.display(table.currency, lang));
        [row.month.to_string(), short_month_label(table.due(row), lang)].into_iter().chain(amounts).collect()
    });
    [header].into_iter().chain(rows).collect()
}

fn points(series: &Series, lang: Lang) -> Vec<Vec<String>> {
    let header =
        [String::new()].into_iter().chain(series.lines.iter().map(|line| line.name.clone())).collect();
    let axis = series.lines.first().into_iter().flat_map(|line| &line.points).enumerate();
    let row = |(index, point): (usize, &Figure)| {
        let values =
            series.lines.iter().filter_map(|line| line.points.get(index)).map(|figure| figure.display(lang));
        [point.label.clone()].into_iter().chain(values).collect()
    };
    [header].into_iter().chain(axis.map(row)).collect()
}

/// The first column is set left, and the others right.
fn table(rows: &[Vec<String>]) -> Vec<String> {
    let cell = |text: &String| printable(text).chars().take(CELL_CHARS).collect::<String>();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|text| cell(text).chars().count())
            .max()
            .unwrap_or(0)
    };
    let set = |(column, text)| match (column, width(column)) {
        (0, width) => format!("{:<width$}", cell(text)),
        (_, width) => format!("{:>width$}", cell(text)),
    };
    rows.iter().map(|row| row.iter().enumerate().map(set).collect::<Vec<_>>().join("  ")).collect()
}
