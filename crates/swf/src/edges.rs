//! A shape's soup of edges as paths.
//!
//! A SWF lists each edge once, in any order, with the fill on either side of it. A fill's outline
//! is found by chaining the edges that name it.

use std::ops::Range;

use acetate_scene::{FillRule, Path, PathBuilder, Point};
use rustc_hash::FxHashMap;
use swf::{ShapeRecord, StyleChangeData};

/// A position in twips.
pub(crate) type Twip = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: Twip,
    pub control: Option<Twip>,
    pub to: Twip,
}

impl Edge {
    /// The edge that `record` draws from `from`, if it draws one.
    pub fn read(record: &ShapeRecord, from: Twip) -> Option<Self> {
        let step =
            |[x, y]: Twip, by: &swf::PointDelta<swf::Twips>| [x.wrapping_add(by.dx.get()), y.wrapping_add(by.dy.get())];
        match record {
            ShapeRecord::StyleChange(_) => None,
            ShapeRecord::StraightEdge { delta } => Some(Self { from, control: None, to: step(from, delta) }),
            ShapeRecord::CurvedEdge { control_delta, anchor_delta } => {
                let control = step(from, control_delta);
                Some(Self { from, control: Some(control), to: step(control, anchor_delta) })
            }
        }
    }

    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Where a style change moves the pen to.
pub(crate) fn moved_pen(change: &StyleChangeData) -> Option<Twip> {
    change.move_to.map(|to| [to.x.get(), to.y.get()])
}

/// Consecutive edges, to be walked forwards or backwards.
#[derive(Clone, Debug)]
struct Run {
    edges: Range<usize>,
    backwards: bool,
}

/// The edges drawn with one set of styles, sorted by style. Styles count from 1, and 0 is none.
#[derive(Default)]
pub(crate) struct Layer {
    edges: Vec<Edge>,
    fills: FxHashMap<u32, Vec<Run>>,
    lines: FxHashMap<u32, Vec<Run>>,
    /// The fills to the left and right of the pen.
    sides: [u32; 2],
    line: u32,
    pen_lifted: bool,
}

impl Layer {
    pub fn change_styles(&mut self, change: &StyleChangeData) {
        self.sides = [change.fill_style_0.unwrap_or(self.sides[0]), change.fill_style_1.unwrap_or(self.sides[1])];
        self.line = change.line_style.unwrap_or(self.line);
        self.pen_lifted |= change.move_to.is_some();
    }

    pub fn lift_pen(&mut self) {
        self.pen_lifted = true;
    }

    pub fn add(&mut self, edge: Edge) {
        let index = self.edges.len();
        let continues = !std::mem::take(&mut self.pen_lifted);
        self.edges.push(edge);
        let extend = |runs: &mut Vec<Run>, backwards| match runs.last_mut() {
            Some(run) if continues && run.edges.end == index && run.backwards == backwards => run.edges.end += 1,
            _ => runs.push(Run { edges: index..index + 1, backwards }),
        };
        if self.sides[0] != self.sides[1] {
            for (fill, backwards) in self.sides.into_iter().zip([true, false]).filter(|(fill, _)| *fill != 0) {
                extend(self.fills.entry(fill).or_default(), backwards);
            }
        }
        if self.line != 0 {
            extend(self.lines.entry(self.line).or_default(), false);
        }
    }

    /// The closed outline of a fill, with `unit` twips to the path's unit.
    pub fn fill_path(&self, fill: u32, rule: FillRule, unit: f64) -> Option<Path> {
        let runs = self.fills.get(&fill)?;
        // Even-odd fills ignore direction, and some tools write theirs with the sides mixed up.
        let turns: &[bool] = if rule == FillRule::EvenOdd { &[true, false] } else { &[false] };
        let mut leaving: FxHashMap<Twip, Vec<(usize, bool)>> = FxHashMap::default();
        for &turned in turns {
            for (index, run) in runs.iter().enumerate().rev() {
                leaving.entry(self.ends(run, turned).0).or_default().push((index, turned));
            }
        }
        let mut path = PathBuilder::new();
        let mut used = vec![false; runs.len()];
        // An outline with a gap is walked from its loose end, so that one line closes it.
        let is_loose = |run: &Run| leaving[&self.ends(run, false).0].len() % 2 == 1;
        let mut firsts: Vec<usize> = (0..runs.len()).collect();
        firsts.sort_by_key(|&index| !is_loose(&runs[index]));
        for first in firsts {
            if used[first] {
                continue;
            }
            let start = self.ends(&runs[first], false).0;
            path.move_to(point(start, unit));
            let mut next = Some((first, false));
            while let Some((index, turned)) = next {
                used[index] = true;
                self.trace(&runs[index], turned, unit, &mut path);
                let end = self.ends(&runs[index], turned).1;
                let candidates = leaving.get_mut(&end).filter(|_| end != start);
                next = candidates.and_then(|list| std::iter::from_fn(|| list.pop()).find(|&(index, _)| !used[index]));
            }
            path.close();
        }
        Some(path.build())
    }

    /// The centre line of a stroke. With `may_close`, a subpath that returns to its start gets a join there.
    pub fn line_path(&self, line: u32, may_close: bool, unit: f64) -> Option<Path> {
        let mut path = PathBuilder::new();
        for run in self.lines.get(&line)? {
            let (start, end) = self.ends(run, false);
            self.trace(run, false, unit, path.move_to(point(start, unit)));
            // A single edge of no length is a dot, which needs its caps.
            if may_close && start == end && run.edges.len() > 1 {
                path.close();
            }
        }
        Some(path.build())
    }

    fn ends(&self, run: &Run, turned: bool) -> (Twip, Twip) {
        let (first, last) = (self.edges[run.edges.start].from, self.edges[run.edges.end - 1].to);
        if run.backwards == turned { (first, last) } else { (last, first) }
    }

    fn trace(&self, run: &Run, turned: bool, unit: f64, path: &mut PathBuilder) {
        let edges = self.edges[run.edges.clone()].iter().copied();
        let add = |edge: Edge| {
            match edge.control {
                Some(control) => path.quad_to(point(control, unit), point(edge.to, unit)),
                None => path.line_to(point(edge.to, unit)),
            };
        };
        if run.backwards == turned { edges.for_each(add) } else { edges.rev().map(Edge::reversed).for_each(add) }
    }
}

fn point([x, y]: Twip, unit: f64) -> Point {
    Point::new(f64::from(x) / unit, f64::from(y) / unit)
}

/// Sorts records into layers. The first has the shape's own styles, and each later one the new styles given with it.
pub(crate) fn layers(records: &[ShapeRecord]) -> Vec<(Option<&swf::ShapeStyles>, Layer)> {
    let mut finished = Vec::new();
    let mut current = (None, Layer::default());
    let mut pen = [0, 0];
    for record in records {
        if let ShapeRecord::StyleChange(change) = record {
            if let Some(styles) = &change.new_styles {
                finished.push(std::mem::replace(&mut current, (Some(styles), Layer::default())));
            }
            pen = moved_pen(change).unwrap_or(pen);
            current.1.change_styles(change);
        } else if let Some(edge) = Edge::read(record, pen) {
            pen = edge.to;
            current.1.add(edge);
        }
    }
    finished.push(current);
    finished
}
