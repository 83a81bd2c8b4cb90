use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    Mode, Prepayment, Rates, Start, Strategy::*, Tranche, Unpayable, Verdict, pay_off, reinvested_cetes_pct,
};
use crate::{Currency, Decimal, Lang, Money, domain::records::Debt};

fn debt(name: &str, balance: i64, rate: &str, payment: i64) -> Debt {
    let (balance, payment) = (Money::from_units(balance), Money::from_units(payment));
    Debt { name: name.into(), balance, annual_rate_pct: rate.parse().unwrap(), payment, ..Debt::default() }
}

fn references() -> [Debt; 2] {
    let house = Debt { prepayment_fee_pct: Decimal::ONE, ..debt("house", 850_000, "10.5", 9_400) };
    [debt("car", 60_000, "14", 3_500), house]
}

fn prepay(mode: Mode, pesos: i64) -> Prepayment {
    Prepayment { amount: Money::from_units(pesos), mode, rates: Rates::default() }
}

fn why(prepayment: &Prepayment, debts: &[Debt]) -> String {
    let verdict = Verdict::of(prepayment, &prepayment.rank(debts), None, Currency::MXN, Lang::En);
    verdict.fill(verdict.why).plain(Lang::En)
}

#[test]
fn the_reference_table_holds_to_the_cent() {
    let tried = [(Mode::ReduceTerm, 20_000), (Mode::ReducePayment, 20_000), (Mode::ExtraMonthly, 1_000)];
    let rows = references().map(|debt| {
        tried.map(|(mode, pesos)| {
            let it = prepay(mode, pesos).on(&debt).unwrap();
            let months = format!("{}>{}", it.before.months(), it.after.months());
            let interest = format!("{}>{}", it.before.interest(), it.after.interest());
            format!("{months} {interest} {} {} {}", it.after.payment, it.fee, it.net)
        })
    });
    assert_eq!(
        rows.concat(),
        [
            "20>13 7336.48>3184.74 3500.00 0.00 4151.74",
            "20>20 7336.48>4891.03 2333.33 0.00 2445.45",
            "20>15 7336.48>5601.22 3500.00 0.00 1735.26",
            "180>171 840216.41>768046.44 9400.00 200.00 71969.97",
            "180>180 840216.41>820447.69 9178.82 200.00 19568.72",
            "180>145 840216.41>649101.25 9400.00 1440.00 189675.16",
        ]
    );
}

#[test]
fn near_twins_are_ranked_by_their_curves_and_not_by_the_banks_counts() {
    let twins = [debt("cheaper", 100_000, "12", 2_500), debt("dearer", 100_000, "12.2", 2_500)];
    let ranked = prepay(Mode::ReduceTerm, 10_000).rank(&twins);
    assert_eq!(ranked[0].debt.name, "dearer");

    // Both have 52 payments to go. A bank that displays 54 for the cheaper one would make it win.
    let by_count = |index: usize, displayed: u32| {
        let (debt, saving) = (ranked[index].debt, ranked[index].outcome.as_ref().unwrap());
        assert_eq!(saving.before.months(), 52);
        debt.payment.times(displayed) - debt.balance - saving.after.interest()
    };
    assert!(by_count(1, 54) > by_count(0, 52));
}

#[test]
fn a_loan_that_cannot_be_paid_has_its_own_error() {
    let debts =
        [debt("stuck", 100_000, "12", 1_000), debt("slow", 100_000, "0", 1), debt("fine", 900, "12", 100)];
    let errors: Vec<_> =
        prepay(Mode::ReduceTerm, 100).rank(&debts).into_iter().map(|it| it.outcome.err()).collect();
    assert_eq!(errors, [None, Some(Unpayable::BelowInterest), Some(Unpayable::TooLong)]);
}

