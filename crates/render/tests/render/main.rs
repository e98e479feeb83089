//! The renderer against independent models of what it should draw.

mod compositing;
mod displacement;
mod filters;
mod geometry;
mod hiding;
mod incremental;
mod inspection;
mod limits;
mod masks;
mod paints;
mod perspective;
mod random;
mod tiles;

use std::num::NonZeroUsize;

use acetate_render::{Renderer, View};
use acetate_scene::*;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn renderer(threads: usize) -> Renderer {
    Renderer::new(NonZeroUsize::new(threads).unwrap())
}

fn filled(path: Path, color: Color) -> Node {
    Node::with_shape(Shape::new(vec![Draw::fill(path, FillRule::EvenOdd, Paint::Solid(color))]))
}

fn square(x: f64, y: f64, width: f64, height: f64, color: Color) -> Node {
    filled(Path::rect(Rect::from_xywh(x, y, width, height)), color)
}

fn polyline(points: &[(f64, f64)]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(Point::new(points[0].0, points[0].1));
    points[1..].iter().for_each(|&(x, y)| _ = path.line_to(Point::new(x, y)));
    path.build()
}

/// A scene with one root, and a view of it.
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

    fn with(nodes: impl IntoIterator<Item = Node>) -> Self {
        let mut sheet = Self::new();
        nodes.into_iter().for_each(|node| _ = sheet.add(node));
        sheet
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.add_to(self.view.root, node)
    }

    fn add_to(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.scene.add(node);
        self.scene.append(parent, id).unwrap();
        id
    }

    fn draw_with(&self, renderer: &mut Renderer, width: u32, height: u32) -> Image {
        let mut image = Image::filled(width, height, [9; 4]);
        renderer.render(&self.scene, &self.view, &mut (&mut image).into()).unwrap();
        image
    }

    fn draw(&self, width: u32, height: u32) -> Image {
        self.draw_with(&mut renderer(1), width, height)
    }
}

fn at(image: &Image, x: u32, y: u32) -> Pixel {
    image.pixels()[(y * image.width() + x) as usize]
}

fn alphas(image: &Image, y: u32) -> Vec<u8> {
    (0..image.width()).map(|x| at(image, x, y)[3]).collect()
}
