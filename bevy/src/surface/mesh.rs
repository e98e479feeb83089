//! A movie on a mesh.

use bevy::prelude::*;

use crate::{Flash, FlashPlayer, FlashSystems};

/// The material that the mesh had before the movie, if any.
#[derive(Component)]
struct Original(Option<MeshMaterial3d<StandardMaterial>>);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(restore);
    app.add_systems(PostUpdate, attach.in_set(FlashSystems::Show).run_if(resource_exists::<Assets<StandardMaterial>>));
}

/// A material does not notice that its texture has been made anew, so it is made anew too. It is a copy of the
/// entity's own, which other entities may share.
fn attach(
    mut commands: Commands,
    meshes: Query<(Entity, &Flash, &FlashPlayer, Option<&MeshMaterial3d<StandardMaterial>>), With<Mesh3d>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, flash, player, own) in meshes.iter().filter(|(_, _, player, _)| player.is_renewed) {
        let mut material = own.and_then(|own| materials.get(own)).cloned().unwrap_or_else(|| StandardMaterial {
            unlit: true,
            alpha_mode: if flash.is_opaque { AlphaMode::Opaque } else { AlphaMode::Blend },
            ..default()
        });
        material.base_color_texture = Some(player.image().clone());
        if material.emissive != LinearRgba::BLACK {
            material.emissive_texture = Some(player.image().clone());
        }
        commands
            .entity(entity)
            .try_insert_if_new(Original(own.cloned()))
            .try_insert(MeshMaterial3d(materials.add(material)));
    }
}

fn restore(removal: On<Remove, FlashPlayer>, mut commands: Commands, originals: Query<&Original>) {
    let Ok(Original(original)) = originals.get(removal.entity) else { return };
    let mut mesh = commands.entity(removal.entity);
    mesh.try_remove::<(Original, MeshMaterial3d<StandardMaterial>)>();
    if let Some(original) = original {
        mesh.try_insert(original.clone());
    }
}
