//! Blame, pixel histories and reduction, on the renderer's own random scenes.

mod blame;
mod history;
#[path = "../../../render/tests/render/random.rs"]
mod random;
mod reduce;

use std::path::Path as FilePath;

use acetate::internal::DisplayList;
use acetate::{Drawable, Renderer};
use acetate_regress::{Snapshot, encode_png};
use acetate_render::{Background, View};
use acetate_scene::*;

const SEEDS: u64 = 60;

/// A scene with one root, and a view of it.
#[derive(Clone)]
struct Sheet {
    scene: Scene,
    view: View,
}

impl Sheet {
    fn new() -> Self {
        let mut scene = Scene::default();
        let view = View::new(scene.add(Node::default()));
        Self { scene, view }
    }

    /// A random one. Every other one is on an opaque stage.
    fn seeded(seed: u64) -> Self {
        let mut sheet = random::sheet(seed);
        sheet.view.background = Background::Color(Color::rgba(90, 140, 200, 255 * (seed % 2) as u8));
        sheet
    }

    fn add_to(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.scene.add(node);
        self.scene.append(parent, id).unwrap();
        id
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::new(self, random::SIZE, Equations::Flash).unwrap()
    }

    fn save(&self, path: &FilePath) {
        let Background::Color(background) = self.view.background else { unreachable!() };
        let view = self.view.matrix;
        let header = file::Header { size: random::SIZE, background, view, is_best_quality: false, image_prefix: "" };
        let written = file::write(&self.scene, self.view.root, &header);
        std::fs::write(path, written.text).unwrap();
        for (name, image) in written.images {
            std::fs::write(path.with_file_name(name), encode_png(&image).unwrap()).unwrap();
        }
    }

    /// A few random scenes pass a limit, or have a mask that holds what it masks, which a scene file refuses.
    fn can_be_saved_and_drawn(&self) -> bool {
        let snapshot = self.snapshot();
        let is_in_its_mask = |id| self.scene.ancestry(id).any(|ancestor| Some(ancestor) == self.scene.mask(id));
        !snapshot.nodes().iter().any(|node| is_in_its_mask(node.id)) && snapshot.render(&mut Renderer::new(1)).is_ok()
    }
}

impl DisplayList for Sheet {
    fn display_list(&self, _: u32, _: u32) -> (&Scene, View) {
        (&self.scene, self.view)
    }
}

impl Drawable for Sheet {}

fn snapshot_of(text: &str, images: &[(String, Vec<u8>)]) -> Snapshot {
    let read = |wanted: &str| Ok(images.iter().find(|(name, _)| name == wanted).unwrap().1.clone());
    let scene = acetate::Scene::parse(text.as_bytes(), Limits::default(), read).unwrap();
    Snapshot::new(&scene, (scene.width(), scene.height()), Equations::Flash).unwrap()
}

fn draw(snapshot: &Snapshot) -> Image {
    snapshot.render(&mut Renderer::new(1)).unwrap()
}
