//! Colours as CSS writes them.

use crate::{Color, Error, ErrorKind, Result};

/// Reads a CSS colour: a name, `#rgb`, `#rrggbb` (both with optional alpha), `rgb()`, `rgba()`,
/// `hsl()` or `hsla()`.
///
/// ```
/// assert_eq!(acetate::parse_color("#ff634780")?, acetate::Color::rgba(255, 99, 71, 128));
/// # Ok::<(), acetate::Error>(())
/// ```
pub fn parse_color(text: &str) -> Result<Color> {
    let color = csscolorparser::parse(text).map_err(|_| {
        Error::new(
            ErrorKind::Format,
            format!("{text:?} is not a colour such as \"tomato\", \"#ff6347\" or \"rgb(255 99 71 / 50%)\""),
        )
    })?;
    Ok(color.to_rgba8().into())
}
