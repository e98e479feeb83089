//! Which part of a movie its picture shows.

use std::sync::PoisonError;

use acetate::{Movie, Player, PlayerOptions, Rect};

use crate::Flash;
use crate::asset::Contents;
use crate::files::AssetFiles;

/// A symbol of one frame may hold clips that move, so it is watched for at least this many ticks.
const FEWEST_TICKS: u32 = 120;
const MOST_TICKS: u32 = 1200;

/// The part to show in place of the stage, if any.
pub(crate) fn region(flash: &Flash, contents: &Contents, files: &AssetFiles) -> Option<Rect> {
    let of_symbol = |name: &String| {
        let mut known = contents.symbol_bounds.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(name.clone()).or_insert_with(|| measure(&contents.movie, name, files))
    };
    flash.region.or_else(|| flash.symbol.as_ref().map(of_symbol)).filter(|region| !region.is_empty())
}

/// Without scripts nothing stops a timeline short of its later frames. With them, what they draw at the start counts.
fn measure(movie: &Movie, symbol: &str, files: &AssetFiles) -> Rect {
    let mut bounds = Rect::EMPTY;
    for runs_scripts in [false, true] {
        let options = PlayerOptions::default().symbol(symbol).scripts(runs_scripts).files(files.clone());
        let Ok(mut player) = Player::with_options(movie, options) else { continue };
        let ticks = if runs_scripts { 1 } else { player.playhead().frame_count.clamp(FEWEST_TICKS, MOST_TICKS) };
        for _ in 0..ticks {
            let outcome = player.tick();
            bounds = bounds.union(player.bounds());
            if outcome.is_err() {
                break;
            }
        }
    }
    // A clear pixel all round lets the edges be filtered when the picture is turned or scaled.
    Rect::new(
        bounds.left.floor() - 1.0,
        bounds.top.floor() - 1.0,
        bounds.right.ceil() + 1.0,
        bounds.bottom.ceil() + 1.0,
    )
}
