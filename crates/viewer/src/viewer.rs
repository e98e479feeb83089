//! All that the viewer knows, and how each command changes it.

use std::collections::HashSet;

use acetate::{BlendMode, Equations, Point};
use acetate_playback::Document;
use acetate_regress::{Against, Checker, Edits, Keep, Suite, accept};
use anyhow::{Context, Result, ensure};

use super::ViewerOptions;
use super::cases::Cases;
use super::command::{Arrangement, Command};
use super::expectation::{BaselineDiff, Expectation};
use super::inspector::Inspector;
use super::pane::{Camera, NUMBER_ZOOM};

pub struct Viewer<'a> {
    pub options: &'a ViewerOptions,
    pub cases: Option<Cases>,
    /// None for a case that cannot be played.
    pub inspector: Option<Inspector>,
    expectation: Option<Expectation>,
    /// None unless something is expected at the inspector's tick.
    pub diff: Option<BaselineDiff>,
    pub arrangement: Arrangement,
    pub flipped: bool,
    /// The share of the width that the baseline takes in a swipe.
    pub swipe: f64,
    pub alpha_alone: bool,
    pub checkerboard: bool,
    /// None while each pane fits its picture.
    pub camera: Option<Camera>,
    pub groups_only: bool,
    /// The paths of the nodes whose children are not listed.
    pub folded: HashSet<String>,
    /// What came of the last command, where the pictures do not say.
    pub message: String,
    pub quits: bool,
}

fn toggle(set: &mut HashSet<String>, path: &str) {
    if !set.remove(path) {
        set.insert(path.into());
    }
}

/// The item so many steps after this one, going round at the ends.
fn cycle<T: Copy + PartialEq>(items: &[T], item: T, steps: isize) -> T {
    let index = items.iter().position(|&it| it == item).unwrap_or(0);
    items[(index as isize + steps).rem_euclid(items.len() as isize) as usize]
}

impl<'a> Viewer<'a> {
    pub fn new(options: &'a ViewerOptions, cases: Option<Cases>) -> Result<Self> {
        let mut viewer = Self {
            options,
            cases,
            inspector: None,
            expectation: None,
            diff: None,
            arrangement: Arrangement::SideBySide,
            flipped: false,
            swipe: 0.5,
            alpha_alone: false,
            checkerboard: true,
            camera: None,
            groups_only: false,
            folded: HashSet::new(),
            message: String::new(),
            quits: false,
        };
        match viewer.cases.as_ref().map(|cases| cases.current) {
            Some(entry) => viewer.perform(Command::OpenCase(entry), None),
            None => viewer.inspector = Some(viewer.open_movie(options.frame, options.playback.equations)?),
        }
        Ok(viewer)
    }

