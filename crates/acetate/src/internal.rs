//! What Acetate's own tools need beyond the public API. None of this is promised.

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
