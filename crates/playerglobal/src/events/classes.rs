//! The event classes that are no more than a list of properties.

use acetate_avm2::{Member, NativeClass, Value, field, native};

/// Declares an event class whose constructor takes `type`, `bubbles`, `cancelable` and then the listed
/// properties: first those that its base declares, and then its own.
macro_rules! event_class {
    (
        $(#[$doc:meta])*
        $class:ident: $name:ident extends $base:ident, bubbles $bubbles:literal, cancelable $cancelable:literal;
        types { $($constant:ident = $value:literal),* $(,)? }
        $(inherits { $($inherited:ident: $inherited_type:literal),* $(,)? })?
        properties { $($access:ident $property:ident: $property_type:literal),* $(,)? }
        shows $shown:expr;
        $(more $more:expr;)?
    ) => {
        $(#[$doc])*
        pub static $class: acetate_avm2::NativeClass = {
            const FIELDS: &[&str] = &[$($(stringify!($inherited),)*)? $(stringify!($property)),*];
            acetate_avm2::NativeClass::new(
                concat!("class flash.events.", stringify!($name), " extends ", stringify!($base)),
                &[
                    $(acetate_avm2::field(concat!("static const ", stringify!($constant), ": String = '", $value, "'")),)*
                    $(acetate_avm2::field(concat!(stringify!($access), " ", stringify!($property), ": ", $property_type)),)*
                    acetate_avm2::native(
                        concat!(
                            "new(type: String, bubbles: Boolean = ", $bubbles, ", cancelable: Boolean = ", $cancelable,
                            $($(", ", stringify!($inherited), ": ", $inherited_type,)*)?
                            $(", ", stringify!($property), ": ", $property_type,)*
                            ")"
                        ),
                        |vm, this, args| $crate::events::event::fill(vm, this, args, FIELDS),
                    ),
                    acetate_avm2::native("override clone(): Event", |vm, this, _| {
                        $crate::events::event::copy(vm, this, &$class, FIELDS)
                    }),
                    acetate_avm2::native("override toString(): String", |vm, this, _| {
                        $crate::events::event::describe(vm, this, stringify!($name), &$shown)
                    }),
                ],
            )
            $(.and($more))?
        };
    };
}
pub(super) use event_class;

/// The host draws after every input anyway.
pub(super) const UPDATE_AFTER_EVENT: Member = native("updateAfterEvent(): void", |_, _, _| Ok(Value::UNDEFINED));

event_class! {
    ACTIVITY_EVENT: ActivityEvent extends Event, bubbles false, cancelable false;
    types { ACTIVITY = "activity" }
    properties { property activating: "Boolean = false" }
    shows ["activating"];
}

event_class! {
    ASYNC_ERROR_EVENT: AsyncErrorEvent extends ErrorEvent, bubbles false, cancelable false;
    types { ASYNC_ERROR = "asyncError" }
    inherits { text: "String = ''" }
    properties { var error: "Error = null" }
    shows ["text", "error"];
}

event_class! {
    CONTEXT_MENU_EVENT: ContextMenuEvent extends Event, bubbles false, cancelable false;
    types { MENU_ITEM_SELECT = "menuItemSelect", MENU_SELECT = "menuSelect" }
    properties { property mouseTarget: "InteractiveObject = null", property contextMenuOwner: "InteractiveObject = null" }
    shows ["mouseTarget", "isMouseTargetInaccessible", "contextMenuOwner"];
    more &[field("property isMouseTargetInaccessible: Boolean")];
}

event_class! {
    DATA_EVENT: DataEvent extends TextEvent, bubbles false, cancelable false;
    types { DATA = "data", UPLOAD_COMPLETE_DATA = "uploadCompleteData" }
    inherits { text: "String = ''" }
    properties {}
    shows ["data"];
    more &[
        native("get data(): String", |vm, this, _| Ok(vm.field(this, "text"))),
        native("set data(value: String): void", |vm, this, args| vm.set_field(this, "text", args.value(0)).map(Value::from)),
    ];
}

event_class! {
    ERROR_EVENT: ErrorEvent extends TextEvent, bubbles false, cancelable false;
    types { ERROR = "error" }
    inherits { text: "String = ''" }
    properties { readonly errorID: "int = 0" }
    shows ["text"];
}

event_class! {
    FOCUS_EVENT: FocusEvent extends Event, bubbles true, cancelable false;
    types {
        FOCUS_IN = "focusIn", FOCUS_OUT = "focusOut", KEY_FOCUS_CHANGE = "keyFocusChange",
        MOUSE_FOCUS_CHANGE = "mouseFocusChange",
    }
    properties {
        property relatedObject: "InteractiveObject = null", property shiftKey: "Boolean = false",
        property keyCode: "uint = 0", property direction: "String = 'none'",
    }
    shows ["relatedObject", "shiftKey", "keyCode"];
    more &[field("property isRelatedObjectInaccessible: Boolean")];
}

event_class! {
    FULL_SCREEN_EVENT: FullScreenEvent extends ActivityEvent, bubbles false, cancelable false;
    types { FULL_SCREEN = "fullScreen", FULL_SCREEN_INTERACTIVE_ACCEPTED = "fullScreenInteractiveAccepted" }
    properties { readonly fullScreen: "Boolean = false", readonly interactive: "Boolean = false" }
    shows ["fullScreen", "interactive"];
}

event_class! {
    HTTP_STATUS_EVENT: HTTPStatusEvent extends Event, bubbles false, cancelable false;
    types { HTTP_RESPONSE_STATUS = "httpResponseStatus", HTTP_STATUS = "httpStatus" }
    properties { readonly status: "int = 0", property redirected: "Boolean = false" }
    shows ["status", "redirected", "responseURL"];
    more &[field("property responseURL: String"), field("property responseHeaders: Array")];
}

event_class! {
    IO_ERROR_EVENT: IOErrorEvent extends ErrorEvent, bubbles false, cancelable false;
    types { DISK_ERROR = "diskError", IO_ERROR = "ioError", NETWORK_ERROR = "networkError", VERIFY_ERROR = "verifyError" }
    inherits { text: "String = ''", errorID: "int = 0" }
    properties {}
    shows ["text"];
}

event_class! {
    KEYBOARD_EVENT: KeyboardEvent extends Event, bubbles true, cancelable false;
    types { KEY_DOWN = "keyDown", KEY_UP = "keyUp" }
    properties {
        property charCode: "uint = 0", property keyCode: "uint = 0", property keyLocation: "uint = 0",
        property ctrlKey: "Boolean = false", property altKey: "Boolean = false", property shiftKey: "Boolean = false",
    }
    shows ["charCode", "keyCode", "keyLocation", "ctrlKey", "altKey", "shiftKey"];
    more &[UPDATE_AFTER_EVENT];
}

event_class! {
    NET_STATUS_EVENT: NetStatusEvent extends Event, bubbles false, cancelable false;
    types { NET_STATUS = "netStatus" }
    properties { property info: "Object = null" }
    shows ["info"];
}

event_class! {
    PROGRESS_EVENT: ProgressEvent extends Event, bubbles false, cancelable false;
    types { PROGRESS = "progress", SOCKET_DATA = "socketData" }
    properties { property bytesLoaded: "Number = 0", property bytesTotal: "Number = 0" }
    shows ["bytesLoaded", "bytesTotal"];
}

event_class! {
    SAMPLE_DATA_EVENT: SampleDataEvent extends Event, bubbles false, cancelable false;
    types { SAMPLE_DATA = "sampleData" }
    properties { property position: "Number = 0", property data: "ByteArray = null" }
    shows ["position", "data"];
}

event_class! {
    SECURITY_ERROR_EVENT: SecurityErrorEvent extends ErrorEvent, bubbles false, cancelable false;
    types { SECURITY_ERROR = "securityError" }
    inherits { text: "String = ''", errorID: "int = 0" }
    properties {}
    shows ["text"];
}

event_class! {
    STATUS_EVENT: StatusEvent extends Event, bubbles false, cancelable false;
    types { STATUS = "status" }
    properties { property code: "String = ''", property level: "String = ''" }
    shows ["code", "level"];
}

event_class! {
    TEXT_EVENT: TextEvent extends Event, bubbles false, cancelable false;
    types { LINK = "link", TEXT_INPUT = "textInput" }
    properties { property text: "String = ''" }
    shows ["text"];
}

event_class! {
    TIMER_EVENT: TimerEvent extends Event, bubbles false, cancelable false;
    types { TIMER = "timer", TIMER_COMPLETE = "timerComplete" }
    properties {}
    shows [];
    more &[UPDATE_AFTER_EVENT];
}

/// Unlike all others, it needs no type.
pub static UNCAUGHT_ERROR_EVENT: NativeClass = NativeClass::new(
    "class flash.events.UncaughtErrorEvent extends ErrorEvent",
    &[
        field("static const UNCAUGHT_ERROR: String = 'uncaughtError'"),
        field("readonly error: *"),
        native(
            "new(type: String = 'uncaughtError', bubbles: Boolean = true, cancelable: Boolean = true, error = null)",
            |vm, this, args| super::event::fill(vm, this, args, &["error"]),
        ),
        native("override clone(): Event", |vm, this, _| {
            super::event::copy(vm, this, &UNCAUGHT_ERROR_EVENT, &["error"])
        }),
        native("override toString(): String", |vm, this, _| {
            super::event::describe(vm, this, "UncaughtErrorEvent", &["error"])
        }),
    ],
);
