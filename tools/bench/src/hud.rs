//! What the example game's HUD costs when little changes.

use std::time::Duration;

use acetate::{Canvas, Color, Movie, Player, Renderer};
use anyhow::Result;

use crate::{HEIGHT, WIDTH, frame_buffer, median_of, milliseconds};

const UI: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/acetate/examples/game/ui.swf");
const ICONS: u32 = 200;

struct Hud {
    player: Player,
    renderer: Renderer,
    pixels: Vec<u8>,
    frames: u32,
}

impl Hud {
    /// Changes something, ticks and draws. Returns how many rectangles changed.
    fn frame(
        &mut self,
        whole: bool,
        change: impl Fn(&mut Player, u32) -> acetate::Result<()>,
    ) -> acetate::Result<usize> {
        self.frames += 1;
        change(&mut self.player, self.frames)?;
        self.player.tick()?;
        let mut canvas = Canvas::new(&mut self.pixels, WIDTH.into(), HEIGHT.into())?;
        if whole {
            return self.renderer.render(&self.player, &mut canvas).map(|()| 1);
        }
        self.renderer.update(&self.player, &mut canvas).map(<[_]>::len)
    }

    fn time(
        &mut self,
        whole: bool,
        change: impl Fn(&mut Player, u32) -> acetate::Result<()>,
    ) -> Result<(Duration, usize)> {
        let mut rectangles = Ok(0);
        let time = median_of(201, || rectangles = self.frame(whole, &change));
        Ok((time, rectangles?))
    }
}

pub fn report(threads: u16) -> Result<()> {
    let mut player = Player::new(&Movie::from_bytes(std::fs::read(UI)?)?)?;
    player.set_viewport(WIDTH.into(), HEIGHT.into(), 1.5);
    player.set_background(Some(Color::TRANSPARENT));
    player.tick()?;
    player.call("showHud", &[])?;
    let mut hud = Hud { player, renderer: Renderer::new(threads.into()), pixels: frame_buffer(), frames: 0 };
    let (whole, _) = hud.time(true, |_, _| Ok(()))?;
    let share = |time: Duration| 100.0 * time.div_duration_f64(whole);
    let idle = share(hud.time(false, |_, _| Ok(()))?.0);
    println!("An idle HUD costs {idle:.2}% of a full redraw, which takes {:.2} ms.", milliseconds(whole));
    let (time, rectangles) =
        hud.time(false, |player, frame| player.find("hud.score.value")?.set_text(&frame.to_string()))?;
    println!("A ticking counter costs {:.1}%, and changes {rectangles} rectangle(s).", share(time));

    // Allocations are counted on this thread, so it has to do all the drawing.
    hud.renderer = Renderer::new(1);
    let mut layer = hud.player.find("hud.icons")?;
    let icons = (0..ICONS).map(|index| layer.attach("Icon", &format!("icon{index}"))).collect::<Result<Vec<_>, _>>()?;
    let drift = |player: &mut Player, frame: u32| {
        (0..).zip(&icons).try_for_each(|(index, &icon)| {
            let (x, y) = (f64::from(index % 20 * 50) + f64::from(frame % 50) * 0.7, f64::from(index / 20 * 50));
            player.instance(icon).map(|mut icon| _ = icon.set_position(x, y))
        })
    };
    hud.time(false, drift)?;
    let mut outcome = Ok(());
    let allocations =
        allocation_counter::measure(|| outcome = (0..100).try_for_each(|_| hud.frame(false, drift).map(drop)));
    println!("Moving and drawing {ICONS} icons for 100 frames makes {} allocations.\n", allocations.count_total);
    Ok(outcome?)
}
