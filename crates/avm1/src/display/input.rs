//! `Key`, `Mouse` and `Selection`, and the order in which input reaches scripts.

use acetate_player::{InputEvent, KeyStroke};
use acetate_scene::Point;
use acetate_stage::{Control, FocusMove, InstanceId, key};
use acetate_swf::ClipEvents;
use acetate_text::Selection;

use crate::function::Call;
use crate::library::method;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// A key's constant in `Key`, its code, and its number in `on (keyPress)`.
#[rustfmt::skip]
const KEYS: [(&str, u8, u8); 19] = [
    ("ALT", key::ALT, 0), ("BACKSPACE", key::BACKSPACE, 8), ("CAPSLOCK", key::CAPS_LOCK, 0),
    ("CONTROL", key::CONTROL, 0), ("DELETEKEY", key::DELETE, 6), ("DOWN", key::DOWN, 15), ("END", key::END, 4),
    ("ENTER", key::ENTER, 13), ("ESCAPE", key::ESCAPE, 19), ("HOME", key::HOME, 3), ("INSERT", key::INSERT, 5),
    ("LEFT", key::LEFT, 1), ("PGDN", key::PAGE_DOWN, 17), ("PGUP", key::PAGE_UP, 16), ("RIGHT", key::RIGHT, 2),
    ("SHIFT", key::SHIFT, 0), ("SPACE", key::SPACE, 32), ("TAB", key::TAB, 18), ("UP", key::UP, 14),
];

#[derive(Clone, Copy)]
enum Device {
    Mouse,
    Keyboard,
}

impl Device {
    fn class(self) -> &'static str {
        match self {
            Self::Mouse => "Mouse",
            Self::Keyboard => "Key",
        }
    }
}

pub fn install(vm: &mut Vm) {
    let keys = vm.singleton("Key");
    for (name, code, _) in KEYS {
        vm.define(keys, name, code, flags::CONSTANT);
    }
    vm.numbered_methods(
        keys,
        flags::CONSTANT,
        (800, 0),
        &[
            method("getAscii", |vm, call| {
                vm.as_controller_in(call, 0, |vm| ok(vm.core.keyboard.last().character.map_or(0, u32::from)))
            }),
            method("getCode", |vm, call| vm.as_controller_in(call, 0, |vm| ok(vm.core.keyboard.last().code))),
            method("isDown", |vm, call| {
                let code = call.int(vm, 0)? as u8;
                vm.as_controller_in(call, 1, |vm| ok(vm.core.keyboard.is_down(code)))
            }),
            method("isToggled", |vm, call| {
                call.int(vm, 0).and_then(|code| ok(vm.core.keyboard.is_toggled(code as u8)))
            }),
        ],
    );
    let mouse = vm.singleton("Mouse");
    vm.numbered_methods(
        mouse,
        flags::CONSTANT,
        (5, 0),
        &[
            // Both answer 1 if the pointer was showing, and 0 if not.
            method("show", |vm, _| ok(u8::from(!std::mem::replace(&mut vm.core.hides_pointer, false)))),
            method("hide", |vm, _| ok(u8::from(!std::mem::replace(&mut vm.core.hides_pointer, true)))),
        ],
    );
    let selection = vm.singleton("Selection");
    vm.numbered_methods(
        selection,
        flags::CONSTANT,
        (600, 0),
        &[
            method("getBeginIndex", |vm, call| selection_index(vm, call, |selection| selection.range().start)),
            method("getEndIndex", |vm, call| selection_index(vm, call, |selection| selection.range().end)),
            method("getCaretIndex", |vm, call| selection_index(vm, call, |selection| selection.caret)),
            method("getFocus", |vm, call| {
                vm.as_controller_in(call, 0, |vm| {
                    Ok(Value::or_null(vm.core.stage.focus().map(|id| vm.object_for(id)).map(|it| vm.dot_path(it))))
                })
            }),
            method("setFocus", |vm, call| vm.as_controller_in(call, 1, |vm| set_focus(vm, call))),
            method("setSelection", |vm, call| {
                let anchor = call.int(vm, 0)?.max(0) as usize;
                let caret = call.int_or(vm, 1, i32::MAX)?.max(0) as usize;
                let field =
                    vm.core.stage.focus().filter(|_| !call.args.is_empty()).and_then(|id| vm.core.stage.field_mut(id));
                ok(field.map(|live| live.field.select(Selection { anchor, caret })))
            }),
        ],
    );
    for broadcaster in [keys, mouse, selection] {
        vm.make_broadcaster(broadcaster);
    }
}

fn selection_index(vm: &mut Vm, call: &Call<'_>, index: fn(Selection) -> usize) -> Result {
    vm.as_controller_in(call, 0, |vm| {
        let focused =
            vm.core.stage.focus().filter(|_| !vm.displays.is_moving_focus).and_then(|id| vm.core.stage.field(id));
        focused.map_or(ok(-1), |live| ok(index(live.field.selection())))
    })
}

