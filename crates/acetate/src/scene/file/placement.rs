//! The ways in which a movie places its nodes, beyond a matrix. `acetate reduce` needs them to copy a frame exactly.

use acetate_scene::{Matrix3D, Node, Perspective, PixelSnapping};

use super::value::{Table, Value};
use crate::{Matrix, Point, Result};

pub(super) const KEYS: &[&str] =
    &["depth", "clip-depth", "pixel-snapping", "sliced-by-parent", "transform-3d", "perspective"];

const SNAPPINGS: &[(&str, PixelSnapping)] =
    &[("never", PixelSnapping::Never), ("auto", PixelSnapping::Auto), ("always", PixelSnapping::Always)];

pub(super) fn read(table: &Table, node: &mut Node) -> Result<()> {
    node.depth = table.read("depth", Value::integer)?.unwrap_or(0);
    node.clip_depth = table.read("clip-depth", Value::integer)?;
    node.pixel_snapping = table.read("pixel-snapping", |value| value.choice(SNAPPINGS))?.unwrap_or_default();
    node.sliced_by_parent = table.read("sliced-by-parent", Value::flag)?.unwrap_or(false);
    node.matrix_3d = table.read("transform-3d", matrix_3d)?.map(Box::new);
    node.perspective = table.read("perspective", perspective)?.map(Box::new);
    Ok(())
}

fn matrix_3d(value: Value) -> Result<Matrix3D> {
    let numbers = value.numbers::<16>()?;
    Ok(Matrix3D { columns: std::array::from_fn(|column| numbers.as_chunks().0[column]) })
}

fn perspective(value: Value) -> Result<Perspective> {
    let [x, y, focal_length] = value.numbers()?;
    if focal_length <= 0.0 {
        return Err(value.error("the focal length must be above 0"));
    }
    Ok(Perspective { center: Point::new(x, y), focal_length })
}

/// How a stage is fitted to a viewport.
pub(super) fn view(value: Value) -> Result<Matrix> {
    let matrix = value.matrix()?;
    let is_upright = matrix.is_finite() && matrix.b == 0.0 && matrix.c == 0.0 && matrix.a > 0.0 && matrix.d > 0.0;
    if is_upright { Ok(matrix) } else { Err(value.error("a view may only scale and move")) }
}
