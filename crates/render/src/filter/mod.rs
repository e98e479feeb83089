//! Flash's filters, applied to the picture of a pass.

mod blur;
mod box_line;
mod color_matrix;
mod convolution;
mod effect;
mod picture;
mod reach;

use acetate_scene::Filter;
pub(crate) use blur::{Lines, Planes};
pub(crate) use picture::Picture;
pub(crate) use reach::{bounds, source_area, work};

use crate::PixelRect;
use crate::crew::Crew;

/// Applies `filters` to `picture`, which lies at `frame` and is transparent outside `content`.
pub(crate) fn apply(
    crew: &mut Crew,
    filters: &[Filter],
    zoom: f64,
    picture: &mut Picture,
    frame: PixelRect,
    mut content: PixelRect,
) {
    let mut planes = std::mem::take(&mut crew.workers[0].planes);
    for filter in filters {
        content = reach::grown(filter, content, zoom);
        let area = content.intersection(frame).shifted(-frame.left, -frame.top);
        if area.is_empty() {
            continue;
        }
        match filter {
            Filter::Blur(blur) => blur::blur_colors(crew, &mut planes, blur, zoom, picture, area),
            Filter::Effect(effect) => effect::apply(crew, &mut planes, effect, zoom, picture, area),
            Filter::ColorMatrix(matrix) => color_matrix::apply(crew, matrix, picture, area),
            Filter::Convolution(convolution) => convolution::apply(crew, &mut planes, convolution, picture, area),
        }
    }
    crew.workers[0].planes = planes;
}
