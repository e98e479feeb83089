//! A movie over a camera's picture: its size, and its place among the things that can be pointed at.

use bevy::picking::PickingSystems;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::prelude::*;

use crate::picture::Screen;
use crate::texels::Encoding;
use crate::{Flash, FlashPlayer, FlashSystems};

/// A camera's scene is picked at its order, and Bevy's UI at a half more.
const BETWEEN_SCENE_AND_UI: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend).run_if(resource_exists::<RayMap>))
        .add_systems(PostUpdate, fit.in_set(FlashSystems::Fit));
}

fn fit(mut cameras: Query<(&Flash, &mut FlashPlayer, &Camera)>) {
    for (flash, mut player, camera) in &mut cameras {
        let area = camera.physical_viewport_rect().filter(|_| camera.is_active).unwrap_or_default().as_rect();
        let scale_factor = camera.target_scaling_factor().unwrap_or(1.0);
        player.screen = Screen::in_window(flash, area, scale_factor, Encoding::Premultiplied);
    }
}

fn pick(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, &InheritedVisibility), With<FlashPlayer>>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (ray, _) in rays.iter() {
        if let Ok((camera, visibility)) = cameras.get(ray.camera)
            && visibility.get()
        {
            let picks = vec![(ray.camera, HitData::new(ray.camera, 0.0, None, None))];
            hits.write(PointerHits::new(ray.pointer, picks, camera.order as f32 + BETWEEN_SCENE_AND_UI));
        }
    }
}
