//! How the stage is shown, in the words of Flash's `<embed>`, and drawing it.

use acetate::{Alignment, Canvas, Compositing, Limits, Player, Quality, Renderer, ScaleMode};

use crate::Browser;
use crate::protocol::{Settings, Viewport};
use crate::session::Result;

const SCALE_MODES: &[(&str, ScaleMode)] = &[
    ("showall", ScaleMode::ShowAll),
    ("default", ScaleMode::ShowAll),
    ("noborder", ScaleMode::NoBorder),
    ("exactfit", ScaleMode::ExactFit),
    ("noscale", ScaleMode::NoScale),
];

const QUALITIES: &[(&str, Quality)] = &[
    ("low", Quality::Low),
    ("autolow", Quality::Medium),
    ("medium", Quality::Medium),
    ("autohigh", Quality::High),
    ("high", Quality::High),
    ("best", Quality::Best),
];

/// A word that is not among the choices is a warning.
fn choose<T: Copy>(setting: &str, word: Option<&str>, choices: &[(&str, T)]) -> Option<T> {
    let word = word?.trim();
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    if choice.is_none() {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        log::warn!("the {setting} {word:?} is not one of {}", names.join(", "));
    }
    choice.map(|(_, choice)| *choice)
}

/// Applies the page's settings to a new player.
pub fn arrange(player: &mut Player, settings: &Settings) {
    if let Some(mode) = choose("scale", settings.scale.as_deref(), SCALE_MODES) {
        player.set_scale_mode(mode);
    }
    if let Some(quality) = choose("quality", settings.quality.as_deref(), QUALITIES) {
        player.set_quality(quality);
    }
    let edges = settings.align.to_ascii_lowercase();
    let alignment = |start, end| match (edges.contains(start), edges.contains(end)) {
        (true, _) => Alignment::Start,
        (_, true) => Alignment::End,
        _ => Alignment::Center,
    };
    player.set_alignment(alignment('l', 'r'), alignment('t', 'b'));
    let parse_color = |text| acetate::parse_color(text).inspect_err(|error| log::warn!("{error}")).ok();
    player.set_background(settings.background.as_deref().and_then(parse_color));
    player.set_cropping(settings.crops);
}

/// The picture that the canvas holds.
pub struct Screen {
    renderer: Renderer,
    pixels: Vec<u8>,
}

impl Screen {
    pub fn new() -> Self {
        let mut renderer = Renderer::new(1);
        renderer.set_compositing(Compositing::Straight);
        Self { renderer, pixels: Vec::new() }
    }

    /// Paints what has changed.
    pub fn draw(&mut self, player: &Player, viewport: Viewport, browser: &dyn Browser) -> Result<()> {
        let Viewport { width, height, .. } = viewport;
        Limits::default().check_stage(width, height)?;
        self.pixels.resize(width as usize * height as usize * 4, 0);
        let mut canvas = Canvas::new(&mut self.pixels, width, height)?;
        for &changed in self.renderer.update(player, &mut canvas)? {
            browser.paint(&self.pixels, width, height, changed);
        }
        Ok(())
    }
}
