//! The render pass that puts a movie over a camera's picture. It reads that picture, which a material cannot,
//! and so blends exactly as Flash does.

use std::collections::HashMap;

use bevy::asset::{embedded_asset, load_embedded_asset};
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::schedule::{Core2d, Core3d};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core2dSystems, Core3dSystems, FullscreenShader};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{texture_2d, uniform_buffer};
use bevy::render::render_resource::{
    BindGroupEntries, BindGroupLayoutDescriptor, BindGroupLayoutEntries, BufferInitDescriptor, BufferUsages,
    CachedRenderPipelineId, FragmentState, Operations, PipelineCache, RenderPassColorAttachment, RenderPassDescriptor,
    RenderPipelineDescriptor, ShaderStages, TextureFormat, TextureSampleType, VertexState,
};
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::sync_world::RenderEntity;
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};

use crate::FlashPlayer;

const LABEL: &str = "flash_overlay";

/// The texture over each of the render world's cameras that has one.
#[derive(Resource, Default)]
struct Overlays(HashMap<Entity, AssetId<Image>>);

#[derive(Resource)]
struct Pipelines {
    layout: BindGroupLayoutDescriptor,
    vertex: VertexState,
    shader: Handle<Shader>,
    variants: HashMap<Variant, CachedRenderPipelineId>,
}

/// How a camera stores its picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    format: TextureFormat,
    space: CompositingSpace,
}

impl Variant {
    fn of(view: &ExtractedView, camera: &ExtractedCamera) -> Self {
        Self { format: view.target_format, space: camera.compositing_space.unwrap_or(CompositingSpace::Linear) }
    }
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "overlay.wgsl");
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let pass = || {
        let pass = draw.before(upscaling);
        #[cfg(feature = "ui")]
        let pass = pass.before(bevy::ui_render::ui_pass);
        pass
    };
    render_app
        .init_resource::<Overlays>()
        .add_systems(RenderStartup, set_up)
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, prepare.in_set(RenderSystems::Prepare))
        .add_systems(Core2d, pass().after(Core2dSystems::PostProcess))
        .add_systems(Core3d, pass().after(Core3dSystems::PostProcess));
}

fn set_up(mut commands: Commands, server: Res<AssetServer>, fullscreen: Res<FullscreenShader>) {
    let texture = || texture_2d(TextureSampleType::Float { filterable: false });
    let entries = (texture(), texture(), uniform_buffer::<UVec4>(false));
    commands.insert_resource(Pipelines {
        layout: BindGroupLayoutDescriptor::new(
            LABEL,
            &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
        ),
        vertex: fullscreen.to_vertex_state(),
        shader: load_embedded_asset!(server.as_ref(), "overlay.wgsl"),
        variants: HashMap::new(),
    });
}

fn extract(
    mut overlays: ResMut<Overlays>,
    cameras: Extract<Query<(RenderEntity, &FlashPlayer, &InheritedVisibility), With<Camera>>>,
) {
    let shown = cameras.iter().filter(|(.., visibility)| visibility.get());
    overlays.0 = shown.map(|(entity, player, _)| (entity, player.image().id())).collect();
}

fn prepare(
    overlays: Res<Overlays>,
    views: Query<(&ExtractedView, &ExtractedCamera)>,
    mut pipelines: ResMut<Pipelines>,
    cache: Res<PipelineCache>,
) {
    let Pipelines { layout, vertex, shader, variants } = &mut *pipelines;
    for (view, camera) in views.iter_many(overlays.0.keys()) {
        variants.entry(Variant::of(view, camera)).or_insert_with_key(|&Variant { format, space }| {
            let shader_defs = match space {
                CompositingSpace::Linear => vec![],
                CompositingSpace::Srgb => vec!["SRGB".into()],
                CompositingSpace::Oklab => vec!["OKLAB".into()],
            };
            let targets = vec![Some(format.into())];
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                label: Some(LABEL.into()),
                layout: vec![layout.clone()],
                vertex: vertex.clone(),
                fragment: Some(FragmentState { shader: shader.clone(), shader_defs, targets, ..default() }),
                ..default()
            })
        });
    }
}

fn draw(
    view: ViewQuery<(Entity, &ExtractedView, &ExtractedCamera, &ViewTarget)>,
    overlays: Res<Overlays>,
    textures: Res<RenderAssets<GpuImage>>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    mut context: RenderContext,
) {
    let (entity, view, camera, target) = view.into_inner();
    let Some(movie) = overlays.0.get(&entity).and_then(|&image| textures.get(image)) else { return };
    let Some(&variant) = pipelines.variants.get(&Variant::of(view, camera)) else { return };
    let Some(pipeline) = cache.get_render_pipeline(variant) else { return };

    let viewport = device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some(LABEL),
        contents: view.viewport.to_array().map(u32::to_le_bytes).as_flattened(),
        usage: BufferUsages::UNIFORM,
    });
    let picture = target.post_process_write();
    let entries = BindGroupEntries::sequential((picture.source, &movie.texture_view, viewport.as_entire_binding()));
    let bindings = device.create_bind_group(LABEL, &cache.get_bind_group_layout(&pipelines.layout), &entries);
    let attachment = RenderPassColorAttachment {
        view: picture.destination,
        depth_slice: None,
        resolve_target: None,
        ops: Operations::default(),
    };
    let descriptor = RenderPassDescriptor { label: Some(LABEL), color_attachments: &[Some(attachment)], ..default() };
    let mut pass = context.command_encoder().begin_render_pass(&descriptor);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
}
