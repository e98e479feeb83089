//! What ActionScript 3's display list costs: many sprites that move, and many clips that come and go.

use acetate::{Canvas, Movie, Player, Renderer};
use anyhow::Result;

use crate::{HEIGHT, WIDTH, frame_buffer, median, milliseconds, timed};

const MOVIE: &[u8] = include_bytes!("../movies/Sprites.swf");
const MOVING_SPRITES: u32 = 5000;
const CLIPS_A_TICK: u32 = 1000;

pub fn report(threads: u16) -> Result<()> {
    report_moving(threads)?;
    report_churn()
}

fn start(load: &str, count: u32) -> Result<Player> {
    let mut player = Player::new(&Movie::from_bytes(MOVIE.to_vec())?)?;
    player.set_viewport(WIDTH.into(), HEIGHT.into(), 1.0);
    player.tick()?;
    player.call(load, &[count.into()])?;
    Ok(player)
}

fn report_moving(threads: u16) -> Result<()> {
    let mut player = start("move", MOVING_SPRITES)?;
    let mut renderer = Renderer::new(threads.into());
    let mut pixels = frame_buffer();
    let mut canvas = Canvas::new(&mut pixels, WIDTH.into(), HEIGHT.into())?;
    let mut tick_times = Vec::new();
    let mut draw_times = Vec::new();
    for _ in 0..101 {
        let (ticked, tick_time) = timed(|| player.tick());
        ticked?;
        tick_times.push(tick_time);
        let (drawn, draw_time) = timed(|| renderer.update(&player, &mut canvas).map(drop));
        drawn?;
        draw_times.push(draw_time);
    }
    let tick = milliseconds(median(tick_times));
    let draw = milliseconds(median(draw_times));
    println!("{MOVING_SPRITES} sprites that a script moves take {tick:.2} ms to tick, and {draw:.2} ms to draw.");
    Ok(())
}

/// Counts what the allocator holds, so that a leak shows whether or not the script heap knows of it.
fn report_churn() -> Result<()> {
    const TICKS_A_ROUND: u32 = 200;
    let mut player = start("churn", CLIPS_A_TICK)?;
    let mut held = 0;
    let mut peaks = Vec::new();
    for _ in 0..4 {
        let mut ticked = Ok(());
        let round = allocation_counter::measure(|| ticked = (0..TICKS_A_ROUND).try_for_each(|_| player.tick()));
        ticked?;
        let peak = held as f64 + round.bytes_max as f64;
        peaks.push(format!("{:.1}", peak / 1e6));
        held += round.bytes_current;
    }
    let peaks = peaks.join(", ");
    println!("Replacing {CLIPS_A_TICK} clips a tick peaks at {peaks} MB, in rounds of {TICKS_A_ROUND} ticks.\n");
    Ok(())
}