fn set_focus(vm: &mut Vm, call: &Call<'_>) -> Result {
    let wanted = match call.args.first() {
        None => return ok(false),
        Some(Value::Undefined | Value::Null) => None,
        Some(value) => {
            let start = vm.target_or_root();
            let found = match vm.instance_in(value, start)? {
                None => vm.field_bound_to(value, start)?,
                found => found,
            };
            let Some(id) = found else { return ok(false) };
            Some(id)
        }
    };
    ok(acetate_stage::focus(vm, wanted))
}

impl Vm {
    pub(crate) fn take_input(&mut self, event: InputEvent<'_>) -> bool {
        match event {
            InputEvent::PointerMove(point) => self.pointer_move(point),
            InputEvent::PointerDown(point) => self.pointer_button(point, true),
            InputEvent::PointerUp(point) => self.pointer_button(point, false),
            InputEvent::OtherButton { point, button, is_down } => self.other_button(point, button, is_down),
            InputEvent::DeleteSelection => self.session(|vm| acetate_stage::edit(vm, key::DELETE, false, false)),
            InputEvent::Wheel(lines) => self.wheel(lines),
            InputEvent::KeyDown(stroke) => self.key_down(stroke),
            InputEvent::KeyUp(stroke) => {
                self.session(|vm| vm.note_key(stroke, false));
                self.core.stage.wants_text()
            }
            InputEvent::Text(text) => self.type_text(text),
            InputEvent::MoveFocus(direction) => self.session(|vm| acetate_stage::move_focus(vm, direction)),
            InputEvent::Activate => {
                self.session(|vm| vm.core.stage.is_focus_in_sight() && acetate_stage::activate_focus(vm))
            }
        }
    }

    /// The pointer has moved to a point of the viewport, or has left it. Says whether a control has it.
    fn pointer_move(&mut self, point: Option<Point>) -> bool {
        self.session(|vm| {
            vm.core.stage.place_pointer(point);
            if point.is_some() {
                vm.tell_all(Device::Mouse, ClipEvents::MOUSE_MOVE, "onMouseMove", &vm.pointer_arguments());
            }
            acetate_stage::follow_pointer(vm);
            vm.core.stage.pointer_target().is_some()
        })
    }

    /// The pointer's button has gone down or up at a point of the viewport. Says whether a control took that.
    fn pointer_button(&mut self, point: Point, is_down: bool) -> bool {
        if !self.core.stage.is_pointer_at(point) {
            self.pointer_move(Some(point));
        }
        self.session(|vm| {
            let was_captured = vm.core.stage.pointer_target().is_some();
            vm.core.keyboard.set_pointer_button(0, is_down);
            let args = vm.button_arguments(0);
            if is_down {
                vm.tell_all(Device::Mouse, ClipEvents::MOUSE_DOWN, "onMouseDown", &args);
                acetate_stage::press(vm);
                vm.core.stage.pointer_target().is_some()
            } else {
                vm.tell_all(Device::Mouse, ClipEvents::MOUSE_UP, "onMouseUp", &args);
                acetate_stage::release(vm);
                was_captured
            }
        })
    }

    /// Flash's scripts can only poll the other buttons. Scaleform's have events for them.
    fn other_button(&mut self, point: Point, button: u8, is_down: bool) -> bool {
        if !self.core.stage.is_pointer_at(point) {
            self.pointer_move(Some(point));
        }
        self.session(|vm| {
            vm.core.keyboard.set_pointer_button(button, is_down);
            let target = vm.core.stage.pointer_target();
            if vm.has_extensions() {
                vm.announce_other_button(target, button, is_down);
            }
            target.is_some()
        })
    }

    /// The wheel has turned by this many lines, upwards if positive. Says whether a control is under the pointer.
    fn wheel(&mut self, lines: i32) -> bool {
        self.session(|vm| {
            let target = vm.core.stage.pointer_target();
            let object = target.map(|id| vm.object_for(id));
            if let Some((id, object)) = target.zip(object)
                && vm.guarded(vm.instance_version(id), |vm| vm.get_truth(object, "mouseWheelEnabled")) == Some(true)
            {
                vm.scroll_field(id, |line| line.saturating_add_signed(-(lines as isize)));
            }
            vm.announce("Mouse", "onMouseWheel", &[vec![lines.into(), object.into()], vm.pointer_arguments()].concat());
            target.is_some()
        })
    }

    /// A key with this Flash key code has gone down. Says whether a control or the focus took it.
    fn key_down(&mut self, stroke: KeyStroke) -> bool {
        let KeyStroke { code, character } = stroke;
        self.session(|vm| {
            vm.note_key(stroke, true);
            let shift = vm.core.keyboard.shift();
            let control = vm.core.keyboard.control();
            let printable = character.filter(|c| !c.is_ascii_control() && c.is_ascii() && !control);
            let press = KEYS
                .iter()
                .find(|&&(_, known, _)| known == code)
                .map(|&(.., press)| press)
                .or(printable.map(|c| c as u8));
            let taken = press.is_some_and(|press| vm.offer_key_press(press));
            vm.displays.offered_key = printable.map(|c| (c, taken));
            taken || (code != key::TAB && acetate_stage::edit(vm, code, shift, control)) || vm.work_focus(code, shift)
        })
    }

