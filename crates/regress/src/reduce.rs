//! Cutting a frame down to a small scene file that still draws one pixel or one group the same.
//!
//! This is delta debugging: nodes, then draws, then parts of outlines are taken away in ever smaller
//! runs, and a cut stands if the renderer still gives the same answer. At the end the file is read back
//! and asked once more, so a result is never wrong.

use std::ops::Range;

use acetate::{Limits, Quality, Renderer, internal};
use acetate_playback::Cancel;
use acetate_render::Background;
use acetate_scene::file::{self, Header};
use acetate_scene::{Color, Draw, Node, NodeId, Path, PathBuilder, Point, Scene, Segment, Shape};
use anyhow::{Context, Result, bail, ensure};

use crate::{Snapshot, encode_png};

/// Where nearly everything matters, as beneath a large group, it stops here with what it has.
const MOST_TRIALS: usize = 4000;

/// What must stay the same.
#[derive(Clone, Debug)]
pub enum Goal {
    /// The pixel at this column and row.
    Pixel(i32, i32),
    /// The source, backdrop and result of the group with this path.
    Group(String),
}

/// A frame that has been cut down.
pub struct Reduction {
    /// The scene file.
    pub text: String,
    /// The PNGs that belong beside it, by name.
    pub images: Vec<(String, Vec<u8>)>,
    /// How many nodes the frame had.
    pub nodes_before: usize,
    /// How many are left.
    pub nodes_after: usize,
    /// The anti-aliasing at which the file must be drawn. A movie may have chosen its own.
    pub quality: Quality,
}

/// A goal within one scene.
#[derive(Clone, Copy)]
enum Target {
    Pixel(i32, i32),
    Group(NodeId),
}

/// What the renderer says about a target.
#[derive(Debug, PartialEq)]
enum Answer {
    Pixel(Option<[u8; 4]>),
    /// A group with a soft mask is blended more than once.
    Group(Vec<[u64; 3]>),
}

/// The names of the file's images start with `image_prefix`.
pub fn reduce(
    snapshot: &Snapshot,
    goal: &Goal,
    image_prefix: &str,
    renderer: &mut Renderer,
    cancel: &Cancel,
) -> Result<Reduction> {
    let target = locate(snapshot, goal, renderer)?;
    let wanted = ask(snapshot, &snapshot.scene, target, renderer)?;
    let scene = pinned(snapshot);
    let mut reducer = Reducer { snapshot, scene, target, wanted, renderer, cancel, trials: 0, cuts: 0 };
    loop {
        let cuts = reducer.cuts;
        reducer.cut_nodes();
        reducer.cut_artwork();
        cancel.check()?;
        if reducer.cuts == cuts {
            break;
        }
    }
    let Reducer { scene, wanted, .. } = reducer;

    let view = &snapshot.view;
    let header = Header {
        size: snapshot.size,
        background: if let Background::Color(color) = view.background { color } else { Color::TRANSPARENT },
        view: view.matrix,
        is_best_quality: view.quality == Quality::Best,
        image_prefix,
    };
    let written = file::write(&scene, view.root, &header);
    let images = written.images.iter().map(|(name, image)| Ok((name.clone(), encode_png(image)?)));
    let reduction = Reduction {
        text: written.text,
        images: images.collect::<Result<_>>()?,
        nodes_before: descendants(&snapshot.scene, view.root).len() - 1,
        nodes_after: descendants(&scene, view.root).len() - 1,
        quality: view.quality,
    };

    let copy = reduction.read_back(snapshot).context("a scene file cannot hold what is left of this frame")?;
    let target = match target {
        Target::Pixel(..) => target,
        // Names may have been respelt and the root may have become a node, but the order is the same.
        Target::Group(node) => {
            let from_end = descendants(&scene, view.root).iter().rev().position(|&id| id == node);
            let twin = from_end.and_then(|index| descendants(&copy.scene, copy.view.root).into_iter().rev().nth(index));
            Target::Group(twin.context("the group is lost")?)
        }
    };
    let is_kept = ask(&copy, &copy.scene, target, renderer)? == wanted;
    ensure!(is_kept, "what is left of this frame needs something that a scene file cannot say exactly");
    Ok(reduction)
}

