//! What Acetate's own tools need beyond the public API. None of this is promised.

pub use acetate_player::SaveFile;
pub use acetate_render::Profile;
use acetate_render::View;
use acetate_scene::Scene;

/// The part of [`crate::Drawable`] that keeps other crates from implementing it.
pub trait DisplayList {
    /// The scene, and how a canvas of this size shows it. The renderer sets the equations.
    fn display_list(&self, width: u32, height: u32) -> (&Scene, View);
}

/// The renderer behind the public one.
pub fn renderer(renderer: &mut crate::Renderer) -> &mut acetate_render::Renderer {
    &mut renderer.inner
}

/// Whether a movie was made from an FLV or MP4.
pub fn is_video_file(movie: &crate::Movie) -> bool {
    movie.0.header().container == acetate_swf::Container::Video
}

/// A handle as two numbers, for C.
pub fn handle_bits(handle: crate::Handle) -> [u64; 2] {
    [handle.player, handle.id.to_bits()]
}

/// The handle that [`handle_bits`] gave these for. Any others name nothing.
pub fn handle_from_bits([player, id]: [u64; 2]) -> crate::Handle {
    crate::Handle { player, id: acetate_stage::InstanceId::from_bits(id) }
}

/// The definitions and frames behind a movie.
pub fn library(movie: &crate::Movie) -> &acetate_swf::Library {
    &movie.0
}

/// The file that a folder would read for an address.
pub fn locate(folder: &crate::Folder, url: &str) -> std::io::Result<std::path::PathBuf> {
    folder.path_of(url)
}

/// The labels of the main timeline, or of the symbol that is played in its place, with their frames.
pub fn labels(player: &crate::Player) -> Vec<(String, u32)> {
    player.main_labels()
}

/// Sends the main timeline, or the symbol, to a frame to play on from there.
pub fn play_from(player: &mut crate::Player, frame: u32) -> crate::Result<()> {
    player.play_main_clip_from(frame)
}

/// Changes [`PlayerOptions::force_play`](crate::PlayerOptions::force_play) as the movie plays.
pub fn set_force_play(player: &mut crate::Player, forces: bool) {
    player.set_force_play(forces);
}

/// Lets the computer's fonts fill in the characters that a scene's text has no other font for.
pub fn use_system_fonts(scene: &mut crate::Scene) {
    scene.use_system_fonts();
}

/// The characters of visible device text that no font has. Flash would have found them on the computer.
pub fn missing_device_characters(player: &crate::Player) -> String {
    player.missing_device_characters()
}

/// The names that the movie has given to `ExternalInterface.addCallback` since this was last asked.
pub fn take_new_callbacks(player: &mut crate::Player) -> Vec<String> {
    player.take_new_callbacks()
}
