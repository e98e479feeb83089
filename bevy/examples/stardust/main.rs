//! The UI of Acetate's example game over a Bevy scene: fly with the arrow keys, gather stars, mind the mines.
//!
//! ```text
//! cargo run --release --example stardust
//! ```
//!
//! `ui.rs` is the part to read. Save `crates/acetate/examples/game/ui.swf` while it runs, and the UI reloads.

mod ui;
#[path = "../../../crates/acetate/examples/game/words.rs"]
mod words;
mod world;

use bevy::asset::io::AssetSourceBuilder;
use bevy::prelude::*;
use bevy_acetate::FlashPlugin;

const GAME_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/acetate/examples/game");
const DEMO_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");

fn main() -> AppExit {
    let window = Window { title: "Stardust".into(), ..default() };
    App::new()
        .register_asset_source("demo", AssetSourceBuilder::platform_default(DEMO_FILES, None))
        .add_plugins(
            DefaultPlugins
                .set(AssetPlugin { file_path: GAME_FILES.into(), ..default() })
                .set(WindowPlugin { primary_window: Some(window), ..default() }),
        )
        .add_plugins((FlashPlugin::default(), MeshPickingPlugin, world::plugin, ui::plugin))
        .run()
}
