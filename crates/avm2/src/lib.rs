//! The machine that runs ActionScript 3, and the language's own classes. `docs/avm2.md` tells how it works.
//!
//! # How to write a class
//!
//! A class is a `static` table of declarations in nearly ActionScript's own syntax, which are read on first use.
//!
//! ```
//! use acetate_avm2::{Args, Library, NativeClass, Object, Result, State, Value, Vm, field, native};
//!
//! static COUNTER: NativeClass = NativeClass::new(
//!     "final class demo.Counter extends Object",
//!     &[
//!         field("static const UP: String = 'up'"),
//!         field("var step: int = 1"),
//!         native("new(start: int = 0)", |vm, this, args| {
//!             vm.state_mut::<Count>(this).0 = args.int(0);
//!             Ok(Value::UNDEFINED)
//!         }),
//!         native("get count(): int", |vm, this, _| Ok(vm.state_mut::<Count>(this).0.into())),
//!         native("advance(listener: Function, ...rest): void", advance),
//!     ],
//! );
//!
//! #[derive(Default)]
//! struct Count(i32);
//!
//! impl State for Count {}
//!
//! fn advance(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
//!     let listener = vm.non_null(args.object(0), "listener")?;
//!     let step = vm.field(this, "step").as_int().unwrap_or(0);
//!     if step < 0 {
//!         return Err(vm.argument_error(2004, &[]));
//!     }
//!     vm.state_mut::<Count>(this).0 += step;
//!     vm.call(listener, this, args.rest())
//! }
//!
//! /// For `Vm::register_library`.
//! static DEMO: Library = Library { classes: &[&COUNTER], packages: &[] };
//! ```
//!
//! **The head** is `[dynamic] [final] [abstract] class a.b.Name [extends Base] [implements I, J]`, or
//! `interface a.b.Name [extends I, J]`. Only subclasses of an abstract class can be constructed (Error #2012). A type
//! is a registered class's short name (or its full one), `*`, `void` or `Vector.<T>`. Run [`Vm::check_natives`] in a
//! test: it finds the typing mistakes.
//!
//! | Declaration | What it is |
//! |---|---|
//! | `native("name(a: int, b: String = 'x', c = undefined, ...rest): T", f)` | A method |
//! | `native("get name(): T", f)`, `native("set name(value: T): void", f)` | Accessors |
//! | `native("new(...)", f)` | The constructor. It calls its base's itself, if need be: see [`Vm::construct_super`]. A class without one has its base's |
//! | `native("class call(...)", f)`, `native("class new(...)", f)` | What `Name(x)` and `new Name(x)` give, in place of a cast and an instance. `this` is the class object |
//! | `field("var name: T = 1")`, `field("const ...")` | A slot. Rust uses [`Vm::field`] and [`Vm::set_field`], or [`Vm::slot`] by number |
//! | `field("property name: T = 1")`, `field("readonly ...")` | A hidden slot with a getter and a setter, or with a getter alone |
//! | `field("name(a: int): T")`, `field("get name(): T")` | A member of an interface |
//!
//! Before any of them may stand `static`, and a namespace: `private` (hidden from scripts), `protected`, `AS3`,
//! `flash_proxy` or, in a package, `internal`. `prototype` puts a function or a value on the prototype instead, and
//! `AS3 prototype` in both places; such a function takes any `this` and any number of arguments, and `length=1` sets its
//! `length`. A member with the name of an inherited one overrides it. A [`Package`] has members of the same forms.
//!
//! **Arguments** have been counted, coerced and completed with defaults before a native runs, so [`Args`] cannot
//! fail. The result is coerced to the declared type. Numbers, `bool`, `()`, [`Str`], [`Object`] and an `Option` of
//! any (`None` is `null`) become a [`Value`] with `.into()`.
//!
//! **Rust data** goes in a [`State`], of which an object has at most one of each type, or in a [`Shared`], of which
//! the machine has one.
//!
//! **Garbage.** A value in a Rust variable is safe for as long as the native runs, whatever it calls. A value that is
//! kept for longer must be marked in its holder's `trace`. Forgetting that gives wrong objects, but no panic;
//! [`Vm::stress_collector`] makes it show in tests.
//!
//! **Limits.** A native whose work or memory depends on its arguments calls [`Vm::spend`] or [`Vm::reserve`] first,
//! and one that recurses goes through [`Vm::nested`].
#![forbid(unsafe_code)]

pub mod abc;
pub mod builtins;
mod call;
mod class;
mod convert;
mod domain;
mod error;
mod exotic;
mod heap;
mod interpret;
mod method;
mod name;
pub mod number;
mod object;
mod operators;
mod property;
mod table;
mod unit;
mod value;
mod verify;
mod vm;

pub use call::Args;
pub use class::{Class, Library, Member, NativeClass, NativeFunction, Package, field, native};
pub use convert::Hint;
pub use domain::Domain;
pub use error::{Error, Result, error_message};
pub use exotic::Exotic;
pub use heap::{Array, Bytes, Shared, State, Tracer, Vector};
pub use name::{Key, Name, Namespace, NamespaceSet, QName, Qualifier};
pub use unit::{Origin, Unit, decode_utf8};
pub use value::{Kind, Object, Str, Value};
pub use vm::Vm;
