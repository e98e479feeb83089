//! The classes of constants that belong to what this player does not do.

use acetate_avm2::{Library, NativeClass};

use crate::constants::{constants_class, numbers};

pub static LIBRARY: Library = Library {
    classes: &[
        &NativeClass::new(
            "final class flash.display.ActionScriptVersion",
            numbers! { ACTIONSCRIPT2 = 2, ACTIONSCRIPT3 = 3 },
        ),
        &NativeClass::new(
            "final class flash.display.SWFVersion",
            numbers! {
                FLASH1 = 1, FLASH2 = 2, FLASH3 = 3, FLASH4 = 4, FLASH5 = 5, FLASH6 = 6, FLASH7 = 7, FLASH8 = 8,
                FLASH9 = 9, FLASH10 = 10, FLASH11 = 11, FLASH12 = 12,
            },
        ),
        &NativeClass::new(
            "final class flash.display3D.Context3DClearMask",
            numbers! { COLOR = 1, DEPTH = 2, STENCIL = 4, ALL = 7 },
        ),
        &constants_class!("flash.desktop.ClipboardFormats" {
            HTML_FORMAT = "air:html", RICH_TEXT_FORMAT = "air:rtf", TEXT_FORMAT = "air:text", URL_FORMAT = "air:url",
            BITMAP_FORMAT = "air:bitmap",
        }),
        &constants_class!("flash.desktop.ClipboardTransferMode" {
            CLONE_ONLY = "cloneOnly", CLONE_PREFERRED = "clonePreferred", ORIGINAL_ONLY = "originalOnly",
            ORIGINAL_PREFERRED = "originalPreferred",
        }),
        &constants_class!("flash.display.ColorCorrection" { DEFAULT = "default", OFF = "off", ON = "on" }),
        &constants_class!("flash.display.ColorCorrectionSupport" {
            DEFAULT_OFF = "defaultOff", DEFAULT_ON = "defaultOn", UNSUPPORTED = "unsupported",
        }),
        &constants_class!("flash.display.FocusDirection" { BOTTOM = "bottom", NONE = "none", TOP = "top" }),
        &constants_class!("flash.display3D.Context3DBlendFactor" {
            DESTINATION_ALPHA = "destinationAlpha", DESTINATION_COLOR = "destinationColor", ONE = "one",
            ONE_MINUS_DESTINATION_ALPHA = "oneMinusDestinationAlpha",
            ONE_MINUS_DESTINATION_COLOR = "oneMinusDestinationColor", ONE_MINUS_SOURCE_ALPHA = "oneMinusSourceAlpha",
            ONE_MINUS_SOURCE_COLOR = "oneMinusSourceColor", SOURCE_ALPHA = "sourceAlpha",
            SOURCE_COLOR = "sourceColor", ZERO = "zero",
        }),
        &constants_class!("flash.display3D.Context3DBufferUsage" {
            DYNAMIC_DRAW = "dynamicDraw", STATIC_DRAW = "staticDraw",
        }),
        &constants_class!("flash.display3D.Context3DCompareMode" {
            ALWAYS = "always", EQUAL = "equal", GREATER = "greater", GREATER_EQUAL = "greaterEqual", LESS = "less",
            LESS_EQUAL = "lessEqual", NEVER = "never", NOT_EQUAL = "notEqual",
        }),
        &constants_class!("flash.display3D.Context3DFillMode" { SOLID = "solid", WIREFRAME = "wireframe" }),
        &constants_class!("flash.display3D.Context3DMipFilter" {
            MIPLINEAR = "miplinear", MIPNEAREST = "mipnearest", MIPNONE = "mipnone",
        }),
        &constants_class!("flash.display3D.Context3DProfile" {
            BASELINE = "baseline", BASELINE_CONSTRAINED = "baselineConstrained",
            BASELINE_EXTENDED = "baselineExtended", STANDARD = "standard",
            STANDARD_CONSTRAINED = "standardConstrained", STANDARD_EXTENDED = "standardExtended",
        }),
        &constants_class!("flash.display3D.Context3DProgramType" { FRAGMENT = "fragment", VERTEX = "vertex" }),
        &constants_class!("flash.display3D.Context3DRenderMode" { AUTO = "auto", SOFTWARE = "software" }),
        &constants_class!("flash.display3D.Context3DStencilAction" {
            DECREMENT_SATURATE = "decrementSaturate", DECREMENT_WRAP = "decrementWrap",
            INCREMENT_SATURATE = "incrementSaturate", INCREMENT_WRAP = "incrementWrap", INVERT = "invert",
            KEEP = "keep", SET = "set", ZERO = "zero",
        }),
        &constants_class!("flash.display3D.Context3DTextureFilter" {
            ANISOTROPIC16X = "anisotropic16x", ANISOTROPIC2X = "anisotropic2x", ANISOTROPIC4X = "anisotropic4x",
            ANISOTROPIC8X = "anisotropic8x", LINEAR = "linear", NEAREST = "nearest",
        }),
        &constants_class!("flash.display3D.Context3DTextureFormat" {
            BGRA = "bgra", BGRA_PACKED = "bgraPacked4444", BGR_PACKED = "bgrPacked565", COMPRESSED = "compressed",
            COMPRESSED_ALPHA = "compressedAlpha", RGBA_HALF_FLOAT = "rgbaHalfFloat",
        }),
        &constants_class!("flash.display3D.Context3DTriangleFace" {
            BACK = "back", FRONT = "front", FRONT_AND_BACK = "frontAndBack", NONE = "none",
        }),
        &constants_class!("flash.display3D.Context3DVertexBufferFormat" {
            BYTES_4 = "bytes4", FLOAT_1 = "float1", FLOAT_2 = "float2", FLOAT_3 = "float3", FLOAT_4 = "float4",
        }),
        &constants_class!("flash.display3D.Context3DWrapMode" {
            CLAMP = "clamp", CLAMP_U_REPEAT_V = "clamp_u_repeat_v", REPEAT = "repeat",
            REPEAT_U_CLAMP_V = "repeat_u_clamp_v",
        }),
        &constants_class!("flash.events.GesturePhase" { ALL = "all", BEGIN = "begin", END = "end", UPDATE = "update" }),
        &constants_class!("flash.events.SoftKeyboardTrigger" {
            CONTENT_TRIGGERED = "contentTriggered", USER_TRIGGERED = "userTriggered",
        }),
        &constants_class!("flash.events.ThrottleType" { PAUSE = "pause", RESUME = "resume", THROTTLE = "throttle" }),
        &constants_class!("flash.globalization.CollatorMode" { MATCHING = "matching", SORTING = "sorting" }),
        &constants_class!("flash.globalization.DateTimeNameContext" { FORMAT = "format", STANDALONE = "standalone" }),
        &constants_class!("flash.globalization.DateTimeNameStyle" {
            FULL = "full", LONG_ABBREVIATION = "longAbbreviation", SHORT_ABBREVIATION = "shortAbbreviation",
        }),
        &constants_class!("flash.globalization.DateTimeStyle" {
            CUSTOM = "custom", LONG = "long", MEDIUM = "medium", NONE = "none", SHORT = "short",
        }),
        &constants_class!("flash.globalization.LastOperationStatus" {
            BUFFER_OVERFLOW_ERROR = "bufferOverflowError", ERROR_CODE_UNKNOWN = "errorCodeUnknown",
            ILLEGAL_ARGUMENT_ERROR = "illegalArgumentError", INDEX_OUT_OF_BOUNDS_ERROR = "indexOutOfBoundsError",
            INVALID_ATTR_VALUE = "invalidAttrValue", INVALID_CHAR_FOUND = "invalidCharFound",
            MEMORY_ALLOCATION_ERROR = "memoryAllocationError", NO_ERROR = "noError",
            NUMBER_OVERFLOW_ERROR = "numberOverflowError", PARSE_ERROR = "parseError",
            PATTERN_SYNTAX_ERROR = "patternSyntaxError", PLATFORM_API_FAILED = "platformAPIFailed",
            TRUNCATED_CHAR_FOUND = "truncatedCharFound", UNEXPECTED_TOKEN = "unexpectedToken",
            UNSUPPORTED_ERROR = "unsupportedError", USING_DEFAULT_WARNING = "usingDefaultWarning",
            USING_FALLBACK_WARNING = "usingFallbackWarning",
        }),
        &constants_class!("flash.media.AudioDecoder" {
            DOLBY_DIGITAL = "DolbyDigital", DOLBY_DIGITAL_PLUS = "DolbyDigitalPlus", DTS = "DTS",
            DTS_EXPRESS = "DTSExpress", DTS_HD_HIGH_RESOLUTION_AUDIO = "DTSHDHighResolutionAudio",
            DTS_HD_MASTER_AUDIO = "DTSHDMasterAudio",
        }),
        &constants_class!("flash.media.H264Level" {
            LEVEL_1 = "1", LEVEL_1B = "1b", LEVEL_1_1 = "1.1", LEVEL_1_2 = "1.2", LEVEL_1_3 = "1.3", LEVEL_2 = "2",
            LEVEL_2_1 = "2.1", LEVEL_2_2 = "2.2", LEVEL_3 = "3", LEVEL_3_1 = "3.1", LEVEL_3_2 = "3.2", LEVEL_4 = "4",
            LEVEL_4_1 = "4.1", LEVEL_4_2 = "4.2", LEVEL_5 = "5", LEVEL_5_1 = "5.1",
        }),
        &constants_class!("flash.media.H264Profile" { BASELINE = "baseline", MAIN = "main" }),
        &constants_class!("flash.media.MicrophoneEnhancedMode" {
            FULL_DUPLEX = "fullDuplex", HALF_DUPLEX = "halfDuplex", HEADSET = "headset", OFF = "off",
            SPEAKER_MUTE = "speakerMute",
        }),
        &constants_class!("flash.media.SoundCodec" {
            NELLYMOSER = "NellyMoser", PCMA = "pcma", PCMU = "pcmu", SPEEX = "Speex",
        }),
        &constants_class!("flash.media.StageVideoAvailability" {
            AVAILABLE = "available", UNAVAILABLE = "unavailable",
        }),
        &constants_class!("flash.media.StageVideoAvailabilityReason" {
            DRIVER_TOO_OLD = "driverTooOld", NO_ERROR = "noError", UNAVAILABLE = "unavailable",
            USER_DISABLED = "userDisabled", WMODE_INCOMPATIBLE = "wModeIncompatible",
        }),
        &constants_class!("flash.media.VideoCodec" { H264AVC = "H264Avc", SORENSON = "Sorenson", VP6 = "VP6" }),
        &constants_class!("flash.media.VideoStatus" {
            ACCELERATED = "accelerated", SOFTWARE = "software", UNAVAILABLE = "unavailable",
        }),
        &constants_class!("flash.net.NetGroupReceiveMode" { EXACT = "exact", NEAREST = "nearest" }),
        &constants_class!("flash.net.NetGroupReplicationStrategy" {
            LOWEST_FIRST = "lowestFirst", RAREST_FIRST = "rarestFirst",
        }),
        &constants_class!("flash.net.NetGroupSendMode" {
            NEXT_DECREASING = "nextDecreasing", NEXT_INCREASING = "nextIncreasing",
        }),
        &constants_class!("flash.net.NetGroupSendResult" { ERROR = "error", NO_ROUTE = "no route", SENT = "sent" }),
        &constants_class!("flash.net.NetStreamAppendBytesAction" {
            END_SEQUENCE = "endSequence", RESET_BEGIN = "resetBegin", RESET_SEEK = "resetSeek",
        }),
        &constants_class!("flash.net.NetStreamPlayTransitions" {
            APPEND = "append", APPEND_AND_WAIT = "appendAndWait", RESET = "reset", RESUME = "resume", STOP = "stop",
            SWAP = "swap", SWITCH = "switch",
        }),
        &constants_class!("flash.net.drm.AuthenticationMethod" {
            ANONYMOUS = "anonymous", USERNAME_AND_PASSWORD = "usernameAndPassword",
        }),
        &constants_class!("flash.net.drm.LoadVoucherSetting" {
            ALLOW_SERVER = "allowServer", FORCE_REFRESH = "forceRefresh", LOCAL_ONLY = "localOnly",
        }),
        &constants_class!("flash.printing.PrintJobOrientation" { LANDSCAPE = "landscape", PORTRAIT = "portrait" }),
        &constants_class!("flash.security.CertificateStatus" {
            EXPIRED = "expired", INVALID = "invalid", INVALID_CHAIN = "invalidChain", NOT_YET_VALID = "notYetValid",
            PRINCIPAL_MISMATCH = "principalMismatch", REVOKED = "revoked", TRUSTED = "trusted", UNKNOWN = "unknown",
            UNTRUSTED_SIGNERS = "untrustedSigners",
        }),
        &constants_class!("flash.system.IMEConversionMode" {
            ALPHANUMERIC_FULL = "ALPHANUMERIC_FULL", ALPHANUMERIC_HALF = "ALPHANUMERIC_HALF", CHINESE = "CHINESE",
            JAPANESE_HIRAGANA = "JAPANESE_HIRAGANA", JAPANESE_KATAKANA_FULL = "JAPANESE_KATAKANA_FULL",
            JAPANESE_KATAKANA_HALF = "JAPANESE_KATAKANA_HALF", KOREAN = "KOREAN", UNKNOWN = "UNKNOWN",
        }),
        &constants_class!("flash.system.MessageChannelState" { CLOSED = "closed", CLOSING = "closing", OPEN = "open" }),
        &constants_class!("flash.system.SystemUpdaterType" { DRM = "drm", SYSTEM = "system" }),
        &constants_class!("flash.system.WorkerState" { NEW = "new", RUNNING = "running", TERMINATED = "terminated" }),
        &constants_class!("flash.text.TextColorType" { DARK_COLOR = "dark", LIGHT_COLOR = "light" }),
        &constants_class!("flash.text.TextDisplayMode" { CRT = "crt", DEFAULT = "default", LCD = "lcd" }),
        &constants_class!("flash.text.engine.BreakOpportunity" {
            ALL = "all", ANY = "any", AUTO = "auto", NONE = "none",
        }),
        &constants_class!("flash.text.engine.CFFHinting" { HORIZONTAL_STEM = "horizontalStem", NONE = "none" }),
        &constants_class!("flash.text.engine.DigitCase" {
            DEFAULT = "default", LINING = "lining", OLD_STYLE = "oldStyle",
        }),
        &constants_class!("flash.text.engine.DigitWidth" {
            DEFAULT = "default", PROPORTIONAL = "proportional", TABULAR = "tabular",
        }),
        &constants_class!("flash.text.engine.FontLookup" { DEVICE = "device", EMBEDDED_CFF = "embeddedCFF" }),
        &constants_class!("flash.text.engine.FontPosture" { ITALIC = "italic", NORMAL = "normal" }),
        &constants_class!("flash.text.engine.FontWeight" { BOLD = "bold", NORMAL = "normal" }),
        &constants_class!("flash.text.engine.JustificationStyle" {
            PRIORITIZE_LEAST_ADJUSTMENT = "prioritizeLeastAdjustment", PUSH_IN_KINSOKU = "pushInKinsoku",
            PUSH_OUT_ONLY = "pushOutOnly",
        }),
        &constants_class!("flash.text.engine.Kerning" { AUTO = "auto", OFF = "off", ON = "on" }),
        &constants_class!("flash.text.engine.LigatureLevel" {
            COMMON = "common", EXOTIC = "exotic", MINIMUM = "minimum", NONE = "none", UNCOMMON = "uncommon",
        }),
        &constants_class!("flash.text.engine.LineJustification" {
            ALL_BUT_LAST = "allButLast", ALL_BUT_MANDATORY_BREAK = "allButMandatoryBreak",
            ALL_INCLUDING_LAST = "allIncludingLast", UNJUSTIFIED = "unjustified",
        }),
        &constants_class!("flash.text.engine.RenderingMode" { CFF = "cff", NORMAL = "normal" }),
        &constants_class!("flash.text.engine.TabAlignment" {
            CENTER = "center", DECIMAL = "decimal", END = "end", START = "start",
        }),
        &constants_class!("flash.text.engine.TextBaseline" {
            ASCENT = "ascent", DESCENT = "descent", IDEOGRAPHIC_BOTTOM = "ideographicBottom",
            IDEOGRAPHIC_CENTER = "ideographicCenter", IDEOGRAPHIC_TOP = "ideographicTop", ROMAN = "roman",
            USE_DOMINANT_BASELINE = "useDominantBaseline",
        }),
        &constants_class!("flash.text.engine.TextLineCreationResult" {
            COMPLETE = "complete", EMERGENCY = "emergency", INSUFFICIENT_WIDTH = "insufficientWidth",
            SUCCESS = "success",
        }),
        &constants_class!("flash.text.engine.TextLineValidity" {
            INVALID = "invalid", POSSIBLY_INVALID = "possiblyInvalid", STATIC = "static", VALID = "valid",
        }),
        &constants_class!("flash.text.engine.TextRotation" {
            AUTO = "auto", ROTATE_0 = "rotate0", ROTATE_180 = "rotate180", ROTATE_270 = "rotate270",
            ROTATE_90 = "rotate90",
        }),
        &constants_class!("flash.text.engine.TypographicCase" {
            CAPS = "caps", CAPS_AND_SMALL_CAPS = "capsAndSmallCaps", DEFAULT = "default", LOWERCASE = "lowercase",
            SMALL_CAPS = "smallCaps", TITLE = "title", UPPERCASE = "uppercase",
        }),
    ],
    packages: &[],
};
