//! Deflate's canonical Huffman codes (RFC 1951, 3.2.2).

/// With its bits reversed, ready to be written from the lowest up. A symbol that is not used has no bits.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub value: u16,
    pub bits: u8,
}

/// A code of at most `most_bits` for each symbol that has a count. There must be two such at least.
pub fn codes<const SYMBOLS: usize>(counts: &[u32; SYMBOLS], most_bits: u8) -> [Code; SYMBOLS] {
    let mut used: Vec<_> = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0).collect();
    used.sort_by_key(|&symbol| counts[symbol]);
    // The tree gets flatter as the rarest symbols are made to count for more.
    let mut least_count = counts.iter().sum::<u32>() >> most_bits;
    let depths = loop {
        let depths = leaf_depths(used.iter().map(|&symbol| counts[symbol].max(least_count).into()).collect());
        if depths.iter().all(|&depth| depth <= most_bits) {
            break depths;
        }
        least_count = least_count.saturating_mul(2).max(2);
    };

    let mut codes = [Code::default(); SYMBOLS];
    let mut of_length = [0_u32; 16];
    for (&symbol, depth) in used.iter().zip(depths) {
        codes[symbol].bits = depth;
        of_length[usize::from(depth)] += 1;
    }
    let mut next_value = [0_u32; 16];
    for bits in 1..16 {
        next_value[bits] = (next_value[bits - 1] + of_length[bits - 1]) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.bits > 0) {
        let value = &mut next_value[usize::from(code.bits)];
        code.value = (*value as u16).reverse_bits() >> (16 - code.bits);
        *value += 1;
    }
    codes
}

/// How deep in Huffman's tree each of these rising weights lies.
fn leaf_depths(mut weights: Vec<u64>) -> Vec<u8> {
    let leaves = weights.len();
    let root = 2 * leaves - 2;
    let mut parents = vec![root; root];
    // Branches are made in rising order too, so the lightest node is the next leaf or the next branch.
    let mut next_leaf = 0;
    let mut next_branch = leaves;
    for parent in leaves..=root {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf =
                next_leaf < leaves && (next_branch == parent || weights[next_leaf] <= weights[next_branch]);
            let next = if takes_leaf { &mut next_leaf } else { &mut next_branch };
            weight += weights[*next];
            parents[*next] = parent;
            *next += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; root + 1];
    for node in (0..root).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

#[cfg(test)]
mod tests {
    #[test]
    fn codes_are_complete_and_within_the_limit_however_skewed_the_counts() {
        let mut random = fastrand::Rng::with_seed(20);
        for most_bits in [7, 14].repeat(100) {
            let mut counts = [0; 60].map(|_| random.u32(..1 << 24) >> random.u32(..30));
            counts[..2].fill(1);
            let codes = super::codes(&counts, most_bits);
            assert!(
                codes.iter().zip(counts).all(|(code, count)| code.bits <= most_bits && (code.bits > 0) == (count > 0))
            );
            let shares = codes.iter().filter(|code| code.bits > 0).map(|code| 1 << (most_bits - code.bits));
            assert_eq!(shares.sum::<u32>(), 1 << most_bits);
        }
    }
}