    /// Moves or presses the focus, if a key does that.
    fn work_focus(&mut self, code: u8, shift: bool) -> bool {
        let extensions = self.core.stage.extensions;
        let mut is_framed = |or_always: bool| self.keyed_control().is_some_and(|id| or_always || self.is_framed(id));
        match FocusMove::of_key(code, shift) {
            Some(_) if extensions.disables_focus_keys => false,
            Some(FocusMove::Towards(direction)) => {
                extensions.are_enabled
                    && is_framed(extensions.always_enables_arrow_keys)
                    && acetate_stage::move_focus(self, direction)
            }
            Some(_) => acetate_stage::tab(self, shift),
            None => {
                matches!(code, key::ENTER | key::SPACE)
                    && is_framed(extensions.always_enables_keyboard_press)
                    && acetate_stage::activate_focus(self)
            }
        }
    }

    /// Text has been typed or pasted. Says whether a field or a button took it.
    fn type_text(&mut self, text: &str) -> bool {
        self.session(|vm| {
            let taken = match (vm.displays.offered_key.take(), text.as_bytes()) {
                (Some((offered, taken)), _) if text.chars().eq([offered]) => taken,
                (_, &[character @ b' '..=b'~']) => vm.offer_key_press(character),
                _ => false,
            };
            taken || acetate_stage::type_text(vm, text)
        })
    }

    /// The button or clip that has the focus, until the pointer moves.
    fn keyed_control(&self) -> Option<InstanceId> {
        self.core.stage.focus().filter(|&id| self.core.stage.is_keyboard_led() && self.core.stage.field(id).is_none())
    }

    fn is_framed(&mut self, id: InstanceId) -> bool {
        self.describe_control(id).shows_focus.unwrap_or(self.core.stage.shows_focus)
    }

    fn note_key(&mut self, stroke: KeyStroke, is_down: bool) {
        self.core.keyboard.set_key(stroke, is_down);
        let (events, method) =
            if is_down { (ClipEvents::KEY_DOWN, "onKeyDown") } else { (ClipEvents::KEY_UP, "onKeyUp") };
        let args = self.with_controller(&[]);
        if let Some(id) = self.keyed_control() {
            self.call_handler(id, method, &args);
        }
        self.tell_all(Device::Keyboard, events, method, &args);
    }

    fn offer_key_press(&mut self, press: u8) -> bool {
        let levels: Vec<_> = self.core.stage.levels().rev().collect();
        let taken = press != 0 && levels.into_iter().any(|level| self.queue_key_press(level, press));
        self.run_queue();
        taken
    }

    /// Tells every clip, and then the listeners of the device's class.
    fn tell_all(&mut self, device: Device, events: ClipEvents, method: &'static str, args: &[Value]) {
        for id in self.core.stage.clips().collect::<Vec<_>>() {
            match device {
                Device::Mouse => self.clip_event(id, events, method),
                // A clip's own key methods are for when it has the focus.
                Device::Keyboard => self.queue_clip_scripts(id, events),
            }
        }
        self.run_queue();
        self.announce(device.class(), method, args);
        self.run_queue();
    }

    pub(crate) fn announce_focus(&mut self, from: Option<InstanceId>, to: Option<InstanceId>) {
        let [old, new] = [from, to]
            .map(|id| Value::or_null(id.filter(|&id| self.core.stage.get(id).is_some()).map(|id| self.object_for(id))));
        let was_moving = std::mem::replace(&mut self.displays.is_moving_focus, true);
        for (id, method, other) in [(from, "onKillFocus", &new), (to, "onSetFocus", &old)] {
            if let Some(id) = id {
                self.call_handler(id, method, &self.with_controller(std::slice::from_ref(other)));
            }
        }
        self.announce("Selection", "onSetFocus", &self.with_controller(&[old, new]));
        self.displays.is_moving_focus = was_moving;
    }

    pub(crate) fn describe_control(&mut self, id: InstanceId) -> Control {
        let object = self.object_or_prototype(id);
        let shows_focus = self.link_for(id).and_then(|link| link.focus_rect);
        let control = self.guarded(self.instance_version(id), |vm| {
            let mut switch = |name| vm.get(object, name).map(|value| (!value.is_undefined()).then(|| vm.truth(&value)));
            Ok(Control {
                enabled: switch("enabled")?,
                hand_cursor: switch("useHandCursor")?,
                tracks_as_menu: switch("trackAsMenu")?,
                tab_enabled: switch("tabEnabled")?,
                tab_children: switch("tabChildren")?,
                focus_enabled: switch("focusEnabled")?,
                hit_area: vm.get(object, "hitArea")?.as_object().and_then(|area| vm.instance(area)),
                shows_focus,
            })
        });
        control.unwrap_or_default()
    }
}
