//! `setNotification`, on which Flex builds its data binding.

use super::node::Xml;
use crate::{Object, Result, Shared, Value, Vm};

/// Exists once any node has had a listener. Until then a change need not look for one.
#[derive(Default)]
struct Listening;

impl Shared for Listening {}

impl Xml {
    pub fn set_listener(self, vm: &mut Vm, listener: Option<Object>) {
        vm.shared::<Listening>();
        self.node_mut(vm).listener = listener;
    }

    /// Tells the listeners of the node and of its ancestors about a change to it.
    pub fn notify(self, vm: &mut Vm, command: &str, value: impl Into<Value>, detail: impl Into<Value>) -> Result<()> {
        if vm.existing_shared::<Listening>().is_none() {
            return Ok(());
        }
        let mut arguments = [Value::NULL, vm.intern(command).into(), self.into(), value.into(), detail.into()];
        for current in self.lineage(vm)? {
            if let Some(listener) = current.node(vm).listener {
                arguments[0] = current.into();
                vm.call(listener, Value::NULL, &arguments)?;
            }
        }
        Ok(())
    }
}
