//! Reaching into a playing movie, by path and by handle.

use std::fmt;

use acetate_player::{Core, Engine, Member, Origin, Passing, ScriptError};
use acetate_scene::BoundsKind;
use acetate_stage::{Axis, InstanceId, Stage};

use crate::{Error, ErrorKind, Player, Playhead, Rect, Reference, Result, Value};

/// Names a clip, a button or a text field of one player, without its path.
///
/// Once that is gone the handle gives an error for good, even if another takes its name. Under
/// ActionScript 1 and 2 an instance is gone when it is removed. Under ActionScript 3 it lives on
/// for as long as scripts may put it back: see [`Instance::is_on_stage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub(crate) player: u64,
    pub(crate) id: InstanceId,
}

/// A clip, a button or a text field, borrowed from its [`Player`].
///
/// Its setters do what a script's would: from then on its parent's timeline no longer moves it.
pub struct Instance<'a> {
    pub(super) engine: &'a mut dyn Engine,
    pub(super) id: InstanceId,
}

impl fmt::Debug for Instance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.engine.core().path_of(self.id)).finish()
    }
}

impl Handle {
    pub(super) fn resolve(self, core: &Core) -> Result<InstanceId> {
        if self.player != core.player_id {
            return Err(Error::new(ErrorKind::Argument, "the handle is not one of this player's"));
        }
        let gone = || Error::new(ErrorKind::NotFound, "what the handle named has been removed");
        core.stage.get(self.id).map(|_| self.id).ok_or_else(gone)
    }
}

/// Refuses the empty path, which to an engine means its origin.
pub(super) fn named(path: &str) -> Result<&str> {
    if path.is_empty() { Err(script_error(ScriptError::unnamed(path))) } else { Ok(path) }
}

pub(super) fn script_error(error: ScriptError) -> Error {
    match error {
        ScriptError::NotFound(message) => Error::new(ErrorKind::NotFound, message),
        ScriptError::Thrown(text) => Error::new(ErrorKind::Script, format!("a script threw {text:?}")),
        ScriptError::Limit(limit) => Error::script_limit(limit),
    }
}

pub(super) fn wrong_kind(wanted: &str) -> Error {
    Error::new(ErrorKind::Argument, format!("that is not {wanted}"))
}

impl Player {
    /// The main timeline.
    pub fn root(&mut self) -> Result<Instance<'_>> {
        self.live().into_instance(None)
    }

    /// The instance at a path of names with dots between them, such as `hud.health.bar`. What a
    /// timeline places is there from the tick that shows it.
    pub fn find(&mut self, path: &str) -> Result<Instance<'_>> {
        self.root()?.find(path)
    }

    /// The instance that a handle names. This neither parses nor allocates.
    pub fn instance(&mut self, handle: Handle) -> Result<Instance<'_>> {
        self.live().into_instance(Some(handle))
    }

    /// The variable or property at a path, such as `settings.volume`, `items[2]` or `hud.score._x`.
    pub fn get(&mut self, path: &str) -> Result<Value> {
        self.root()?.get(path)
    }

    /// Sets a variable or a property. All of the path but its last name must exist.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<()> {
        self.root()?.set(path, value)
    }

    /// Calls what the movie has given to `ExternalInterface.addCallback` under this name, or else
    /// the function at this path.
    pub fn call(&mut self, path: &str, args: &[Value]) -> Result<Value> {
        self.root()?.call(path, args)
    }

    pub(super) fn handle(&self, id: InstanceId) -> Handle {
        Handle { player: self.engine.core().player_id, id }
    }

    pub(super) fn resolve(&self, handle: Handle) -> Result<InstanceId> {
        handle.resolve(self.engine.core())
    }
}

impl<'a> Instance<'a> {
    /// A name for it that outlasts the borrow.
    pub fn handle(&self) -> Handle {
        Handle { player: self.engine.core().player_id, id: self.id }
    }

    /// Its object, to give to scripts. It needs a movie whose scripts run.
    pub fn reference(&mut self) -> Result<Reference> {
        let object = self.engine.get_path(Origin::Instance(self.id), "", Passing::ByReference).map_err(script_error)?;
        object.as_reference().cloned().ok_or_else(|| script_error(ScriptError::no_objects()))
    }

    fn stage(&self) -> &Stage {
        &self.engine.core().stage
    }

    /// Whether it is on the display list, which under ActionScript 3 it need not be.
    pub fn is_on_stage(&self) -> bool {
        self.stage().is_on_stage(self.id)
    }

