//! Generated scenes in which everything moves in every frame.

use acetate::{Artwork, Canvas, Color, Drawable, FlashMode, Matrix, NodeId, Path, Rect, Renderer, Scene};
use anyhow::Result;

use crate::race::Show;
use crate::{HEIGHT, WIDTH, median, median_of};

/// The modes that all three renderers have.
const MODES: [FlashMode; 9] = {
    use FlashMode::*;
    [Layer, Multiply, Screen, Lighten, Darken, Difference, Add, Overlay, HardLight]
};

/// Blend groups that turn, each at its own speed.
pub struct Spinners {
    scene: Scene,
    rng: fastrand::Rng,
    spinners: Vec<(NodeId, Matrix, f64)>,
    frame: f64,
}

impl Spinners {
    /// Twelve trees of groups, four deep.
    pub fn nested() -> Result<Self> {
        let mut spinners = Self::empty()?;
        for cell in 0..12 {
            let place = Matrix::translate(240.0 + 480.0 * f64::from(cell % 4), 180.0 + 360.0 * f64::from(cell / 4));
            spinners.add(spinners.scene.root(), place, 190.0, 4)?;
        }
        Ok(spinners)
    }

    /// Small groups, side by side.
    pub fn flat(count: usize) -> Result<Self> {
        let mut spinners = Self::empty()?;
        for _ in 0..count {
            let place =
                Matrix::translate(spinners.rng.f64() * f64::from(WIDTH), spinners.rng.f64() * f64::from(HEIGHT));
            spinners.add(spinners.scene.root(), place, 24.0, 1)?;
        }
        Ok(spinners)
    }

    fn empty() -> Result<Self> {
        let mut scene = Scene::new(WIDTH.into(), HEIGHT.into())?;
        scene.set_background(Color::rgb(60, 70, 90));
        Ok(Self { scene, rng: fastrand::Rng::with_seed(2), spinners: Vec::new(), frame: 0.0 })
    }

    fn add(&mut self, parent: NodeId, place: Matrix, radius: f64, depth: u32) -> Result<()> {
        let mut color = || Color::rgba(self.rng.u8(..), self.rng.u8(..), self.rng.u8(..), self.rng.u8(140..));
        let bar = Path::rect(Rect::new(-radius, -radius / 4.0, radius, radius / 4.0));
        let node = self
            .scene
            .add(parent, Artwork::new().fill(&Path::circle(0.0, 0.0, radius), color()).fill(&bar, color()))?;
        self.scene.node(node)?.set_blend_mode(MODES[self.rng.usize(..MODES.len())]);
        self.spinners.push((node, place, 0.5 + 3.0 * self.rng.f64()));
        for side in [-0.4, 0.4].into_iter().filter(|_| depth > 1) {
            self.add(node, Matrix::translate(side * radius, 0.0), 0.7 * radius, depth - 1)?;
        }
        Ok(())
    }
}

impl Show for Spinners {
    fn tick(&mut self) -> Result<()> {
        self.frame += 1.0;
        for &(node, place, speed) in &self.spinners {
            self.scene.node(node)?.set_transform(place * Matrix::rotate(self.frame * speed));
        }
        Ok(())
    }

    fn content(&self) -> &dyn Drawable {
        &self.scene
    }
}

/// How time grows with threads, objects and pixels.
pub fn report_scaling(threads: u16) -> Result<()> {
    let mut runs = [
        (Spinners::nested()?, threads, 1),
        (Spinners::nested()?, 1, 1),
        (Spinners::nested()?, threads, 2),
        (Spinners::flat(2000)?, threads, 1),
        (Spinners::flat(20_000)?, threads, 1),
    ]
    .map(|(show, threads, scale)| {
        let size = [WIDTH, HEIGHT].map(|side| scale * u32::from(side));
        (show, Renderer::new(threads.into()), size, vec![0; (size[0] * size[1] * 4) as usize], Vec::new())
    });
    // They take turns, so that a slow spell of the machine falls on all of them.
    for _ in 0..13 {
        for (show, renderer, [width, height], pixels, times) in &mut runs {
            let mut canvas = Canvas::new(pixels, *width, *height)?;
            let mut outcome = Ok(());
            times.push(median_of(3, || {
                outcome = show.tick().and_then(|()| Ok(renderer.render(show.content(), &mut canvas)?));
            }));
            outcome?;
        }
    }
    let [nested, one_thread, large, few, many] = runs.map(|(.., times)| median(times).as_secs_f64());
    println!("{threads} threads against one: {:.2} times as fast.", one_thread / nested);
    println!("Four times the pixels: {:.2} times the time.", large / nested);
    println!("Ten times the objects: {:.2} times the time.\n", many / few);
    Ok(())
}
