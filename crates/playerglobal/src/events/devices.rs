//! The events of devices and services that this player does not have. It never sends them, but scripts may.

use acetate_avm2::Library;

use super::classes::{UPDATE_AFTER_EVENT, event_class};

pub static LIBRARY: Library = Library {
    classes: &[
        &ACCELEROMETER_EVENT,
        &GAME_INPUT_EVENT,
        &GEOLOCATION_EVENT,
        &GESTURE_EVENT,
        &IME_EVENT,
        &NET_DATA_EVENT,
        &NET_MONITOR_EVENT,
        &OUTPUT_PROGRESS_EVENT,
        &PRESS_AND_TAP_GESTURE_EVENT,
        &SHADER_EVENT,
        &SOFT_KEYBOARD_EVENT,
        &STAGE_VIDEO_AVAILABILITY_EVENT,
        &STAGE_VIDEO_EVENT,
        &SYNC_EVENT,
        &THROTTLE_EVENT,
        &TOUCH_EVENT,
        &TRANSFORM_GESTURE_EVENT,
        &VIDEO_EVENT,
    ],
    packages: &[],
};

event_class! {
    ACCELEROMETER_EVENT: AccelerometerEvent extends Event, bubbles false, cancelable false;
    types { UPDATE = "update" }
    properties {
        property timestamp: "Number = 0", property accelerationX: "Number = 0",
        property accelerationY: "Number = 0", property accelerationZ: "Number = 0",
    }
    shows ["timestamp", "accelerationX", "accelerationY", "accelerationZ"];
}

event_class! {
    GAME_INPUT_EVENT: GameInputEvent extends Event, bubbles false, cancelable false;
    types { DEVICE_ADDED = "deviceAdded", DEVICE_REMOVED = "deviceRemoved", DEVICE_UNUSABLE = "deviceUnusable" }
    properties { readonly device: "GameInputDevice = null" }
    shows ["device"];
}

event_class! {
    GEOLOCATION_EVENT: GeolocationEvent extends Event, bubbles false, cancelable false;
    types { UPDATE = "update" }
    properties {
        property latitude: "Number = 0", property longitude: "Number = 0", property altitude: "Number = 0",
        property horizontalAccuracy: "Number = 0", property verticalAccuracy: "Number = 0",
        property speed: "Number = 0", property heading: "Number = 0", property timestamp: "Number = 0",
    }
    shows ["latitude", "longitude", "altitude", "horizontalAccuracy", "verticalAccuracy", "speed", "heading", "timestamp"];
}

event_class! {
    GESTURE_EVENT: GestureEvent extends Event, bubbles true, cancelable false;
    types { GESTURE_TWO_FINGER_TAP = "gestureTwoFingerTap" }
    properties {
        property phase: "String = null", property localX: "Number = 0", property localY: "Number = 0",
        property ctrlKey: "Boolean = false", property altKey: "Boolean = false", property shiftKey: "Boolean = false",
    }
    shows ["phase", "localX", "localY", "ctrlKey", "altKey", "shiftKey"];
    more &[UPDATE_AFTER_EVENT];
}

event_class! {
    IME_EVENT: IMEEvent extends TextEvent, bubbles false, cancelable false;
    types { IME_COMPOSITION = "imeComposition", IME_START_COMPOSITION = "imeStartComposition" }
    inherits { text: "String = ''" }
    properties { property imeClient: "IIMEClient = null" }
    shows ["text", "imeClient"];
}

event_class! {
    NET_DATA_EVENT: NetDataEvent extends Event, bubbles false, cancelable false;
    types { MEDIA_TYPE_DATA = "mediaTypeData" }
    properties { readonly timestamp: "Number = 0", readonly info: "Object = null" }
    shows ["timestamp"];
}

event_class! {
    NET_MONITOR_EVENT: NetMonitorEvent extends Event, bubbles false, cancelable false;
    types { NET_STREAM_CREATE = "netStreamCreate" }
    properties { readonly netStream: "NetStream = null" }
    shows ["netStream"];
}

event_class! {
    OUTPUT_PROGRESS_EVENT: OutputProgressEvent extends Event, bubbles false, cancelable false;
    types { OUTPUT_PROGRESS = "outputProgress" }
    properties { property bytesPending: "Number = 0", property bytesTotal: "Number = 0" }
    shows ["bytesPending", "bytesTotal"];
}

event_class! {
    PRESS_AND_TAP_GESTURE_EVENT: PressAndTapGestureEvent extends GestureEvent, bubbles true, cancelable false;
    types { GESTURE_PRESS_AND_TAP = "gesturePressAndTap" }
    inherits { phase: "String = null", localX: "Number = 0", localY: "Number = 0" }
    properties { property tapLocalX: "Number = 0", property tapLocalY: "Number = 0" }
    shows ["phase", "localX", "localY", "tapLocalX", "tapLocalY"];
}

