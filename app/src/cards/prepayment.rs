//! The prepayment simulator. It recomputes here as it moves, with the same functions that the tool runs.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Decimal, Lang, Money,
    domain::{
        calendar::{add_months, short_month_label},
        color::Color,
    },
    finance::debts::{Mode, Saving, Schedule, Start, Unpayable, words},
    limits, messages,
    screen::cards::{Line, Series, Simulator, curve_months},
    text::{Text, Tone, figure::Figure},
};

use super::{
    figures::{Facts, Headline},
    series,
};
use crate::{
    action::Action,
    appearance::{is_private, use_lang},
    controls::{Amount, Callout, Sentence, Words, shown},
};

const AMOUNT_STEP: Money = Money::from_units(100);
const MOST_RISE_PCT: u8 = 10;

messages! {
    today: "Si abonas hoy", "If you prepay today";
    monthly: "Si abonas cada mes", "If you prepay each month";
    typed: "O escribe el monto", "Or type the amount";
    how: "Cómo abonar", "How to prepay";
    balance_of(name): "Saldo de «{name}»", "Balance of “{name}”";
    becomes: " → ", " → ";
}

pub fn simulator(initial: Simulator, card: &str) -> AnyView {
    let lang = use_lang();
    let (currency, asked, first_rise) =
        (initial.currency, initial.prepayment.amount, initial.prepayment.rates.rise_pct);
    let state = RwSignal::new(initial);
    let amount = move || state.read().prepayment.amount;
    let mode = move || state.read().prepayment.mode;
    let rise = move || state.read().prepayment.rates.rise_pct;
    let money = move |amount: Money| Figure::money("", amount, currency);
    let most = Memo::new(move |_| slider_end(&state.read(), asked));
    let most_rise = first_rise.max(MOST_RISE_PCT.into());

    let slide_amount = move |event| {
        if let Some(amount) = event_target_value(&event).parse().ok().filter(|it: &Money| !it.is_negative()) {
            state.write().prepayment.amount = amount;
        }
    };
    let slide_rise = move |event| {
        if let Ok(points) = event_target_value(&event).parse() {
            state.write().prepayment.rates.rise_pct = points;
        }
    };
    let choice = |&option: &Mode| {
        let action = Action::set_args(card, &[("mode", Some(option.key()))]).declare();
        view! {
            <button
                type="button"
                aria-pressed=move || (mode() == option).to_string()
                data-action=action
                on:click=move |_| state.update(|state| state.prepayment.mode = option)
            >
                {option.label(lang)}
            </button>
        }
    };
    let modes = Mode::ALL.iter().map(choice).collect_view();
    let settle = Action::set_args(card, &[]).declare();
    let (settle_rise, settle_typed) = (settle.clone(), settle.clone());
    // Only the slider writes into the field, so that what is being typed is never rewritten.
    let slid = RwSignal::new(asked);
    let amount_slider = view! {
        <div class="scenario">
            <p class="label">{move || if mode() == Mode::ExtraMonthly { monthly(lang) } else { today(lang) }}</p>
            <div class="typed-amount">
                {move || view! { <Headline figure=money(amount()) /> }}
                <label class="field" hidden=is_private>
                    <span>{typed(lang)}</span>
                    <input
                        type="number"
                        inputmode="decimal"
                        name="amount"
                        min="0"
                        step="0.01"
                        required
                        value=asked.decimal().normalize().to_string()
                        prop:value=move || slid.get().decimal().normalize().to_string()
                        data-action=settle_typed
                        on:input=slide_amount
                    />
                </label>
            </div>
            <input
                type="range"
                class="slider"
                name="amount"
                min="0"
                max=move || most.get().to_string()
                step=AMOUNT_STEP.to_string()
                value=asked.to_string()
                prop:value=move || amount().to_string()
                style=move || format!("--filled:{}%", amount().percent_of(most.get()).unwrap_or_default())
                aria-label=words::prepayment(lang)
                aria-valuetext=move || shown(&money(amount()), lang, is_private())
                data-action=settle
                on:input=move |event| {
                    slide_amount(event);
                    slid.set(state.read_untracked().prepayment.amount);
                }
            />
        </div>
    }
    .into_any();
    let rise_slider = view! {
        <div class="scenario">
            <p class="label">{move || format!("{}: +{}", words::rate_rise(lang), rise().normalize())}</p>
            <input
                type="range"
                class="slider"
                name="rateRisePct"
                min="0"
                max=most_rise.to_string()
                step="0.25"
                value=first_rise.to_string()
                prop:value=move || rise().to_string()
                style=move || format!("--filled:{}%", (rise() / most_rise * Decimal::ONE_HUNDRED).round())
                aria-label=words::rate_rise(lang)
                data-action=settle_rise
                on:input=slide_rise
            />
        </div>
    }
    .into_any();
    view! {
        <div class="prepayment-controls">
            {amount_slider}
            <div>
                <div class="segmented" role="group" aria-label=how(lang)>{modes}</div>
                {rise_slider}
            </div>
        </div>
        {outcome(state, lang)}
    }
    .into_any()
}

