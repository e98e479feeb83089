//! Pixels on show.

use std::cell::OnceCell;

use acetate::Rect;
use acetate_regress::Image;

/// A picture, or a group's buffer at its place in the picture.
pub struct PlacedImage {
    pub pixels: Image,
    corner: (i32, i32),
    /// Its colours and its alpha alone, made when first shown.
    shown: [OnceCell<Option<acetate::Image>>; 2],
}

impl PlacedImage {
    pub fn new(pixels: Image, corner: (i32, i32)) -> Self {
        Self { pixels, corner, shown: Default::default() }
    }

    pub fn rect(&self) -> Rect {
        let (width, height) = (self.pixels.width(), self.pixels.height());
        Rect::from_xywh(self.corner.0.into(), self.corner.1.into(), width.into(), height.into())
    }

    pub fn pixel(&self, (x, y): (i32, i32)) -> Option<[u8; 4]> {
        let along =
            |at: i32, start: i32, length: u32| u32::try_from(at.checked_sub(start)?).ok().filter(|&it| it < length);
        let x = along(x, self.corner.0, self.pixels.width())?;
        let y = along(y, self.corner.1, self.pixels.height())?;
        Some(self.pixels.pixels()[(y * self.pixels.width() + x) as usize])
    }

    pub fn image(&self, alpha_alone: bool) -> Option<&acetate::Image> {
        let make = || {
            let show = |&pixel @ [.., alpha]: &[u8; 4]| if alpha_alone { [alpha, alpha, alpha, 255] } else { pixel };
            let pixels = self.pixels.pixels().iter().map(show).collect();
            acetate::Image::new(self.pixels.width(), self.pixels.height(), pixels).ok()
        };
        self.shown[usize::from(alpha_alone)].get_or_init(make).as_ref()
    }
}
