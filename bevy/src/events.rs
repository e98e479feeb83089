//! What a movie tells the observers of its entity.

use acetate::Value;
use bevy::prelude::*;

use crate::FlashPlayer;
use crate::host::Said;

/// The entity has its [`FlashPlayer`], and no script has run yet: the time for answers, fonts and translations.
/// Those outlast a reload, so this comes once.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashLoaded {
    /// The movie's entity.
    pub entity: Entity,
}

/// The first frame has run, so its clips and functions exist. This comes again after each reload, which ends all handles.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashStarted {
    /// The movie's entity.
    pub entity: Entity,
}

/// The movie has called `ExternalInterface.call`.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashCall {
    /// The movie's entity.
    pub entity: Entity,
    /// The function's name.
    pub name: String,
    /// Copies of its arguments.
    pub args: Vec<Value>,
}

/// The movie has called `fscommand`.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashCommand {
    /// The movie's entity.
    pub entity: Entity,
    /// The command, such as `quit`.
    pub name: String,
    /// Its argument.
    pub argument: String,
}

/// The movie has called `getURL`. Nothing is opened unless you do it, so check the address first.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashUrl {
    /// The movie's entity.
    pub entity: Entity,
    /// The address.
    pub url: String,
    /// The window that it is meant for, such as `_blank`.
    pub window: String,
}

/// The main timeline or the symbol, or a clip that you [watch](acetate::Instance::watch), has reached a label or
/// its last frame.
#[derive(EntityEvent, Clone, Debug)]
pub struct FlashTimeline {
    /// The movie's entity.
    pub entity: Entity,
    /// The clip, and what it has reached.
    pub reached: acetate::Event,
}

pub(crate) fn announce(mut commands: Commands, mut playing: Query<(Entity, &mut FlashPlayer)>) {
    for (entity, mut player) in &mut playing {
        if !player.has_started && player.player().ticks() > 0 {
            player.has_started = true;
            if let Ok(mut clip) = player.main_clip() {
                clip.watch(true);
            }
            commands.trigger(FlashStarted { entity });
        }
        for said in player.relay().map(|relay| std::mem::take(&mut relay.said)).unwrap_or_default() {
            match said {
                Said::Call { name, args } => commands.trigger(FlashCall { entity, name, args }),
                Said::Command { name, argument } => commands.trigger(FlashCommand { entity, name, argument }),
                Said::Url { url, window } => commands.trigger(FlashUrl { entity, url, window }),
            }
        }
        while let Some(reached) = player.player().next_event() {
            commands.trigger(FlashTimeline { entity, reached });
        }
    }
}
