//! What a host asks of a running movie, and `ExternalInterface`, through which the movie asks back.

use acetate_player::{Core, Engine, HostValue, InputEvent, Origin, Passing, ScriptError, split_path};
use acetate_scene::LimitError;
use acetate_stage::InstanceId;

use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::library::{marshalling, method, nothing};
use crate::properties::flags;
use crate::value::{Halt, Result, Value, ok};
use crate::vm::{Context, Vm};

/// Where `addCallback` keeps its functions, each as an array of it and its `this`.
const CALLBACKS: &str = "external callbacks";

/// A request's own failure, inside that of any script that it runs.
type Outcome<T> = Result<Answer<T>>;
type Answer<T> = std::result::Result<T, ScriptError>;

impl Vm {
    pub(crate) fn install_external_interface(&mut self) {
        let callbacks = self.heap.add(Kind::Plain);
        self.define(self.realm.originals, CALLBACKS, callbacks, 0);
        let class = self.class("flash.external.ExternalInterface", nothing).constructor;
        let flags = flags::CONSTANT | flags::SINCE_8;
        self.define(class, "available", true, flags);
        self.methods(class, flags, &[method("addCallback", add_callback), method("call", call_host)]);
        self.methods(class, flags, marshalling::METHODS);
    }

    /// Serves a request with a budget of its own, as a script of its origin's movie would. Even a movie whose
    /// own scripts have been turned off answers.
    fn serve<T>(&mut self, from: Origin<'_>, request: impl FnOnce(&mut Self, Obj) -> Outcome<T>) -> Answer<T> {
        self.session(|vm| {
            let start = match from {
                Origin::Instance(id) => vm.object_for(id),
                Origin::Object(reference) => {
                    vm.references.resolve(reference).ok_or_else(ScriptError::foreign_reference)?
                }
            };
            let base = if vm.is_display(start) { start } else { vm.level_zero() };
            let version = vm.version_of(base).max(6);
            let context = Context { version, base, target: Some(base), callee: None, constructing: false };
            let outer = vm.switch(context);
            let outcome = vm.nested(|vm| request(vm, start)).map_err(|halt| match halt {
                Halt::Throw(value) => ScriptError::Thrown(vm.string(&value).unwrap_or_default().to_string()),
                Halt::Limit(error) => ScriptError::Limit(*error),
            });
            vm.switch(outer);
            outcome.inspect_err(|error| vm.core.end_failed_request(error))?
        })
    }

    fn serve_on_root<T>(&mut self, request: impl FnOnce(&mut Self) -> Outcome<T>) -> Answer<T> {
        let root = self.core.stage.main_timeline().ok_or_else(|| self.core.placing_error())?;
        self.serve(Origin::Instance(root), |vm, _| request(vm))
    }

    fn ask_host(&mut self, name: &str, args: &[Value]) -> Result {
        let args = args.iter().map(|arg| self.export(arg, Passing::ByReference)).collect::<Result<Vec<_>>>()?;
        let answer = acetate_player::call_host(self, name, &args)?;
        self.import(&answer)
    }

    /// The object that all but the last segment of `path` lead to, and that segment.
    fn holder_of<'p>(&mut self, start: Obj, path: &'p str) -> Outcome<(Obj, &'p str)> {
        let Some((route, name)) = split_path(path) else { return Ok(Err(ScriptError::unnamed(path))) };
        let mut holder = start;
        for segment in route {
            let value = self.get(holder, segment)?;
            match value.as_object().and_then(|object| self.rebind(object)) {
                Some(object) => holder = object,
                None if value.is_undefined() => return Ok(Err(ScriptError::missing(segment, path))),
                None => return Ok(Err(ScriptError::not_an_object(segment, path))),
            }
        }
        Ok(Ok((holder, name)))
    }

    /// What `path` leads to, and the object that holds it.
    fn value_at(&mut self, start: Obj, path: &str) -> Outcome<(Value, Obj)> {
        if path.is_empty() {
            return Ok(Ok((start.into(), self.global)));
        }
        let (holder, name) = match self.holder_of(start, path)? {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        Ok(self
            .find_or_resolve(holder, name.into())?
            .map(|(value, _)| (value, holder))
            .ok_or_else(|| ScriptError::missing(name, path)))
    }
}

impl Engine for Vm {
    fn core(&self) -> &Core {
        &self.core
    }

    fn core_mut(&mut self) -> &mut Core {
        &mut self.core
    }

    fn heap_bytes(&self) -> usize {
        self.heap.bytes()
    }

    fn tick(&mut self, milliseconds: f64) {
        self.run_tick(milliseconds);
    }

    fn start_symbol(&mut self, id: InstanceId) {
        self.run_symbol(id);
    }

    fn save(&mut self) {
        self.session(Self::flush_shared_objects);
    }

    fn input(&mut self, event: InputEvent<'_>) -> bool {
        self.take_input(event)
    }

    fn set_focus(&mut self, id: Option<InstanceId>) -> bool {
        self.session(|vm| acetate_stage::focus(vm, id))
    }

    fn screen_changed(&mut self) {
        self.session(Self::announce_resize);
    }

