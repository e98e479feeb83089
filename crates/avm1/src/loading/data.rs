//! Loading text: `loadVariables`, `LoadVars`, `XML.load` and `StyleSheet.load`. Nothing is ever sent.

use acetate_script::percent;
use acetate_swf::ClipEvents;

use super::Purpose;
use crate::function::Call;
use crate::heap::Obj;
use crate::library::globals::{encoding, escape, unescape};
use crate::library::{Method, method, nothing};
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// What `LoadVars` and `XML` have in common.
const LOADING: &[Method] = &[
    method("load", |vm, call| load(vm, call, Some(call.this))),
    method("send", |vm, call| {
        vm.core.unsupported("sending data");
        ok(!call.args.is_empty())
    }),
    method("sendAndLoad", |vm, call| load(vm, call, call.object(1))),
    method("getBytesLoaded", |vm, call| vm.get(call.this, "_bytesLoaded")),
    method("getBytesTotal", |vm, call| vm.get(call.this, "_bytesTotal")),
    method("addRequestHeader", nothing),
    method("onLoad", nothing),
];

pub fn install(vm: &mut Vm) {
    let variables = vm.class("LoadVars", nothing).prototype;
    vm.methods(variables, flags::BUILT_IN | flags::SINCE_6, LOADING);
    vm.methods(
        variables,
        flags::BUILT_IN | flags::SINCE_6,
        &[
            method("decode", |vm, call| match call.args {
                [] => ok(false),
                _ => call.string(vm, 0).and_then(|text| vm.decode_variables(call.this, &text)).map(Value::from),
            }),
            method("toString", encode),
            method("onData", |vm, call| on_data(vm, call, "decode")),
        ],
    );
    vm.define(variables, "contentType", "application/x-www-form-urlencoded", flags::BUILT_IN | flags::SINCE_6);
    let xml = vm.stored(vm.original("XML"), "prototype").as_object().unwrap_or(Obj::NOBODY);
    vm.methods(xml, 0, LOADING);
    vm.methods(xml, 0, &[method("onData", |vm, call| on_data(vm, call, "parseXML"))]);
}

/// The names and values in `a=1&b=2`.
pub fn pairs(text: &str, version: u8) -> impl Iterator<Item = (String, String)> {
    let decode = move |text| unescape(text, version);
    percent::form_pairs(text).map(move |(name, value)| (decode(name), decode(value.unwrap_or_default())))
}

fn load(vm: &mut Vm, call: &Call<'_>, target: Option<Obj>) -> Result {
    let Some(target) = target.filter(|_| !call.arg(0).is_nothing()) else { return ok(false) };
    let url = call.string(vm, 0)?;
    vm.note_progress(target, [0.into(), Value::Undefined]);
    vm.define(target, "loaded", false, flags::HIDDEN);
    vm.request(target, url, Purpose::Text);
    ok(true)
}

fn on_data(vm: &mut Vm, call: &Call<'_>, parser: &str) -> Result {
    let succeeded = !call.arg(0).is_nothing();
    if succeeded {
        vm.call_method(call.this, parser, &call.args[..1])?;
        vm.define(call.this, "loaded", true, flags::HIDDEN);
    }
    vm.call_method(call.this, "onLoad", &[succeeded.into()]).and(ok(()))
}

fn encode(vm: &mut Vm, call: &Call<'_>) -> Result {
    let mut pairs = Vec::new();
    for name in vm.keys(call.this)? {
        let value = vm.get(call.this, &name)?;
        let value = vm.string(&value)?;
        vm.reserve(3 * (name.len() + value.len()))?;
        pairs.push([name, value].map(|text| escape(&text, vm.version())).join("="));
    }
    ok(pairs.join("&"))
}

impl Vm {
    pub(crate) fn make_loadable_style_sheet(&mut self, prototype: Obj) {
        self.methods(
            prototype,
            flags::CONSTANT,
            &[method("load", |vm, call| {
                let url = call.args.first().map(|url| vm.string(url)).transpose()?;
                ok(url.map(|url| vm.request(call.this, url, Purpose::StyleSheet)).is_some())
            })],
        );
    }

    fn note_progress(&mut self, target: Obj, [loaded, total]: [Value; 2]) {
        self.define(target, "_bytesLoaded", loaded, flags::BUILT_IN);
        self.define(target, "_bytesTotal", total, flags::BUILT_IN);
    }

    fn decode_variables(&mut self, holder: Obj, text: &str) -> Result<()> {
        self.spend(text.len())?;
        pairs(text, self.version()).try_for_each(|(name, value)| self.set(holder, name.as_str(), value))
    }

    pub(super) fn deliver_text(&mut self, target: Obj, url: &str, purpose: Purpose) -> Result<()> {
        let uses_code_page = self.get_truth(self.original("System"), "useCodepage")?;
        let file = self.core.read_file(url);
        self.reserve(file.as_ref().map_or(0, Vec::len))?;
        let text = file.as_ref().map(|file| encoding(if uses_code_page { 5 } else { self.version() }).decode(file).0);
        match (purpose, text) {
            (Purpose::Variables, None) => {}
            (Purpose::Variables, Some(text)) => {
                self.decode_variables(target, &text)?;
                let clip = self.instance(target).filter(|&id| self.core.stage.clip(id).is_some());
                if let Some(id) = clip {
                    self.clip_event(id, ClipEvents::DATA, "onData");
                }
            }
            (Purpose::StyleSheet, text) => {
                let parsed = text.map_or(ok(false), |text| self.call_method(target, "parse", &[(*text).into()]))?;
                self.call_method(target, "onLoad", &[parsed])?;
            }
            (_, text) => {
                if let Some(file) = &file {
                    self.note_progress(target, [file.len().into(), file.len().into()]);
                }
                self.call_method(target, "onHTTPStatus", &[0.into()])?;
                self.call_method(target, "onData", &[text.as_deref().filter(|text| !text.is_empty()).into()])?;
            }
        }
        Ok(())
    }
}
