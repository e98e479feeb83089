//! Assembled code on a bare machine. Every case runs twice, the second time with a collection at every chance.

mod arithmetic;
mod classes;
mod collector;
mod control;
mod limits;
mod verifier;

use std::sync::Arc;

use acetate_author::{Abc, Swf};
use acetate_avm2::{Domain, Error, Origin, Result, Value, Vm};
use acetate_player::{Budget, Core, Settings};
use acetate_swf::{Library, LoadOptions};

fn machine() -> Vm {
    let library = Library::load(Swf::new(20, 10.0, 10.0).finish(), &LoadOptions::default()).unwrap();
    let mut core = Core::new(Arc::new(library), Box::new(()), &Settings::default());
    core.limits.script_instructions = 2_000_000;
    core.limits.script_heap_bytes = 8 << 20;
    core.budget = Budget::new(&core.limits);
    Vm::new(core)
}

/// Adds `source` to the file as a function without parameters, and calls it.
fn run(vm: &mut Vm, mut abc: Abc, source: &str) -> Result<Value> {
    let main = abc.method(&[], "*", source);
    abc.script(&format!("newfunction {main}; throw"));
    let origin = Origin { domain: vm.new_domain(Domain::SYSTEM), swf_version: 20, tag: 0 };
    match vm.load_abc(&abc.finish(), origin, false) {
        Err(Error::Thrown(main)) if vm.is_function(main) => vm.call(main, Value::NULL, &[]),
        other => other.map(|_| Value::UNDEFINED),
    }
}

/// The result as a string, or the start of an error such as `TypeError: Error #1009`, or the name of a limit.
fn describe(vm: &mut Vm, result: Result<Value>) -> String {
    match result {
        Ok(value) => vm.to_text(value).unwrap(),
        Err(Error::Thrown(error)) => vm.describe_uncaught(error).split(": ").take(2).collect::<Vec<_>>().join(": "),
        Err(Error::Halt(limit)) => limit.name.into(),
    }
}

fn outcome(mut vm: Vm, abc: &Abc, source: &str) -> String {
    let result = run(&mut vm, abc.clone(), source);
    describe(&mut vm, result)
}

#[track_caller]
fn check_in(abc: &Abc, source: &str, expected: &str) {
    assert_eq!(outcome(machine(), abc, source), expected, "{source}");
    let mut stressed = machine();
    stressed.stress_collector();
    assert_eq!(outcome(stressed, abc, source), expected, "with the collector forced: {source}");
}

/// Checks code that leaves its result on the operand stack.
#[track_caller]
fn check(source: &str, expected: &str) {
    check_in(&Abc::default(), &format!("{source}; returnvalue"), expected);
}

#[test]
fn the_natives_are_well_declared() {
    assert_eq!(machine().check_natives(), Vec::<String>::new());
}
