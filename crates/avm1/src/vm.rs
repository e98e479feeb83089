//! The machine: what it holds, and the budgets within which it runs.

use std::any::Any;
use std::io;
use std::sync::Arc;

use acetate_scene::{LimitError, Limits};
use acetate_stage::{InstanceId, Stage, Viewport};
use acetate_swf::{Library, LoadOptions};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SecondaryMap;

use crate::Datum;
use crate::display::Displays;
use crate::function::Native;
use crate::heap::{Heap, Kind, Obj, Tracer};
use crate::library::Realm;
use crate::library::timers::Timers;
use crate::loading::Loads;
use crate::object::Hook;
use crate::play::Queue;
use crate::string::Str;
use crate::value::{Halt, Result, Value};

/// After this many runaway scripts, a movie's scripts stay off.
const MOST_RUNAWAYS: u8 = 3;

/// About what one character of a text field costs, with its glyph.
const LAID_OUT_BYTES: usize = 128;

/// All that a movie can ask of the world.
pub trait Environment: Any + Send {
    /// Reads a file, named as the movie names it.
    fn read(&mut self, url: &str) -> io::Result<Vec<u8>>;

    /// Reads a movie that another imports from.
    fn import(&mut self, url: &str, options: &LoadOptions) -> io::Result<Arc<Library>>;

    /// The movie has traced a line.
    fn trace(&mut self, text: &str);

    /// The movie has called `fscommand`.
    fn command(&mut self, name: &str, argument: &str);

    /// The movie would like a page opened.
    fn open_url(&mut self, url: &str, window: &str);

    /// The movie has used `ExternalInterface.call`.
    fn call(&mut self, name: &str, args: &[Datum]) -> Datum;

    /// What a text field is to show in place of `text`, if anything.
    fn translate(&mut self, text: &str) -> Option<String>;
}

/// What differs between two runs of a movie.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The name of the movie's file.
    pub name: String,
    /// The seed of the random numbers.
    pub seed: u64,
    /// The date at the start, in milliseconds since 1970.
    pub start_date: f64,
    /// How far local time is ahead of UTC, in milliseconds.
    pub zone_offset: f64,
    /// The variables that the root has before its first frame.
    pub variables: Vec<(String, String)>,
}

/// What the running script stands on. Native functions see their caller's.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub version: u8,
    /// The timeline that the script belongs to.
    pub base: Obj,
    /// The timeline that `tellTarget` has chosen; none if that does not exist.
    pub target: Option<Obj>,
    pub callee: Option<Obj>,
    pub constructing: bool,
}

/// The movie's time, in milliseconds.
pub(crate) struct Clock {
    pub now: f64,
    pub start_date: f64,
    pub zone_offset: f64,
    /// How often a script has read it since it last moved.
    reads: u32,
    /// The latest time that a script has read.
    latest: f64,
}

impl Clock {
    pub fn set(&mut self, time: f64) {
        (self.now, self.reads) = (self.now.max(time), 0);
    }
}

/// A stage, and the scripts that run on it.
pub struct Vm {
    pub(crate) stage: Stage,
    pub(crate) environment: Box<dyn Environment>,
    pub(crate) limits: Limits,
    pub(crate) clock: Clock,
    pub(crate) random: fastrand::Rng,

    pub(crate) heap: Heap,
    pub(crate) global: Obj,
    pub(crate) realm: Realm,
    /// Movies before SWF 7 and movies since have a library each. This is the one not in use, if it has been made.
    other_realm: Option<(Obj, Realm)>,
    /// What `ASnative` gives.
    pub(crate) numbered: FxHashMap<(u16, u16), (Native, u16)>,
    /// The objects of the instances that scripts have met.
    pub(crate) objects: SecondaryMap<InstanceId, Obj>,
    pub(crate) displays: Displays,
    pub(crate) queue: Queue,
    pub(crate) timers: Timers,
    pub(crate) loads: Loads,

