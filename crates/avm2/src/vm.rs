//! The machine's state, and its limits.

use std::any::{Any, TypeId};

use acetate_player::Core;
use acetate_scene::LimitError;
use rustc_hash::FxHashMap;

use crate::class::{Classes, Natives};
use crate::domain::{DomainData, Script, ScriptData};
use crate::heap::Heap;
use crate::interpret::{ClosureSite, ClosureSiteId, Frame, Op, Site, SiteId};
use crate::method::{Method, MethodData};
use crate::table::Table;
use crate::unit::UnitData;
use crate::{Class, Domain, Key, Namespace, Object, Result, Shared, Tracer, Unit, Value, builtins};

/// Indices into the heap have 32 bits.
const LARGEST_HEAP: u64 = 2 << 30;

/// Names that the machine itself looks up.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub to_string: Key,
    pub value_of: Key,
    pub length: Key,
    pub constructor: Key,
}

/// An ActionScript 3 virtual machine.
pub struct Vm {
    /// The stage, the host and the other services of the player.
    pub core: Core,
    pub(crate) heap: Heap,
    pub(crate) shared: Vec<(TypeId, Box<dyn Shared>)>,
    pub(crate) stressed: bool,

    pub(crate) domains: Table<Domain, DomainData>,
    pub(crate) units: Table<Unit, UnitData>,
    pub(crate) scripts: Table<Script, ScriptData>,
    pub(crate) classes: Classes,
    pub(crate) methods: Table<Method, MethodData>,
    pub(crate) natives: Natives,
    pub(crate) namespace_sets: Vec<Box<[Namespace]>>,
    pub(crate) next_private_namespace: u32,
    pub(crate) keys: Keys,
    /// `this`, for a native function that is called without one.
    pub(crate) native_global: Object,
    /// `Vector.<T>` for each `T`.
    pub(crate) vector_classes: FxHashMap<Class, Class>,
    /// The closure of each method that has been read from an object, so that reading it again gives the same.
    pub(crate) method_closures: FxHashMap<(Value, Method), Object>,
    /// Values that code refers to.
    pub(crate) constants: Vec<Value>,
    /// The memory of code and classes, which are never unloaded.
    pub(crate) code_bytes: usize,

    /// The register code of all methods, end to end.
    pub(crate) code: Vec<Op>,
    pub(crate) sites: Table<SiteId, Site>,
    pub(crate) closure_sites: Table<ClosureSiteId, ClosureSite>,
    pub(crate) registers: Vec<Value>,
    pub(crate) frames: Vec<Frame>,
    /// The next instruction of the newest frame.
    pub(crate) pc: u32,
    /// The operations that may run before the budget is next charged.
    pub(crate) fuel: i32,
    /// How deep Rust has recursed.
    pub(crate) nesting: u32,
}

const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<Vm>();
};

impl Vm {
    /// A machine with the built-in classes, and no code.
    pub fn new(core: Core) -> Vm {
        let mut heap = Heap::new();
        let mut key = |text| {
            let string = heap.permanent_string(acetate_script::StrView::ascii(text));
            heap.strings.key(string)
        };
        let keys = Keys {
            to_string: key("toString"),
            value_of: key("valueOf"),
            length: key("length"),
            constructor: key("constructor"),
        };
        let mut vm = Vm {
            core,
            heap,
            shared: Vec::new(),
            stressed: false,
            domains: Table::default(),
            units: Table::default(),
            scripts: Table::default(),
            classes: Classes::default(),
            methods: Table::default(),
            natives: Natives::default(),
            namespace_sets: Vec::new(),
            next_private_namespace: Namespace::FIRST_PRIVATE,
            keys,
            native_global: Object(0),
            vector_classes: FxHashMap::default(),
            method_closures: FxHashMap::default(),
            constants: Vec::new(),
            code_bytes: 0,
            code: Vec::new(),
            sites: Table::default(),
            closure_sites: Table::default(),
            registers: Vec::new(),
            frames: Vec::new(),
            pc: 0,
            fuel: crate::interpret::FUEL,
            nesting: 0,
        };
        vm.domains.push(DomainData::default());
        vm.heap.credit = vm.heap.credit.min(vm.heap_limit() / 8);
        builtins::register(&mut vm);
        vm.link_core_classes();
        vm
    }

