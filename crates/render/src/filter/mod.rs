//! Flash's filters, applied to the picture of a pass.

mod blur;
mod box_line;
mod color_matrix;
mod convolution;
mod displacement;
mod effect;
mod reach;
mod silhouette;

use acetate_scene::Filter;
pub(crate) use reach::{bounds, source_area, work};

use crate::PixelRect;
use crate::block::Block;
use crate::executor::Executor;
use crate::picture::{Offscreen, OwnedTile};

/// A worker's scratch lines.
#[derive(Default)]
pub(crate) struct Lines {
    line: box_line::Line,
    alphas: [Vec<u8>; 4],
}

/// Scratch memory as large as a picture, shared by the workers that filter it.
#[derive(Default)]
pub(crate) struct Planes {
    pub rows: Vec<Block>,
    /// One column after another, so that each worker writes a stretch of its own.
    columns: Vec<Block>,
    tile_columns: Vec<OwnedTile>,
}

impl Planes {
    pub fn bytes(&self) -> usize {
        (self.rows.capacity() + self.columns.capacity()) * size_of::<Block>()
    }
}

/// Applies `filters` to `picture`, which lies at `frame` and is transparent outside `content`.
pub(crate) fn apply(
    executor: &mut Executor,
    filters: &[Filter],
    zoom: f64,
    picture: &mut Offscreen,
    frame: PixelRect,
    mut content: PixelRect,
) {
    let mut planes = std::mem::take(&mut executor.workers[0].planes);
    for filter in filters {
        content = reach::grown(filter, content, zoom);
        let area = content.intersection(frame).shifted(-frame.left, -frame.top);
        if area.is_empty() {
            continue;
        }
        match filter {
            Filter::Blur(blur) => blur::apply(executor, &mut planes, blur, zoom, picture),
            Filter::Effect(effect) => effect::apply(executor, &mut planes, effect, zoom, picture, area),
            Filter::ColorMatrix(matrix) => color_matrix::apply(executor, matrix, picture, area),
            Filter::Convolution(convolution) => convolution::apply(executor, &mut planes, convolution, picture, area),
            Filter::DisplacementMap(map) => displacement::apply(executor, &mut planes, map, zoom, picture, area),
        }
    }
    executor.workers[0].planes = planes;
}
