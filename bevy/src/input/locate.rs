//! Where on a movie a place in the window is.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// A movie, as one camera sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Target {
    pub movie: Entity,
    pub camera: Entity,
}

#[derive(SystemParam)]
pub(super) struct Locator<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    #[cfg(feature = "ui")]
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    #[cfg(feature = "sprite")]
    sprites: Query<'w, 's, (&'static Sprite, &'static bevy::sprite::Anchor, &'static GlobalTransform)>,
    #[cfg(feature = "pbr")]
    meshes: MeshRayCast<'w, 's>,
}

impl Locator<'_, '_> {
    /// From a position in the window's logical pixels to one in the texture, which reaches from 0 to 1. A flat surface
    /// goes on beyond its edges, so that a drag can leave it.
    pub fn locate(&mut self, target: Target, position: Vec2) -> Option<Vec2> {
        let (camera, _) = self.cameras.get(target.camera).ok()?;
        let viewport = camera.physical_viewport_rect()?.as_rect();
        let in_viewport = position * camera.target_scaling_factor()? - viewport.min;
        if target.movie == target.camera {
            return Some(in_viewport / viewport.size());
        }
        #[cfg(feature = "ui")]
        if let Ok((node, transform)) = self.nodes.get(target.movie) {
            let content = node.content_box();
            return Some((transform.try_inverse()?.transform_point2(in_viewport) - content.min) / content.size());
        }
        #[cfg(feature = "sprite")]
        if let Ok((sprite, anchor, transform)) = self.sprites.get(target.movie) {
            let ray = self.ray(target, position)?;
            let to_sprite = transform.affine().inverse();
            let (origin, direction) =
                (to_sprite.transform_point3(ray.origin), to_sprite.transform_vector3(*ray.direction));
            let from_centre = (origin - direction * origin.z / direction.z).xy() / sprite.custom_size? + anchor.0;
            return Some(0.5 + Vec2::select(BVec2::new(sprite.flip_x, !sprite.flip_y), -from_centre, from_centre));
        }
        #[cfg(feature = "pbr")]
        if let Some(ray) = self.ray(target, position) {
            let is_target = |entity| entity == target.movie;
            return self.meshes.cast_ray(ray, &MeshRayCastSettings::default().with_filter(&is_target)).first()?.1.uv;
        }
        None
    }

    #[cfg(any(feature = "sprite", feature = "pbr"))]
    fn ray(&self, target: Target, position: Vec2) -> Option<Ray3d> {
        let (camera, transform) = self.cameras.get(target.camera).ok()?;
        camera.viewport_to_world(transform, position).ok()
    }
}