    /// Like [`Player::find`], from here.
    pub fn find(self, path: &str) -> Result<Instance<'a>> {
        let id = self.engine.find_path(Origin::Instance(self.id), named(path)?).map_err(script_error)?;
        Ok(Self { id, ..self })
    }

    /// Like [`Player::get`], from here.
    pub fn get(&mut self, path: &str) -> Result<Value> {
        self.engine.get_path(Origin::Instance(self.id), named(path)?, Passing::ByValue).map_err(script_error)
    }

    /// Like [`Player::set`], from here.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<()> {
        self.engine.set_path(Origin::Instance(self.id), path, &value.into()).map_err(script_error)
    }

    /// Calls the function at a path from here.
    pub fn call(&mut self, path: &str, args: &[Value]) -> Result<Value> {
        self.engine.call_path(Origin::Instance(self.id), named(path)?, args, Passing::ByValue).map_err(script_error)
    }

    fn apply(&mut self, member: Member, number: f64) -> &mut Self {
        member.set_number(self.engine.core_mut(), self.id, number);
        self
    }

    /// Moves its origin to a point of its parent's space.
    pub fn set_position(&mut self, x: f64, y: f64) -> &mut Self {
        self.apply(Member::Position(Axis::X), x).apply(Member::Position(Axis::Y), y)
    }

    /// Scales it; 1 is its own size.
    pub fn set_scale(&mut self, x: f64, y: f64) -> &mut Self {
        self.apply(Member::Scale(Axis::X), x * 100.0).apply(Member::Scale(Axis::Y), y * 100.0)
    }

    /// Turns it to an angle in degrees, clockwise.
    pub fn set_rotation(&mut self, degrees: f64) -> &mut Self {
        self.apply(Member::Rotation, degrees)
    }

    /// Sets its opacity, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f64) -> &mut Self {
        self.apply(Member::Alpha, opacity * 100.0)
    }

    /// Shows or hides it.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        self.apply(Member::Visible, visible.into())
    }

    /// Its box in the pixels of the viewport, without its filters.
    pub fn bounds(&self) -> Rect {
        let stage = self.stage();
        stage.get(self.id).map_or(Rect::EMPTY, |instance| {
            let matrix = self.engine.core().view_matrix() * stage.scene().world_matrix(instance.node());
            stage.scene().bounds(instance.node(), matrix, BoundsKind::Drawn)
        })
    }

    /// What a text field shows, with `\n` between paragraphs.
    pub fn text(&self) -> Result<String> {
        let live = self.stage().field(self.id).ok_or_else(|| wrong_kind("a text field"))?;
        Ok(String::from_utf16_lossy(live.field.text().units()).replace('\r', "\n"))
    }

    /// Sets a text field's text. For HTML, [`set`](Self::set) its `htmlText`.
    pub fn set_text(&mut self, text: &str) -> Result<()> {
        self.stage().field(self.id).ok_or_else(|| wrong_kind("a text field"))?;
        self.engine.set_text(self.id, text).map_err(script_error)
    }

    fn clip(&self) -> Result<&acetate_stage::Clip> {
        self.stage().clip(self.id).ok_or_else(|| wrong_kind("a clip"))
    }

    /// Where a clip's timeline is.
    pub fn playhead(&self) -> Result<Playhead> {
        self.clip().map(Playhead::new)
    }

    /// Sends a clip to a frame, counted from 1, to play on from there or to stop.
    pub fn go_to_frame(&mut self, frame: u32, play: bool) -> Result<()> {
        let count = self.clip()?.timeline().last_frame();
        let frame = u16::try_from(frame).ok().filter(|frame| (1..=count).contains(frame)).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("the clip has {count} frames, and so no frame {frame}"))
        })?;
        self.engine.go_to(self.id, frame, play).map_err(script_error)
    }

    /// Sends a clip to the frame with this label, to play on from there or to stop.
    pub fn go_to_label(&mut self, label: &str, play: bool) -> Result<()> {
        let frame = self.clip()?.timeline().find_label(label);
        let frame = frame.ok_or_else(|| Error::new(ErrorKind::NotFound, format!("the clip has no label {label:?}")))?;
        self.go_to_frame(frame.into(), play)
    }

    /// Puts a new instance of an exported symbol on top of a clip's children, under `name`.
    pub fn attach(&mut self, symbol: &str, name: &str) -> Result<Handle> {
        self.clip()?;
        let id = self.engine.attach_symbol(self.id, symbol, name).map_err(script_error)?;
        Ok(Handle { id, ..self.handle() })
    }

    /// Takes it off the stage. The main timeline cannot be.
    pub fn remove(self) -> Result<()> {
        self.engine.core().relative(self.id, "_parent").ok_or_else(|| wrong_kind("inside a clip"))?;
        self.engine.remove_instance(self.id);
        Ok(())
    }
}
