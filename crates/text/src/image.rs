//! The pictures that `<img>` puts in text.

use acetate_scene::{Rect, Shape};

/// The gap that Flash leaves around a picture, unless the tag names another.
const USUAL_GAP: f64 = 8.0;
/// Lengths are held to this, so that no sum of them overflows.
const LONGEST: f64 = 100_000.0;

/// An `<img>` tag. In the text it stands as one space.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageTag {
    /// A linkage name or an address.
    pub source: String,
    /// The name by which scripts know it.
    pub id: Option<String>,
    pub(crate) width: Option<f64>,
    pub(crate) height: Option<f64>,
    pub(crate) flow: Flow,
    pub(crate) horizontal_gap: f64,
    /// On the baseline, how far the picture is raised.
    pub(crate) vertical_gap: f64,
}

/// How text goes round a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// Flash's pictures stand at one side, and lines are shortened beside them.
    Left,
    Right,
    /// Scaleform's stand in the line, like a letter.
    Baseline,
}

impl ImageTag {
    pub(crate) fn read(attributes: &[(String, String)], is_scaleform: bool) -> Option<Self> {
        let text = |name: &str| attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim());
        let length = |name: &str| text(name)?.parse().ok().filter(|length: &f64| length.abs() < LONGEST);
        let flow = match text("align").map(str::to_ascii_lowercase).as_deref() {
            _ if is_scaleform => Flow::Baseline,
            Some("baseline") => Flow::Baseline,
            Some("right") => Flow::Right,
            _ => Flow::Left,
        };
        let usual_gap = if flow == Flow::Baseline { 0.0 } else { USUAL_GAP };
        Some(Self {
            source: text("src")?.into(),
            id: text("id").filter(|id| !id.is_empty()).map(String::from),
            width: length("width").filter(|&width| width > 0.0),
            height: length("height").filter(|&height| height > 0.0),
            flow,
            horizontal_gap: length("hspace").unwrap_or(usual_gap),
            vertical_gap: length("vspace").unwrap_or(usual_gap),
        })
    }

    /// Its box, with the origin at the top-left corner. One side given, the other keeps the proportion.
    pub(crate) fn size(&self, picture: Option<&Shape>) -> Rect {
        let own = picture.map(Shape::bounds).filter(|bounds| bounds.width() > 0.0 && bounds.height() > 0.0);
        let (width, height) = match (self.width, self.height, own) {
            (Some(width), None, Some(own)) => (width, width * own.height() / own.width()),
            (None, Some(height), Some(own)) => (height * own.width() / own.height(), height),
            (None, None, Some(own)) => (own.width(), own.height()),
            (width, height, _) => (width.unwrap_or(0.0), height.unwrap_or(0.0)),
        };
        Rect::new(0.0, 0.0, width, height)
    }

    /// The tag as `htmlText` gives it back.
    pub(crate) fn write(&self) -> String {
        let escape = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;");
        let mut tag = format!(r#"<IMG SRC="{}""#, escape(&self.source));
        let usual_gap = if self.flow == Flow::Baseline { 0.0 } else { USUAL_GAP };
        let unusual = |gap: f64| Some(gap).filter(|&gap| gap != usual_gap);
        let lengths = [
            ("WIDTH", self.width),
            ("HEIGHT", self.height),
            ("VSPACE", unusual(self.vertical_gap)),
            ("HSPACE", unusual(self.horizontal_gap)),
        ];
        tag.extend(lengths.into_iter().filter_map(|(name, length)| Some(format!(r#" {name}="{}""#, length?))));
        tag.extend(self.id.iter().map(|id| format!(r#" ID="{}""#, escape(id))));
        tag + match self.flow {
            Flow::Left => ">",
            Flow::Right => r#" ALIGN="right">"#,
            Flow::Baseline => r#" ALIGN="baseline">"#,
        }
    }
}
