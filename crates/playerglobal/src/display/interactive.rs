//! `InteractiveObject`: how an object takes the pointer and the focus.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, field, native};
use acetate_stage::{Control, InstanceId, Kind};

use super::links::{instance, object_of};
use super::object::read;
use crate::events::emit_bubbling;

/// The `tabIndex` of an object that has none.
const NO_TAB_INDEX: i32 = -1;

/// What scripts have set, of an interactive object of any kind. `None` leaves it to the kind.
#[derive(Default)]
pub struct Interactivity {
    pub takes_double_clicks: bool,
    pub(super) tab_enabled: Option<bool>,
    pub(super) tab_children: Option<bool>,
    pub(super) shows_focus: Option<bool>,
    pub(super) button_mode: bool,
    pub(super) enabled: Option<bool>,
    pub(super) hand_cursor: Option<bool>,
    pub(super) tracks_as_menu: Option<bool>,
}

impl State for Interactivity {}

pub static INTERACTIVE_OBJECT: NativeClass = NativeClass::new(
    "abstract class flash.display.InteractiveObject extends DisplayObject",
    &[
        field("property accessibilityImplementation: AccessibilityImplementation"),
        field("property contextMenu: ContextMenu"),
        field("property needsSoftKeyboard: Boolean"),
        field("property softKeyboardInputAreaOfInterest: Rectangle"),
        native("requestSoftKeyboard(): Boolean", |_, _, _| Ok(Value::FALSE)),
        native("get mouseEnabled(): Boolean", |vm, this, _| {
            read(vm, this, |stage, id| stage.get(id).is_some_and(|instance| instance.pointer.enabled))
        }),
        native("set mouseEnabled(enabled: Boolean): void", |vm, this, args| {
            read(vm, this, |stage, id| _ = stage.get_mut(id).map(|instance| instance.pointer.enabled = args.bool(0)))
        }),
        native("get doubleClickEnabled(): Boolean", |vm, this, _| {
            Ok(vm.state_mut::<Interactivity>(this).takes_double_clicks.into())
        }),
        native("set doubleClickEnabled(enabled: Boolean): void", |vm, this, args| {
            vm.state_mut::<Interactivity>(this).takes_double_clicks = args.bool(0);
            Ok(Value::UNDEFINED)
        }),
        native("get focusRect(): Object", |vm, this, _| Ok(vm.state_mut::<Interactivity>(this).shows_focus.into())),
        native("set focusRect(focusRect: Object): void", |vm, this, args| {
            // Only `true` itself shows it.
            let shows = (!args.value(0).is_null()).then(|| args.value(0).as_bool() == Some(true));
            vm.state_mut::<Interactivity>(this).shows_focus = shows;
            Ok(Value::UNDEFINED)
        }),
        native("get tabEnabled(): Boolean", |vm, this, _| instance(vm, this).map(|id| is_tab_enabled(vm, id).into())),
        native("set tabEnabled(enabled: Boolean): void", set_tab_enabled),
        native("get tabIndex(): int", |vm, this, _| {
            read(vm, this, |stage, id| stage.get(id).and_then(|instance| instance.tab_index).unwrap_or(NO_TAB_INDEX))
        }),
        native("set tabIndex(index: int): void", set_tab_index),
    ],
);

fn is_tab_enabled(vm: &Vm, id: InstanceId) -> bool {
    let Some(instance) = vm.core.stage.get(id) else { return false };
    let set = object_of(vm, id).and_then(|object| vm.state::<Interactivity>(object));
    set.and_then(|set| set.tab_enabled).unwrap_or_else(|| match &instance.kind {
        Kind::Button(_) => true,
        Kind::Field(live) => live.field.rules().editable,
        _ => set.is_some_and(|set| set.button_mode),
    })
}

fn set_tab_enabled(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let was_enabled = is_tab_enabled(vm, id);
    vm.state_mut::<Interactivity>(this).tab_enabled = Some(args.bool(0));
    if was_enabled != args.bool(0) {
        emit_bubbling(vm, this, "tabEnabledChange")?;
    }
    Ok(Value::UNDEFINED)
}

fn set_tab_index(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let index = args.int(0);
    if index < NO_TAB_INDEX {
        return Err(vm.range_error(2027, &["tabIndex", &index.to_string()]));
    }
    let id = instance(vm, this)?;
    let index = (index != NO_TAB_INDEX).then_some(index);
    if vm.core.stage.get_mut(id).is_some_and(|instance| std::mem::replace(&mut instance.tab_index, index) != index) {
        emit_bubbling(vm, this, "tabIndexChange")?;
    }
    Ok(Value::UNDEFINED)
}

/// How scripts have set an instance up as a control.
pub fn control_of(vm: &Vm, id: InstanceId) -> Control {
    let defaults = Interactivity::default();
    let set = object_of(vm, id).and_then(|object| vm.state(object)).unwrap_or(&defaults);
    Control {
        enabled: set.enabled,
        hand_cursor: set.hand_cursor,
        tracks_as_menu: set.tracks_as_menu,
        tab_enabled: Some(is_tab_enabled(vm, id)),
        tab_children: set.tab_children,
        focus_enabled: Some(true),
        shows_focus: set.shows_focus,
        hit_area: None,
    }
}

/// A Boolean property that is kept in a field of [`Interactivity`], and is `$default` until it is set.
macro_rules! switch {
    (get $name:literal, $field:ident, $default:expr) => {
        acetate_avm2::native(concat!("get ", $name, "(): Boolean"), |vm, this, _| {
            Ok(vm.state_mut::<$crate::display::Interactivity>(this).$field.unwrap_or($default).into())
        })
    };
    (set $name:literal, $field:ident) => {
        acetate_avm2::native(concat!("set ", $name, "(value: Boolean): void"), |vm, this, args| {
            vm.state_mut::<$crate::display::Interactivity>(this).$field = Some(args.bool(0));
            Ok(acetate_avm2::Value::UNDEFINED)
        })
    };
}
pub(super) use switch;
