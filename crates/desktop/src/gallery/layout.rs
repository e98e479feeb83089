//! Where the gallery's tiles go. Lengths are logical pixels, from the top of the window when nothing is scrolled.

use acetate::Rect;

use super::{Section, Tile};

pub const HEADER_HEIGHT: f64 = 52.0;
pub const MARGIN: f64 = 16.0;
pub const NAME_HEIGHT: f64 = 30.0;
const HEADING_HEIGHT: f64 = 30.0;
const GAP: f64 = 12.0;
const NARROWEST_TILE: f64 = 168.0;

#[derive(Default)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// Each section's name, and its top.
    pub headings: Vec<(&'static str, f64)>,
    /// Where the last tile ends.
    pub bottom: f64,
    /// The tiles' indices and boxes. Only a row of the recent files has a place.
    places: Vec<(usize, Rect)>,
}

impl Layout {
    pub fn new(tiles: &[Tile], width: f64, height: f64) -> Self {
        let room = (width - 2.0 * MARGIN + GAP).max(NARROWEST_TILE / 2.0);
        let columns = ((room / (NARROWEST_TILE + GAP)) as usize).max(1);
        let tile_width = room / columns as f64 - GAP;
        let movie_height = (tile_width * 0.75).round() + NAME_HEIGHT;
        let mut layout = Self { width, height, bottom: HEADER_HEIGHT + GAP, ..Self::default() };
        for (section, name, tile_height, most) in [
            (Section::Recent, "Recent", movie_height, columns),
            (Section::Folders, "Folders", NAME_HEIGHT + 4.0, usize::MAX),
            (Section::Movies, "Movies", movie_height, usize::MAX),
        ] {
            let indices: Vec<_> =
                (0..tiles.len()).filter(|&index| tiles[index].section == section).take(most).collect();
            if indices.is_empty() {
                continue;
            }
            layout.headings.push((name, layout.bottom));
            layout.bottom += HEADING_HEIGHT;
            for row in indices.chunks(columns) {
                for (&index, column) in row.iter().zip(0..) {
                    let left = MARGIN + (tile_width + GAP) * f64::from(column);
                    layout
                        .places
                        .push((index, Rect::from_xywh(left.round(), layout.bottom, tile_width.round(), tile_height)));
                }
                layout.bottom += tile_height + GAP;
            }
        }
        layout
    }

    pub fn most_scroll(&self) -> f64 {
        (self.bottom - self.height).max(0.0)
    }

    /// The tiles that show, with their boxes in the window.
    pub fn shown(&self, scroll: f64) -> impl Iterator<Item = (usize, Rect)> {
        let first = self.places.partition_point(|(_, rect)| rect.bottom - scroll < HEADER_HEIGHT);
        let scrolled = move |&(index, rect): &(usize, Rect)| {
            (index, Rect { top: rect.top - scroll, bottom: rect.bottom - scroll, ..rect })
        };
        self.places[first..].iter().map(scrolled).take_while(|(_, rect)| rect.top < self.height)
    }

    fn place_of(&self, tile: usize) -> Option<usize> {
        self.places.iter().position(|&(index, _)| index == tile)
    }

    /// The tile that is so many tiles, and then so many rows, from another.
    pub fn moved(&self, tile: usize, tiles: isize, rows: isize) -> usize {
        let Some(last) = self.places.len().checked_sub(1) else { return tile };
        let place = self.place_of(tile).unwrap_or(0).saturating_add_signed(tiles).min(last);
        let start = self.places[place].1;
        let all_rows: Vec<_> = self.places.chunk_by(|a, b| a.1.top == b.1.top).collect();
        let row = all_rows.partition_point(|row| row[0].1.top < start.top).saturating_add_signed(rows);
        let row = all_rows[row.min(all_rows.len() - 1)];
        row.iter().rfind(|(_, rect)| rect.left <= start.left).map_or(tile, |&(index, _)| index)
    }

    /// The nearest scroll at which a tile shows whole, with room for its heading.
    pub fn scroll_to_show(&self, tile: usize, scroll: f64) -> f64 {
        let Some((_, rect)) = self.place_of(tile).map(|place| self.places[place]) else { return scroll };
        let scroll = scroll.max(rect.bottom + GAP - self.height).min(rect.top - HEADING_HEIGHT - GAP - HEADER_HEIGHT);
        scroll.clamp(0.0, self.most_scroll())
    }
}
