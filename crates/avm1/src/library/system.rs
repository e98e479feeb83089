//! `System`, `ContextMenu`, and the classes that exist only so that movies can ask for them.

use super::{method, nothing};
use crate::function::Call;
use crate::heap::Obj;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// Cameras, printing, file dialogs and sockets are out of scope. Using one is logged.
const UNSUPPORTED: [(&str, &str); 9] = [
    ("Camera", ""),
    ("Microphone", ""),
    ("LocalConnection", "connect send close"),
    ("PrintJob", "start addPage send"),
    ("TextSnapshot", "getCount getText findText"),
    ("XMLSocket", "connect send close"),
    ("flash.net.FileReference", "browse download upload cancel"),
    ("flash.net.FileReferenceList", "browse"),
    ("flash.text.TextRenderer", ""),
];

/// The version that movies are told: one that has all that they might test for.
pub const PLAYER_VERSION: &str = "LNX 32,0,0,0";

pub fn install(vm: &mut Vm) {
    let system = vm.singleton("System");
    vm.define(system, "useCodepage", false, flags::BUILT_IN);
    vm.define(system, "exactSettings", true, flags::BUILT_IN | flags::SINCE_6);
    vm.methods(system, flags::BUILT_IN, &[method("setClipboard", set_clipboard), method("showSettings", nothing)]);
    let capabilities = capabilities(vm);
    vm.define(system, "capabilities", capabilities, 0);
    let security = vm.singleton("System.security");
    vm.methods(
        security,
        0,
        &[method("allowDomain", nothing), method("allowInsecureDomain", nothing), method("loadPolicyFile", nothing)],
    );
    vm.define(security, "sandboxType", "localWithFile", flags::READ_ONLY);
    let input_method = vm.singleton("System.IME");
    vm.make_broadcaster(input_method);
    vm.methods(input_method, flags::BUILT_IN, &[method("getEnabled", |_, _| ok(false))]);
    let accessibility = vm.singleton("Accessibility");
    vm.methods(
        accessibility,
        flags::BUILT_IN,
        &[
            method("isActive", |_, _| ok(false)).since(6),
            method("sendEvent", nothing).since(6),
            method("updateProperties", nothing).since(6),
        ],
    );

    for (index, (name, methods)) in UNSUPPORTED.into_iter().enumerate() {
        let class = vm.class(name, nothing);
        for name in methods.split_whitespace() {
            vm.method(class.prototype, name, flags::BUILT_IN, refuse, index);
        }
        if name == "LocalConnection" {
            // Games ask this to learn which site they are on, and most let a local copy play.
            vm.methods(class.prototype, flags::BUILT_IN, &[method("domain", |_, _| ok("localhost"))]);
        }
        if matches!(name, "Camera" | "Microphone") {
            vm.method(
                class.constructor,
                "get",
                flags::BUILT_IN,
                |vm, call| refuse(vm, call).and(Ok(Value::Null)),
                index,
            );
        }
    }
    install_context_menus(vm);
}

/// The classes that do nothing here, of which a movie's bytecode names both the class and a method.
pub fn unsupported_classes(movie: &acetate_swf::Library) -> Vec<&'static str> {
    let strings = movie.action_strings();
    let is_used = |(class, methods): &(&str, &str)| {
        let methods = if matches!(*class, "Camera" | "Microphone") { "get" } else { methods };
        strings.contains(class.rsplit('.').next().unwrap_or(class))
            && (methods.is_empty() || methods.split_whitespace().any(|method| strings.contains(method)))
    };
    UNSUPPORTED.into_iter().filter(is_used).map(|(class, _)| class).collect()
}

fn set_clipboard(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = call.string(vm, 0)?;
    vm.spend(acetate_player::price::REQUEST)?;
    vm.core.environment.set_clipboard(&text);
    ok(())
}

fn refuse(vm: &mut Vm, call: &Call<'_>) -> Result {
    vm.core.unsupported(UNSUPPORTED[call.variant].0);
    ok(false)
}

fn capabilities(vm: &mut Vm) -> Obj {
    let present =
        ["hasAudio", "hasEmbeddedVideo", "hasMP3", "hasStreamingVideo", "hasStreamingAudio", "avHardwareDisable"]
            .map(|name| (name, true.into()));
    let absent = "hasAccessibility hasAudioEncoder hasIME hasPrinting hasScreenBroadcast \
                  hasScreenPlayback hasVideoEncoder isDebugger localFileReadDisable";
    let facts = [
        ("language", "en".into()),
        ("manufacturer", "Acetate".into()),
        ("os", "Linux".into()),
        ("pixelAspectRatio", 1.into()),
        ("playerType", "StandAlone".into()),
        ("screenColor", "color".into()),
        ("screenDPI", 72.into()),
        ("screenResolutionX", 1920.into()),
        ("screenResolutionY", 1080.into()),
        ("version", PLAYER_VERSION.into()),
    ];
    vm.new_record(absent.split_whitespace().map(|name| (name, false.into())).chain(present).chain(facts))
}

const MENU_ITEMS: [&str; 8] = ["print", "forward_back", "rewind", "loop", "play", "quality", "zoom", "save"];
const ITEM_FIELDS: [&str; 5] = ["caption", "onSelect", "separatorBefore", "enabled", "visible"];

/// No menu is ever shown, but movies build them.
fn install_context_menus(vm: &mut Vm) {
    let menu = vm.class("ContextMenu", |vm, call| {
        let built_in = vm.new_record(MENU_ITEMS.map(|name| (name, true.into())));
        let custom = vm.new_array([]);
        vm.set_fields(
            call.this,
            ["onSelect", "builtInItems", "customItems"],
            [call.arg(0).clone(), built_in.into(), custom.into()],
        )
    });
    vm.methods(
        menu.prototype,
        flags::BUILT_IN,
        &[
            method("copy", copy_menu),
            method("hideBuiltInItems", |vm, call| {
                let items = vm.new_record(MENU_ITEMS.map(|name| (name, false.into())));
                vm.set_fields(call.this, ["builtInItems"], [items])
            }),
        ],
    );
    let item = vm.class("ContextMenuItem", |vm, call| {
        let switch = |index, default: bool| call.defined(index).cloned().unwrap_or(default.into());
        vm.set_fields(
            call.this,
            ITEM_FIELDS,
            [call.arg(0).clone(), call.arg(1).clone(), switch(2, false), switch(3, true), switch(4, true)],
        )
    });
    vm.methods(
        item.prototype,
        flags::BUILT_IN,
        &[method("copy", |vm, call| {
            vm.fields(&call.receiver, ITEM_FIELDS).and_then(|fields| vm.make("ContextMenuItem", &fields))
        })],
    );
}

fn copy_menu(vm: &mut Vm, call: &Call<'_>) -> Result {
    let [handler, built_in, custom] = vm.fields(&call.receiver, ["onSelect", "builtInItems", "customItems"])?;
    let switches = vm.fields(&built_in, MENU_ITEMS)?;
    let built_in = vm.new_record(MENU_ITEMS.into_iter().zip(switches));
    let items = custom.as_object().map_or(Ok(Vec::new()), |list| vm.elements(list))?;
    let items = items.iter().filter_map(Value::as_object).map(|item| vm.call_method(item, "copy", &[]));
    let items = items.collect::<Result<Vec<_>>>()?;
    let custom = vm.new_array(items);
    let copy = vm.instantiate("ContextMenu");
    vm.set_fields(copy, ["onSelect", "builtInItems", "customItems"], [handler, built_in.into(), custom.into()])?;
    ok(copy)
}
