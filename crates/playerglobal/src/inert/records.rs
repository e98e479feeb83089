//! The classes that only hold settings or results, for what this player does not do.

use super::declare;

declare! {
    "class flash.accessibility.AccessibilityProperties" {
        "var name: String = ''", "var description: String = ''", "var shortcut: String = ''", "var silent: Boolean",
        "var forceSimple: Boolean", "var noAutoLabeling: Boolean",
    }
    "final class flash.accessibility.Accessibility" {
        "static readonly active: Boolean", "static sendEvent(...arguments): void", "static updateProperties(): void",
    }
    "class flash.accessibility.AccessibilityImplementation" {
        "var errno: uint", "var stub: Boolean", "accDoDefaultAction(childID: uint): void",
        "accLocation(childID: uint): *", "accSelect(operation: uint, childID: uint): void",
        "get_accDefaultAction(childID: uint): String", "get_accFocus(): uint", "get_accName(childID: uint): String",
        "get_accRole(childID: uint): uint", "get_accSelection(): Array", "get_accState(childID: uint): uint",
        "get_accValue(childID: uint): String", "getChildIDArray(): Array", "get_selectionActiveIndex(): *",
        "get_selectionAnchorIndex(): *", "isLabeledBy(labelBounds: Rectangle): Boolean",
    }
    "final class flash.globalization.CurrencyParseResult" {
        "readonly value: Number", "readonly currencyString: String", "new(value: Number = NaN, symbol: String = '')",
    }
    "final class flash.globalization.NumberParseResult" {
        "readonly value: Number", "readonly startIndex: int", "readonly endIndex: int",
        "new(value: Number = NaN, startIndex: int = 2147483647, endIndex: int = 2147483647)",
    }
    "final class flash.media.MicrophoneEnhancedOptions" {
        "property echoPath: int = 128", "property isVoiceDetected: int = -1", "property mode: String = 'fullDuplex'",
        "property nonLinearProcessing: Boolean = true",
    }
    "class flash.media.VideoStreamSettings" {
        "readonly bandwidth: int", "readonly codec: String", "readonly fps: Number", "readonly height: int",
        "readonly keyFrameInterval: int", "readonly quality: int", "readonly width: int",
        "setKeyFrameInterval(...arguments): void", "setMode(...arguments): void", "setQuality(...arguments): void",
    }
    "class flash.media.H264VideoStreamSettings extends VideoStreamSettings" {
        "readonly level: String = '2.1'", "readonly profile: String = 'baseline'",
        "setProfileLevel(...arguments): void",
    }
    "final class flash.net.FileFilter" {
        "property description: String", "property extension: String", "property macType: String",
        "new(description: String, extension: String, macType: String = null)",
    }
    "dynamic class flash.net.NetStreamPlayOptions extends EventDispatcher" {
        "var len: Number = -1", "var offset: Number = -1", "var oldStreamName: String", "var start: Number = -2",
        "var streamName: String", "var transition: String",
    }
    "class flash.net.Responder" {
        "private var result: Object", "private var status: Object", "new(result: Function, status: Function = null)",
    }
    "final class flash.net.NetStreamInfo" {}
    "final class flash.net.NetGroupInfo" {}
    "final class flash.net.NetStreamMulticastInfo" {}
    "class flash.printing.PrintJobOptions" { "var printAsBitmap: Boolean", "new(printAsBitmap: Boolean = false)" }
    "final class flash.system.IME extends EventDispatcher" {
        "static readonly isSupported: Boolean", "static property enabled: Boolean",
        "static property conversionMode: String = 'UNKNOWN'", "static compositionAbandoned(): void",
        "static compositionSelectionChanged(start: int, end: int): void", "static doConversion(): void",
        "static setCompositionString(composition: String): void",
    }
    "final class flash.text.CSMSettings" {
        "var fontSize: Number", "var insideCutoff: Number", "var outsideCutoff: Number",
        "new(fontSize: Number, insideCutoff: Number, outsideCutoff: Number)",
    }
    "class flash.text.TextExtent" {
        "var width: Number", "var height: Number", "var textFieldWidth: Number", "var textFieldHeight: Number",
        "var ascent: Number", "var descent: Number",
        "new(width: Number, height: Number, textFieldWidth: Number, textFieldHeight: Number, ascent: Number, \
         descent: Number)",
    }
    "final class flash.text.TextRenderer" {
        "static property antiAliasType: String", "static property displayMode: String = 'default'",
        "static property maxLevel: int = 4", "static setAdvancedAntiAliasingTable(...arguments): void",
    }
    "final class flash.text.ime.CompositionAttributeRange" {
        "var relativeStart: int", "var relativeEnd: int", "var selected: Boolean", "var converted: Boolean",
        "new(relativeStart: int, relativeEnd: int, selected: Boolean, converted: Boolean)",
    }
    "interface flash.text.ime.IIMEClient" {}
    "interface flash.accessibility.ISearchableText" {}
    "interface flash.accessibility.ISimpleTextSelection" {}
    "final class flash.text.engine.FontDescription" {
        "property fontName: String", "property fontWeight: String", "property fontPosture: String",
        "property fontLookup: String", "property renderingMode: String", "property cffHinting: String",
        "property locked: Boolean",
        "new(fontName: String = '_serif', fontWeight: String = 'normal', fontPosture: String = 'normal', \
         fontLookup: String = 'device', renderingMode: String = 'cff', cffHinting: String = 'horizontalStem')",
        "clone(): FontDescription", "static isDeviceFontCompatible(...arguments): Boolean",
        "static isFontCompatible(...arguments): Boolean",
    }
    "final class flash.text.engine.ElementFormat" {
        "property fontDescription: FontDescription", "property fontSize: Number", "property color: uint",
        "property alpha: Number", "property textRotation: String", "property dominantBaseline: String",
        "property alignmentBaseline: String", "property baselineShift: Number", "property kerning: String",
        "property trackingRight: Number", "property trackingLeft: Number", "property locale: String",
        "property breakOpportunity: String", "property digitCase: String", "property digitWidth: String",
        "property ligatureLevel: String", "property typographicCase: String", "property locked: Boolean",
        "new(fontDescription: FontDescription = null, fontSize: Number = 12, color: uint = 0, alpha: Number = 1, \
         textRotation: String = 'auto', dominantBaseline: String = 'roman', \
         alignmentBaseline: String = 'useDominantBaseline', baselineShift: Number = 0, kerning: String = 'on', \
         trackingRight: Number = 0, trackingLeft: Number = 0, locale: String = 'en', \
         breakOpportunity: String = 'auto', digitCase: String = 'default', digitWidth: String = 'default', \
         ligatureLevel: String = 'common', typographicCase: String = 'default')",
        "clone(): ElementFormat", "getFontMetrics(): FontMetrics",
    }
    "final class flash.text.engine.FontMetrics" {
        "var emBox: Rectangle", "var strikethroughOffset: Number", "var strikethroughThickness: Number",
        "var underlineOffset: Number", "var underlineThickness: Number", "var subscriptOffset: Number",
        "var subscriptScale: Number", "var superscriptOffset: Number", "var superscriptScale: Number",
        "var lineGap: Number",
        "new(emBox: Rectangle, strikethroughOffset: Number, strikethroughThickness: Number, \
         underlineOffset: Number, underlineThickness: Number, subscriptOffset: Number, subscriptScale: Number, \
         superscriptOffset: Number, superscriptScale: Number, lineGap: Number = 0)",
    }
    "final class flash.text.engine.TabStop" {
        "property alignment: String", "property position: Number", "property decimalAlignmentToken: String",
        "new(alignment: String = 'start', position: Number = 0, decimalAlignmentToken: String = '')",
    }
    "abstract class flash.text.engine.ContentElement" {
        "static const GRAPHIC_ELEMENT: uint = 0xfdef", "private var content: *",
        "property elementFormat: ElementFormat", "property eventMirror: EventDispatcher",
        "property textRotation: String = 'rotate0'", "var userData: *", "readonly groupElement: GroupElement",
        "readonly rawText: String", "readonly textBlock: TextBlock", "readonly textBlockBeginIndex: int = -1",
        "new(content = null, elementFormat: ElementFormat = null, eventMirror: EventDispatcher = null, \
         textRotation: String = 'rotate0')",
    }
    "final class flash.text.engine.TextElement extends ContentElement" {
        "property text: String", "replaceText(beginIndex: int, endIndex: int, newText: String): void",
    }
    "final class flash.text.engine.GraphicElement extends ContentElement" {
        "property graphic: DisplayObject", "property elementWidth: Number = 15",
        "property elementHeight: Number = 15", "new(...arguments)",
    }
    "final class flash.text.engine.GroupElement extends ContentElement" {
        "readonly elementCount: int", "getElementAt(...arguments): ContentElement",
        "getElementAtCharIndex(...arguments): ContentElement", "getElementIndex(...arguments): int",
        "groupElements(...arguments): GroupElement", "mergeTextElements(...arguments): TextElement",
        "replaceElements(...arguments): *", "setElements(...arguments): void",
        "splitTextElement(...arguments): TextElement", "ungroupElements(...arguments): void",
    }
    "abstract class flash.text.engine.TextJustifier" {
        "readonly locale: String", "property lineJustification: String",
        "new(locale: String = 'en', lineJustification: String = 'unjustified', ...arguments)",
        "clone(): TextJustifier", "static getJustifierForLocale(locale: String): TextJustifier",
    }
    "final class flash.text.engine.SpaceJustifier extends TextJustifier" {
        "property letterSpacing: Boolean", "property maximumSpacing: Number = 1.5",
        "property minimumSpacing: Number = 0.5", "property optimumSpacing: Number = 1",
    }
    "final class flash.text.engine.EastAsianJustifier extends TextJustifier" {
        "property composeTrailingIdeographicSpaces: Boolean", "property justificationStyle: String = 'pushInKinsoku'",
    }
    "final class flash.text.engine.TextLineMirrorRegion" {}
    "final class flash.trace.Trace" {
        "static const OFF: int = 0", "static const METHODS: int = 1", "static const METHODS_WITH_ARGS: int = 2",
        "static const METHODS_AND_LINES: int = 3", "static const METHODS_AND_LINES_WITH_ARGS: int = 4",
        "static const FILE: int = 1", "static const LISTENER: int = 2", "static getLevel(target: int = 2): int",
        "static getListener(): Function", "static setLevel(level: int, target: int = 2): *",
        "static setListener(listener: Function): *",
    }
    "final class flash.profiler.Telemetry" {
        "static readonly connected: Boolean", "static readonly spanMarker: Number = 0",
        "static registerCommandHandler(...arguments): Boolean", "static sendMetric(...arguments): void",
        "static sendSpanMetric(...arguments): void", "static unregisterCommandHandler(...arguments): Boolean",
    }
}