/// It comes from the loans, so that it does not move as the slider is dragged.
fn slider_end(simulator: &Simulator, asked: Money) -> Money {
    let is_monthly = simulator.prepayment.mode == Mode::ExtraMonthly;
    let ends =
        simulator.debts.iter().map(|debt| if is_monthly { debt.payment.times(3) } else { debt.balance });
    let end = ends.fold(asked.max(AMOUNT_STEP), Money::max);
    AMOUNT_STEP.times((end.decimal() / AMOUNT_STEP.decimal()).ceil())
}

/// What one position of the controls comes to.
#[derive(Clone, PartialEq)]
struct Outcome {
    tone: Tone,
    why: Text,
    against_cetes: Option<Text>,
    /// The recommended loan first.
    places: Vec<Place>,
    /// For the best loan.
    curves: Option<(String, Series)>,
}

#[derive(Clone, PartialEq)]
struct Place {
    name: String,
    outcome: Result<Saving, Unpayable>,
    /// What it is ranked by, where that is not its own saving.
    deciding: Option<Figure>,
}

impl Place {
    fn of(Start { loan, plan, .. }: Start, simulator: &Simulator, lang: Lang) -> Self {
        let prepayment = &simulator.prepayment;
        let deciding = match plan {
            None => Some((
                words::least_payment(lang),
                loan.debt.least_payment(&prepayment.rates, limits::HORIZON_MONTHS),
            )),
            Some(plan) if prepayment.mode == Mode::ExtraMonthly && simulator.debts.len() > 1 => {
                Some((words::plan_cost(lang), plan.cost))
            }
            Some(plan) => plan.left_over.map(|_| (words::plan_saving(lang), plan.saving)),
        };
        let deciding = deciding.map(|(label, amount)| Figure::money(label, amount, simulator.currency));
        Self { name: loan.debt.name.clone(), outcome: loan.outcome, deciding }
    }
}

impl Outcome {
    fn of(simulator: &Simulator, lang: Lang) -> Self {
        let (starts, verdict) = simulator.advise(lang);
        let curves = starts.first().and_then(|Start { loan: best, .. }| {
            Some((balance_of(lang, &best.debt.name), curves(simulator, best.outcome.as_ref().ok()?, lang)))
        });
        Self {
            tone: verdict.tone,
            why: verdict.fill(verdict.why),
            against_cetes: verdict.against_cetes.map(|template| verdict.fill(template)),
            places: starts.into_iter().map(|start| Place::of(start, simulator, lang)).collect(),
            curves,
        }
    }
}

