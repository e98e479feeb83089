//! `drawTriangles`.
//!
//! A textured triangle is a fill whose bitmap is placed by a matrix of its own. No matrix can
//! foreshorten, so where the `t`s of a mesh differ, its triangles are cut into smaller ones. All are
//! cut alike, so that neighbours still meet in the same points.

use std::sync::Arc;

use acetate_avm2::{Object, Result, Value, Vm};
use acetate_scene::{BitmapPaint, Draw, FillRule, Matrix, Paint, PathBuilder, Point, Rect};

use super::constants::{CULLINGS, meaning};
use super::path::point;
use super::{draw, instance};
use crate::geom::numbers_in;

/// A mesh is cut into no more pieces than this, unless it has more to begin with.
const MOST_PIECES: usize = 4096;

/// The most cuts along a side.
const FINEST: usize = 24;

/// How many steps of a path a fill of its own costs about as much as.
const STEPS_PER_FILL: usize = 8;

#[derive(Clone, Copy)]
struct Vertex {
    place: Point,
    /// The place on the bitmap, from 0 to 1.
    uv: Point,
    /// The reciprocal of the depth.
    t: f64,
}

type Triangle = [Vertex; 3];

pub fn draw_triangles(vm: &mut Vm, this: Object, values: [Value; 4]) -> Result<Value> {
    let [.., uvt_data, culling] = values;
    let culled_sign = meaning(vm, culling, &CULLINGS).ok_or_else(|| vm.argument_error(2004, &[]))?;
    let mut triangles = read_mesh(vm, values)?;
    triangles.retain(|triangle| area(triangle) * culled_sign <= 0.0);
    let id = instance(vm, this)?;
    let paint = vm.core.stage.drawing(id).and_then(|drawing| drawing.fill_paint()).cloned();
    let cuts = cuts(&triangles);
    draw(vm, this, triangles.len() * cuts * cuts * STEPS_PER_FILL, |drawing| {
        for triangle in &triangles {
            match &paint {
                Some(Paint::Bitmap(paint)) if !uvt_data.is_nullish() => {
                    for piece in pieces(triangle, cuts).filter_map(|piece| textured(&piece, paint)) {
                        drawing.add_fill(piece);
                    }
                }
                Some(paint) => drawing.add_fill(fill(triangle, paint.clone())),
                None => {}
            }
            drawing.add_outline(&triangle.map(|vertex| vertex.place));
        }
    })
}

/// It ends at the first index that names no vertex.
fn read_mesh(vm: &mut Vm, [vertices, indices, uvt_data, _]: [Value; 4]) -> Result<Vec<Triangle>> {
    let mut read = |vector: Value| vector.as_object().map(|vector| numbers_in(vm, vector)).transpose();
    let coordinates = read(vertices)?.unwrap_or_default();
    let indices = read(indices)?;
    let uvt_data = read(uvt_data)?.unwrap_or_default();
    let count = coordinates.len() / 2;
    let indices = indices.unwrap_or_else(|| (0..count).map(|index| index as f64).collect());
    let stride = uvt_data.len().checked_div(count).unwrap_or(0).min(3);
    let ((places, []), (corners, [])) = (coordinates.as_chunks::<2>(), indices.as_chunks::<3>()) else {
        return Err(vm.argument_error(2004, &[]));
    };
    vm.reserve(corners.len() * size_of::<Triangle>())?;
    let vertex = |index: f64| {
        let index = usize::try_from(index as i64).ok()?;
        let place = point(*places.get(index)?);
        Some(match uvt_data[index * stride..][..stride] {
            [u, v, t] => Vertex { place, uv: Point::new(u, v), t },
            [u, v] => Vertex { place, uv: Point::new(u, v), t: 1.0 },
            _ => Vertex { place, uv: Point::default(), t: 1.0 },
        })
    };
    Ok(corners.iter().map_while(|&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?])).collect())
}

/// From the triangle of the origin and the ends of the two axes to these three points.
fn spanning([origin, first, second]: [Point; 3]) -> Matrix {
    Matrix::new(first.x - origin.x, first.y - origin.y, second.x - origin.x, second.y - origin.y, origin.x, origin.y)
}

/// Twice the area, positive if it runs clockwise.
fn area(triangle: &Triangle) -> f64 {
    let Matrix { a, b, c, d, .. } = spanning(triangle.map(|vertex| vertex.place));
    a * d - b * c
}

/// Into how many parts the sides are cut for no texel to stray by much more than half a pixel.
fn cuts(triangles: &[Triangle]) -> usize {
    let stray = |triangle: &Triangle| {
        let bounds = triangle.iter().fold(Rect::EMPTY, |bounds, vertex| bounds.including(vertex.place));
        let [a, b, c] = triangle.map(|vertex| vertex.t);
        let least = a.min(b).min(c);
        let unevenness = if least > 0.0 { a.max(b).max(c) / least - 1.0 } else { 0.0 };
        bounds.width().max(bounds.height()) * unevenness / 4.0
    };
    let worst = triangles.iter().map(stray).fold(0.0, f64::max);
    let affordable = (MOST_PIECES / triangles.len().max(1)).isqrt();
    ((2.0 * worst).sqrt().ceil() as usize).min(affordable).clamp(1, FINEST)
}

fn pieces(triangle: &Triangle, cuts: usize) -> impl Iterator<Item = Triangle> {
    let at = move |(row, column): (usize, usize)| {
        let shares = [cuts - row - column, row, column].map(|steps| steps as f64 / cuts as f64);
        let mean = |of: fn(&Vertex) -> f64| triangle.iter().zip(shares).map(|(it, share)| of(it) * share).sum::<f64>();
        let t = mean(|it| it.t);
        let uv = Point::new(mean(|it| it.uv.x * it.t) / t, mean(|it| it.uv.y * it.t) / t);
        Vertex { place: Point::new(mean(|it| it.place.x), mean(|it| it.place.y)), uv, t }
    };
    let cells = (0..cuts).flat_map(move |row| (0..cuts - row).map(move |column| (row, column)));
    cells.flat_map(move |(row, column)| {
        let near = [(row, column), (row + 1, column), (row, column + 1)];
        let far = [(row + 1, column), (row + 1, column + 1), (row, column + 1)];
        let both = [Some(near), (row + column + 1 < cuts).then_some(far)];
        both.into_iter().flatten().map(move |corners| if cuts == 1 { *triangle } else { corners.map(at) })
    })
}

fn fill(triangle: &Triangle, paint: Paint) -> Draw {
    let [a, b, c] = triangle.map(|vertex| vertex.place);
    Draw::fill(PathBuilder::new().move_to(a).line_to(b).line_to(c).close().build(), FillRule::NonZero, paint)
}

fn textured(triangle: &Triangle, paint: &BitmapPaint) -> Option<Draw> {
    let image = paint.bitmap.image();
    let size = Matrix::scale(image.width().into(), image.height().into());
    let texels = spanning(triangle.map(|vertex| size.apply(vertex.uv)));
    // Corners that lie in a line on the bitmap, or on one texel, still give the triangle a colour.
    let widened = || Matrix { a: texels.a + 1e-3, d: texels.d + 1e-3, ..texels }.inverse();
    let matrix = spanning(triangle.map(|vertex| vertex.place)) * texels.inverse().or_else(widened)?;
    Some(fill(triangle, Paint::Bitmap(Arc::new(BitmapPaint { matrix, ..paint.clone() }))))
}
