//! A picture under zoom and pan.

use acetate::{Artwork, Color, Image, Matrix, Path, Pattern, Point, Rect, Stroke, Text};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use super::placed_image::PlacedImage;
use super::ui::{Cut, MARGIN, ROW, Ui, WELL, Widget, middle, text};
use super::viewer::Viewer;

/// From this zoom on, each pixel has room for its values.
pub const NUMBER_ZOOM: f64 = 64.0;
const MOST_ZOOM: f64 = 256.0;
const SHADE: Color = Color::rgba(14, 16, 20, 190);

#[derive(Clone, Copy)]
pub struct Camera {
    /// The point of the picture that lies in the middle of a pane.
    pub centre: Point,
    pub zoom: f64,
}

impl Camera {
    /// Enlarges by whole numbers only, so that all pixels are of one size.
    fn fitting(picture: Rect, pane: Rect) -> Self {
        let zoom = (pane.width() / picture.width()).min(pane.height() / picture.height()).clamp(0.01, MOST_ZOOM);
        Self { centre: middle(picture), zoom: if zoom >= 1.0 { zoom.floor() } else { zoom } }
    }

    /// Zoomed so that the picture's point `fixed` stays where it is.
    pub fn zoomed(self, factor: f64, fixed: Point) -> Self {
        let zoom = (self.zoom * factor).clamp(0.01, MOST_ZOOM);
        let towards = |centre: f64, fixed: f64| fixed + (centre - fixed) * self.zoom / zoom;
        Self { centre: Point::new(towards(self.centre.x, fixed.x), towards(self.centre.y, fixed.y)), zoom }
    }

    /// From the picture to the window.
    fn matrix(self, pane: Rect) -> Matrix {
        let middle = middle(pane);
        let Self { centre, zoom } = self;
        Matrix::new(zoom, 0.0, 0.0, zoom, (middle.x - centre.x * zoom).round(), (middle.y - centre.y * zoom).round())
    }

    /// The point of the picture under a point of the window.
    pub fn point_under(self, point: Point, pane: Rect) -> Point {
        self.matrix(pane).inverse().unwrap_or_default().apply(point)
    }
}

pub fn pixel_at(point: Point) -> (i32, i32) {
    (point.x.floor() as i32, point.y.floor() as i32)
}

fn pixel_rect((x, y): (i32, i32)) -> Rect {
    Rect::from_xywh(x.into(), y.into(), 1.0, 1.0)
}

pub fn checkerboard() -> Result<Pattern> {
    let squares = [255, 204, 204, 255].map(|grey| [grey, grey, grey, 255]);
    Ok(Pattern::new(&Image::new(2, 2, squares.into())?).repeat(true).smooth(false).transform(Matrix::scale(8.0, 8.0)))
}

pub struct Pane<'a> {
    pub title: &'a str,
    pub placed: &'a PlacedImage,
    /// What the picture is centred in.
    pub rect: Rect,
    /// The part of that which it may cover.
    pub window: Rect,
    /// A heat map has no alpha and no values of its own.
    pub is_heat_map: bool,
}

impl<'a> Pane<'a> {
    pub fn new(title: &'a str, placed: &'a PlacedImage, rect: Rect) -> Self {
        Self { title, placed, rect, window: rect, is_heat_map: false }
    }

    pub fn draw(&self, ui: &mut Ui, viewer: &Viewer) -> Result<()> {
        let camera = viewer.camera.unwrap_or(Camera::fitting(self.placed.rect(), self.rect));
        let matrix = camera.matrix(self.rect);
        let mut window = self.window;
        ui.fill(window, WELL)?;
        ui.widgets.push((self.rect, Widget::Picture(camera)));

        let placed = matrix.apply_rect(self.placed.rect());
        let area = Path::rect(placed);
        let mut artwork = Artwork::new();
        artwork =
            if viewer.checkerboard { artwork.fill(&area, checkerboard()?) } else { artwork.fill(&area, Color::BLACK) };
        if let Some(image) = self.placed.image(viewer.alpha_alone && !self.is_heat_map) {
            let placing = Matrix::new(camera.zoom, 0.0, 0.0, camera.zoom, placed.left, placed.top);
            artwork = artwork.fill(&area, Pattern::new(image).smooth(camera.zoom < 1.0).transform(placing));
        }
        let inspector = viewer.inspector.as_ref();
        let group = inspector.and_then(|inspector| inspector.group.as_ref()).map(|group| group.images[0].rect());
        let frame = |rect: Rect, margin| Path::rect(matrix.apply_rect(rect).inflated(margin));
        if let Some(bounds) = group {
            artwork = artwork.stroke(&frame(bounds, 1.0), Stroke::new(2.0), ACCENT);
        }
        if let Some(pixel) = inspector.and_then(|inspector| inspector.pixel).map(pixel_rect) {
            artwork = artwork.stroke(&frame(pixel, 3.0), Stroke::new(4.0), Color::BLACK);
            artwork = artwork.stroke(&frame(pixel, 3.0), Stroke::new(2.0), Color::WHITE);
        }
        ui.clipped(artwork, window)?;
        if camera.zoom >= NUMBER_ZOOM && !self.is_heat_map {
            self.draw_values(ui, camera)?;
        }

        let title = text(self.title, INK);
        let mut tag = window.cut_top(ROW).cut_left(ui.width_of(&title)? + 2.0 * MARGIN);
        ui.fill(tag, SHADE)?;
        tag.cut_left(MARGIN);
        ui.label(title, tag)
    }

    fn draw_values(&self, ui: &mut Ui, camera: Camera) -> Result<()> {
        let corner = |x, y| pixel_at(camera.point_under(Point::new(x, y), self.rect));
        let first = corner(self.window.left, self.window.top);
        let last = corner(self.window.right, self.window.bottom);
        for pixel in (first.1..=last.1).flat_map(|y| (first.0..=last.0).map(move |x| (x, y))) {
            let Some([r, g, b, a]) = self.placed.pixel(pixel) else { continue };
            let cell = camera.matrix(self.rect).apply_rect(pixel_rect(pixel));
            let tag = Rect::from_xywh(cell.left.round() + 3.0, cell.top.round() + 3.0, 26.0, 54.0);
            if tag.union(self.window) == self.window {
                ui.fill(tag, SHADE)?;
                let values = Text::new(&format!("{r}\n{g}\n{b}\n{a}"), 11.0).color(INK);
                ui.sketch.text(values, tag.left + 4.0, tag.top + 2.0)?;
            }
        }
        Ok(())
    }
}
