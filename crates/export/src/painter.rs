//! Drawing an export's frames, and noticing what is wrong with them.

use acetate::Renderer;
use acetate_playback::{Options, PictureCheck, Pixmap, Playback};
use anyhow::Result;

use crate::damage::Damage;

pub struct Painter {
    renderer: Renderer,
    canvas: Pixmap,
    damage: Damage,
    check: PictureCheck,
    has_shown_anything: bool,
}

impl Painter {
    pub fn new((width, height): (u32, u32), options: &Options) -> Result<Self> {
        Ok(Self {
            canvas: Pixmap::new(width, height)?,
            damage: Damage::whole((width, height)),
            renderer: options.renderer(),
            check: PictureCheck::new(options),
            has_shown_anything: false,
        })
    }

    /// Plays up to a tick, and draws it.
    pub fn paint(&mut self, playback: &mut Playback, tick: u64) -> Result<&Pixmap> {
        playback.run_to(tick)?;
        let changes = self.renderer.update(playback.content(), &mut self.canvas.canvas()?)?;
        self.damage.clear();
        for &rect in changes {
            self.damage.add(rect);
        }
        if !changes.is_empty() {
            self.has_shown_anything = self.has_shown_anything || self.canvas.pixels.iter().any(|pixel| pixel[3] > 0);
        }
        self.check.inspect(playback)?;
        Ok(&self.canvas)
    }

    /// The last picture, and where it may differ from the one before.
    pub fn frame(&self) -> (&Pixmap, &Damage) {
        (&self.canvas, &self.damage)
    }

    pub fn warn_if_blank(&self) {
        if !self.has_shown_anything {
            log::warn!("every frame is blank");
        }
    }
}
