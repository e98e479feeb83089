//! One frame of a movie under the user's edits, and what the renderer says about it.

use acetate::{Equations, Renderer};
use acetate_playback::{Document, Playback, span};
use acetate_regress::{Edits, GroupRecord, History, NodeId, NodeInfo, Snapshot};
use anyhow::Result;

use super::placed_image::PlacedImage;

pub struct Inspector {
    document: Document,
    playback: Playback,
    renderer: Renderer,
    /// How many ticks the scrubber spans.
    pub length: u64,
    pub equations: Equations,
    pub edits: Edits,
    /// After how many draws the picture is shown, unless it is whole.
    draw_limit: Option<usize>,
    snapshot: Snapshot,
    pub nodes: Vec<NodeInfo>,
    pub picture: PlacedImage,
    /// The path carries a selection over to other frames; the id tells siblings of one name apart.
    selection: Option<(String, Option<NodeId>)>,
    /// The selected node, or else the nearest around it that has a buffer.
    pub group: Option<Group>,
    pub pixel: Option<(i32, i32)>,
    pub history: History,
}

pub struct Group {
    pub node: usize,
    /// Its source, its backdrop and its result.
    pub images: [PlacedImage; 3],
}

impl Inspector {
    pub fn new(document: Document, tick: u64, equations: Equations, mut renderer: Renderer) -> Result<Self> {
        let playback = document.at_tick(tick)?;
        let frames = u64::from(playback.playhead().frame_count);
        let snapshot = Snapshot::of(&playback, equations)?;
        Ok(Self {
            length: if frames > 1 { frames } else { span::clip_loop(&playback) }.max(tick),
            picture: PlacedImage::new(snapshot.render(&mut renderer)?, (0, 0)),
            nodes: snapshot.nodes(),
            document,
            playback,
            renderer,
            equations,
            edits: Edits::default(),
            draw_limit: None,
            snapshot,
            selection: None,
            group: None,
            pixel: None,
            history: History::default(),
        })
    }

    pub fn tick(&self) -> u64 {
        self.playback.ticks()
    }

    pub fn seek(&mut self, tick: u64) -> Result<()> {
        if tick == self.tick() || self.document.movie().is_none() {
            return Ok(());
        } else if tick < self.tick() {
            self.playback = self.document.at_tick(tick)?;
        }
        self.playback.run_to(tick)?;
        self.length = self.length.max(tick);
        self.draw_limit = None;
        self.redraw()
    }

    /// How many fills and strokes the whole frame has.
    pub fn draw_count(&self) -> usize {
        self.nodes.iter().map(|node| node.draws).sum()
    }

    /// How many of them the picture shows.
    pub fn draws_shown(&self) -> usize {
        self.draw_limit.unwrap_or(usize::MAX).min(self.draw_count())
    }

    /// How many there are up to the last of a node and those inside it.
    pub fn draws_through(&self, node: usize) -> usize {
        let inside = self.nodes[node + 1..].iter().take_while(|it| it.nesting > self.nodes[node].nesting).count();
        self.nodes[..=node + inside].iter().map(|node| node.draws).sum()
    }

    /// The node that makes the last draw on show.
    pub fn last_drawn(&self) -> Option<usize> {
        let shown = self.draws_shown();
        let mut so_far = 0;
        self.nodes.iter().position(|node| {
            so_far += node.draws;
            node.draws > 0 && so_far >= shown && shown > 0
        })
    }

    pub fn seek_draw(&mut self, count: usize) -> Result<()> {
        self.draw_limit = Some(count).filter(|&count| count < self.draw_count());
        self.redraw()
    }

    /// Whether the picture is not the frame's own.
    pub fn is_edited(&self) -> bool {
        self.edits != Edits::default() || self.draw_limit.is_some()
    }

    pub fn reset(&mut self, equations: Equations) -> Result<()> {
        self.edits = Edits::default();
        self.draw_limit = None;
        self.equations = equations;
        self.redraw()
    }

    /// Takes on the edits, the selection and the pixel of an inspector of an earlier version of the file.
    pub fn resume(&mut self, earlier: Self) -> Result<()> {
        self.edits = earlier.edits;
        self.selection = earlier.selection;
        self.pixel = earlier.pixel;
        self.redraw()
    }

    /// Shows the effect of the present edits and equations.
    pub fn redraw(&mut self) -> Result<()> {
        let mut snapshot = Snapshot::of(&self.playback, self.equations)?;
        snapshot.edit(&self.edits);
        self.nodes = snapshot.nodes();
        if let Some(limit) = self.draw_limit {
            snapshot.stop_after(limit);
        }
        self.picture = PlacedImage::new(snapshot.render(&mut self.renderer)?, (0, 0));
        self.snapshot = snapshot;
        self.find_group().and(self.pick(self.pixel))
    }

    pub fn selected(&self) -> Option<usize> {
        let (path, id) = self.selection.as_ref()?;
        let mut namesakes = (0..self.nodes.len()).filter(|&index| self.nodes[index].path == *path);
        namesakes.clone().find(|&index| Some(self.nodes[index].id) == *id).or(namesakes.next())
    }

    pub fn select(&mut self, path: String, id: Option<NodeId>) -> Result<()> {
        self.selection = Some((path, id));
        self.find_group()
    }

    /// A node and those that it is inside, the innermost first.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    fn find_group(&mut self) -> Result<()> {
        self.group = None;
        let has_buffer = |&node: &usize| self.nodes[node].buffer_reason.is_some();
        let Some(node) = self.selected().and_then(|node| self.ancestry(node).find(has_buffer)) else { return Ok(()) };
        let record = self.snapshot.group(&mut self.renderer, self.nodes[node].id)?;
        if let Some(GroupRecord { bounds, source, backdrop, result, .. }) = record
            && let [Some(source), Some(backdrop), Some(result)] = [source.image, backdrop.image, result.image]
        {
            let images = [source, backdrop, result].map(|pixels| PlacedImage::new(pixels, (bounds.left, bounds.top)));
            self.group = Some(Group { node, images });
        }
        Ok(())
    }

    /// Chooses the pixel whose history is shown.
    pub fn pick(&mut self, pixel: Option<(i32, i32)>) -> Result<()> {
        self.pixel = pixel.filter(|&pixel| self.picture.pixel(pixel).is_some());
        let history = self.pixel.map(|pixel| self.snapshot.history(&mut self.renderer, pixel));
        self.history = history.transpose()?.unwrap_or_default();
        Ok(())
    }
}
