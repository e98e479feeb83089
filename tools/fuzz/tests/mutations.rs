//! A quick, seeded taste of the fuzzers.

use acetate_fuzz::TARGETS;

#[test]
fn good_inputs_work_and_damaged_ones_do_not_panic() {
    for target in TARGETS {
        let (seeds, mut rng) = ((target.seeds)(), fastrand::Rng::with_seed(11));
        (target.run)(&seeds[0]).expect(target.name);
        for _ in 0..200 {
            let mut input = seeds[rng.usize(..seeds.len())].clone();
            for _ in 0..rng.u8(1..5) {
                let (at, other) = (rng.usize(..input.len()), rng.usize(..input.len()));
                match rng.u8(..8) {
                    0 => input.truncate(at + 1),
                    1 => input.insert(at, input[other]),
                    2 | 3 => input[at] = input[other],
                    4 => input[at] = [0, 0x7F, 0x80, 0xFF][rng.usize(..4)],
                    _ => input[at] ^= 1 << rng.u8(..8),
                }
            }
            let outcome = std::panic::catch_unwind(|| drop((target.run)(&input)));
            assert!(outcome.is_ok(), "{} panicked on {}", target.name, input.escape_ascii());
        }
    }
}