    pub(crate) context: Context,
    pub(crate) stack: Vec<Value>,
    pub(crate) registers: Vec<Value>,
    /// The last constant pool, which a script without one of its own uses.
    pub(crate) constants: Arc<[Str]>,
    pub(crate) hooks: Vec<Hook>,
    pub(crate) call_depth: u32,
    pub(crate) nesting: u32,
    /// How many instructions are left of the budget.
    pub(crate) fuel: i64,
    /// Whether a runaway has ended this tick's scripts.
    is_stopped: bool,
    runaways: u8,
    /// Whether the heap has come near its limit since it was last collected.
    pub(crate) owes_collection: bool,
    pub(crate) fault: Option<LimitError>,
    reported: FxHashSet<&'static str>,
}

impl Vm {
    /// A machine with a movie on level 0, before its first frame. It reads what that imports.
    pub fn new(library: Arc<Library>, mut environment: Box<dyn Environment>, settings: &Settings) -> Self {
        let movie = &crate::loading::link(library, &settings.name, &mut *environment);
        let mut heap = Heap::default();
        let version = movie.library.header().version;
        let mut vm = Self {
            stage: Stage::new(*movie.library.limits()),
            environment,
            limits: *movie.library.limits(),
            clock: Clock {
                now: 0.0,
                start_date: settings.start_date,
                zone_offset: settings.zone_offset,
                reads: 0,
                latest: 0.0,
            },
            random: fastrand::Rng::with_seed(settings.seed),
            global: heap.add(Kind::Plain),
            realm: Realm::new(&mut heap),
            other_realm: None,
            heap,
            numbered: FxHashMap::default(),
            objects: SecondaryMap::new(),
            displays: Displays::default(),
            queue: Queue::default(),
            timers: Timers::default(),
            loads: Loads::default(),
            context: Context { version, base: Obj::NOBODY, target: None, callee: None, constructing: false },
            stack: Vec::new(),
            registers: vec![Value::Undefined; 4],
            constants: Arc::new([]),
            hooks: Vec::new(),
            call_depth: 0,
            nesting: 0,
            fuel: 0,
            is_stopped: false,
            runaways: 0,
            owes_collection: false,
            fault: None,
            reported: FxHashSet::default(),
        };
        vm.install();
        vm.displays.background = movie.library.header().background;
        vm.stage.viewport = Viewport::new(movie.library.header().stage);
        if let Some(root) = vm.stage.add_level(0, movie).map(|root| vm.object_for(root)) {
            vm.define(root, "$version", crate::library::system::PLAYER_VERSION, 0);
            for (name, value) in &settings.variables {
                vm.define(root, name.as_str(), value.as_str(), 0);
            }
        }
        vm
    }

    fn install(&mut self) {
        let version = std::mem::replace(&mut self.context.version, u8::MAX);
        self.install_library();
        self.install_display_classes();
        self.install_loaders();
        self.install_external_interface();
        self.context.version = version;
    }

    /// Makes `context` the present one, with the library of its version, and returns the one before.
    #[inline]
    pub(crate) fn switch(&mut self, context: Context) -> Context {
        let was_case_sensitive = self.case_sensitive();
        let outer = std::mem::replace(&mut self.context, context);
        if was_case_sensitive != self.case_sensitive() {
            self.swap_realms();
        }
        outer
    }

    #[cold]
    fn swap_realms(&mut self) {
        let is_new = self.other_realm.is_none();
        let (global, realm) =
            self.other_realm.get_or_insert_with(|| (self.heap.add(Kind::Plain), Realm::new(&mut self.heap)));
        std::mem::swap(global, &mut self.global);
        std::mem::swap(realm, &mut self.realm);
        if is_new {
            self.install();
        }
    }

    pub(crate) fn as_version<T>(&mut self, version: u8, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.switch(Context { version, ..self.context });
        let result = body(self);
        self.switch(outer);
        result
    }

