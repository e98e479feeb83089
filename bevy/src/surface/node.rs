//! A movie in a UI node.

use bevy::prelude::*;
use bevy::ui::widget::ImageMeasure;
use bevy::ui::{ContentSize, NodeMeasure, UiSystems, VisualBox};

use crate::picture::Screen;
use crate::texels::Encoding;
use crate::{Flash, FlashPlayer, FlashSystems};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        PostUpdate,
        (FlashSystems::Start.before(UiSystems::Prepare), FlashSystems::Fit.after(UiSystems::Layout)),
    )
    .add_systems(PostUpdate, attach.after(FlashSystems::Start).before(UiSystems::Prepare))
    .add_systems(PostUpdate, measure.after(UiSystems::Content).before(UiSystems::Layout))
    .add_systems(PostUpdate, fit.in_set(FlashSystems::Fit));
}

fn attach(
    mut commands: Commands,
    nodes: Query<(Entity, &FlashPlayer, Option<&ImageNode>), (With<Node>, Added<FlashPlayer>)>,
) {
    for (entity, player, image_node) in &nodes {
        // The texture follows the node's size, so the node must not follow the texture's.
        commands.entity(entity).try_insert(ImageNode {
            image: player.image().clone(),
            image_mode: NodeImageMode::Stretch,
            visual_box: VisualBox::ContentBox,
            ..image_node.cloned().unwrap_or_default()
        });
    }
}

/// Where the layout leaves it open, a node has the size or the proportions of its movie.
fn measure(mut nodes: Query<(&FlashPlayer, &mut ContentSize, Ref<ImageNode>, Ref<ComputedUiRenderTargetInfo>)>) {
    for (player, mut content, image_node, target) in &mut nodes {
        if !player.has_started || image_node.is_changed() || target.is_changed() {
            let size = player.region.size().max(Vec2::ONE) * target.scale_factor();
            content.set(NodeMeasure::Image(ImageMeasure { size, visual_box: VisualBox::ContentBox }));
        }
    }
}

fn fit(mut nodes: Query<(&Flash, &mut FlashPlayer, &ComputedNode, &UiGlobalTransform)>) {
    for (flash, mut player, node, transform) in &mut nodes {
        let content = node.content_box();
        let origin = transform.transform_point2(content.min);
        let area = Rect { min: origin, max: origin + content.size() };
        player.screen = Screen::in_window(flash, area, node.inverse_scale_factor().recip(), Encoding::of(flash));
    }
}
