//! One show, drawn frame by frame by every contender in turn.

use std::time::Duration;

use acetate::{Canvas, Drawable, Player, Renderer};
use anyhow::Result;

use crate::replay::{Peer, Recording};
use crate::skia::Skia;
use crate::vello::Vello;
use crate::{HEIGHT, WIDTH, frame_buffer, milliseconds, timed};

/// tiny-skia is slow, so it only draws about this many frames, spread over the show.
const SKIA_FRAMES: u32 = 10;

pub trait Show {
    fn tick(&mut self) -> Result<()>;
    fn content(&self) -> &dyn Drawable;
}

impl Show for Player {
    fn tick(&mut self) -> Result<()> {
        Ok(Player::tick(self)?)
    }

    fn content(&self) -> &dyn Drawable {
        self
    }
}

pub struct Track {
    pub threads: u16,
    pub with_peers: bool,
    pub copy: Duration,
}

/// A peer's time, ours on the same frames, and how far its pictures lay from ours.
#[derive(Default)]
struct Score {
    time: Duration,
    our_time: Duration,
    frames: u32,
    difference: f64,
}

impl Track {
    pub fn print_heading() {
        println!("| Scene | As played | Full redraw | Without caches | vello_cpu | tiny-skia | Peers lack |");
        println!("|---|---|---|---|---|---|---|");
    }

    /// Prints the mean times over the frames after the first.
    pub fn race(&self, name: &str, frames: u32, start: &dyn Fn() -> Result<Box<dyn Show>>) -> Result<()> {
        let (mut pixels, (width, height)) = (frame_buffer(), (WIDTH.into(), HEIGHT.into()));
        let (mut show, mut renderer, mut played) = (start()?, Renderer::new(self.threads.into()), Duration::ZERO);
        for frame in 0..frames {
            let mut canvas = Canvas::new(&mut pixels, width, height)?;
            let (drawn, time) =
                timed(|| show.tick().and_then(|()| Ok(renderer.update(show.content(), &mut canvas).map(drop)?)));
            drawn?;
            played += time * u32::from(frame > 0);
        }

        let [mut warm, mut cold] = [(); 2].map(|()| Renderer::new(self.threads.into()));
        cold.set_cache_budget(0);
        let (mut show, mut recording, mut times) = (start()?, Recording::default(), [Duration::ZERO; 2]);
        let mut peers: [(Box<dyn Peer>, u32, Score); 2] = [
            (Box::new(Vello::new(self.threads)), 1, Score::default()),
            (Box::new(Skia::default()), frames.div_ceil(SKIA_FRAMES), Score::default()),
        ];
        let mut their_pixels = frame_buffer();
        for frame in 0..frames {
            show.tick()?;
            let mut canvas = Canvas::new(&mut pixels, width, height)?;
            let mut our_time = Duration::ZERO;
            for (renderer, total) in [&mut cold, &mut warm].into_iter().zip(times.iter_mut().rev()) {
                let drawn;
                (drawn, our_time) = timed(|| renderer.render(show.content(), &mut canvas));
                drawn?;
                *total += our_time * u32::from(frame > 0);
            }
            for (peer, _, score) in peers.iter_mut().filter(|(_, every, _)| self.with_peers && frame % *every == 0) {
                let (scene, view) = show.content().display_list(width, height);
                recording.record(scene, &view);
                peer.prepare(&recording);
                let ((), time) = timed(|| peer.draw(&recording, &mut their_pixels));
                if frame > 0 {
                    let levels: u64 = pixels.iter().zip(&their_pixels).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
                    score.difference += levels as f64 / pixels.len() as f64;
                    (score.time, score.our_time, score.frames) =
                        (score.time + time, score.our_time + our_time, score.frames + 1);
                }
            }
        }

        let [played, warm, cold] = [played, times[0], times[1]].map(|total| total / frames.saturating_sub(1).max(1));
        let [vello, skia] = peers.map(|(_, _, score)| match score.frames {
            0 => String::new(),
            frames => format!(
                "{:.1} ms, {:.1}× ours, off by {:.2}",
                milliseconds(score.time / frames),
                score.time.div_duration_f64(score.our_time),
                score.difference / f64::from(frames)
            ),
        });
        println!(
            "| {name} | {:.2} ms, {:.1} copies | {:.1} ms | {:.1} ms | {vello} | {skia} | {} |",
            milliseconds(played),
            played.div_duration_f64(self.copy),
            milliseconds(warm),
            milliseconds(cold),
            Vec::from_iter(recording.left_out).join(", ")
        );
        Ok(())
    }
}
