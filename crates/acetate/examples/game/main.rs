//! A small game under a Flash UI: fly with the arrow keys or the pointer, gather stars, mind the mines.
//!
//! ```text
//! cargo run --release -p acetate --example game
//! cargo run --release -p acetate --example game -- --frames 120 --screenshot game.png
//! ```
//!
//! `ui.rs` is the part to read: all that a game does to drive a movie.

mod ui;
mod window;
mod words;
mod world;

use std::path::PathBuf;
use std::time::Duration;

use acetate::{Canvas, ChannelOrder, Direction, Input, Key, Renderer};
use anyhow::Result;
use clap::Parser;

use self::ui::Ui;
use self::world::World;

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A small game under a Flash UI
#[derive(Parser)]
struct Args {
    /// The language of the UI
    #[arg(long, default_value = "en", value_parser = ["en", "ru", "ar"])]
    language: String,
    /// Open no window, but let the game play itself for this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Write the last of those frames to this PNG file
    #[arg(long, value_name = "FILE", requires = "frames")]
    screenshot: Option<PathBuf>,
}

struct Game {
    ui: Ui,
    world: World,
    renderer: Renderer,
    size: (u32, u32),
}

impl Game {
    fn new() -> Result<Self> {
        let mut game = Self { ui: Ui::new()?, world: World::new()?, renderer: Renderer::default(), size: (0, 0) };
        game.resize(1280, 720);
        Ok(game)
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.size = (width, height);
        self.ui.resize(width, height);
        self.world.resize(width, height);
    }

    /// The UI gets each input first, and the world only what the UI leaves.
    fn input(&mut self, input: &Input) -> Result<()> {
        // Letting go always counts, or a key would stick when a menu opens over it.
        if !self.ui.input(input)? || matches!(input, Input::KeyUp(_) | Input::Up(_)) {
            self.world.input(input);
        }
        Ok(())
    }

    fn step(&mut self, elapsed: Duration) -> Result<()> {
        if self.ui.is_playing() {
            self.world.step(elapsed.as_secs_f64())?;
        }
        self.ui.step(elapsed, &mut self.world)
    }

    /// Draws the world, and the UI over it, as BGRA.
    fn draw(&mut self, frame: &mut [u8]) -> Result<()> {
        let (width, height) = self.size;
        let mut canvas = Canvas::with_layout(frame, width, height, width as usize * 4, ChannelOrder::Bgra)?;
        self.renderer.render(self.world.scene(), &mut canvas)?;
        // With a GPU this is one textured quad.
        for (below, above) in frame.as_chunks_mut::<4>().0.iter_mut().zip(self.ui.draw()?) {
            if *above != [0; 4] {
                let showing = below.map(|channel| (u16::from(channel) * u16::from(!above[3]) / 255) as u8);
                *below = std::array::from_fn(|i| above[i].saturating_add(showing[i]));
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let (args, mut game) = (Args::parse(), Game::new()?);
    game.ui.set_language(&args.language)?;
    let Some(frames) = args.frames else { return window::run(game) };
    for frame in 0..frames {
        match frame {
            10 => game.input(&Input::Focus(Direction::Down))?,
            20 => game.input(&Input::KeyDown(Key::Enter))?,
            _ => game.world.aim_at_nearest_star(),
        }
        game.step(STEP)?;
    }
    let Some(path) = args.screenshot else { return Ok(()) };
    let mut pixels = vec![[0; 4]; (game.size.0 * game.size.1) as usize];
    game.draw(pixels.as_flattened_mut())?;
    pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, game.size.0, game.size.1);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(pixels.as_flattened())?)
}