#[test]
fn vat_and_tranches_change_each_months_charges() {
    let card = Debt { vat_pct: 16.into(), ..debt("card", 10_000, "60", 2_000) };
    let tranches = vec![Tranche { from_month: 2, annual_rate_pct: 24.into() }];
    let rows = card.schedule(&Rates { tranches, rise_pct: Decimal::ZERO }).unwrap().rows;
    let charges = [0, 1].map(|at| format!("{} {} {}", rows[at].interest, rows[at].vat, rows[at].balance));
    assert_eq!(charges, ["500.00 80.00 8580.00", "171.60 27.46 6779.06"]);
}

#[test]
fn the_yearly_return_is_the_loans_effective_rate_less_its_fee() {
    let [car, house] = references();
    let yearly = |mode, debt| prepay(mode, 5_000).on(debt).unwrap().yearly_return_pct.unwrap();
    for &mode in Mode::ALL {
        // (1 + 0.14 / 12)^12 is 1.1493, and (1 + 0.105 / 12)^12 is 1.1102.
        assert_eq!(yearly(mode, &car).to_string(), "14.93");
        assert!((Decimal::new(1075, 2)..Decimal::new(1102, 2)).contains(&yearly(mode, &house)));
    }
    assert_eq!(prepay(Mode::ReduceTerm, 0).on(&car).unwrap().yearly_return_pct, None);
    assert_eq!(reinvested_cetes_pct(Decimal::new(89, 1)).unwrap().to_string(), "9.38");
}

#[test]
fn the_verdict_gives_the_true_reason() {
    let lump = prepay(Mode::ReduceTerm, 20_000);
    let [car, house] = references();
    let costly = Debt { prepayment_fee_pct: 50.into(), ..car.clone() };
    for (debts, reason) in [
        (vec![car.clone(), house], "“house”, $71,969.97, because there you avoid interest for longer"),
        (vec![car.clone(), debt("low", 60_000, "9", 3_500)], "its rate is 14% against 9% for “low”"),
        (
            vec![car.clone(), debt("card", 2_000, "60", 400)],
            "Clear “card” and put the $18,000.00 left over into “car”",
        ),
        (vec![car, costly.clone()], "with all its costs it returns 14.93%"),
        (vec![costly], "saves nothing"),
    ] {
        assert!(why(&lump, &debts).contains(reason), "{}", why(&lump, &debts));
    }
}

fn car_and_card(card_payment: i64) -> [Debt; 2] {
    [
        Debt { prepayment_fee_pct: 2.into(), ..debt("car", 150_000, "13.5", 4_500) },
        Debt { vat_pct: 16.into(), ..debt("card", 35_000, "42", card_payment) },
    ]
}

#[test]
fn the_start_is_that_of_the_whole_plan_that_costs_least() {
    let (monthly, debts) = (prepay(Mode::ExtraMonthly, 1_000), car_and_card(2_500));
    let ranked = monthly.rank(&debts);
    assert_eq!(ranked[0].debt.name, "car");
    let hundreds =
        |start: &Start| (start.loan.debt.name.clone(), (start.plan.unwrap().cost.minor() + 5_000) / 10_000);
    let starts: Vec<_> = monthly.starts(&ranked).iter().map(hundreds).collect();
    assert_eq!(starts, [("card".into(), 416), ("car".into(), 476)]);
    assert!(why(&monthly, &debts).starts_with("Start with “card”"));
}

#[test]
fn what_is_left_of_a_single_sum_counts_for_the_loan_that_it_cleared() {
    let debts =
        [debt("car", 60_000, "14", 3_500), debt("card", 2_000, "60", 400), debt("cheap", 9_000, "1", 900)];
    for mode in [Mode::ReduceTerm, Mode::ReducePayment] {
        let lump = prepay(mode, 20_000);
        let net = |pesos, debt| prepay(mode, pesos).on(debt).unwrap().net;
        let first = lump.starts(&lump.rank(&debts)).remove(0);
        assert_eq!(first.loan.debt.name, "card");
        assert_eq!(first.plan.unwrap().saving, net(2_000, &debts[1]) + net(18_000, &debts[0]));
    }
}

