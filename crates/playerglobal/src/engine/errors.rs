//! What becomes of an error that no script catches.
//!
//! An exception ends the one script that the player started, be that a handler, a constructor or a
//! frame's script: see [`contain`]. A passed limit ends all the scripts that are running, and is
//! caught only by [`guard`], around a whole step of the tick.

use acetate_avm2::{Error, Result, Shared, Value, Vm};
use acetate_player::ScriptError;

use super::Answer;
use crate::loading;

/// Set while an `uncaughtError` handler runs, whose own errors must not call it again.
#[derive(Default)]
struct Reporting(bool);

impl Shared for Reporting {}

/// Runs script on the player's behalf, unless a runaway has stopped scripts. An exception is
/// reported, and gives `None`.
pub fn contain<T>(vm: &mut Vm, script: impl FnOnce(&mut Vm) -> Result<T>) -> Result<Option<T>> {
    if vm.core.budget.is_stopped() {
        return Ok(None);
    }
    match script(vm) {
        Ok(result) => Ok(Some(result)),
        Err(Error::Thrown(thrown)) => report(vm, thrown).map(|()| None),
        Err(halt) => Err(halt),
    }
}

#[cold]
fn report(vm: &mut Vm, thrown: Value) -> Result<()> {
    if !std::mem::replace(&mut vm.shared::<Reporting>().0, true) {
        let is_handled = loading::offer_uncaught_error(vm, thrown);
        vm.shared::<Reporting>().0 = false;
        match is_handled {
            Ok(true) => return Ok(()),
            Ok(false) | Err(Error::Thrown(_)) => {}
            Err(halt) => return Err(halt),
        }
    }
    let text = vm.describe_uncaught(thrown);
    vm.core.report_uncaught_error(&text);
    Ok(())
}

/// Runs one step of a tick, which no script waits for. Whatever stops it ends here.
pub fn guard<T>(vm: &mut Vm, step: impl FnOnce(&mut Vm) -> Result<T>) -> Option<T> {
    let result = match step(vm) {
        Err(Error::Thrown(thrown)) => report(vm, thrown).map(|()| None),
        other => other.map(Some),
    };
    result.unwrap_or_else(|error| {
        if let Error::Halt(limit) = error
            && !vm.core.budget.is_stopped()
        {
            vm.core.budget.note_fault(*limit);
            vm.core.budget.stop_runaway();
        }
        None
    })
}

/// Serves a request of the host's, who hears of whatever stops it.
pub fn serve<T>(vm: &mut Vm, request: impl FnOnce(&mut Vm) -> Result<Answer<T>>) -> Answer<T> {
    request(vm).unwrap_or_else(|error| {
        let error = match error {
            Error::Thrown(thrown) => ScriptError::Thrown(vm.describe_uncaught(thrown)),
            Error::Halt(limit) => ScriptError::Limit(*limit),
        };
        vm.core.end_failed_request(&error);
        Err(error)
    })
}
