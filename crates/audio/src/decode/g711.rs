//! ITU-T G.711: each byte is a sign, a segment of three bits and a step of four within it.

pub(super) fn a_law(byte: u8) -> i16 {
    let (is_positive, segment, step) = fields(byte ^ 0x55);
    let size = if segment == 0 { 16 * step + 8 } else { (16 * step + 264) << (segment - 1) };
    if is_positive { size } else { -size }
}

pub(super) fn mu_law(byte: u8) -> i16 {
    const BIAS: i16 = 132;
    let (is_negative, segment, step) = fields(!byte);
    let size = ((8 * step + BIAS) << segment) - BIAS;
    if is_negative { -size } else { size }
}

fn fields(byte: u8) -> (bool, u8, i16) {
    (byte >= 0x80, byte >> 4 & 7, (byte & 15).into())
}
