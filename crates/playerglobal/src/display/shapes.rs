//! The display objects that have little or nothing of their own.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, native};

use crate::graphics;

pub static SHAPE: NativeClass = NativeClass::new(
    "class flash.display.Shape extends DisplayObject",
    &[native("get graphics(): Graphics", |vm, this, _| graphics::graphics_of(vm, this))],
);

pub static MORPH_SHAPE: NativeClass =
    NativeClass::new("final abstract class flash.display.MorphShape extends DisplayObject", &[]);

pub static AVM1_MOVIE: NativeClass = NativeClass::new(
    "abstract class flash.display.AVM1Movie extends DisplayObject",
    &[
        native("addCallback(functionName: String, closure: Function): void", unavailable),
        native("call(functionName: String, ...arguments): *", unavailable),
    ],
);

/// Flash declares these bridges between the languages, and never built them.
fn unavailable(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Err(vm.plain_error(2014, &[]))
}
