//! What a movie can learn of the player and the machine. The answers are the same on every one.

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Value, Vm, field, native};

use crate::byte_array::new_byte_array;
use crate::constants::constants_class;
use crate::inert::{idle, inert};

/// The most bytes that `generateRandomBytes` gives.
const MOST_RANDOM_BYTES: u32 = 1024;

pub static CAPABILITIES: NativeClass = NativeClass::new(
    "final class flash.system.Capabilities",
    &[
        field("static readonly avHardwareDisable: Boolean = true"),
        field("static readonly cpuArchitecture: String = 'x86'"),
        field("static readonly hasAccessibility: Boolean"),
        field("static readonly hasAudio: Boolean = true"),
        field("static readonly hasAudioEncoder: Boolean"),
        field("static readonly hasEmbeddedVideo: Boolean = true"),
        field("static readonly hasIME: Boolean"),
        field("static readonly hasMP3: Boolean = true"),
        field("static readonly hasPrinting: Boolean"),
        field("static readonly hasScreenBroadcast: Boolean"),
        field("static readonly hasScreenPlayback: Boolean"),
        field("static readonly hasStreamingAudio: Boolean = true"),
        field("static readonly hasStreamingVideo: Boolean = true"),
        field("static readonly hasTLS: Boolean"),
        field("static readonly hasVideoEncoder: Boolean"),
        field("static readonly isDebugger: Boolean"),
        field("static readonly isEmbeddedInAcrobat: Boolean"),
        field("static readonly language: String = 'en'"),
        field("static readonly localFileReadDisable: Boolean"),
        field("static readonly manufacturer: String = 'Adobe Linux'"),
        field("static readonly maxLevelIDC: String = '5.1'"),
        field("static readonly os: String = 'Linux'"),
        field("static readonly pixelAspectRatio: Number = 1"),
        field("static readonly playerType: String = 'StandAlone'"),
        field("static readonly screenColor: String = 'color'"),
        field("static readonly screenDPI: Number = 72"),
        field("static readonly serverString: String = 'A=t&SA=t&SV=t&EV=t&MP3=t&V=LNX%2032%2C0%2C0%2C0&OS=Linux&L=en'"),
        field("static readonly supports32BitProcesses: Boolean = true"),
        field("static readonly supports64BitProcesses: Boolean = true"),
        field("static readonly touchscreenType: String = 'none'"),
        native("static get version(): String", |vm, _, _| Ok(vm.intern(acetate_player::PLAYER_VERSION).into())),
        native("static get screenResolutionX(): Number", |vm, _, _| Ok(vm.core.stage.viewport.size[0].into())),
        native("static get screenResolutionY(): Number", |vm, _, _| Ok(vm.core.stage.viewport.size[1].into())),
        native("static hasMultiChannelAudio(type: String): Boolean", |_, _, _| Ok(Value::FALSE)),
    ],
);

pub static SYSTEM: NativeClass = NativeClass::new(
    "final class flash.system.System",
    &[
        field("static property useCodePage: Boolean"),
        field("static readonly ime: IME"),
        field("static readonly processCPUUsage: Number = 0"),
        field("static readonly vmVersion: String = '2.1'"),
        native("static get totalMemory(): uint", heap_bytes),
        native("static get totalMemoryNumber(): Number", heap_bytes),
        native("static get privateMemory(): Number", heap_bytes),
        native("static get freeMemory(): Number", |vm, _, _| {
            Ok((vm.core.limits.script_heap_bytes.saturating_sub(vm.heap_bytes() as u64) as f64).into())
        }),
        native("static gc(): void", |vm, _, _| {
            crate::engine::request_collection(vm);
            Ok(Value::UNDEFINED)
        }),
        native("static exit(code: uint): void", |vm, _, _| {
            vm.core.environment.command("quit", "");
            Ok(Value::UNDEFINED)
        }),
        native("static setClipboard(string: String): void", |vm, _, args| {
            let text = vm.non_null(args.string(0), "text")?;
            vm.spend(acetate_player::price::REQUEST)?;
            let text = vm.text(text);
            vm.core.environment.set_clipboard(&text);
            Ok(Value::UNDEFINED)
        }),
        idle("static disposeXML(node: XML): void"),
        idle("static pauseForGCIfCollectionImminent(imminence: Number = 0.75): void"),
        idle("static pause(): void"),
        idle("static resume(): void"),
    ],
);

/// A movie reads only its own folder whatever it asks for, so there is nothing to allow.
pub static SECURITY: NativeClass = NativeClass::new(
    "final class flash.system.Security",
    &[
        field("static const APPLICATION: String = 'application'"),
        field("static const LOCAL_TRUSTED: String = 'localTrusted'"),
        field("static const LOCAL_WITH_FILE: String = 'localWithFile'"),
        field("static const LOCAL_WITH_NETWORK: String = 'localWithNetwork'"),
        field("static const REMOTE: String = 'remote'"),
        field("static property disableAVM1Loading: Boolean"),
        field("static property exactSettings: Boolean = true"),
        field("static readonly pageDomain: String"),
        field("static readonly sandboxType: String = 'localWithFile'"),
        idle("static allowDomain(...domains): void"),
        idle("static allowInsecureDomain(...domains): void"),
        idle("static loadPolicyFile(url: String): void"),
        inert("static showSettings(panel: String = 'default'): void"),
    ],
);

pub static SECURITY_DOMAIN: NativeClass = NativeClass::new(
    "abstract class flash.system.SecurityDomain",
    &[field("static readonly currentDomain: SecurityDomain"), field("readonly domainID: String = ''")],
)
.on_set_up(|vm, class_object| {
    let class = vm.class(&SECURITY_DOMAIN);
    let domain = vm.allocate(class)?;
    vm.set_field(class_object, "currentDomain", domain)
});

pub static SECURITY_PANEL: NativeClass = constants_class!("flash.system.SecurityPanel" {
    CAMERA = "camera", DEFAULT = "default", DISPLAY = "display", LOCAL_STORAGE = "localStorage",
    MICROPHONE = "microphone", PRIVACY = "privacy", SETTINGS_MANAGER = "settingsManager",
});

pub static IMAGE_DECODING_POLICY: NativeClass =
    constants_class!("flash.system.ImageDecodingPolicy" { ON_DEMAND = "onDemand", ON_LOAD = "onLoad" });

pub static TOUCHSCREEN_TYPE: NativeClass =
    constants_class!("flash.system.TouchscreenType" { FINGER = "finger", NONE = "none", STYLUS = "stylus" });

/// They come from the movie's seed like all its random numbers, and so are not fit for keys.
pub static CRYPTO: Package = Package {
    name: "flash.crypto",
    members: &[native("generateRandomBytes(numberRandomBytes: uint): ByteArray", |vm, _, args| {
        if !(1..=MOST_RANDOM_BYTES).contains(&args.uint(0)) {
            return Err(vm.plain_error(2004, &[]));
        }
        let bytes = (0..args.uint(0)).map(|_| vm.core.random.u8(..)).collect();
        new_byte_array(vm, bytes)
    })],
};

fn heap_bytes(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Ok(vm.heap_bytes().into())
}