    /// The machine's one `T`, which is made on first use.
    pub fn shared<T: Shared + Default>(&mut self) -> &mut T {
        self.shared_and_core().0
    }

    /// Like [`Vm::shared`], for use together with the core.
    pub fn shared_and_core<T: Shared + Default>(&mut self) -> (&mut T, &mut Core) {
        let position = self.shared.iter().position(|(id, _)| *id == TypeId::of::<T>()).unwrap_or_else(|| {
            self.shared.push((TypeId::of::<T>(), Box::new(T::default())));
            self.shared.len() - 1
        });
        let shared: &mut dyn Any = &mut *self.shared[position].1;
        (shared.downcast_mut().expect("it is filed under its own type"), &mut self.core)
    }

    /// The machine's one `T`, if it has been made.
    pub fn existing_shared<T: Shared>(&self) -> Option<&T> {
        let (_, shared) = self.shared.iter().find(|(id, _)| *id == TypeId::of::<T>())?;
        (&**shared as &dyn Any).downcast_ref()
    }

    /// Pays for work, in simple instructions. A native that loops should, once a turn or for the whole loop.
    #[inline]
    pub fn spend(&mut self, instructions: usize) -> Result<()> {
        Ok(self.core.budget.spend(instructions)?)
    }

    /// Pays for moving or scanning so many elements or units, which is far quicker than an instruction each.
    #[inline]
    pub fn spend_on_bulk(&mut self, items: usize) -> Result<()> {
        self.spend(items / 32)
    }

    /// Accounts for memory that is about to be allocated, and halts if it would pass the limit.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.check_heap(bytes)?;
        self.heap.debt += bytes;
        self.spend_on_bulk(bytes / 8)
    }

    /// Halts if so many more bytes would pass the heap's limit.
    #[inline]
    pub fn check_heap(&self, more: usize) -> Result<()> {
        let wanted = self.heap_bytes().saturating_add(more);
        Ok(LimitError::check("script heap bytes", wanted as u64, self.heap_limit() as u64)?)
    }

    /// An estimate of the memory that scripts hold, garbage included.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        self.heap.bytes()
    }

    #[inline]
    pub(crate) fn heap_limit(&self) -> usize {
        self.core.limits.script_heap_bytes.min(LARGEST_HEAP) as usize
    }

    /// Accounts for code or a class.
    pub(crate) fn reserve_for_good(&mut self, bytes: usize) -> Result<()> {
        self.reserve(bytes)?;
        self.code_bytes += bytes;
        Ok(())
    }

    /// Runs a step of a recursive algorithm, or throws Error #1023 if recursion has gone too deep.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        /// Each level may take a few kilobytes of the native stack, which in WebAssembly cannot grow.
        const DEEPEST: u32 = if cfg!(target_family = "wasm") { 256 } else { 1500 };
        if self.nesting >= DEEPEST {
            return Err(self.stack_overflow());
        }
        self.nesting += 1;
        let result = stacker::maybe_grow(256 << 10, 4 << 20, || step(self));
        self.nesting -= 1;
        result
    }

    /// Keeps a value for as long as the machine lives.
    pub fn keep_forever(&mut self, value: Value) -> Value {
        if value.as_object().is_some() || value.as_string().is_some() {
            self.constants.push(value);
        }
        value
    }

    pub(crate) fn mark_roots(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.registers.get(..self.registers_in_use()).unwrap_or_default());
        for frame in &self.frames {
            tracer.mark(frame.callee);
            tracer.mark(frame.constructed);
        }
        tracer.mark_all(&self.constants);
        for class in self.classes.iter() {
            tracer.mark(class.object);
            tracer.mark(class.prototype);
        }
        for domain in self.domains.iter() {
            tracer.mark(domain.memory);
        }
        for (_, shared) in &self.shared {
            shared.trace(&self.core, tracer);
        }
    }
}
