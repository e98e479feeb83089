//! The classes whose work this player does not do. `info` lists those that a movie names.

use super::declare;

declare! {
    "class flash.desktop.Clipboard" {
        "static get generalClipboard(): Clipboard", "get formats(): Array", "clear(...arguments): void",
        "clearData(...arguments): void", "getData(...arguments): Object", "hasFormat(...arguments): Boolean",
        "setData(...arguments): Boolean", "setDataHandler(...arguments): Boolean",
    }
    "class flash.display.Stage3D extends EventDispatcher" {
        "readonly context3D: Context3D", "property visible: Boolean = true", "property x: Number = 0",
        "property y: Number = 0", "requestContext3D(...arguments): void",
        "requestContext3DMatchingProfiles(...arguments): void",
    }
    "final class flash.display3D.Context3D extends EventDispatcher" { "static readonly supportsVideoTexture: Boolean" }
    "final class flash.display3D.IndexBuffer3D" {}
    "final class flash.display3D.Program3D" {}
    "class flash.display3D.VertexBuffer3D" {}
    "class flash.display3D.textures.TextureBase extends EventDispatcher" {}
    "final class flash.display3D.textures.CubeTexture extends TextureBase" {}
    "final class flash.display3D.textures.RectangleTexture extends TextureBase" {}
    "final class flash.display3D.textures.Texture extends TextureBase" {}
    "final class flash.display3D.textures.VideoTexture extends TextureBase" {}
    "final class flash.concurrent.Condition" {
        "static readonly isSupported: Boolean", "readonly mutex: Mutex", "new(mutex: Mutex)",
        "notify(...arguments): void", "notifyAll(...arguments): void", "wait(...arguments): Boolean",
    }
    "final class flash.concurrent.Mutex" {
        "static readonly isSupported: Boolean", "lock(...arguments): void", "unlock(...arguments): void",
        "tryLock(...arguments): Boolean",
    }
    "final class flash.globalization.Collator" {
        "readonly requestedLocaleIDName: String", "readonly actualLocaleIDName: String = 'en-US'",
        "readonly lastOperationStatus: String = 'unsupportedError'",
        "static getAvailableLocaleIDNames(): Vector.<String>", "property ignoreCase: Boolean",
        "property ignoreCharacterWidth: Boolean", "property ignoreDiacritics: Boolean",
        "property ignoreKanaType: Boolean", "property ignoreSymbols: Boolean", "property numericComparison: Boolean",
        "new(locale: String, ...arguments)", "compare(...arguments): int", "equals(...arguments): Boolean",
    }
    "final class flash.globalization.CurrencyFormatter" {
        "readonly requestedLocaleIDName: String", "readonly actualLocaleIDName: String = 'en-US'",
        "readonly lastOperationStatus: String = 'unsupportedError'",
        "static getAvailableLocaleIDNames(): Vector.<String>", "readonly currencyISOCode: String = 'USD'",
        "readonly currencySymbol: String = '$'", "property decimalSeparator: String = '.'",
        "property digitsType: uint = 48", "property fractionalDigits: int = 2", "property groupingPattern: String",
        "property groupingSeparator: String = ','", "property leadingZero: Boolean = true",
        "property negativeCurrencyFormat: uint", "property negativeSymbol: String = '-'",
        "property positiveCurrencyFormat: uint", "property trailingZeros: Boolean = true",
        "property useGrouping: Boolean = true", "new(locale: String)", "format(...arguments): String",
        "formattingWithCurrencySymbolIsSafe(...arguments): Boolean", "parse(...arguments): CurrencyParseResult",
        "setCurrency(...arguments): void",
    }
    "final class flash.globalization.DateTimeFormatter" {
        "readonly requestedLocaleIDName: String", "readonly actualLocaleIDName: String = 'en-US'",
        "readonly lastOperationStatus: String = 'unsupportedError'",
        "static getAvailableLocaleIDNames(): Vector.<String>", "new(locale: String, ...arguments)",
        "format(...arguments): String", "formatUTC(...arguments): String", "getDateStyle(...arguments): String",
        "getDateTimePattern(...arguments): String", "getTimeStyle(...arguments): String",
        "getFirstWeekday(...arguments): int", "getMonthNames(...arguments): Vector.<String>",
        "getWeekdayNames(...arguments): Vector.<String>", "setDateTimePattern(...arguments): void",
        "setDateTimeStyles(...arguments): void",
    }
    "final class flash.globalization.LocaleID" {
        "static const DEFAULT: String = 'i-default'", "readonly name: String",
        "readonly lastOperationStatus: String = 'unsupportedError'", "new(name: String)",
        "static determinePreferredLocales(...arguments): Vector.<String>", "getKeysAndValues(...arguments): Object",
        "getLanguage(...arguments): String", "getRegion(...arguments): String", "getScript(...arguments): String",
        "getVariant(...arguments): String", "isRightToLeft(...arguments): Boolean",
    }
    "final class flash.globalization.NationalDigitsType" {
        "static const ARABIC_INDIC: uint = 0x660", "static const BENGALI: uint = 0x9e6",
        "static const DEVANAGARI: uint = 0x966", "static const EUROPEAN: uint = 0x30",
        "static const EXTENDED_ARABIC_INDIC: uint = 0x6f0", "static const FULL_WIDTH: uint = 0xff10",
        "static const THAI: uint = 0xe50",
    }
    "final class flash.globalization.NumberFormatter" {
        "readonly requestedLocaleIDName: String", "readonly actualLocaleIDName: String = 'en-US'",
        "readonly lastOperationStatus: String = 'unsupportedError'",
        "static getAvailableLocaleIDNames(): Vector.<String>", "property decimalSeparator: String = '.'",
        "property digitsType: uint = 48", "property fractionalDigits: int = 2", "property groupingPattern: String",
        "property groupingSeparator: String = ','", "property leadingZero: Boolean = true",
        "property negativeNumberFormat: uint = 1", "property negativeSymbol: String = '-'",
        "property trailingZeros: Boolean", "property useGrouping: Boolean = true", "new(locale: String)",
        "formatInt(...arguments): String", "formatNumber(...arguments): String", "formatUint(...arguments): String",
        "parse(...arguments): NumberParseResult", "parseNumber(...arguments): Number",
    }
    "final class flash.globalization.StringTools" {
        "readonly requestedLocaleIDName: String", "readonly actualLocaleIDName: String = 'en-US'",
        "readonly lastOperationStatus: String = 'unsupportedError'",
        "static getAvailableLocaleIDNames(): Vector.<String>", "new(locale: String)",
        "toLowerCase(...arguments): String", "toUpperCase(...arguments): String",
    }
    "final class flash.media.Camera extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static get names(): Array",
        "static getCamera(name: String = null): Camera",
    }
    "final class flash.media.Microphone extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static get names(): Array",
        "static getEnhancedMicrophone(index: int = -1): Microphone",
        "static getMicrophone(index: int = -1): Microphone",
    }
    "class flash.media.StageVideo extends EventDispatcher" {}
    "class flash.net.FileReference extends EventDispatcher" {
        "readonly creationDate: Date", "readonly creator: String", "readonly data: ByteArray",
        "readonly modificationDate: Date", "readonly name: String", "readonly size: Number = 0",
        "readonly type: String", "browse(...arguments): Boolean", "cancel(...arguments): void",
        "download(...arguments): void", "load(...arguments): void", "save(...arguments): void",
        "upload(...arguments): void",
    }
    "class flash.net.FileReferenceList extends EventDispatcher" {
        "readonly fileList: Array", "browse(...arguments): Boolean",
    }
    "class flash.net.GroupSpecifier" { "new(...arguments)" }
    "class flash.net.NetGroup extends EventDispatcher" { "new(...arguments)" }
    "class flash.net.NetMonitor extends EventDispatcher" { "listStreams(...arguments): Vector.<NetStream>" }
    "class flash.net.Socket extends EventDispatcher" {
        "readonly bytesAvailable: uint", "readonly bytesPending: uint", "readonly connected: Boolean",
        "property endian: String = 'bigEndian'", "property objectEncoding: uint = 3",
        "property timeout: uint = 20000", "new(...arguments)", "close(...arguments): void",
        "connect(...arguments): void", "flush(...arguments): void", "readBoolean(...arguments): Boolean",
        "readByte(...arguments): int", "readInt(...arguments): int", "readShort(...arguments): int",
        "readUnsignedByte(...arguments): uint", "readUnsignedInt(...arguments): uint",
        "readUnsignedShort(...arguments): uint", "readDouble(...arguments): Number",
        "readFloat(...arguments): Number", "readMultiByte(...arguments): String", "readUTF(...arguments): String",
        "readUTFBytes(...arguments): String", "readObject(...arguments): *", "readBytes(...arguments): void",
        "writeBoolean(...arguments): void", "writeByte(...arguments): void", "writeBytes(...arguments): void",
        "writeDouble(...arguments): void", "writeFloat(...arguments): void", "writeInt(...arguments): void",
        "writeMultiByte(...arguments): void", "writeObject(...arguments): void", "writeShort(...arguments): void",
        "writeUnsignedInt(...arguments): void", "writeUTF(...arguments): void", "writeUTFBytes(...arguments): void",
    }
    "class flash.net.SecureSocket extends Socket" { "static readonly isSupported: Boolean" }
    "class flash.net.XMLSocket extends EventDispatcher" {
        "readonly connected: Boolean", "property timeout: int = 20000", "new(...arguments)",
        "close(...arguments): void", "connect(...arguments): void", "send(...arguments): void",
    }
    "class flash.net.drm.DRMManager extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static getDRMManager(): DRMManager",
    }
    "class flash.printing.PrintJob extends EventDispatcher" {
        "static readonly isSupported: Boolean", "readonly orientation: String", "readonly pageHeight: int",
        "readonly pageWidth: int", "readonly paperHeight: int", "readonly paperWidth: int",
        "addPage(...arguments): void", "send(...arguments): void", "start(...arguments): Boolean",
    }
    "class flash.sensors.Accelerometer extends EventDispatcher" {
        "static readonly isSupported: Boolean", "readonly muted: Boolean = true",
        "setRequestedUpdateInterval(...arguments): void",
    }
    "class flash.sensors.Geolocation extends EventDispatcher" {
        "static readonly isSupported: Boolean", "readonly muted: Boolean = true",
        "setRequestedUpdateInterval(...arguments): void",
    }
    "final class flash.system.MessageChannel extends EventDispatcher" {}
    "class flash.system.SystemUpdater extends EventDispatcher" {
        "cancel(...arguments): void", "update(...arguments): void",
    }
    "final class flash.system.Worker extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static get current(): Worker",
    }
    "final class flash.system.WorkerDomain" {
        "static readonly isSupported: Boolean", "static get current(): WorkerDomain",
    }
    "final class flash.text.engine.TextBlock" {
        "property content: ContentElement", "property applyNonLinearFontScaling: Boolean = true",
        "property baselineFontDescription: FontDescription", "property baselineFontSize: Number = 12",
        "property baselineZero: String = 'roman'", "property bidiLevel: int", "readonly firstInvalidLine: TextLine",
        "readonly firstLine: TextLine", "readonly lastLine: TextLine", "property lineRotation: String = 'rotate0'",
        "property tabStops: Vector.<TabStop>", "property textJustifier: TextJustifier",
        "readonly textLineCreationResult: String", "var userData: *",
        "new(content: ContentElement = null, ...arguments)", "createTextLine(...arguments): TextLine",
        "getTextLineAtCharIndex(...arguments): TextLine", "recreateTextLine(...arguments): TextLine",
        "dump(...arguments): String", "findNextAtomBoundary(...arguments): int",
        "findNextWordBoundary(...arguments): int", "findPreviousAtomBoundary(...arguments): int",
        "findPreviousWordBoundary(...arguments): int", "releaseLineCreationData(...arguments): void",
        "releaseLines(...arguments): void",
    }
    "final abstract class flash.text.engine.TextLine extends DisplayObjectContainer" {
        "static const MAX_LINE_WIDTH: int = 1000000",
    }
    "final class flash.ui.GameInput extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static readonly numDevices: int",
        "static getDeviceAt(index: int): GameInputDevice",
    }
    "class flash.ui.GameInputControl extends EventDispatcher" {}
    "final class flash.ui.GameInputDevice" { "static const MAX_BUFFER_SIZE: int = 32000" }
}
