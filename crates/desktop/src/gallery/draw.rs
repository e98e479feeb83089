//! The gallery's picture.

use acetate::{Artwork, Color, Matrix, Path, Pattern, Point, Rect, Text};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use super::layout::{HEADER_HEIGHT, MARGIN, NAME_HEIGHT};
use super::thumbnails::Thumbnail;
use super::{Gallery, Section};
use crate::action::Action;
use crate::controls::{Controls, DIM, FAINT, TEXT_SIZE};

const BACKGROUND: Color = Color::rgb(24, 26, 33);
const HEADER: Color = Color::rgb(16, 18, 24);
const TILE: Color = Color::rgb(40, 44, 55);
const HOVERED_TILE: Color = Color::rgb(62, 68, 84);
const FOLDER: &str = "M0 0h7l2 2h9v12H0Z";

impl Gallery {
    /// With `has_movie`, there is one to go back to.
    pub fn draw(&self, controls: &mut Controls, has_movie: bool) -> Result<()> {
        controls.sketch.scene.set_background(BACKGROUND);
        for &(name, top) in &self.layout.headings {
            controls.sketch.text(Text::new(name, TEXT_SIZE).color(DIM).bold(true), MARGIN, top + 4.0 - self.scroll)?;
        }
        for (index, rect) in self.layout.shown(self.scroll) {
            self.draw_tile(controls, index, rect)?;
        }
        if self.tiles.iter().all(|tile| tile.section != Section::Movies) {
            let note = match &self.error {
                Some(error) => format!("This folder cannot be read: {error}"),
                None => "There are no movies (.swf) in this folder. Pick another, or go up.".into(),
            };
            let corner = Point::new(MARGIN, self.layout.bottom + 8.0 - self.scroll);
            controls.paragraph(&note, DIM, corner, controls.width - 2.0 * MARGIN)?;
        }
        self.draw_scroll_bar(controls)?;
        self.draw_header(controls, has_movie)
    }

    fn draw_header(&self, controls: &mut Controls, has_movie: bool) -> Result<()> {
        let header = Rect::new(0.0, 0.0, controls.width, HEADER_HEIGHT);
        controls.sketch.panel(header, 0.0, HEADER)?;
        controls.target(header, Action::Nothing);
        let up = Rect::from_xywh(MARGIN, 12.0, 60.0, 28.0);
        controls.button("↑ Up", up, Action::ParentFolder)?;
        let mut right = controls.width - MARGIN;
        if has_movie {
            let back = Rect { left: right - 130.0, right, ..up };
            controls.button("Back to the movie", back, Action::Gallery)?;
            right = back.left - 12.0;
        }
        let left = up.right + 12.0;
        controls.line(&self.folder.to_string_lossy(), INK, Point::new(left, 18.0), right - left).map(drop)
    }

    fn draw_scroll_bar(&self, controls: &mut Controls) -> Result<()> {
        if self.layout.most_scroll() == 0.0 {
            return Ok(());
        }
        let room = controls.height - HEADER_HEIGHT;
        let length = (room * room / (room + self.layout.most_scroll())).max(24.0);
        let top = HEADER_HEIGHT + (room - length) * self.scroll / self.layout.most_scroll();
        controls.sketch.panel(Rect::from_xywh(controls.width - 8.0, top, 5.0, length), 2.5, FAINT).map(drop)
    }

    fn draw_tile(&self, controls: &mut Controls, index: usize, rect: Rect) -> Result<()> {
        let tile = &self.tiles[index];
        let is_hovered = controls.target(rect, Action::Pick(index));
        if self.selected == Some(index) {
            controls.sketch.panel(rect.inflated(2.0), 7.0, ACCENT)?;
        }
        controls.sketch.panel(rect, 5.0, if is_hovered { HOVERED_TILE } else { TILE })?;
        let mut name_corner = Point::new(rect.left + 9.0, rect.bottom - NAME_HEIGHT + 6.0);
        if tile.section == Section::Folders {
            controls.icon(FOLDER, DIM, Point::new(rect.left + 10.0, rect.top + 10.0))?;
            name_corner = Point::new(rect.left + 36.0, rect.top + 9.0);
        } else {
            let picture = Rect { bottom: rect.bottom - NAME_HEIGHT + 4.0, ..rect }.inflated(-4.0);
            draw_thumbnail(controls, self.thumbnails.get(&tile.path), picture)?;
        }
        let name = tile.path.file_name().unwrap_or_default().to_string_lossy();
        controls.line(&name, INK, name_corner, rect.right - 9.0 - name_corner.x).map(drop)
    }
}

fn draw_thumbnail(controls: &mut Controls, thumbnail: Option<&Thumbnail>, rect: Rect) -> Result<()> {
    controls.sketch.panel(rect, 3.0, HEADER)?;
    match thumbnail {
        Some(Thumbnail::Picture(image)) => {
            let scale =
                Matrix::scale(rect.width() / f64::from(image.width()), rect.height() / f64::from(image.height()));
            let pattern = Pattern::new(image).smooth(true).transform(Matrix::translate(rect.left, rect.top) * scale);
            controls.sketch.add(Artwork::new().fill(&Path::rounded_rect(rect, 3.0), pattern), 0.0, 0.0).map(drop)
        }
        Some(Thumbnail::Failed) => {
            controls.line("No preview", DIM, Point::new(rect.left + 8.0, rect.top + 8.0), rect.width() - 16.0).map(drop)
        }
        None => Ok(()),
    }
}
