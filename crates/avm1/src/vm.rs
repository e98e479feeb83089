//! The machine: what it holds, and the budgets within which it runs.

use std::sync::Arc;

use acetate_player::{Budget, Core, References};
use acetate_stage::{Drawing, InstanceId, LinkedMovie};
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use crate::display::Displays;
use crate::function::Native;
use crate::heap::{Epoch, Generation, Heap, Kind, Obj, Tracer};
use crate::library::Realm;
use crate::library::local_connection::Connections;
use crate::library::timers::Timers;
use crate::loading::Loads;
use crate::object::Hook;
use crate::play::Queue;
use crate::string::Str;
use crate::value::{Halt, Result, Value};

/// About what one character of a text field costs, with its glyph.
const LAID_OUT_BYTES: usize = 128;

/// How many bytes are copied or compared in the time of one instruction.
pub const BYTES_PER_INSTRUCTION: usize = 64;

/// The registers that all scripts share.
pub const GLOBAL_REGISTERS: usize = 4;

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

/// A stage, and the scripts that run on it.
pub struct Vm {
    pub(crate) core: Core,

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
    pub(crate) connections: Connections,
    /// The objects that the host holds.
    pub(crate) references: References<Obj>,
    /// The names under which the host's own functions call it.
    pub(crate) host_functions: Vec<String>,

    pub(crate) context: Context,
    pub(crate) stack: Vec<Value>,
    /// How much the running frames are waiting to append to strings on the stack.
    pub(crate) pending_units: usize,
    pub(crate) registers: Vec<Value>,
    /// The last constant pool, which a script without one of its own uses.
    pub(crate) constants: Arc<[Str]>,
    pub(crate) hooks: Vec<Hook>,
    pub(crate) call_depth: u32,
    pub(crate) nesting: u32,
    /// Whether the heap has been counted with garbage in it since it was last collected whole.
    pub(crate) owes_collection: bool,
}

impl Vm {
    /// A machine with the core's movie on level 0, before its first frame.
    pub fn new(core: Core) -> Self {
        let mut vm = Self::without_movie(core);
        vm.honour_script_limits(&vm.core.movie.clone());
        if let Some(root) = vm.core.stage.add_level(0, &vm.core.movie).map(|root| vm.object_for(root)) {
            vm.define(root, "$version", crate::library::system::PLAYER_VERSION, 0);
            for (name, value) in vm.core.variables.clone() {
                vm.define(root, name.as_str(), value, 0);
            }
        }
        vm
    }

    fn without_movie(core: Core) -> Self {
        let mut heap = Heap::default();
        let version = core.movie.library.header().version;
        let mut vm = Self {
            core,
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
            connections: Connections::default(),
            references: References::default(),
            host_functions: Vec::new(),
            context: Context { version, base: Obj::NOBODY, target: None, callee: None, constructing: false },
            stack: Vec::new(),
            pending_units: 0,
            registers: vec![Value::Undefined; GLOBAL_REGISTERS],
            constants: Arc::new([]),
            hooks: Vec::new(),
            call_depth: 0,
            nesting: 0,
            owes_collection: false,
        };
        vm.install();
        vm
    }

    /// A ScriptLimits tag holds for the whole player. Its timeout is left to the budget.
    pub(crate) fn honour_script_limits(&mut self, movie: &LinkedMovie) {
        if let Some((depth, _)) = movie.library.header().script_limits {
            self.core.budget.ask_for_recursion(depth.into());
        }
    }