    /// The nodes that the tree lists.
    pub fn listed_nodes(&self) -> Vec<usize> {
        let Some(Inspector { nodes, .. }) = &self.inspector else { return Vec::new() };
        let mut listed: Vec<_> = nodes.iter().map(|node| !self.groups_only || node.buffer_reason.is_some()).collect();
        let parents = || nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.parent?)));
        for (index, parent) in parents().rev() {
            listed[parent] |= listed[index];
        }
        for (index, parent) in parents() {
            listed[index] &= listed[parent] && !self.folded.contains(&nodes[parent].path);
        }
        (0..nodes.len()).filter(|&index| listed[index]).collect()
    }

    /// `shown` is the camera of the main pane. A command that fails leaves its reason as the message.
    pub fn perform(&mut self, command: Command, shown: Option<Camera>) {
        self.message.clear();
        if let Err(error) = self.try_perform(command, shown) {
            self.message = format!("{error:#}");
        }
    }

    fn try_perform(&mut self, command: Command, shown: Option<Camera>) -> Result<()> {
        let tick = self.inspector.as_ref().map_or(1, Inspector::tick);
        match command {
            Command::Seek(tick) => self.change(|inspector| inspector.seek(tick))?,
            Command::StepTick(ticks) => {
                self.change(|inspector| inspector.seek(tick.saturating_add_signed(ticks).max(1)))?
            }
            Command::SeekDraw(count) => self.seek_draw(count)?,
            Command::StepDraw(steps) => {
                let shown = self.inspector()?.draws_shown();
                self.seek_draw(shown.saturating_add_signed(steps))?;
            }
            Command::DrawToSelected => {
                let node = self.selected()?;
                self.change(|inspector| inspector.seek_draw(inspector.draws_through(node)))?;
            }
            Command::Select(node) => self.select(node)?,
            Command::StepNode(steps) => self.step_node(steps)?,
            Command::Fold(node) => {
                let node = node.map_or_else(|| self.selected(), Ok)?;
                let path = self.inspector()?.nodes.get(node).context("the node is gone")?.path.clone();
                toggle(&mut self.folded, &path);
            }
            Command::GroupsOnly => self.groups_only ^= true,
            Command::Hide => self.edit(|edits, path, _| toggle(&mut edits.hidden, &path))?,
            Command::Solo => {
                self.edit(|edits, path, _| edits.solo = Some(path).filter(|it| edits.solo.as_ref() != Some(it)))?
            }
            Command::SetMode(mode) => self.edit(|edits, path, _| _ = edits.modes.insert(path, mode))?,
            Command::StepMode(steps) => {
                let modes: Vec<_> = BlendMode::all().collect();
                self.edit(|edits, path, mode| _ = edits.modes.insert(path, cycle(&modes, mode, steps)))?;
            }
            Command::Equations => self.change(|inspector| {
                inspector.equations = cycle(Equations::ALL, inspector.equations, 1);
                inspector.redraw()
            })?,
            Command::Reset => {
                let equations = self.own_equations()?;
                self.change(|inspector| inspector.reset(equations))?;
            }
            Command::Pick(x, y) => self.inspector()?.pick(Some((x, y)))?,
            Command::WorstPixel => {
                let (x, y) = self
                    .diff
                    .as_ref()
                    .and_then(BaselineDiff::worst_pixel)
                    .context("no pixel differs from a baseline")?;
                let centre = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                self.camera = Some(Camera { centre, zoom: NUMBER_ZOOM });
                self.inspector()?.pick(Some((x, y)))?;
            }
            Command::Zoom(factor) => self.camera = self.camera.or(shown).map(|it| it.zoomed(factor, it.centre)),
            Command::Fit => self.camera = None,
            Command::Arrange(arrangement) => self.arrangement = arrangement,
            Command::Flip => {
                self.flipped = !self.flipped || self.arrangement != Arrangement::Flip;
                self.arrangement = Arrangement::Flip;
            }
            Command::Alpha => self.alpha_alone ^= true,
            Command::Checkerboard => self.checkerboard ^= true,
            Command::OpenCase(entry) => self.open_case(|_| Some(entry))?,
            Command::StepCase(steps) => self.open_case(|cases| Some(cases.current.saturating_add_signed(steps)))?,
            Command::StepFailure(direction) => self.open_case(|cases| cases.failure_after(direction))?,
            Command::Accept { force } => self.accept(force)?,
            Command::Undo => self.undo()?,
            Command::Reload if self.cases.is_some() => self.check_again()?,
            Command::Reload => {
                let equations = self.inspector()?.equations;
                let earlier = self.inspector.replace(self.open_movie(tick, equations)?);
                earlier.map_or(Ok(()), |earlier| self.inspector()?.resume(earlier))?;
            }
            Command::Quit => self.quits = true,
        }
        Ok(())
    }

    fn inspector(&mut self) -> Result<&mut Inspector> {
        self.inspector.as_mut().context("this case has no picture")
    }

    fn selected(&mut self) -> Result<usize> {
        self.inspector()?.selected().context("select a node first")
    }

    fn select(&mut self, node: usize) -> Result<()> {
        let inspector =
            self.inspector.as_mut().filter(|inspector| node < inspector.nodes.len()).context("the node is gone")?;
        for parent in inspector.ancestry(node).skip(1) {
            self.folded.remove(&inspector.nodes[parent].path);
        }
        inspector.select(inspector.nodes[node].path.clone(), Some(inspector.nodes[node].id))
    }

    /// The selection follows the last draw.
    fn seek_draw(&mut self, count: usize) -> Result<()> {
        self.change(|inspector| inspector.seek_draw(count))?;
        self.inspector()?.last_drawn().map_or(Ok(()), |node| self.select(node))
    }

    fn step_node(&mut self, steps: isize) -> Result<()> {
        let listed = self.listed_nodes();
        let selected = self.inspector()?.selected();
        let row =
            listed.iter().position(|&node| Some(node) == selected).map_or(0, |row| row.saturating_add_signed(steps));
        listed.get(row).map_or(Ok(()), |&node| self.select(node))
    }

    /// Changes the edits, given the selected node's path and mode.
    fn edit(&mut self, change: impl FnOnce(&mut Edits, String, BlendMode)) -> Result<()> {
        let node = self.selected()?;
        self.change(|inspector| {
            change(&mut inspector.edits, inspector.nodes[node].path.clone(), inspector.nodes[node].mode);
            inspector.redraw()
        })
    }

    /// Changes the picture, and holds it against its baseline again.
    fn change(&mut self, change: impl FnOnce(&mut Inspector) -> Result<()>) -> Result<()> {
        self.diff = None;
        change(self.inspector()?)?;
        if let (Some(inspector), Some(expectation)) = (&self.inspector, &mut self.expectation) {
            self.diff = expectation.diff(inspector)?;
        }
        Ok(())
    }

    /// The equations that the case or the options ask for.
    fn own_equations(&self) -> Result<Equations> {
        let playback = &self.options.playback;
        let side = self.cases.as_ref().map(|cases| cases.side(&playback.cancel)).transpose()?.flatten();
        Ok(side.map_or(playback.equations, |side| side.options.equations))
    }

    fn open_movie(&self, tick: u64, equations: Equations) -> Result<Inspector> {
        let playback = &self.options.playback;
        Inspector::new(Document::open(&self.options.path, playback)?, tick, equations, playback.renderer())
    }

    /// Shows a case at the frame of its baseline, with the group to blame selected.
    fn open_case(&mut self, choose: impl FnOnce(&Cases) -> Option<usize>) -> Result<()> {
        let Some(cases) = &mut self.cases else { return Ok(()) };
        cases.current = choose(cases).context("no case fails")?.min(cases.entries.len() - 1);
        self.inspector = None;
        self.expectation = None;
        self.diff = None;
        self.camera = None;
        self.folded.clear();
        let playback = &self.options.playback;
        let Some(side) = cases.side(&playback.cancel)? else { return Ok(()) };
        let verdict = cases.verdict(cases.current);
        let tick = verdict.map_or(1, |verdict| verdict.frame);
        self.inspector = Some(Inspector::new(side.open()?, tick, side.options.equations, playback.renderer())?);
        if let Some(verdict) = verdict {
            let folder = cases.outcome(cases.current).file.with_file_name("");
            self.expectation = Expectation::new(verdict, &folder, &side, playback.renderer())?;
        }
        let blamed = cases.blame().map(|blame| blame.path.clone());
        self.change(|inspector| blamed.map_or(Ok(()), |path| inspector.select(path, None)))
    }

    fn check_again(&mut self) -> Result<()> {
        let Some(cases) = &mut self.cases else { return Ok(()) };
        let outcome = cases.outcome(cases.current);
        let outcomes = match cases.verdict(cases.current).map(|verdict| &verdict.against) {
            Some(Against::Pair(pair)) if outcome.case.is_none() => {
                let playback = &self.options.playback;
                let mut checker =
                    Checker { cancel: playback.cancel.clone(), renderer: playback.renderer(), keep: Keep::default() };
                vec![checker.check_pair(pair)?]
            }
            _ => Suite::find(std::slice::from_ref(&outcome.file), &self.options.suite)?.check(|| {})?,
        };
        for outcome in outcomes {
            cases.replace(outcome);
        }
        self.open_case(|cases| Some(cases.current))
    }

    fn accept(&mut self, force: bool) -> Result<()> {
        let equations = self.own_equations()?;
        let cases = self.cases.as_ref().context("only a case has baselines")?;
        let outcome = cases.outcome(cases.current);
        ensure!(
            outcome.can_be_accepted(),
            "there is no baseline to accept in this case, which is {}",
            outcome.state.name()
        );
        let is_edited = |inspector: &Inspector| inspector.is_edited() || inspector.equations != equations;
        ensure!(!self.inspector.as_ref().is_some_and(is_edited), "edits cannot become a baseline; R takes them back");
        let message = match accept::accept([outcome], &cases.outcomes, force)?.spared.first() {
            Some((file, source)) => format!("left alone {}, which {source} made; Shift+Y replaces it", file.display()),
            None => format!("accepted new baselines for {}; U takes that back", outcome.name),
        };
        self.check_again().map(|()| self.message = message)
    }

    fn undo(&mut self) -> Result<()> {
        let outcome = self.cases.as_ref().map(|cases| cases.outcome(cases.current));
        let outcome = outcome.filter(|outcome| outcome.case.is_some()).context("only a case has baselines")?;
        accept::undo(std::slice::from_ref(&outcome.file), false)?;
        let message = format!("took back the last accept of {}", outcome.name);
        self.check_again().map(|()| self.message = message)
    }
}
