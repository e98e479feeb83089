//! Vectors as plain arrays.

/// The dot product.
pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The cross product.
pub fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// How long it is.
pub fn length<const N: usize>(vector: [f64; N]) -> f64 {
    dot(vector, vector).sqrt()
}

/// With a length of 1, unless it has none.
pub fn normalized<const N: usize>(vector: [f64; N]) -> [f64; N] {
    let length = length(vector);
    if length > 0.0 { vector.map(|element| element / length) } else { vector }
}
