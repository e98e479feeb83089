//! What a host asks of a running movie, and `ExternalInterface`, through which the movie asks back.

use acetate_player::{Core, Engine, HostValue, InputEvent, ScriptError, price};
use acetate_stage::InstanceId;

use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::library::{method, nothing};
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
        self.define(class, "available", true, flags::CONSTANT);
        self.methods(class, flags::CONSTANT, &[method("addCallback", add_callback), method("call", call_host)]);
    }

    /// Serves a request with a budget of its own, as a script of `id`'s movie would. Even a movie whose
    /// own scripts have been turned off answers.
    fn serve<T>(&mut self, id: InstanceId, request: impl FnOnce(&mut Self, Obj) -> Outcome<T>) -> Answer<T> {
        self.session(|vm| {
            let base = vm.object_for(id);
            let version = vm.instance_version(id).max(6);
            let context = Context { version, base, target: Some(base), callee: None, constructing: false };
            let outer = vm.switch(context);
            let outcome = vm.nested(|vm| request(vm, base)).map_err(|halt| match halt {
                Halt::Throw(value) => ScriptError::Thrown(vm.string(&value).unwrap_or_default().to_string()),
                Halt::Limit(error) => ScriptError::Limit(*error),
            });
            vm.switch(outer);
            if outcome.is_err() {
                vm.core.budget.refuel();
            }
            outcome?
        })
    }

    /// The object that all but the last segment of `path` lead to, and that segment.
    fn holder_of<'p>(&mut self, start: Obj, path: &'p str) -> Outcome<(Obj, &'p str)> {
        let (route, name) = path.rsplit_once('.').map_or((None, path), |(route, name)| (Some(route), name));
        let mut holder = start;
        for segment in route.into_iter().flat_map(|route| route.split('.')) {
            let value = self.get(holder, segment)?;
            match value.as_object().and_then(|object| self.rebind(object)) {
                Some(object) => holder = object,
                None if value.is_undefined() => return Ok(Err(ScriptError::missing(segment, path))),
                None => return Ok(Err(ScriptError::not_an_object(segment, path))),
            }
        }
        Ok(if name.is_empty() { Err(ScriptError::unnamed(path)) } else { Ok((holder, name)) })
    }

    /// What `path` leads to, and the object that holds it.
    fn value_at(&mut self, start: Obj, path: &str) -> Outcome<(Value, Obj)> {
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

    fn find_path(&mut self, id: InstanceId, path: &str) -> Answer<InstanceId> {
        self.serve(id, |vm, start| {
            Ok(vm.value_at(start, path)?.and_then(|(value, _)| {
                let found = value.as_object().and_then(|object| vm.instance(object));
                found.ok_or_else(|| ScriptError::not_an_instance(path))
            }))
        })
    }

    fn get_path(&mut self, id: InstanceId, path: &str) -> Answer<HostValue> {
        self.serve(id, |vm, start| match vm.value_at(start, path)? {
            Ok((value, _)) => vm.export(&value).map(Ok),
            Err(error) => Ok(Err(error)),
        })
    }

    fn set_path(&mut self, id: InstanceId, path: &str, copy: &HostValue) -> Answer<()> {
        self.serve(id, |vm, start| match vm.holder_of(start, path)? {
            Ok((holder, name)) => vm.import(copy).and_then(|value| vm.set(holder, name, value)).map(Ok),
            Err(error) => Ok(Err(error)),
        })
    }

    fn call_path(&mut self, id: InstanceId, path: &str, args: &[HostValue]) -> Answer<HostValue> {
        self.serve(id, |vm, start| {
            let callback =
                vm.stored(vm.original(CALLBACKS), path).as_object().filter(|_| vm.core.stage.parent(id).is_none());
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
            vm.export(&answer).map(Ok)
        })
    }

    fn go_to(&mut self, id: InstanceId, frame: u16, plays: bool) -> Answer<()> {
        self.serve(id, |vm, _| vm.goto(id, frame.into(), plays).map(Ok))
    }

    fn set_text(&mut self, id: InstanceId, text: &str) -> Answer<()> {
        self.serve(id, |vm, _| vm.show_text(id, &text.into(), false).and_then(|()| vm.write_back(id)).map(Ok))
    }

    fn attach_symbol(&mut self, parent: InstanceId, symbol: &str, name: &str) -> Answer<InstanceId> {
        self.serve(parent, |vm, _| {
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
    ok(true)
}

fn call_host(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let args = vm.new_array(call.rest(1).iter().cloned());
    let HostValue::Array(args) = vm.export(&args.into())? else { return ok(()) };
    vm.spend(price::HOST_CALL)?;
    let answer = vm.core.environment.call(&name, &args);
    vm.import(&answer)
}