impl Reduction {
    fn read_back(&self, original: &Snapshot) -> Result<Snapshot> {
        let mut scene = acetate::Scene::parse(self.text.as_bytes(), Limits::default(), |wanted| {
            let image = self.images.iter().find(|(name, _)| name.trim() == wanted);
            image.map(|(_, file)| file.clone()).ok_or(std::io::ErrorKind::NotFound.into())
        })?;
        scene.set_quality(self.quality);
        Snapshot::new(&scene, original.size, original.view.equations)
    }
}

fn locate(snapshot: &Snapshot, goal: &Goal, renderer: &mut Renderer) -> Result<Target> {
    let path = match goal {
        Goal::Pixel(x, y) => return Ok(Target::Pixel(*x, *y)),
        Goal::Group(path) => format!("/{}", path.trim().trim_matches('/')),
    };
    let groups = snapshot.groups(renderer, |_| false)?;
    if let Some(group) = groups.iter().rfind(|group| snapshot.path(group.node) == path) {
        return Ok(Target::Group(group.node));
    }
    let paths: Vec<_> = groups.iter().map(|group| snapshot.path(group.node)).take(10).collect();
    let more = if groups.len() > paths.len() { ", …" } else { "" };
    match paths.is_empty() {
        true => bail!("no group is in sight in this frame; choose a pixel"),
        false => bail!("no group {path} is in sight; there are {}{more}", paths.join(", ")),
    }
}

fn ask(snapshot: &Snapshot, scene: &Scene, target: Target, renderer: &mut Renderer) -> Result<Answer> {
    Ok(match target {
        Target::Pixel(x, y) => Answer::Pixel(snapshot.touches(scene, renderer, (x, y))?.last().map(|it| it.result)),
        Target::Group(node) => {
            let own = internal::renderer(renderer).group(scene, &snapshot.view, snapshot.size, node)?;
            Answer::Group(own.iter().map(|it| [it.source.digest, it.backdrop.digest, it.result.digest]).collect())
        }
    })
}

/// A node and all inside it, in drawing order.
fn descendants(scene: &Scene, root: NodeId) -> Vec<NodeId> {
    let mut found = Vec::new();
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        found.push(id);
        pending.extend(scene.children(id).iter().rev());
    }
    found
}

/// A copy in which every path outlasts the loss of siblings, and every mask lies in the tree.
fn pinned(snapshot: &Snapshot) -> Scene {
    let root = snapshot.view.root;
    let mut scene = snapshot.scene.clone();
    for id in descendants(&snapshot.scene, root) {
        for (index, &child) in snapshot.scene.children(id).iter().enumerate() {
            if scene[child].name.is_empty() {
                scene[child].name = format!("#{index}");
            }
        }
        // A script may mask with a clip that it never puts on the stage.
        if let Some(top) = scene.mask(id).and_then(|mask| scene.ancestry(mask).last()).filter(|&top| top != root) {
            scene[top].visible &= scene.masked(top).is_some();
            scene[top].depth = i32::MAX;
            // If that would nest too deep, the check at the end says so.
            let _ = scene.append(root, top);
        }
    }
    scene
}

struct Reducer<'a> {
    snapshot: &'a Snapshot,
    scene: Scene,
    target: Target,
    wanted: Answer,
    renderer: &'a mut Renderer,
    cancel: &'a Cancel,
    trials: usize,
    cuts: usize,
}

