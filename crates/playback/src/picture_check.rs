//! Finding what a picture lacks: glyphs, and the blend modes that transparency cannot hold.
//!
//! Art in `add` or `multiply` acts on what lies beneath it. Where that is the stage, and the stage is left out, no
//! colour and alpha can stand in for it.

use std::collections::BTreeSet;

use acetate::{BlendMode, Color, Equations, FlashMode, Player, Renderer, TreeEntry, blend};
use anyhow::Result;

use crate::{Options, Pixmap, Playback};

/// The longer side of the pictures that are compared.
const TRIAL_SIDE: u32 = 256;
/// How far a channel may be off through rounding alone.
const ROUNDING: u8 = 4;

const QUOTED_CHARACTERS: usize = 12;

/// Watches the frames of an output, and warns once of each thing that comes out wrong.
pub struct PictureCheck {
    /// None if the output is opaque.
    renderer: Option<Renderer>,
    reported_modes: BTreeSet<String>,
    has_reported_glyphs: bool,
    uses_system_fonts: bool,
}

impl PictureCheck {
    /// A check for playbacks with these options.
    pub fn new(options: &Options) -> Self {
        Self {
            renderer: options.transparent.then(|| options.renderer()),
            reported_modes: BTreeSet::new(),
            has_reported_glyphs: false,
            uses_system_fonts: options.system_fonts,
        }
    }

    /// Looks at the frame that a playback shows now.
    pub fn inspect(&mut self, playback: &mut Playback) -> Result<()> {
        if let Some(player) = playback.player().filter(|_| !self.has_reported_glyphs) {
            self.inspect_text(player);
        }
        self.inspect_modes(playback)
    }

    fn inspect_text(&mut self, player: &Player) {
        let missing: String =
            acetate::internal::missing_device_characters(player).chars().take(QUOTED_CHARACTERS).collect();
        if !missing.is_empty() {
            let remedy = if self.uses_system_fonts {
                "install one that has"
            } else {
                "--system-fonts takes them from this computer's"
            };
            log::warn!("some text is missing, for no font has characters such as {missing:?}: {remedy}");
            self.has_reported_glyphs = true;
        }
    }

    fn inspect_modes(&mut self, playback: &mut Playback) -> Result<()> {
        let size = playback.size_within(TRIAL_SIDE);
        let (Some(renderer), Some(player)) = (&mut self.renderer, playback.player_mut()) else { return Ok(()) };
        let modes = modes_on_the_stage(&player.tree());
        if modes.is_subset(&self.reported_modes) || !depends_on_backdrop(player, renderer, size)? {
            return Ok(());
        }
        for mode in modes.difference(&self.reported_modes) {
            log::warn!(
                "art in the blend mode {mode} acts on the stage, which a transparent picture lacks: it will look \
                 different over a background; --background keeps it exact"
            );
        }
        self.reported_modes.extend(modes);
        Ok(())
    }
}

/// The modes of the visible objects that no group holds.
fn modes_on_the_stage(tree: &[TreeEntry]) -> BTreeSet<String> {
    let harmless = [FlashMode::Normal, FlashMode::Layer, FlashMode::Alpha, FlashMode::Erase].map(BlendMode::from);
    let mut modes = BTreeSet::new();
    let mut skipped_below = u32::MAX;
    for entry in tree {
        if entry.nesting > skipped_below {
            continue;
        }
        let shows = entry.visible && !entry.is_mask;
        skipped_below = if entry.is_group || !shows { entry.nesting } else { u32::MAX };
        if shows && !harmless.contains(&entry.blend_mode) {
            modes.insert(entry.blend_mode.to_string());
        }
    }
    modes
}

/// Whether the transparent picture, laid over black or white, differs from the movie drawn on that.
fn depends_on_backdrop(player: &mut Player, renderer: &mut Renderer, (width, height): (u32, u32)) -> Result<bool> {
    let mut draw_on = |background| -> Result<Pixmap> {
        let mut picture = Pixmap::new(width, height)?;
        player.set_background(Some(background));
        let drawn = renderer.render(&*player, &mut picture.canvas()?);
        player.set_background(Some(Color::TRANSPARENT));
        Ok(drawn.map(|_| picture)?)
    };
    let transparent = draw_on(Color::TRANSPARENT)?;
    for backdrop in [Color::BLACK, Color::WHITE] {
        let mut laid_over = vec![backdrop.into(); transparent.pixels.len()];
        blend::span(FlashMode::Normal, Equations::Flash, &transparent.pixels, &mut laid_over);
        let exact = draw_on(backdrop)?;
        let mut channels = exact.pixels.as_flattened().iter().zip(laid_over.as_flattened());
        if channels.any(|(exact, laid_over)| exact.abs_diff(*laid_over) > ROUNDING) {
            return Ok(true);
        }
    }
    Ok(false)
}