    /// Has `Key`, `Mouse` or one of their kin tell its listeners, in both libraries.
    pub(crate) fn announce(&mut self, broadcaster: &str, message: &str, args: &[Value]) {
        let own = self.player_version();
        let other = self.other_realm.is_some().then_some(if own < 7 { 8 } else { 6 });
        for version in [own.max(6)].into_iter().chain(other) {
            self.guarded(version, |vm| vm.broadcast(vm.original(broadcaster), message, args));
        }
    }

    /// The stage.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The stage, for changes that no script need hear of.
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// The environment, if it is a `T`.
    pub fn environment<T: Environment>(&self) -> Option<&T> {
        (&*self.environment as &dyn Any).downcast_ref()
    }

    /// The environment to change, if it is a `T`.
    pub fn environment_mut<T: Environment>(&mut self) -> Option<&mut T> {
        (&mut *self.environment as &mut dyn Any).downcast_mut()
    }

    /// Takes the limit that a script has run into, if any.
    pub fn take_fault(&mut self) -> Option<LimitError> {
        self.fault.take()
    }

    /// About how much memory scripts hold, garbage included.
    pub fn heap_bytes(&self) -> usize {
        self.heap.bytes()
    }

    /// How much of the budget for instructions the last tick or call used.
    pub fn instructions_used(&self) -> u64 {
        self.limits.script_instructions.saturating_sub(self.fuel.max(0) as u64)
    }

    #[inline]
    pub(crate) fn version(&self) -> u8 {
        self.context.version
    }

    #[inline]
    pub(crate) fn case_sensitive(&self) -> bool {
        self.context.version >= 7
    }

    /// `getTimer`. The clock stands still within a tick, so it creeps on for a script that waits on it.
    pub(crate) fn read_timer(&mut self) -> f64 {
        let clock = &mut self.clock;
        clock.reads += 1;
        clock.latest = clock.latest.max(clock.now) + f64::from(clock.reads > 1000 && clock.reads.is_multiple_of(16));
        clock.latest.floor()
    }

    pub(crate) fn trace(&mut self, text: &str) {
        self.fuel -= 100 + text.len() as i64;
        self.environment.trace(text);
    }

    pub(crate) fn trace_value(&mut self, value: &Value) -> Result<()> {
        let text = if value.is_undefined() { "undefined".into() } else { self.string(value)? };
        self.trace(&text.replace('\r', "\n"));
        Ok(())
    }

    /// Logs, once, that the movie has asked for something that we do not have.
    pub(crate) fn unsupported(&mut self, feature: &'static str) {
        if self.reported.insert(feature) {
            log::warn!("not supported: {feature}");
        }
    }

    /// Starts a new budget of instructions.
    pub(crate) fn refuel(&mut self) {
        self.fuel = self.full_budget();
        self.is_stopped = self.runaways >= MOST_RUNAWAYS;
    }

    pub(crate) fn has_fuel(&self) -> bool {
        !self.is_stopped && self.fuel >= 0
    }

    fn full_budget(&self) -> i64 {
        self.limits.script_instructions.try_into().unwrap_or(i64::MAX)
    }

    /// Takes this many instructions from the budget.
    #[inline]
    pub(crate) fn spend(&mut self, instructions: usize) -> Result<()> {
        self.fuel -= instructions as i64;
        if self.fuel < 0 || self.heap.may_exceed(self.limits.script_heap_bytes) {
            return self.audit();
        }
        Ok(())
    }

    #[cold]
    fn audit(&mut self) -> Result<()> {
        let allowed = self.limits.script_instructions;
        if self.fuel < 0 {
            return Err(LimitError { name: "script instructions", wanted: allowed.saturating_add(1), allowed }.into());
        }
        let loose = self.stack.iter().chain(&self.registers).filter_map(Value::as_str).map(Str::shared_bytes);
        let loose = loose.sum::<usize>() + self.stack.len() * size_of::<Value>();
        let bytes = self.heap.count(loose + self.bytes_outside_heap());
        self.fuel -= bytes as i64 / 256;
        self.owes_collection = true;
        self.check_size(bytes)
    }

