//! The size of the picture, and zooming.

use acetate::{Matrix, Point, Rect};

use super::Transport;

const MOST_ZOOM: f64 = 256.0;

impl Transport {
    pub fn resize(&mut self, size: (u32, u32), pixel_ratio: f64) {
        self.pixel_ratio = pixel_ratio;
        self.playback.resize(size, pixel_ratio);
        self.set_zoomed(self.zoomed);
    }

    /// Moves the picture by `change`, which is in the window's pixels. It never gets smaller than fits.
    pub fn move_view(&mut self, change: Matrix) -> Option<()> {
        let window = Rect::new(0.0, 0.0, self.playback.size.0.into(), self.playback.size.1.into());
        let player = self.playback.player_mut()?;
        let wanted = change * player.view_matrix();
        player.set_region(self.symbol_region);
        let zoom = wanted.a / player.view_matrix().a;
        let region = wanted.inverse()?.apply_rect(window);
        self.set_zoomed(if zoom > MOST_ZOOM { self.zoomed } else { (zoom > 1.001).then_some(region) });
        Some(())
    }

    pub fn zoom_about(&mut self, Point { x, y }: Point, factor: f64) {
        self.move_view(Matrix::translate(x, y) * Matrix::scale(factor, factor) * Matrix::translate(-x, -y));
    }

    pub fn set_zoomed(&mut self, region: Option<Rect>) {
        self.zoomed = region;
        if let Some(player) = self.playback.player_mut() {
            player.set_region(region.or(self.symbol_region));
            player.set_cropping(self.symbol_region.is_none());
        }
    }
}
