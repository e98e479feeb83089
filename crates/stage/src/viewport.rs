//! How the stage lies in the host's picture.

use acetate_scene::{Matrix, Rect};

/// What scripts call the two ends of each axis.
const EDGE_LETTERS: [[char; 2]; 2] = [['L', 'R'], ['T', 'B']];

/// How the stage is scaled to a viewport of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleMode {
    /// As large as fits, in proportion.
    #[default]
    ShowAll,
    /// As small as covers the viewport, in proportion.
    NoBorder,
    /// Stretched to the viewport.
    ExactFit,
    /// Not at all: the movie lays itself out.
    NoScale,
}

/// Where the stage lies along one axis of a viewport that it does not fill exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alignment {
    /// At the left or the top.
    Start,
    /// In the middle.
    #[default]
    Center,
    /// At the right or the bottom.
    End,
}

/// The host's picture, and the rules by which the stage is fitted to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The part of the movie that is fitted.
    pub stage: Rect,
    /// The picture's width and height, in pixels.
    pub size: [u32; 2],
    /// The picture's pixels to one of the stage's under [`ScaleMode::NoScale`].
    pub pixel_ratio: f64,
    /// How it is scaled.
    pub scale_mode: ScaleMode,
    /// Where it lies, horizontally and vertically.
    pub alignment: [Alignment; 2],
    /// Whether a script has named both edges of an axis, which it reads back.
    pub names_both_edges: [bool; 2],
    /// What the host has told scripts is safe to draw in.
    pub safe_area: Option<Rect>,
}

impl Viewport {
    /// A viewport of the stage's own size.
    pub fn new(stage: Rect) -> Self {
        let size = [stage.width(), stage.height()].map(|length| (length as u32).max(1));
        Self {
            stage,
            size,
            pixel_ratio: 1.0,
            scale_mode: ScaleMode::ShowAll,
            alignment: [Alignment::Center; 2],
            names_both_edges: [false; 2],
            safe_area: None,
        }
    }

    /// Aligns the stage as `Stage.align` does, to the edges whose letters are in `edges`. Of two
    /// opposite edges, the left or the top wins.
    pub fn align_to(&mut self, edges: &str) {
        let named = EDGE_LETTERS.map(|axis| axis.map(|letter| edges.to_ascii_uppercase().contains(letter)));
        self.names_both_edges = named.map(|[start, end]| start && end);
        self.alignment = named.map(|edges| match edges {
            [true, _] => Alignment::Start,
            [_, true] => Alignment::End,
            _ => Alignment::Center,
        });
    }

    /// Whether `Stage.align` has this letter.
    pub fn is_aligned_to(&self, edge: char) -> bool {
        (0..2).any(|axis| {
            let [start, end] = EDGE_LETTERS[axis];
            match self.alignment[axis] {
                Alignment::Start => edge == start || (edge == end && self.names_both_edges[axis]),
                Alignment::Center => false,
                Alignment::End => edge == end,
            }
        })
    }

    /// The size that scripts are told the stage has.
    pub fn stage_size(&self) -> [f64; 2] {
        match self.scale_mode {
            ScaleMode::NoScale => self.size.map(|side| f64::from(side) / self.pixel_ratio),
            _ => [self.stage.width(), self.stage.height()],
        }
    }

    /// The part of the stage's space that the picture shows.
    pub fn visible_rect(&self) -> Rect {
        let picture = Rect::new(0.0, 0.0, self.size[0].into(), self.size[1].into());
        self.matrix().inverse().unwrap_or_default().apply_rect(picture)
    }

    /// The host's safe area, or else the stage.
    pub fn safe_rect(&self) -> Rect {
        self.safe_area.unwrap_or(self.stage)
    }

    /// From the stage's space to the picture's pixels.
    pub fn matrix(&self) -> Matrix {
        let (stage, size) = ([self.stage.width(), self.stage.height()], self.size.map(f64::from));
        let [x, y] = [0, 1].map(|axis| if stage[axis] > 0.0 { size[axis] / stage[axis] } else { self.pixel_ratio });
        let scale = match self.scale_mode {
            ScaleMode::ShowAll => [x.min(y); 2],
            ScaleMode::NoBorder => [x.max(y); 2],
            ScaleMode::ExactFit => [x, y],
            ScaleMode::NoScale => [self.pixel_ratio; 2],
        };
        let origin = if self.stage.is_empty() { [0.0; 2] } else { [self.stage.left, self.stage.top] };
        let [left, top] = [0, 1].map(|axis| {
            let spare = size[axis] - stage[axis] * scale[axis];
            // Whole pixels keep a movie that is not scaled as sharp as at its own size.
            let margin = match self.alignment[axis] {
                Alignment::Start => 0.0,
                Alignment::Center => (spare / 2.0).round(),
                Alignment::End => spare.round(),
            };
            margin - origin[axis] * scale[axis]
        });
        Matrix::new(scale[0], 0.0, 0.0, scale[1], left, top)
    }
}