#[test]
fn a_sum_that_clears_every_debt_says_so() {
    let (lump, debts) = (prepay(Mode::ReduceTerm, 500_000), car_and_card(2_500));
    assert!(why(&lump, &debts).contains("$315,000.00 is left over"), "{}", why(&lump, &debts));
    assert_eq!(lump.starts(&lump.rank(&debts))[0].loan.debt.name, "card");
}

#[test]
fn a_debt_that_grows_comes_first_with_the_least_payment_that_works() {
    let debts = car_and_card(1_400);
    for &mode in Mode::ALL {
        let said = why(&prepay(mode, 1_000), &debts);
        assert!(said.starts_with("“card” comes first") && said.contains("at least $1,421.01"), "{said}");
    }
    let (house, rates) = (debt("house", 850_000, "10.5", 5_000), Rates::default());
    for months in [36, 600] {
        let ends = |payment| {
            Debt { payment, ..house.clone() }.schedule(&rates).is_ok_and(|it| it.months() <= months)
        };
        let least = house.least_payment(&rates, months);
        assert!(ends(least) && !ends(least - Money::from_minor(1)));
    }
}

#[test]
fn highest_rate_first_costs_less_and_smallest_first_ends_one_sooner() {
    let debts = [debt("small", 8_000, "10", 400), debt("dear", 40_000, "50", 2_200)];
    let plan = |pesos, strategy| pay_off(&debts, Money::from_units(pesos), strategy);
    let (by_rate, by_size) = (plan(5_000, HighestRate).unwrap(), plan(5_000, SmallestBalance).unwrap());
    assert!(by_rate.cost < by_size.cost);
    assert_eq!((by_rate.order[0].0.as_str(), &by_size.order[0]), ("dear", &("small".to_owned(), 3)));
    assert_eq!(plan(2_599, HighestRate), None);
}

prop_compose! {
    /// Its payment is its first month's charges and some of the balance.
    fn payable()(
        minor in 100_000..500_000_000i64, rate in 0..9_000i64, share in 2..300i64, vat in any::<bool>(), fee in 0..4u8,
    ) -> Debt {
        let debt = Debt {
            balance: Money::from_minor(minor),
            annual_rate_pct: Decimal::new(rate, 2),
            vat_pct: if vat { 16.into() } else { Decimal::ZERO },
            prepayment_fee_pct: fee.into(),
            ..Debt::default()
        };
        let (interest, vat) = debt.charges(debt.balance, debt.annual_rate_pct);
        Debt { payment: interest + vat + Money::from_minor(minor / share), ..debt }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn the_principal_paid_is_the_balance(debt in payable(), mode in 0..3usize, pesos in 0..600_000i64) {
        let it = prepay(Mode::ALL[mode], pesos).on(&debt).unwrap();
        prop_assert_eq!(it.before.total(|row| row.principal), debt.balance);
        prop_assert_eq!(it.after.total(|row| row.principal) + it.prepaid, debt.balance);
        prop_assert!(it.after.months() <= it.before.months());
    }

    #[test]
    fn more_prepayment_never_costs_more_interest(
        debt in payable(), mode in 0..3usize, less in 0..10_000_000i64, step in 1..1_000_000i64,
    ) {
        let mode = Mode::ALL[mode];
        // A lower payment is rounded to the cent, which can outweigh a step that is tiny beside the balance.
        let step = if mode == Mode::ReducePayment { step.max(debt.balance.minor() / 20) } else { step };
        let interest = |minor| {
            Prepayment { amount: Money::from_minor(minor), ..prepay(mode, 0) }.on(&debt).unwrap().after.interest()
        };
        prop_assert!(interest(less + step) <= interest(less));
    }

    #[test]
    fn a_plan_for_one_loan_at_its_own_payment_is_its_schedule(debt in payable()) {
        let schedule = debt.schedule(&Rates::default()).unwrap();
        let plan = pay_off(std::slice::from_ref(&debt), debt.payment, HighestRate).unwrap();
        prop_assert_eq!((plan.months(), plan.cost), (schedule.months(), schedule.interest()));
    }
}