fn outcome(state: RwSignal<Simulator>, lang: Lang) -> AnyView {
    let now = Memo::new(move |_| Outcome::of(&state.read(), lang));
    let currency = state.read_untracked().currency;
    let verdict = move || {
        let (tone, text) = (now.read().tone, now.read().why.clone());
        view! { <Callout tone><Sentence text /></Callout> }
    };
    let ranking = move || {
        let now = now.read();
        let places: Vec<_> = now.places.iter().map(|it| place(it, currency, lang)).collect();
        let cetes =
            now.against_cetes.clone().map(|text| view! { <p class="against-cetes"><Sentence text /></p> });
        view! { <ol class="debt-ranking">{places}</ol>{cetes} }
    };
    // The chart stays while the same loan is the best, since making one takes longer than a frame.
    let title = Memo::new(move |_| Some(now.read().curves.as_ref()?.0.clone()));
    let series =
        Signal::derive(move || now.read().curves.clone().map_or(Series { lines: Vec::new() }, |it| it.1));
    let curves = move || {
        title.get().map(|title| {
            view! { <div><p class="label"><Words text=title.clone() /></p>{series::lines(series, title)}</div> }
        })
    };
    view! {
        <div role="status">{verdict}</div>
        <div class="prepayment-outcome"><div>{ranking}</div>{curves}</div>
    }
    .into_any()
}

fn place(Place { name, outcome, deciding }: &Place, currency: Currency, lang: Lang) -> AnyView {
    let money = |label: &str, amount: Money| Figure::money(label, amount, currency);
    let details = match outcome {
        Err(error) => {
            view! { <p class="unpayable">{error.label(lang)}</p><Facts figures=Vec::from_iter(deciding.clone()) /> }.into_any()
        }
        Ok(saving) => {
            let change = |of: &dyn Fn(&Schedule) -> Figure| {
                let (before, after) = (of(&saving.before), of(&saving.after));
                let label = before.label.clone();
                (before != after).then(|| {
                    view! { <div><dt>{label}</dt><dd><Amount figure=before />{becomes(lang)}<Amount figure=after /></dd></div> }
                })
            };
            let changes = vec![
                change(&|it| Figure::months(words::term(lang), Decimal::from(it.months()))),
                change(&|it| money(words::payment(lang), it.payment)),
                change(&|it| money(words::interest(lang), it.interest())),
            ];
            let mut figures = Vec::from_iter(deciding.clone());
            figures.extend([
                money(words::net_saving(lang), saving.net),
                Figure::percent(words::yearly_return(lang), saving.yearly_return_pct),
            ]);
            figures.extend(saving.fee.is_positive().then(|| money(words::fee(lang), saving.fee)));
            view! { <Facts figures /><dl class="debt-changes">{changes}</dl> }.into_any()
        }
    };
    let text = name.to_owned();
    view! { <li><p class="debt-name"><Words text /></p>{details}</li> }.into_any()
}

fn curves(simulator: &Simulator, saving: &Saving, lang: Lang) -> Series {
    let line = |name: &str, color, schedule: &Schedule| {
        let point = |month: u32| {
            let label = short_month_label(add_months(simulator.today, month.into()), lang);
            Figure::money(label, schedule.balance_after(month), simulator.currency)
        };
        let points = curve_months(saving.before.months()).map(point).collect();
        Line { name: name.into(), color, projected: true, points }
    };
    let before = line(words::before(lang), Color(0), &saving.before);
    Series { lines: vec![before, line(words::after(lang), Color(1), &saving.after)] }
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Currency, Decimal,
        finance::debts::Prepayment,
        messages,
        screen::cards::{Body, EmptyReason, Simulator},
    };

    use crate::cards::sample::{Example, Sample, TODAY, words as w};

    messages! {
        simulator_title: "¿A qué deuda abonar?", "Which debt to prepay?";
        card: "Tarjeta de crédito", "Credit card";
    }

    pub const PREPAYMENT_SIMULATOR: Example = Example {
        title: simulator_title,
        tool: "simulate_prepayment",
        period: None,
        body: simulator_body,
        empty: EmptyReason::NoDebt,
    };

    fn simulator_body(s: Sample) -> Body {
        Body::Simulator(Box::new(Simulator {
            debts: vec![
                s.debt(w::car_loan(s.lang), 60_000, 14, 3_500),
                s.debt(card(s.lang), 24_000, 48, s.pick(2_400, 100)),
            ],
            prepayment: Prepayment { amount: s.amount(10_000), ..Prepayment::default() },
            cetes_pct: Some(Decimal::new(938, 2)),
            currency: Currency::MXN,
            today: TODAY,
        }))
    }
}
