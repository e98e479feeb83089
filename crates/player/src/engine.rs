//! The seam between the player and a script language.

use acetate_scene::{LimitError, Point};
use acetate_stage::{Direction, InstanceId};

use crate::{Core, HostValue, KeyStroke, Reference, price};

/// Plays a movie: it owns the [`Core`], decides the order of a tick, and runs the scripts.
///
/// Each method starts a fresh budget, runs whatever scripts it sets off, and leaves the stage ready to draw.
/// Only while [a script waits for the host](Core::is_calling_host) are those left to the end of that script.
pub trait Engine: Send {
    /// The stage and the services.
    fn core(&self) -> &Core;

    /// The stage and the services, for changes that no script need hear of.
    fn core_mut(&mut self) -> &mut Core;

    /// About how much memory scripts hold, garbage included.
    fn heap_bytes(&self) -> usize;

    /// One tick: the timelines, their scripts, and then the timers and loads of the next `milliseconds`.
    fn tick(&mut self, milliseconds: f64);

    /// Before the first tick, empties the main timeline and puts an exported symbol there.
    fn place_symbol(&mut self, name: &str) -> Option<InstanceId> {
        let Core { stage, movie, .. } = self.core_mut();
        let root = stage.main_timeline()?;
        let definition = movie.find_artwork_by_name_or_id(name)?;
        acetate_stage::replace_content(stage, root, movie.empty_clip());
        acetate_stage::attach(stage, root, 0, definition, name)
    }

    /// After the first tick, starts the symbol that [`Engine::place_symbol`] has placed.
    fn start_symbol(&mut self, id: InstanceId);

    /// Flushes every SharedObject.
    fn save(&mut self) {}

