//! The plug-in in a whole Bevy app that has no window on the screen.

mod assets;
mod colours;
mod input;
mod playing;

use std::time::{Duration, Instant};

use acetate_author::{Outline, Place, Swf, solid};
use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::audio::AudioPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use bevy_acetate::acetate::{Movie, Value};
use bevy_acetate::{Flash, FlashCall, FlashCommand, FlashMovie, FlashPlayer, FlashPlugin, FlashUrl};
use tempfile::TempDir;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// What the movies have said.
#[derive(Resource, Default)]
struct Heard(Vec<String>);

/// An app with a window of 200 by 200, in which each update is a tenth of a second.
struct Game {
    app: App,
    /// Its assets are in the folder `assets` of this.
    home: TempDir,
}

impl Game {
    fn new() -> Self {
        Self::with_renderer(WgpuSettings { backends: None, ..default() })
    }

    fn with_renderer(settings: WgpuSettings) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("assets");
        std::fs::create_dir_all(folder.join("ui/shared")).unwrap();
        let plugins = DefaultPlugins
            .set(AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() })
            .set(WindowPlugin {
                primary_window: Some(Window { resolution: (200, 200).into(), ..default() }),
                ..default()
            })
            .set(RenderPlugin { render_creation: settings.into(), synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<AudioPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        // There can be only one log in a process.
        let plugins = if std::env::var_os("RUST_LOG").is_some() { plugins } else { plugins.disable::<LogPlugin>() };

        let mut app = App::new();
        app.add_plugins((plugins, FlashPlugin::default(), MeshPickingPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .init_resource::<Heard>()
            .add_observer(|call: On<FlashCall>, mut heard: ResMut<Heard>| {
                let args = call.args.iter().map(|arg| match arg {
                    Value::String(text) => format!(" {text}"),
                    Value::Number(number) => format!(" {number}"),
                    other => format!(" {other:?}"),
                });
                heard.0.push(format!("{}{}", call.name, args.collect::<String>()));
            })
            .add_observer(|it: On<FlashCommand>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("command {} {}", it.name, it.argument));
            })
            .add_observer(|it: On<FlashUrl>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("url {} {}", it.url, it.window))
            });
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        app.update();
        Self { app, home }
    }

    fn save(&self, name: &str, file: &[u8]) {
        std::fs::write(self.home.path().join("assets").join(name), file).unwrap();
    }

    fn load(&self, name: &'static str) -> Flash {
        Flash::new(self.app.world().resource::<AssetServer>().load(name))
    }

    fn add(&mut self, swf: &Swf) -> Flash {
        let movie = Movie::from_bytes(swf.finish()).unwrap();
        Flash::new(self.app.world_mut().resource_mut::<Assets<FlashMovie>>().add(movie))
    }

    /// Spawns it, and runs one update.
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.app.update();
        entity
    }

    fn run(&mut self, updates: u32) {
        (0..updates).for_each(|_| self.app.update());
    }

    /// For what other threads do.
    #[track_caller]
    fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(90), "it never happened");
            std::thread::sleep(Duration::from_millis(20));
            self.app.update();
        }
    }

    fn player(&mut self, entity: Entity) -> Mut<'_, FlashPlayer> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn image(&self, entity: Entity) -> Option<&Image> {
        let world = self.app.world();
        world.resource::<Assets<Image>>().get(world.get::<FlashPlayer>(entity)?.image())
    }

    fn texel(&self, entity: Entity, x: u32, y: u32) -> Option<[u8; 4]> {
        self.image(entity)?.pixel_bytes(UVec3::new(x, y, 0)).ok()?.try_into().ok()
    }

    /// What the movies have said since this was last asked, with `|` between the lines.
    fn heard(&mut self) -> String {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>().0).join("|")
    }
}

/// A movie of 100 by 100 at 10 frames a second, with a square of side 20 at (10, 10) that is named `box`. It
/// exports the square as `Box`, and its scripts have `say`.
fn movie(color: u32, script: &str) -> Swf {
    let mut swf = Swf::new(8, 100.0, 100.0);
    let square = swf.frame_rate(10.0).shape(&Outline::rect(0.0, 0.0, 20.0, 20.0), solid(color));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
    swf.export(clip, "Box").put(Place::new(1, clip).name("box").at(10.0, 10.0));
    swf.script(&format!(
        "function say(name, it) {{ return flash.external.ExternalInterface.call(name, it); }} {script}"
    ));
    swf.show_frame();
    swf
}
