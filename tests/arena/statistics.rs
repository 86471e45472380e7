//! The statistics against published values and against simulated matches.

use fastrand::Rng;
use fivefold::arena::stats::{Elo, Hypothesis, Pairs, Sprt, SprtState, expected_score, ratings};

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

fn covers(elo: Elo, truth: f64) -> bool {
    (elo.low..=elo.high).contains(&truth)
}

/// A pair's half points. Each game's expected score is that of `elo`, give or take what the
/// opening is worth to one colour, which makes the two games depend on each other.
fn simulate_pair(rng: &mut Rng, elo: f64, draw_rate: f64) -> usize {
    let score = expected_score(elo);
    let bias = rng.f64() * (score.min(1.0 - score) - draw_rate / 2.0);
    let mut game = |score: f64| match rng.f64() {
        luck if luck < score - draw_rate / 2.0 => 2,
        luck if luck < score + draw_rate / 2.0 => 1,
        _ => 0,
    };
    game(score + bias) + game(score - bias)
}

fn simulate_match(rng: &mut Rng, pair_count: usize, elo: f64, draw_rate: f64) -> Pairs {
    let mut pairs = Pairs::default();
    (0..pair_count).for_each(|_| pairs.add(simulate_pair(rng, elo, draw_rate)));
    pairs
}

#[test]
fn two_wins_and_eight_draws_are_seventy_elo() {
    let pairs = Pairs([0, 0, 3, 2, 0]);
    assert_near(pairs.score().unwrap(), 0.6, 1e-12);
    assert_near(pairs.elo().unwrap().value, 70.4, 0.05);
    let [lower, upper] = "0,5".parse::<Sprt>().unwrap().bounds();
    assert_near(lower, -2.944, 0.001);
    assert_near(upper, 2.944, 0.001);
}

/// The figures that fastchess publishes for these counts.
#[test]
fn elo_and_llr_match_published_values() {
    for (counts, value, margin) in
        [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
    {
        let elo = Pairs(counts).elo().unwrap();
        assert_near(elo.value, value, 0.01);
        assert_near((elo.high - elo.low) / 2.0, margin, margin * 0.015);
    }
    for (counts, test, llr) in
        [([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07), ([871, 26175, 55983, 26678, 821], "0,2", -4.98)]
    {
        assert_near(test.parse::<Sprt>().unwrap().log_likelihood_ratio(&Pairs(counts)), llr, 0.01);
    }
}

#[test]
fn one_sided_results_give_honest_intervals_and_end_the_test() {
    assert_eq!(Pairs::default().elo(), None);
    let [losses, draws, wins] =
        [[9, 0, 0, 0, 0], [0, 0, 9, 0, 0], [0, 0, 0, 0, 9]].map(|n| Pairs(n).elo().unwrap());
    assert!(wins.value == f64::INFINITY && wins.high == f64::INFINITY && (100.0..400.0).contains(&wins.low));
    assert_near(losses.high, -wins.low, 1e-6);
    assert!(draws.value == 0.0 && draws.low < -20.0 && draws.high > 20.0);
    for (half_points, verdict) in [(0, Hypothesis::H0), (2, Hypothesis::H0), (4, Hypothesis::H1)] {
        for test in ["0,5", "0,1000,0.4,0.4"] {
            let mut state = SprtState::new(test.parse().unwrap());
            state.add(half_points);
            assert_eq!(state.verdict, None);
            (0..1000).for_each(|_| state.add(half_points));
            assert_eq!(state.verdict, Some(verdict));
        }
    }
}

#[test]
fn the_interval_covers_the_true_elo_95_times_in_100() {
    let mut rng = Rng::with_seed(1);
    for (pair_count, elo, draw_rate) in
        [(20, 0.0, 0.0), (50, 150.0, 0.02), (100, -30.0, 0.5), (500, 10.0, 0.05)]
    {
        let trials = (0..2000).map(|_| simulate_match(&mut rng, pair_count, elo, draw_rate).elo().unwrap());
        let coverage = trials.filter(|&estimate| covers(estimate, elo)).count() as f64 / 2000.0;
        println!("{pair_count} pairs at {elo} Elo: coverage {coverage}");
        assert_near(coverage, 0.95, 0.017);
    }
}

#[test]
fn sprt_keeps_its_error_rates() {
    let mut rng = Rng::with_seed(2);
    let test: Sprt = "0,30,0.05,0.1".parse().unwrap();
    for (elo, mistake, rate) in
        [(test.elo0, Hypothesis::H1, test.alpha), (test.elo1, Hypothesis::H0, test.beta)]
    {
        let mut verdict = || {
            let mut state = SprtState::new(test);
            while state.verdict.is_none() {
                state.add(simulate_pair(&mut rng, elo, 0.05));
            }
            state.verdict
        };
        let observed = (0..2000).filter(|_| verdict() == Some(mistake)).count() as f64 / 2000.0;
        println!("{mistake:?} at {elo} Elo: {observed}");
        assert!((0.6 * rate..1.2 * rate).contains(&observed), "{observed} against {rate}");
    }
}

#[test]
fn ratings_cover_the_truth_in_round_robins_and_gauntlets() {
    let mut rng = Rng::with_seed(3);
    let truth = [120.0, 30.0, -40.0, -110.0];
    let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for pairings in [&pairings[..], &pairings[..3]] {
        let mut covered = 0;
        for _ in 0..1000 {
            let play =
                |&[a, b]: &[usize; 2]| ([a, b], simulate_match(&mut rng, 50, truth[a] - truth[b], 0.05));
            let estimates = ratings(4, &pairings.iter().map(play).collect::<Vec<_>>(), None).unwrap();
            covered += estimates.into_iter().zip(truth).filter(|&(elo, truth)| covers(elo, truth)).count();
        }
        println!("{} pairings: coverage {}", pairings.len(), covered as f64 / 4000.0);
        assert_near(covered as f64 / 4000.0, 0.95, 0.017);
    }
}

#[test]
fn ratings_stay_finite_for_perfect_scores_and_wait_for_every_engine() {
    let sweep = Pairs([0, 0, 0, 0, 5000]);
    let estimates = ratings(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)], None).unwrap();
    assert!(
        estimates.is_sorted_by(|a, b| a.value > b.value) && estimates.iter().all(|elo| elo.high.is_finite())
    );
    assert_eq!(ratings(3, &[([0, 1], sweep), ([0, 2], Pairs::default())], None), None);
}

#[test]
fn ratings_from_a_pinned_engine_cover_the_true_differences() {
    let mut rng = Rng::with_seed(4);
    let truth = [120.0, 0.0, -40.0];
    let mut covered = 0;
    for _ in 0..1000 {
        let results =
            [[0, 1], [0, 2]].map(|[a, b]| ([a, b], simulate_match(&mut rng, 50, truth[a] - truth[b], 0.05)));
        let estimates = ratings(3, &results, Some(1)).unwrap();
        assert_eq!(estimates[1], Elo::ZERO);
        covered += [0, 2].iter().filter(|&&engine| covers(estimates[engine], truth[engine])).count();
    }
    println!("pinned: coverage {}", covered as f64 / 2000.0);
    assert_near(covered as f64 / 2000.0, 0.95, 0.017);
}
