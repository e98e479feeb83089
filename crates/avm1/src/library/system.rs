//! `System`, `ContextMenu`, and the classes that exist only so that movies can ask for them.

use acetate_script::percent;

use super::{method, nothing};
use crate::function::Call;
use crate::heap::Obj;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// Cameras, printing, file dialogs and sockets are out of scope. Using one is logged.
const UNSUPPORTED: [(&str, &str); 8] = [
    ("Camera", ""),
    ("Microphone", ""),
    ("PrintJob", "start addPage send"),
    ("System.Product", "isRunning isInstalled launch download installedVersion"),
    ("XMLSocket", "connect send close"),
    ("flash.net.FileReference", "browse download upload cancel"),
    ("flash.net.FileReferenceList", "browse"),
    ("flash.text.TextRenderer", ""),
];

/// The version that movies are told: one that has all that they might test for.
pub const PLAYER_VERSION: &str = "LNX 32,0,0,0";

const SCREEN_SIZE: [u32; 2] = [1920, 1080];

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
        &[method("allowDomain", allow), method("allowInsecureDomain", allow), method("loadPolicyFile", nothing)],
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

/// Every movie may reach every other already.
fn allow(_: &mut Vm, call: &Call<'_>) -> Result {
    ok(!call.args.is_empty())
}

fn refuse(vm: &mut Vm, call: &Call<'_>) -> Result {
    vm.core.unsupported(UNSUPPORTED[call.variant].0);
    ok(false)
}

fn capabilities(vm: &mut Vm) -> Obj {
    // Each with its key in `serverString`, and in the order of those.
    let facts: [(&str, &str, Value); _] = [
        ("hasAudio", "A", true.into()),
        ("hasStreamingAudio", "SA", true.into()),
        ("hasStreamingVideo", "SV", true.into()),
        ("hasEmbeddedVideo", "EV", true.into()),
        ("hasMP3", "MP3", true.into()),
        ("hasAudioEncoder", "AE", false.into()),
        ("hasVideoEncoder", "VE", false.into()),
        ("hasAccessibility", "ACC", false.into()),
        ("hasPrinting", "PR", false.into()),
        ("hasScreenPlayback", "SP", false.into()),
        ("hasScreenBroadcast", "SB", false.into()),
        ("isDebugger", "DEB", false.into()),
        ("version", "V", PLAYER_VERSION.into()),
        ("manufacturer", "M", "Acetate".into()),
        ("screenDPI", "DP", 72.into()),
        ("screenColor", "COL", "color".into()),
        ("pixelAspectRatio", "AR", 1.into()),
        ("os", "OS", "Linux".into()),
        ("language", "L", "en".into()),
        ("hasIME", "IME", false.into()),
        ("playerType", "PT", "StandAlone".into()),
        ("avHardwareDisable", "AVD", true.into()),
        ("localFileReadDisable", "LFD", false.into()),
        ("windowlessDisable", "WD", false.into()),
        ("hasTLS", "TLS", false.into()),
    ];
    let [width, height] = SCREEN_SIZE;
    let mut pairs = Vec::new();
    for (_, key, value) in &facts {
        let text = match value {
            Value::Bool(truth) => if *truth { "t" } else { "f" }.into(),
            _ => percent::encode(vm.string(value).unwrap_or_default().as_bytes(), ""),
        };
        pairs.push(format!("{key}={text}"));
    }
    pairs.push(format!("R={width}x{height}"));
    let rest = [
        ("screenResolutionX", width.into()),
        ("screenResolutionY", height.into()),
        ("serverString", pairs.join("&").into()),
    ];
    vm.new_record(facts.into_iter().map(|(name, _, value)| (name, value)).chain(rest))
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