    /// Gives the movie an input, and says whether a control took it.
    fn input(&mut self, event: InputEvent<'_>) -> bool;

    /// Gives the focus to an instance or takes it away, and says whether that can be done.
    fn set_focus(&mut self, id: Option<InstanceId>) -> bool;

    /// Tells the movie if a change to the viewport has changed the size of its stage.
    fn screen_changed(&mut self);

    /// The instance at a path. An empty path leads to its origin.
    fn find_path(&mut self, from: Origin<'_>, path: &str) -> Result<InstanceId, ScriptError>;

    /// The variable or property at a path.
    fn get_path(&mut self, from: Origin<'_>, path: &str, passing: Passing) -> Result<HostValue, ScriptError>;

    /// Sets, or makes, the variable or property at a path.
    fn set_path(&mut self, from: Origin<'_>, path: &str, value: &HostValue) -> Result<(), ScriptError>;

    /// Calls the `ExternalInterface` callback named `path`, or else the function at that path.
    fn call_path(
        &mut self,
        from: Origin<'_>,
        path: &str,
        args: &[HostValue],
        passing: Passing,
    ) -> Result<HostValue, ScriptError>;

    /// Gives a value to the movie and takes it back, which makes a reference of a copy or a copy of a reference.
    fn convert(&mut self, _value: &HostValue, _passing: Passing) -> Result<HostValue, ScriptError> {
        Err(ScriptError::no_objects())
    }

    /// A reference to a new instance of the class with this full name.
    fn construct(&mut self, _class: &str, _args: &[HostValue]) -> Result<HostValue, ScriptError> {
        Err(ScriptError::no_objects())
    }

    /// A reference to a new function, which calls the host under this name.
    fn new_function(&mut self, _name: &str) -> Result<HostValue, ScriptError> {
        Err(ScriptError::no_objects())
    }

    /// Sends a clip to a frame, and runs that frame's scripts.
    fn go_to(&mut self, id: InstanceId, frame: u16, plays: bool) -> Result<(), ScriptError>;

    /// Sets a field's plain text.
    fn set_text(&mut self, id: InstanceId, text: &str) -> Result<(), ScriptError>;

    /// Puts an exported symbol on top of a clip's children.
    fn attach_symbol(&mut self, parent: InstanceId, symbol: &str, name: &str) -> Result<InstanceId, ScriptError>;

    /// Removes an instance, whatever put it there.
    fn remove_instance(&mut self, id: InstanceId);
}

/// Where a path starts.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// At an instance.
    Instance(InstanceId),
    /// At an object that the host holds.
    Object(&'a Reference),
}

/// How objects reach the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As copies.
    ByValue,
    /// As references.
    ByReference,
}

/// Has the host answer a call. It fails if a script that the host ran meanwhile passed a limit.
pub fn call_host(engine: &mut dyn Engine, name: &str, args: &[HostValue]) -> Result<HostValue, LimitError> {
    let core = engine.core_mut();
    core.budget.spend(price::HOST_CALL)?;
    core.host_calls += 1;
    let answer = core.environment.call_handler()(engine, name, args);
    let core = engine.core_mut();
    core.host_calls -= 1;
    core.nested_fault.take().map_or(Ok(answer), Err)
}

/// What the user does. Points are the viewport's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent<'a> {
    /// The pointer has moved, or with no point has left the viewport.
    PointerMove(Option<Point>),
    /// The pointer's button has gone down.
    PointerDown(Point),
    /// The pointer's button has gone up.
    PointerUp(Point),
    /// Another button of the pointer has gone down or up: 1 is the right, and 2 the middle.
    OtherButton {
        /// Where the pointer is.
        point: Point,
        /// Which button.
        button: u8,
        /// Whether it is down now.
        is_down: bool,
    },
    /// The selected text is taken out of the field that has the focus.
    DeleteSelection,
    /// The wheel has turned by this many lines, upwards if positive.
    Wheel(i32),
    /// A key has gone down.
    KeyDown(KeyStroke),
    /// A key has gone up.
    KeyUp(KeyStroke),
    /// Text has been typed or pasted.
    Text(&'a str),
    /// A gamepad moves the focus.
    MoveFocus(Direction),
    /// A gamepad presses the control that has the focus.
    Activate,
}

/// Why a host's request failed.
#[derive(Clone, Debug, PartialEq)]
pub enum ScriptError {
    /// A path or a name leads to nothing of the kind wanted. The text says where it goes wrong.
    NotFound(String),
    /// A script threw this, and nothing caught it.
    Thrown(String),
    /// A script passed a budget.
    Limit(LimitError),
}

impl ScriptError {
    /// One name of a path leads nowhere.
    pub fn missing(segment: &str, path: &str) -> Self {
        Self::NotFound(if segment == path {
            format!("the movie has no {path:?}")
        } else {
            format!("the movie has no {segment:?} on the path {path:?}")
        })
    }

    /// One name of a path leads to something that has no members.
    pub fn not_an_object(segment: &str, path: &str) -> Self {
        Self::NotFound(format!("{segment:?} in the path {path:?} is not a clip or an object"))
    }

    /// A path ends in a dot, or is empty.
    pub fn unnamed(path: &str) -> Self {
        Self::NotFound(format!("the path {path:?} ends without a name"))
    }

    /// A path leads to something that is not on the display list.
    pub fn not_an_instance(path: &str) -> Self {
        Self::NotFound(format!("{path:?} is not a clip, a button or a text field"))
    }

    /// A path leads to something that cannot be called.
    pub fn not_a_function(path: &str) -> Self {
        Self::NotFound(format!("{path:?} is not a function"))
    }

    /// A reference was lent by another engine.
    pub fn foreign_reference() -> Self {
        Self::NotFound("the reference is not to an object of this movie".into())
    }

    /// No scripts run, and so there are no objects.
    pub fn no_objects() -> Self {
        Self::NotFound("a movie that runs no scripts has no objects".into())
    }

    /// A movie has no such symbol, or none that can be shown.
    pub fn no_artwork(symbol: &str) -> Self {
        Self::NotFound(format!("the movie exports no artwork named {symbol:?}"))
    }
}

impl Core {
    /// A request of the host's has been stopped, and what it owes is forgiven, unless a script is waiting for it.
    pub fn end_failed_request(&mut self, error: &ScriptError) {
        match error {
            _ if !self.is_calling_host() => self.budget.refuel(),
            ScriptError::Limit(limit) => self.nested_fault = Some(*limit),
            _ => {}
        }
    }

    /// Why the stage would make no instance for the host.
    pub fn placing_error(&mut self) -> ScriptError {
        match self.stage.take_fault() {
            Some(limit) => ScriptError::Limit(limit),
            None => ScriptError::NotFound("the clip has been removed".into()),
        }
    }
}
