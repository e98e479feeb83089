//! `LocalConnection`, between the movies of one player. All of them count as being from one domain.

use std::collections::VecDeque;

use acetate_player::price;
use rustc_hash::FxHashMap;

use super::method;
use super::shared_object::{read, write};
use crate::function::Call;
use crate::heap::{Data, Obj, Tracer};
use crate::key::Key;
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, ok};
use crate::vm::Vm;

/// Games ask for this to learn which site they are on, and most let a local copy play.
const DOMAIN: &str = "localhost";

/// The most bytes of AMF that one message may have.
const LARGEST_MESSAGE: usize = 40 << 10;

/// The class's own methods, which a message cannot call.
const RESERVED: [&str; 6] = ["send", "connect", "close", "allowDomain", "allowInsecureDomain", "domain"];

/// Who listens, and what is on its way.
#[derive(Default)]
pub struct Connections {
    /// By their full names, each with the SWF version of the script that connected it.
    receivers: FxHashMap<String, (Obj, u8)>,
    messages: VecDeque<Message>,
}

struct Message {
    sender: Obj,
    version: u8,
    receiver: String,
    method: Str,
    /// In AMF, so that the receiver gets copies.
    arguments: Vec<u8>,
    argument_count: usize,
}

/// The full name under which a `LocalConnection` listens.
struct Listening(Option<String>);

impl Data for Listening {
    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |name| 2 * name.len())
    }
}

impl Connections {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.receivers.values().map(|&(receiver, _)| receiver));
        tracer.objects(self.messages.iter().map(|message| message.sender));
    }

    pub fn bytes(&self) -> usize {
        let bytes = |message: &Message| size_of::<Message>() + message.receiver.len() + message.arguments.len();
        self.messages.iter().map(bytes).sum()
    }
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("LocalConnection", |vm, call| ok(vm.heap.attach(call.this, Listening(None))));
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN | flags::SINCE_6,
        (2200, 0),
        &[
            method("connect", connect),
            method("send", send),
            method("close", close),
            method("domain", |_, _| ok(DOMAIN)),
        ],
    );
}

/// A name belongs to its domain, unless it begins with an underscore. Letter case does not count.
fn full_name(name: &str) -> String {
    let is_full = name.starts_with('_') || name.contains(':');
    if is_full { name.to_lowercase() } else { format!("{DOMAIN}:{}", name.to_lowercase()) }
}

/// Flash takes only strings here, and converts nothing.
fn name_in<'a>(call: &'a Call<'_>, index: usize) -> Option<&'a Str> {
    call.arg(index).as_str().filter(|name| !name.is_empty())
}

fn connect(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(name) = name_in(call, 0).filter(|name| !name.contains(':')) else { return ok(false) };
    vm.reserve(2 * name.len())?;
    let name = full_name(name);
    let version = vm.version();
    match vm.heap.data_mut(call.this) {
        Some(Listening(own @ None)) if !vm.connections.receivers.contains_key(&name) => *own = Some(name.clone()),
        _ => return ok(false),
    }
    vm.connections.receivers.insert(name, (call.this, version));
    ok(true)
}

fn close(vm: &mut Vm, call: &Call<'_>) -> Result {
    if let Some(name) = vm.heap.data_mut(call.this).and_then(|Listening(name)| name.take()) {
        vm.connections.receivers.remove(&name);
    }
    ok(())
}

fn send(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (Some(receiver), Some(method)) = (name_in(call, 0), name_in(call, 1)) else { return ok(false) };
    if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(method)) {
        return ok(false);
    }
    let list = vm.new_array(call.rest(2).iter().cloned());
    let arguments = write::members(vm, list)?;
    if arguments.len() > LARGEST_MESSAGE {
        return ok(false);
    }
    vm.spend(price::REQUEST)?;
    vm.reserve(size_of::<Message>() + receiver.len() + arguments.len())?;
    vm.connections.messages.push_back(Message {
        sender: call.this,
        version: vm.version(),
        receiver: full_name(receiver),
        method: method.clone(),
        arguments,
        argument_count: call.rest(2).len(),
    });
    ok(true)
}

impl Vm {
    /// Delivers what was sent before now. What the handlers send waits a tick.
    pub(crate) fn deliver_messages(&mut self) {
        for _ in 0..self.connections.messages.len() {
            let Some(message) = self.connections.messages.pop_front() else { break };
            let receiver = self.connections.receivers.get(&message.receiver).copied();
            self.guarded(message.version, |vm| {
                let level = if receiver.is_some() { "status" } else { "error" };
                let info = vm.new_record([("level", level.into())]);
                vm.call_method(message.sender, "onStatus", &[info.into()])
            });
            if let Some((receiver, version)) = receiver {
                self.guarded(version, |vm| vm.call_receiver(receiver, &message));
            }
            self.run_queue();
        }
    }

    fn call_receiver(&mut self, receiver: Obj, message: &Message) -> Result {
        let list = self.new_array([]);
        read::members(self, &message.arguments, list)?;
        let argument = |index| self.stored(list, Key::Index(index as u32));
        let arguments: Vec<_> = (0..message.argument_count).map(argument).collect();
        self.call_method(receiver, &message.method, &arguments)
    }
}
