//! Members that exist so that a movie can name them, and that do nothing but say so.

use acetate_avm2::{Args, Member, Object, Result, Value, Vm, native};

/// A method or an accessor that logs, once, that its class is not supported. It gives its result type's empty value.
pub const fn inert(declaration: &'static str) -> Member {
    native(declaration, report)
}

/// A method that has nothing to do in this player, and so nothing to report.
pub const fn idle(declaration: &'static str) -> Member {
    native(declaration, |_, _, _| Ok(Value::UNDEFINED))
}

fn report(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let class = vm.as_class(this).unwrap_or_else(|| vm.class_of(this));
    let native = vm.ancestors(class).find(|&class| vm.class_unit(class).is_none()).unwrap_or(class);
    let name = vm.dotted_class_name(native);
    vm.core.unsupported(&name);
    Ok(Value::UNDEFINED)
}
