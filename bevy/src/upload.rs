//! Getting patches into textures. Bevy uploads all of an image that it knows has changed, so it is told only of new ones.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};

use crate::FlashPlayer;
use crate::picture::Patch;

struct Upload {
    image: Handle<Image>,
    /// The size of the texture that the patch is meant for.
    size: UVec2,
    patch: Patch,
}

/// Both worlds have one.
#[derive(Resource, Default)]
pub(crate) struct Uploads {
    patches: Vec<Upload>,
    /// The images that have been made anew or removed, which outdates their earlier patches.
    pub outdated: Vec<AssetId<Image>>,
}

pub(crate) fn plugin(app: &mut App) {
    // Without a renderer nothing takes them away.
    app.init_resource::<Uploads>().add_systems(First, |mut uploads: ResMut<Uploads>| *uploads = default());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_resource::<Uploads>()
            .add_systems(ExtractSchedule, extract)
            .add_systems(Render, write.in_set(RenderSystems::PrepareResources));
    }
}

fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(crate) fn queue(
    mut playing: Query<&mut FlashPlayer>,
    mut images: ResMut<Assets<Image>>,
    mut uploads: ResMut<Uploads>,
) {
    for mut player in &mut playing {
        let patches = std::mem::take(&mut player.picture.get().patches);
        let (handle, size, format) = (player.image().clone(), player.screen.size, player.screen.encoding.format());
        let fits = |image: &Image| image.size() == size && image.texture_descriptor.format == format;
        player.changed = patches.iter().map(|patch| patch.area).collect();
        player.is_renewed = !patches.is_empty() && !images.get(&handle).is_some_and(fits);

        if player.is_renewed {
            let mut image =
                Image::new_fill(extent(size), TextureDimension::D2, &[0; 4], format, RenderAssetUsages::default());
            patches.iter().for_each(|patch| apply(patch, &mut image));
            uploads.outdated.push(handle.id());
            // The handle is alive, so its place is too.
            _ = images.insert(&handle, image);
        } else if let Some(image) = images.get_mut_untracked(&handle) {
            patches.iter().for_each(|patch| apply(patch, image));
            uploads.patches.extend(patches.into_iter().map(|patch| Upload { image: handle.clone(), size, patch }));
        }
    }
}

/// The main world's copy is kept true, for picking sprites by their alpha and for the game to read.
fn apply(Patch { area, texels }: &Patch, image: &mut Image) {
    let width = image.width() as usize;
    let Some(bytes) = &mut image.data else { return };
    let rows = bytes.as_chunks_mut().0.chunks_exact_mut(width).skip(area.min.y as usize);
    for (row, new) in rows.zip(texels.chunks_exact(area.width().max(1) as usize)) {
        row[area.min.x as usize..area.max.x as usize].copy_from_slice(new);
    }
}

fn extract(mut main_world: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    let Uploads { patches, outdated } = std::mem::take(&mut *main_world.resource_mut::<Uploads>());
    uploads.patches.retain(|upload| !outdated.contains(&upload.image.id()));
    uploads.patches.extend(patches);
}

/// Bevy may spread the making of textures over several frames, and until then their patches wait.
fn write(mut uploads: ResMut<Uploads>, textures: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    uploads.patches.retain(|Upload { image, size, patch: Patch { area, texels } }| {
        let Some(texture) = textures.get(image).filter(|texture| texture.size_2d() == *size) else { return true };
        let origin = Origin3d { x: area.min.x, y: area.min.y, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..texture.texture.as_image_copy() },
            texels.as_flattened(),
            TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * area.width()), rows_per_image: None },
            extent(area.size()),
        );
        false
    });
}