impl Reducer<'_> {
    /// Makes a cut if the answer then stays the same, and says whether it did.
    fn attempt(&mut self, cut: impl FnOnce(&mut Scene)) -> bool {
        if self.trials >= MOST_TRIALS || self.cancel.is_requested() {
            return false;
        }
        self.trials += 1;
        let mut trial = self.scene.clone();
        cut(&mut trial);
        let stands = ask(self.snapshot, &trial, self.target, self.renderer).is_ok_and(|answer| answer == self.wanted);
        if stands {
            self.scene = trial;
            self.cuts += 1;
        }
        stands
    }

    /// Takes away as many items as it can. `cut` gets those that would be left, and those that would go.
    fn shrink<T: Clone>(&mut self, mut items: Vec<T>, cut: impl Fn(&mut Scene, &[T], &[T])) {
        // Later runs come first, so that taking one away moves none that is still to be tried.
        let mut runs: Vec<Range<usize>> = Vec::from_iter((!items.is_empty()).then_some(0..items.len()));
        while let Some(run) = runs.pop() {
            let left = || [&items[..run.start], &items[run.end..]].concat();
            if self.attempt(|scene| cut(scene, &left(), &items[run.clone()])) {
                items.drain(run);
            } else if run.len() > 1 {
                let middle = run.start.midpoint(run.end);
                runs.extend([run.start..middle, middle..run.end]);
            }
        }
    }

    /// What is inside a chosen group stays whole.
    fn may_cut(&self, id: NodeId) -> bool {
        let is_chosen = |id| matches!(self.target, Target::Group(group) if group == id);
        self.scene.get(id).is_some() && !self.scene.ancestry(id).any(is_chosen)
    }

    fn cut_nodes(&mut self) {
        let mut parents = vec![self.snapshot.view.root];
        while let Some(parent) = parents.pop() {
            if self.may_cut(parent) {
                let children = self.scene.children(parent).to_vec();
                self.shrink(children, |scene, _, gone| gone.iter().for_each(|&id| scene.remove(id)));
                parents.extend(self.scene.children(parent));
            }
        }
    }

    fn cut_artwork(&mut self) {
        for id in descendants(&self.scene, self.snapshot.view.root) {
            if self.may_cut(id) {
                self.shrink(self.scene[id].filters.clone(), |scene, left, _| scene[id].filters = left.to_vec());
                self.shrink(draws_of(&self.scene[id]), |scene, left, _| set_draws(&mut scene[id], left.to_vec()));
                self.cut_subpaths(id);
            }
            // A movie declares bounds for every shape, and they seldom matter.
            let measured = Shape::new(draws_of(&self.scene[id]));
            if self.scene[id].shape.as_ref().is_some_and(|shape| shape.bounds() != measured.bounds())
                && self.may_cut(id)
            {
                self.attempt(|scene| scene[id].shape = Some(measured).filter(|shape| !shape.draws().is_empty()));
            }
        }
    }

    fn cut_subpaths(&mut self, id: NodeId) {
        for (index, draw) in draws_of(&self.scene[id]).iter().enumerate() {
            let segments: Vec<_> = draw.path.segments().collect();
            let subpaths: Vec<_> = segments.chunk_by(|_, next| !matches!(next, Segment::Move(_))).collect();
            if subpaths.len() > 1 {
                self.shrink(subpaths, |scene, left, _| {
                    let mut draws = draws_of(&scene[id]);
                    draws[index].path = path_of(&left.concat());
                    set_draws(&mut scene[id], draws);
                });
            }
        }
    }
}

fn draws_of(node: &Node) -> Vec<Draw> {
    node.shape.as_ref().map_or(Vec::new(), |shape| shape.draws().to_vec())
}

/// The bounds stay, for a 9-slice grid and a plane in 3D go by them.
fn set_draws(node: &mut Node, draws: Vec<Draw>) {
    node.shape = node.shape.as_ref().map(|shape| Shape::with_bounds(draws, shape.bounds(), shape.edge_bounds()));
}

fn path_of(segments: &[Segment]) -> Path {
    let point = |[x, y]: [f32; 2]| Point::new(x.into(), y.into());
    let mut path = PathBuilder::new();
    for &segment in segments {
        match segment {
            Segment::Move(to) => path.move_to(point(to)),
            Segment::Line(to) => path.line_to(point(to)),
            Segment::Quad(control, to) => path.quad_to(point(control), point(to)),
            Segment::Cubic(first, second, to) => path.cubic_to(point(first), point(second), point(to)),
            Segment::Close => path.close(),
        };
    }
    path.build()
}