    fn find_path(&mut self, from: Origin<'_>, path: &str) -> Answer<InstanceId> {
        self.serve(from, |vm, start| {
            Ok(vm.value_at(start, path)?.and_then(|(value, _)| {
                let found = value.as_object().and_then(|object| vm.instance(object));
                found.ok_or_else(|| ScriptError::not_an_instance(path))
            }))
        })
    }

    fn get_path(&mut self, from: Origin<'_>, path: &str, passing: Passing) -> Answer<HostValue> {
        self.serve(from, |vm, start| match vm.value_at(start, path)? {
            Ok((value, _)) => vm.export(&value, passing).map(Ok),
            Err(error) => Ok(Err(error)),
        })
    }

    fn set_path(&mut self, from: Origin<'_>, path: &str, copy: &HostValue) -> Answer<()> {
        self.serve(from, |vm, start| match vm.holder_of(start, path)? {
            Ok((holder, name)) => vm.import(copy).and_then(|value| vm.set(holder, name, value)).map(Ok),
            Err(error) => Ok(Err(error)),
        })
    }

    fn call_path(&mut self, from: Origin<'_>, path: &str, args: &[HostValue], passing: Passing) -> Answer<HostValue> {
        self.serve(from, |vm, start| {
            let is_root = matches!(from, Origin::Instance(id) if vm.core.stage.parent(id).is_none());
            let callback = vm.stored(vm.original(CALLBACKS), path).as_object().filter(|_| is_root);
            let (function, this) = match callback {
                Some(callback) => (vm.stored(callback, "0"), vm.stored(callback, "1")),
                None => match vm.value_at(start, path)? {
                    Ok((function, holder)) => (function, holder.into()),
                    Err(error) => return Ok(Err(error)),
                },
            };
            let Some(function) = function.as_object().filter(|&it| vm.is_function(it)) else {
                return Ok(Err(ScriptError::not_a_function(path)));
            };
            let args = vm.import_all(args)?;
            let answer = vm.call(function, this, &args)?;
            vm.export(&answer, passing).map(Ok)
        })
    }

    fn convert(&mut self, value: &HostValue, passing: Passing) -> Answer<HostValue> {
        self.serve_on_root(|vm| vm.import(value).and_then(|value| vm.export(&value, passing)).map(Ok))
    }

    fn construct(&mut self, class: &str, args: &[HostValue]) -> Answer<HostValue> {
        self.serve_on_root(|vm| {
            let constructor = match vm.value_at(vm.global, class)? {
                Ok((Value::Object(constructor), _)) if vm.is_function(constructor) => constructor,
                found => return Ok(found.and(Err(ScriptError::not_a_function(class)))),
            };
            let args = vm.import_all(args)?;
            let object = Vm::construct(vm, constructor, &args)?;
            vm.export(&object, Passing::ByReference).map(Ok)
        })
    }

    fn new_function(&mut self, name: &str) -> Answer<HostValue> {
        self.serve_on_root(|vm| {
            let number = vm.host_functions.iter().position(|known| known == name).unwrap_or(vm.host_functions.len());
            LimitError::check("names of host functions", number as u64, u16::MAX.into())?;
            if number == vm.host_functions.len() {
                vm.host_functions.push(name.into());
            }
            let call_by_name =
                |vm: &mut Vm, call: &Call<'_>| vm.ask_host(&vm.host_functions[call.variant].clone(), call.args);
            let function = vm.new_native(call_by_name, number as u16);
            vm.export(&function.into(), Passing::ByReference).map(Ok)
        })
    }

    fn go_to(&mut self, id: InstanceId, frame: u16, plays: bool) -> Answer<()> {
        self.serve(Origin::Instance(id), |vm, _| vm.goto(id, frame.into(), plays).map(Ok))
    }

    fn set_text(&mut self, id: InstanceId, text: &str) -> Answer<()> {
        self.serve(Origin::Instance(id), |vm, _| {
            vm.show_text(id, &text.into(), false).and_then(|()| vm.write_back(id)).map(Ok)
        })
    }

    fn attach_symbol(&mut self, parent: InstanceId, symbol: &str, name: &str) -> Answer<InstanceId> {
        self.serve(Origin::Instance(parent), |vm, _| {
            let Some(definition) = vm.movie_of(parent).and_then(|movie| movie.find_artwork(symbol)) else {
                return Ok(Err(ScriptError::no_artwork(symbol)));
            };
            let depth = vm.core.stage.next_depth(parent);
            match acetate_stage::attach(vm, parent, depth, definition, name) {
                Some(id) => vm.start_attached(id, None).map(|_| Ok(id)),
                None => Ok(Err(vm.core.placing_error())),
            }
        })
    }

    fn remove_instance(&mut self, id: InstanceId) {
        self.session(|vm| acetate_stage::remove(vm, id));
    }
}

fn add_callback(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (name, Some(function)) = (call.string(vm, 0)?, call.object(2)) else { return ok(false) };
    let callback = vm.new_array([function.into(), call.arg(1).clone()]);
    vm.define(vm.original(CALLBACKS), &name, callback, 0);
    vm.core.environment.callback_added(&name.to_string());
    ok(true)
}

fn call_host(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    vm.ask_host(&name, call.rest(1))
}
