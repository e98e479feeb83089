use std::convert::Infallible;

use acetate_script::sort::{quicksort, quicksort_consistent};

#[test]
fn the_fast_sort_leaves_ties_where_quicksort_does() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let distinct = random.u8(1..30);
        let keys: Vec<u8> = (0..random.usize(..60)).map(|_| random.u8(..distinct)).collect();
        let mut expected: Vec<usize> = (0..keys.len()).collect();
        quicksort(&mut expected, |&a, &b| Ok::<_, Infallible>(keys[a].cmp(&keys[b]))).unwrap();
        assert!(expected.is_sorted_by_key(|&index| keys[index]));
        assert_eq!(quicksort_consistent(&keys, u8::cmp), expected, "{keys:?}");
    }
}

#[test]
fn many_ties_take_few_comparisons() {
    let keys: Vec<u32> = (0..50_000).map(|index| index % 3).collect();
    let mut comparisons = 0;
    quicksort_consistent(&keys, |a, b| {
        comparisons += 1;
        a.cmp(b)
    });
    assert!(comparisons < 20 * keys.len(), "{comparisons}");
}

#[test]
fn a_failing_comparison_ends_the_sort() {
    assert_eq!(quicksort(&mut [2, 1, 3], |_, _| Err("thrown")), Err("thrown"));
}