    /// What scripts have put in timers and on the stage.
    fn bytes_outside_heap(&self) -> usize {
        let names = self.objects.keys().filter_map(|id| self.stage.node(id)).map(|node| node.name.len());
        let fields = self.stage.fields().filter_map(|id| self.stage.field(id));
        let text = fields.map(|live| live.field.text().units().len() * LAID_OUT_BYTES + live.variable.len());
        self.timers.bytes() + names.sum::<usize>() + text.sum::<usize>()
    }

    /// Pays for text that is to be laid out.
    pub(crate) fn reserve_text(&mut self, length: usize) -> Result<()> {
        let bytes = length.saturating_mul(LAID_OUT_BYTES);
        self.check_size(bytes)?;
        self.heap.grow(bytes);
        self.spend(length)
    }

    pub(crate) fn spend_on_text(&mut self, bytes: usize) -> Result<()> {
        self.spend(bytes / 32)
    }

    /// Pays for memory that is about to be allocated and filled.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.check_size(bytes)?;
        self.heap.grow(bytes);
        self.spend_on_text(bytes)
    }

    pub(crate) fn check_size(&self, bytes: usize) -> Result<()> {
        Ok(LimitError::check("script heap bytes", bytes as u64, self.limits.script_heap_bytes)?)
    }

    #[inline]
    pub(crate) fn check_stack(&self) -> Result<()> {
        self.check_size(self.stack.len() * 4 * size_of::<Value>())
    }

    /// Runs script that no other script waits for, as a movie of this version. What stops it ends here.
    pub(crate) fn guarded<T>(&mut self, version: u8, body: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        if !self.has_fuel() {
            return None;
        }
        let root = self.level_zero();
        let context = Context { version, base: root, target: Some(root), callee: None, constructing: false };
        let outer = self.switch(context);
        let result = self.nested(body).map_err(|halt| self.report(halt));
        self.switch(outer);
        result.ok()
    }

    pub(crate) fn report(&mut self, halt: Halt) {
        match halt {
            Halt::Throw(value) => {
                let text = self.string(&value).unwrap_or_default();
                self.trace(&text);
            }
            Halt::Limit(error) => {
                self.fault = self.fault.or(Some(*error));
                if matches!(error.name, "script instructions" | "script heap bytes") && self.nesting == 0 {
                    self.is_stopped = true;
                    self.runaways = self.runaways.saturating_add(1);
                    if self.runaways == MOST_RUNAWAYS {
                        log::warn!("scripts have run away {MOST_RUNAWAYS} times, and are now off");
                    }
                }
            }
        }
    }

    /// Reports a budget that ran out between two scripts, where neither could be stopped for it.
    pub(crate) fn report_exhaustion(&mut self) {
        if self.is_stopped {
            return;
        }
        if let Err(halt) = self.spend(0) {
            self.report(halt);
        }
    }

    /// Frees what nothing can reach. No script may be running, and the queue must be empty.
    pub(crate) fn collect_garbage(&mut self) {
        self.objects.retain(|id, _| self.stage.get(id).is_some());
        let mut roots = Tracer::default();
        roots.objects(self.realm.roots().into_iter().chain([self.global]).chain(self.objects.values().copied()));
        roots.objects(self.other_realm.iter().flat_map(|(global, realm)| realm.roots().into_iter().chain([*global])));
        roots.values(&self.registers);
        self.displays.trace(&mut roots);
        self.timers.trace(&mut roots);
        self.loads.trace(&mut roots);
        self.heap.collect(roots);
        self.heap.count(self.bytes_outside_heap());
    }
}
