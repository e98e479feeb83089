//! A playing movie's own objects, which a host can also reach from inside a call.

use std::any::Any;
use std::fmt;

use acetate_player::{Engine, Origin, Passing};
use acetate_stage::InstanceId;

use super::host::Bridge;
use super::instance::{named, script_error};
use crate::{Error, ErrorKind, Handle, Host, Instance, Player, Reference, Result, Value};

/// A movie as it plays, borrowed from its [`Player`] or lent to [`Host::answer`].
///
/// What it gives of an object, an array, a function or a clip is a [`Value::Reference`], through which
/// the host and the movie's scripts see each other's changes. [`Live::copy`] turns that into plain data.
pub struct Live<'a>(pub(super) &'a mut dyn Engine);

impl fmt::Debug for Live<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live").finish_non_exhaustive()
    }
}

impl Player {
    /// The movie's own objects, where the player's methods give copies.
    pub fn live(&mut self) -> Live<'_> {
        Live(&mut *self.engine)
    }
}

impl<'a> Live<'a> {
    /// The host, if it is a `T`.
    pub fn host_mut<T: Host>(&mut self) -> Option<&mut T> {
        (&mut *self.0.core_mut().environment_mut::<Bridge>()?.host as &mut dyn Any).downcast_mut()
    }

    /// The main timeline.
    pub fn root(&mut self) -> Result<Instance<'_>> {
        Live(&mut *self.0).into_instance(None)
    }

    /// The instance that a handle names.
    pub fn instance(&mut self, handle: Handle) -> Result<Instance<'_>> {
        Live(&mut *self.0).into_instance(Some(handle))
    }

    /// The clip, the button or the text field that a reference is to.
    pub fn instance_of(&mut self, object: &Reference) -> Result<Instance<'_>> {
        let id = self.0.find_path(Origin::Object(object), "").map_err(script_error)?;
        Ok(Instance { engine: &mut *self.0, id })
    }

    /// What is at a path from the main timeline, such as `menu.items[2]`.
    pub fn get(&mut self, path: &str) -> Result<Value> {
        let root = Origin::Instance(self.resolve(None)?);
        self.0.get_path(root, named(path)?, Passing::ByReference).map_err(script_error)
    }

    /// Like [`Player::set`].
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<()> {
        self.root()?.set(path, value)
    }

    /// Like [`Player::call`].
    pub fn call(&mut self, path: &str, args: &[Value]) -> Result<Value> {
        let root = Origin::Instance(self.resolve(None)?);
        self.0.call_path(root, named(path)?, args, Passing::ByReference).map_err(script_error)
    }

    /// What is at a path from an object, such as `length` or `[0].name`.
    pub fn get_in(&mut self, object: &Reference, path: &str) -> Result<Value> {
        self.0.get_path(Origin::Object(object), path, Passing::ByReference).map_err(script_error)
    }

    /// Sets what is at a path from an object.
    pub fn set_in(&mut self, object: &Reference, path: &str, value: impl Into<Value>) -> Result<()> {
        self.0.set_path(Origin::Object(object), path, &value.into()).map_err(script_error)
    }

    /// Calls the method at a path from an object or, with an empty path, the object itself.
    pub fn call_in(&mut self, object: &Reference, path: &str, args: &[Value]) -> Result<Value> {
        self.0.call_path(Origin::Object(object), path, args, Passing::ByReference).map_err(script_error)
    }

    /// A copy of a value as it is now, with no reference in it.
    pub fn copy(&mut self, value: &Value) -> Result<Value> {
        match value {
            Value::Reference(object) => {
                self.0.get_path(Origin::Object(object), "", Passing::ByValue).map_err(script_error)
            }
            Value::Array(_) | Value::Object(_) => self.0.convert(value, Passing::ByValue).map_err(script_error),
            plain => Ok(plain.clone()),
        }
    }

    /// Makes an object or an array in the movie, like `model`.
    pub fn make(&mut self, model: &Value) -> Result<Reference> {
        reference_in(self.0.convert(model, Passing::ByReference).map_err(script_error)?)
    }

    /// Makes an instance of a class, by its full name such as `flash.geom.Point`.
    pub fn construct(&mut self, class: &str, args: &[Value]) -> Result<Reference> {
        reference_in(self.0.construct(named(class)?, args).map_err(script_error)?)
    }

    /// Makes a function, to be [set](Self::set) wherever scripts should find it. A call of it reaches the
    /// host under `name`, as one of `ExternalInterface.call` does.
    pub fn make_function(&mut self, name: &str) -> Result<Reference> {
        reference_in(self.0.new_function(name).map_err(script_error)?)
    }

    /// With no handle, the main timeline.
    pub(super) fn into_instance(self, handle: Option<Handle>) -> Result<Instance<'a>> {
        Ok(Instance { id: self.resolve(handle)?, engine: self.0 })
    }

    fn resolve(&self, handle: Option<Handle>) -> Result<InstanceId> {
        let core = self.0.core();
        let root = || core.stage.main_timeline().ok_or_else(|| Error::new(ErrorKind::NotFound, "the stage is empty"));
        handle.map_or_else(root, |handle| handle.resolve(core))
    }
}

fn reference_in(value: Value) -> Result<Reference> {
    value.as_reference().cloned().ok_or_else(|| Error::new(ErrorKind::Argument, "that is not an object or an array"))
}