event_class! {
    SHADER_EVENT: ShaderEvent extends Event, bubbles false, cancelable false;
    types { COMPLETE = "complete" }
    properties {
        property bitmapData: "BitmapData = null", property byteArray: "ByteArray = null",
        property vector: "Vector.<Number> = null",
    }
    shows ["bitmapData", "byteArray", "vector"];
}

event_class! {
    SOFT_KEYBOARD_EVENT: SoftKeyboardEvent extends Event, bubbles false, cancelable false;
    types {
        SOFT_KEYBOARD_ACTIVATE = "softKeyboardActivate", SOFT_KEYBOARD_ACTIVATING = "softKeyboardActivating",
        SOFT_KEYBOARD_DEACTIVATE = "softKeyboardDeactivate",
    }
    properties { property relatedObject: "InteractiveObject = null", readonly triggerType: "String = null" }
    shows ["relatedObject", "triggerType"];
}

event_class! {
    STAGE_VIDEO_AVAILABILITY_EVENT: StageVideoAvailabilityEvent extends Event, bubbles false, cancelable false;
    types { STAGE_VIDEO_AVAILABILITY = "stageVideoAvailability" }
    properties { readonly availability: "String = null" }
    shows ["availability"];
}

event_class! {
    STAGE_VIDEO_EVENT: StageVideoEvent extends Event, bubbles false, cancelable false;
    types {
        RENDER_STATE = "renderState", RENDER_STATUS_ACCELERATED = "accelerated",
        RENDER_STATUS_SOFTWARE = "software", RENDER_STATUS_UNAVAILABLE = "unavailable",
    }
    properties { readonly status: "String = null", readonly colorSpace: "String = null" }
    shows ["status", "colorSpace"];
}

event_class! {
    SYNC_EVENT: SyncEvent extends Event, bubbles false, cancelable false;
    types { SYNC = "sync" }
    properties { property changeList: "Array = null" }
    shows ["changeList"];
}

event_class! {
    THROTTLE_EVENT: ThrottleEvent extends Event, bubbles false, cancelable false;
    types { THROTTLE = "throttle" }
    properties { readonly state: "String = null", readonly targetFrameRate: "Number = 0" }
    shows ["state", "targetFrameRate"];
}

event_class! {
    TOUCH_EVENT: TouchEvent extends Event, bubbles true, cancelable false;
    types {
        PROXIMITY_BEGIN = "proximityBegin", PROXIMITY_END = "proximityEnd", PROXIMITY_MOVE = "proximityMove",
        PROXIMITY_OUT = "proximityOut", PROXIMITY_OVER = "proximityOver", PROXIMITY_ROLL_OUT = "proximityRollOut",
        PROXIMITY_ROLL_OVER = "proximityRollOver", TOUCH_BEGIN = "touchBegin", TOUCH_END = "touchEnd",
        TOUCH_MOVE = "touchMove", TOUCH_OUT = "touchOut", TOUCH_OVER = "touchOver", TOUCH_ROLL_OUT = "touchRollOut",
        TOUCH_ROLL_OVER = "touchRollOver", TOUCH_TAP = "touchTap",
    }
    properties {
        property touchPointID: "int = 0", property isPrimaryTouchPoint: "Boolean = false",
        property localX: "Number = NaN", property localY: "Number = NaN", property sizeX: "Number = NaN",
        property sizeY: "Number = NaN", property pressure: "Number = NaN",
        property relatedObject: "InteractiveObject = null", property ctrlKey: "Boolean = false",
        property altKey: "Boolean = false", property shiftKey: "Boolean = false",
    }
    shows [
        "touchPointID", "isPrimaryTouchPoint", "localX", "localY", "stageX", "stageY", "sizeX", "sizeY", "pressure",
        "relatedObject", "ctrlKey", "altKey", "shiftKey",
    ];
    more &[super::mouse::STAGE_X, super::mouse::STAGE_Y, UPDATE_AFTER_EVENT];
}

event_class! {
    TRANSFORM_GESTURE_EVENT: TransformGestureEvent extends GestureEvent, bubbles true, cancelable false;
    types {
        GESTURE_PAN = "gesturePan", GESTURE_ROTATE = "gestureRotate", GESTURE_SWIPE = "gestureSwipe",
        GESTURE_ZOOM = "gestureZoom",
    }
    inherits { phase: "String = null", localX: "Number = 0", localY: "Number = 0" }
    properties {
        property scaleX: "Number = 1", property scaleY: "Number = 1", property rotation: "Number = 0",
        property offsetX: "Number = 0", property offsetY: "Number = 0",
    }
    shows ["phase", "localX", "localY", "scaleX", "scaleY", "rotation", "offsetX", "offsetY"];
}

event_class! {
    VIDEO_EVENT: VideoEvent extends Event, bubbles false, cancelable false;
    types {
        RENDER_STATE = "renderState", RENDER_STATUS_ACCELERATED = "accelerated",
        RENDER_STATUS_SOFTWARE = "software", RENDER_STATUS_UNAVAILABLE = "unavailable",
    }
    properties { readonly status: "String = null" }
    shows ["status"];
}