    fn install(&mut self) {
        let version = std::mem::replace(&mut self.context.version, u8::MAX);
        self.install_library();
        self.install_display_classes();
        self.install_loaders();
        self.install_external_interface();
        self.watch_for_extensions();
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

    /// A version that sees each library that has been made.
    pub(crate) fn realm_versions(&self) -> Vec<u8> {
        if self.other_realm.is_some() { vec![6, 7] } else { vec![self.version()] }
    }

    /// Has `Key`, `Mouse` or one of their kin tell its listeners, in both libraries.
    pub(crate) fn announce(&mut self, broadcaster: &str, message: &str, args: &[Value]) {
        let own = self.player_version();
        let other = self.other_realm.is_some().then_some(if own < 7 { 8 } else { 6 });
        for version in [own.max(6)].into_iter().chain(other) {
            self.guarded(version, |vm| vm.broadcast(vm.original(broadcaster), message, args));
        }
    }

    #[inline]
    pub(crate) fn version(&self) -> u8 {
        self.context.version
    }

    #[inline]
    pub(crate) fn case_sensitive(&self) -> bool {
        self.context.version >= 7
    }

    pub(crate) fn trace_value(&mut self, value: &Value) -> Result<()> {
        let text = if value.is_undefined() { Ok("undefined".into()) } else { self.string(value) };
        match &text {
            Ok(text) => self.core.trace(&text.replace('\r', "\n")),
            // Flash finishes the action before it heeds what `toString` has thrown.
            Err(Halt::Throw(_)) => self.core.trace("[type Object]"),
            Err(Halt::Limit(_)) => {}
        }
        text.map(drop)
    }

    /// Takes this many instructions from the budget.
    #[inline]
    pub(crate) fn spend(&mut self, instructions: usize) -> Result<()> {
        self.core.budget.charge(instructions);
        if self.core.budget.is_overdrawn() || self.heap.may_exceed(self.core.limits.script_heap_bytes) {
            return self.audit();
        }
        Ok(())
    }

    #[cold]
    fn audit(&mut self) -> Result<()> {
        self.core.budget.spend(0)?;
        let bytes = self.heap.count(self.bytes_outside_heap());
        self.core.budget.charge(self.heap.places());
        self.owes_collection = true;
        self.check_size(bytes)
    }

    /// What scripts have put on their stack, in timers and on the stage.
    fn bytes_outside_heap(&self) -> usize {
        let strings = self.stack.iter().chain(&self.registers).filter_map(Value::as_str).map(Str::shared_bytes);
        let stack = strings.sum::<usize>() + self.pending_units + self.stack.len() * size_of::<Value>();
        let names = self.objects.keys().filter_map(|id| self.core.stage.node(id)).map(|node| node.name.len());
        let fields = self.core.stage.fields().filter_map(|id| self.core.stage.field(id));
        let text = fields.map(|live| live.field.text().units().len() * LAID_OUT_BYTES + live.variable.len());
        let drawings = self.objects.keys().filter_map(|id| self.core.stage.drawing(id)).map(Drawing::bytes);
        let waiting = self.timers.bytes() + self.connections.bytes();
        stack + waiting + drawings.sum::<usize>() + names.sum::<usize>() + text.sum::<usize>()
    }

    /// Pays for text that is to be laid out.
    pub(crate) fn reserve_text(&mut self, length: usize) -> Result<()> {
        let bytes = length.saturating_mul(LAID_OUT_BYTES);
        self.check_size(bytes)?;
        self.heap.grow(bytes);
        self.spend(length)
    }

    /// Pays for copying or comparing this many units.
    pub(crate) fn spend_on_text(&mut self, length: usize) -> Result<()> {
        self.spend(length / BYTES_PER_INSTRUCTION)
    }

    /// Pays for memory that is about to be allocated and filled.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.check_size(bytes)?;
        self.heap.grow(bytes);
        self.spend_on_text(bytes)
    }

    pub(crate) fn check_size(&self, bytes: usize) -> Result<()> {
        Ok(self.core.budget.check_heap(bytes)?)
    }

    #[inline]
    pub(crate) fn check_stack(&self) -> Result<()> {
        self.check_size(self.stack.len() * 4 * size_of::<Value>())
    }

    /// Runs script that no other script waits for, as a movie of this version. What stops it ends here.
    pub(crate) fn guarded<T>(&mut self, version: u8, body: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        if !self.core.budget.has_fuel() {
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
                self.core.trace(&text);
            }
            Halt::Limit(error) => {
                self.core.budget.note_fault(*error);
                if Budget::is_runaway(&error) && self.nesting == 0 {
                    self.core.budget.stop_runaway();
                }
            }
        }
    }

    /// Reports a budget that ran out between two scripts, where neither could be stopped for it.
    pub(crate) fn report_exhaustion(&mut self) {
        if self.core.budget.is_stopped() {
            return;
        }
        if let Err(halt) = self.spend(0) {
            self.report(halt);
        }
    }

    /// Lets a loop collect, if it is time. `hold` names what the loop has of its own generation.
    #[inline]
    pub(crate) fn safepoint(&mut self, generation: &mut Generation, hold: impl FnOnce(&mut Tracer)) {
        if self.heap.is_ripe(generation, self.core.limits.script_heap_bytes) {
            let mut roots = Tracer::default();
            hold(&mut roots);
            self.collect_generation(generation, roots);
        }
    }

    #[cold]
    fn collect_generation(&mut self, generation: &mut Generation, mut roots: Tracer) {
        roots.objects(self.context.target);
        self.collect_garbage(roots, generation.start);
        self.core.budget.charge(self.heap.places());
        self.owes_collection = true;
        generation.baseline = self.heap.bytes();
    }

    /// Frees what neither the machine, nor `roots`, nor an object made before `spared` can reach.
    pub(crate) fn collect_garbage(&mut self, mut roots: Tracer, spared: Epoch) {
        self.objects.retain(|id, _| self.core.stage.get(id).is_some());
        self.forget_removed_fields();
        roots.objects(self.realm.roots().into_iter().chain([self.global]).chain(self.objects.values().copied()));
        roots.objects(self.other_realm.iter().flat_map(|(global, realm)| realm.roots().into_iter().chain([*global])));
        roots.values(self.registers.iter().chain(&self.stack));
        self.queue.trace(&mut roots);
        self.displays.trace(&mut roots);
        self.timers.trace(&mut roots);
        self.loads.trace(&mut roots);
        self.connections.trace(&mut roots);
        roots.objects(self.references.held());
        self.heap.collect(roots, spared);
        self.heap.count(self.bytes_outside_heap());
    }
}
