//! What a host asks of a running movie, and `ExternalInterface`, through which the movie asks back.

use acetate_scene::LimitError;
use acetate_stage::InstanceId;
use acetate_swf::Character;

use crate::Datum;
use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::library::nothing;
use crate::properties::flags;
use crate::value::{Halt, Result, Value, ok};
use crate::vm::{Context, Vm};

/// Where `addCallback` keeps its functions, each as an array of it and its `this`.
const CALLBACKS: &str = "external callbacks";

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

/// A request's own failure, inside that of any script that it runs.
type Outcome<T> = Result<std::result::Result<T, String>>;

impl Vm {
    pub(crate) fn install_external_interface(&mut self) {
        let callbacks = self.heap.add(Kind::Plain);
        self.define(self.realm.originals, CALLBACKS, callbacks, 0);
        let class = self.class("flash.external.ExternalInterface", nothing).constructor;
        self.define(class, "available", true, flags::CONSTANT);
        self.methods(class, flags::CONSTANT, &[("addCallback", add_callback), ("call", call_host)]);
    }

    /// Serves a request with a budget of its own, as a script of `id`'s movie would. Even a movie whose
    /// own scripts have been turned off answers.
    fn serve<T>(
        &mut self,
        id: InstanceId,
        request: impl FnOnce(&mut Self, Obj) -> Outcome<T>,
    ) -> std::result::Result<T, ScriptError> {
        self.session(|vm| {
            let (base, version) = (vm.object_for(id), vm.instance_version(id).max(6));
            let context = Context { version, base, target: Some(base), callee: None, constructing: false };
            let outer = vm.switch(context);
            let outcome = vm.nested(|vm| request(vm, base)).map_err(|halt| match halt {
                Halt::Throw(value) => ScriptError::Thrown(vm.string(&value).unwrap_or_default().to_string()),
                Halt::Limit(error) => ScriptError::Limit(*error),
            });
            vm.switch(outer);
            if outcome.is_err() {
                vm.refuel();
            }
            outcome?.map_err(ScriptError::NotFound)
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
                None if value.is_undefined() => return Ok(Err(missing(segment, path))),
                None => return Ok(Err(format!("{segment:?} in the path {path:?} is not a clip or an object"))),
            }
        }
        Ok(if name.is_empty() { Err(format!("the path {path:?} ends without a name")) } else { Ok((holder, name)) })
    }

    /// What `path` leads to, and the object that holds it.
    fn value_at(&mut self, start: Obj, path: &str) -> Outcome<(Value, Obj)> {
        let (holder, name) = match self.holder_of(start, path)? {
            Ok(found) => found,
            Err(message) => return Ok(Err(message)),
        };
        Ok(self
            .find_or_resolve(holder, name.into())?
            .map(|(value, _)| (value, holder))
            .ok_or_else(|| missing(name, path)))
    }

    /// The instance at a dotted path from `id`.
    pub fn find_path(&mut self, id: InstanceId, path: &str) -> std::result::Result<InstanceId, ScriptError> {
        self.serve(id, |vm, start| {
            Ok(vm.value_at(start, path)?.and_then(|(value, _)| {
                let found = value.as_object().and_then(|object| vm.instance(object));
                found.ok_or_else(|| format!("{path:?} is not a clip, a button or a text field"))
            }))
        })
    }

    /// The variable or property at a dotted path from `id`.
    pub fn get_path(&mut self, id: InstanceId, path: &str) -> std::result::Result<Datum, ScriptError> {
        self.serve(id, |vm, start| match vm.value_at(start, path)? {
            Ok((value, _)) => vm.export(&value).map(Ok),
            Err(message) => Ok(Err(message)),
        })
    }

    /// Sets, or makes, the variable or property at a dotted path from `id`.
    pub fn set_path(&mut self, id: InstanceId, path: &str, datum: &Datum) -> std::result::Result<(), ScriptError> {
        self.serve(id, |vm, start| match vm.holder_of(start, path)? {
            Ok((holder, name)) => vm.import(datum).and_then(|value| vm.set(holder, name, value)).map(Ok),
            Err(message) => Ok(Err(message)),
        })
    }

    /// Calls the function at a dotted path from `id`, or else the `ExternalInterface` callback of that name.
    pub fn call_path(&mut self, id: InstanceId, path: &str, args: &[Datum]) -> std::result::Result<Datum, ScriptError> {
        self.serve(id, |vm, start| {
            let callback =
                vm.stored(vm.original(CALLBACKS), path).as_object().filter(|_| vm.stage.parent(id).is_none());
            let (function, this) = match callback {
                Some(callback) => (vm.stored(callback, "0"), vm.stored(callback, "1")),
                None => match vm.value_at(start, path)? {
                    Ok((function, holder)) => (function, holder.into()),
                    Err(message) => return Ok(Err(message)),
                },
            };
            let Some(function) = function.as_object().filter(|&it| vm.is_function(it)) else {
                return Ok(Err(format!("{path:?} is not a function")));
            };
            let args = vm.import_all(args)?;
            let answer = vm.call(function, this, &args)?;
            vm.export(&answer).map(Ok)
        })
    }

    /// Sends a clip to a frame, and runs that frame's scripts.
    pub fn go_to(&mut self, id: InstanceId, frame: u16, plays: bool) -> std::result::Result<(), ScriptError> {
        self.serve(id, |vm, _| vm.goto(id, frame.into(), plays).map(Ok))
    }

    /// Sets a field's text, as HTML if the field takes that and `may_be_html`.
    pub fn set_text(&mut self, id: InstanceId, text: &str, may_be_html: bool) -> std::result::Result<(), ScriptError> {
        self.serve(id, |vm, _| vm.show_text(id, text, may_be_html).and_then(|()| vm.write_back(id)).map(Ok))
    }

    /// Puts an exported symbol on top of a clip's children.
    pub fn attach_symbol(
        &mut self,
        parent: InstanceId,
        symbol: &str,
        name: &str,
    ) -> std::result::Result<InstanceId, ScriptError> {
        self.serve(parent, |vm, _| {
            let definition = vm.movie_of(parent).and_then(|movie| movie.find_symbol(symbol));
            let Some(definition) =
                definition.filter(|it| !matches!(it.character, Character::Font(_) | Character::Sound(_)))
            else {
                return Ok(Err(format!("the movie exports no artwork named {symbol:?}")));
            };
            let depth = vm.next_depth(parent);
            match acetate_stage::attach(vm, parent, depth, definition, name) {
                Some(id) => vm.start_attached(id, None).map(|_| Ok(id)),
                None => {
                    vm.stage.take_fault().map_or(Ok(Err("the clip has been removed".into())), |limit| Err(limit.into()))
                }
            }
        })
    }

    /// Removes an instance, whatever put it there.
    pub fn remove_instance(&mut self, id: InstanceId) {
        self.session(|vm| acetate_stage::remove(vm, id));
    }
}

fn missing(segment: &str, path: &str) -> String {
    if segment == path {
        format!("the movie has no {path:?}")
    } else {
        format!("the movie has no {segment:?} on the path {path:?}")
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
    let Datum::Array(args) = vm.export(&args.into())? else { return ok(()) };
    vm.spend(200)?;
    let answer = vm.environment.call(&name, &args);
    vm.import(&answer)
}
