//! The pointer: what it is over, what it has pressed, and the events of each change.

use acetate_avm2::{Result, Shared, Value, Vm};
use acetate_scene::Point;
use acetate_stage::{Cursor, InstanceId, MOST_CONTROLLERS, Touch, key};

use super::{focus, object_or_stage};
use crate::display::{self, Interactivity};
use crate::engine::with_stage;
use crate::events::{Flow, MOUSE_EVENT, dispatch, emit, will_trigger};
use crate::loading;
use crate::scaleform::new_input_event;

/// Two clicks within this many milliseconds, and this many pixels, are a double click.
const DOUBLE_CLICK_TIME: f64 = 500.0;
const DOUBLE_CLICK_DISTANCE: f64 = 2.0;

/// A target of `None` is the stage.
#[derive(Default)]
struct Pointer {
    hovered: Option<InstanceId>,
    pressed: Option<InstanceId>,
    is_down: bool,
    last_click: Option<Click>,
    /// The last button other than the left to go down, and its target.
    other_press: Option<(u8, Option<InstanceId>)>,
}

#[derive(Clone, Copy)]
struct Click {
    target: Option<InstanceId>,
    time: f64,
    position: Point,
}

/// One for each controller.
#[derive(Default)]
struct Pointers([Pointer; MOST_CONTROLLERS as usize]);

impl Shared for Pointers {}

/// The current controller's.
fn pointer(vm: &mut Vm) -> &mut Pointer {
    let controller = usize::from(vm.core.stage.controller());
    &mut vm.shared::<Pointers>().0[controller]
}

/// One mouse event to send.
#[derive(Clone, Copy)]
struct MouseEvent {
    kind: &'static str,
    flow: Flow,
    related: Option<InstanceId>,
    wheel_lines: i32,
    /// The left is 0.
    button: u8,
}

impl MouseEvent {
    fn bubbling(kind: &'static str) -> Self {
        Self { kind, flow: Flow::Bubbling, related: None, wheel_lines: 0, button: 0 }
    }

    fn send(self, vm: &mut Vm, target: Option<InstanceId>) -> Result<()> {
        let object = object_or_stage(vm, target)?;
        // Static text that can be selected keeps the pointer to itself.
        if target.is_some_and(|id| vm.core.stage.was_static_text(id)) || !will_trigger(vm, object, self.kind) {
            return Ok(());
        }
        let space = display::instance(vm, object)?;
        let local = vm.core.stage.local_pointer(space);
        let related: Value = self.related.and_then(|id| display::object_of(vm, id)).into();
        let is_down = pointer(vm).is_down;
        let keyboard = &vm.core.keyboard;
        let properties = [
            local.x.into(),
            local.y.into(),
            related,
            keyboard.control().into(),
            keyboard.is_down(key::ALT).into(),
            keyboard.shift().into(),
            is_down.into(),
            self.wheel_lines.into(),
        ];
        let event = new_input_event(vm, &MOUSE_EVENT, self.kind, self.flow, &properties)?;
        if vm.core.stage.extensions.are_enabled {
            vm.set_field(event, "buttonIdx", self.button)?;
        }
        dispatch(vm, object, event).map(drop)
    }
}

fn pick(vm: &mut Vm) -> Option<InstanceId> {
    let container = display::stage_instance(vm);
    let stage = &mut vm.core.stage;
    if !stage.has_pointer() {
        return None;
    }
    stage.refresh_drawings();
    stage.refresh_fields();
    let target = stage.pointer_target_at(container, stage.pointer_position());
    target.filter(|&target| target != container)
}

/// Acts on where the pointer is. Call it when that has moved, and when the stage has changed beneath it.
pub fn follow_pointer(vm: &mut Vm) -> Result<()> {
    vm.core.stage.drag_along();
    let new = pick(vm);
    let old = std::mem::replace(&mut pointer(vm).hovered, new);
    if old != new {
        let old = old.filter(|&old| vm.core.stage.is_on_stage(old));
        cross(vm, old, new)?;
    }
    let cursor = new.map_or(Cursor::Arrow, |id| cursor_over(vm, id));
    vm.core.stage.set_cursor(cursor);
    Ok(())
}

/// The pointer has gone from one target to another. The containers around both hear no roll.
fn cross(vm: &mut Vm, old: Option<InstanceId>, new: Option<InstanceId>) -> Result<()> {
    let stage = display::stage_instance(vm);
    let lineage = |id: Option<InstanceId>| -> Vec<_> {
        id.into_iter().flat_map(|id| vm.core.stage.ancestry(id)).filter(|&id| id != stage).collect()
    };
    let (left, entered) = (lineage(old), lineage(new));
    let Pointer { is_down, pressed, .. } = *pointer(vm);
    let is_held = |id| is_down && pressed == Some(id);
    if let Some(old) = old {
        show(vm, old, if is_held(old) { Touch::DragOut } else { Touch::RollOut })?;
        MouseEvent { related: new, ..MouseEvent::bubbling("mouseOut") }.send(vm, Some(old))?;
    }
    for &id in left.iter().filter(|id| !entered.contains(id)) {
        MouseEvent { related: new, flow: Flow::Direct, ..MouseEvent::bubbling("rollOut") }.send(vm, Some(id))?;
    }
    for &id in entered.iter().filter(|id| !left.contains(id)) {
        MouseEvent { related: old, flow: Flow::Direct, ..MouseEvent::bubbling("rollOver") }.send(vm, Some(id))?;
    }
    if let Some(new) = new {
        if is_held(new) || !is_down {
            show(vm, new, if is_down { Touch::DragOver } else { Touch::RollOver })?;
        }
        MouseEvent { related: old, ..MouseEvent::bubbling("mouseOver") }.send(vm, Some(new))?;
    }
    Ok(())
}

/// Gives a button, or a clip in button mode, its picture and its sound for what has happened.
fn show(vm: &mut Vm, id: InstanceId, touch: Touch) -> Result<()> {
    let in_button_mode = vm.core.stage.ancestry(id).find(|&id| display::is_in_button_mode(vm, id));
    let control = vm.core.stage.button(id).map(|_| id).or(in_button_mode);
    control.map_or(Ok(()), |control| with_stage(vm, |host| acetate_stage::touch(host, control, touch)))
}

fn cursor_over(vm: &Vm, id: InstanceId) -> Cursor {
    let stage = &vm.core.stage;
    match stage.field(id) {
        Some(_) if stage.link_under_pointer(id).is_some() => Cursor::Hand,
        Some(live) if live.field.rules().selectable => Cursor::Text,
        Some(_) => Cursor::Arrow,
        None => {
            let button =
                stage.ancestry(id).find(|&id| stage.button(id).is_some() || display::is_in_button_mode(vm, id));
            let control = button.map(|button| display::control_of(vm, button));
            let has_hand = control.is_some_and(|it| it.enabled != Some(false) && it.hand_cursor != Some(false));
            if has_hand { Cursor::Hand } else { Cursor::Arrow }
        }
    }
}

/// Whether a target is a control, so that a game should not act on the pointer as well. Mere artwork
/// is a target too, but a HUD must not swallow the clicks that fall on it.
fn is_control(vm: &mut Vm, target: Option<InstanceId>) -> bool {
    let Some(target) = target else { return false };
    let stage = &vm.core.stage;
    let is_built_in = stage.button(target).is_some() || cursor_over(vm, target) != Cursor::Arrow;
    let inside_root = |&id: &InstanceId| Some(id) != stage.main_timeline() && stage.parent(id).is_some();
    let objects: Vec<_> =
        stage.ancestry(target).take_while(inside_root).filter_map(|id| display::object_of(vm, id)).collect();
    let listens = |&object: &_| {
        ["click", "mouseDown", "mouseUp"].iter().any(|kind| crate::events::has_listener(vm, object, kind))
    };
    is_built_in || objects.iter().any(listens)
}

/// The control that has captured the pointer, or else the one under it, takes an event.
fn is_taken(vm: &mut Vm) -> bool {
    let Pointer { hovered, pressed, is_down, .. } = *pointer(vm);
    is_control(vm, if is_down { pressed } else { hovered })
}

pub(super) fn move_to(vm: &mut Vm, point: Option<Point>) -> Result<bool> {
    let has_left = point.is_none() && vm.core.stage.has_pointer();
    let has_moved = point.is_some_and(|point| !vm.core.stage.is_pointer_at(point));
    vm.core.stage.place_pointer(point);
    if let Some(field) = pointer(vm).pressed.filter(|_| has_moved) {
        vm.core.stage.point_in_field(field, false);
    }
    if has_moved {
        vm.core.stage.drag_along();
        let target = pick(vm);
        MouseEvent::bubbling("mouseMove").send(vm, target)?;
    }
    follow_pointer(vm)?;
    if has_left {
        let stage = display::stage_object(vm)?;
        emit(vm, stage, "mouseLeave")?;
    }
    Ok(is_taken(vm))
}

pub(super) fn press(vm: &mut Vm, point: Point) -> Result<bool> {
    // A movie that has arrived is there to be pressed, though its first frame is yet to run.
    loading::construct_arrivals(vm)?;
    move_to(vm, Some(point))?;
    let pointer = self::pointer(vm);
    let target = pointer.hovered;
    pointer.pressed = target;
    pointer.is_down = true;
    vm.core.keyboard.set_pointer_button(0, true);
    let is_taken = is_taken(vm);
    focus::follow_press(vm, target)?;
    if let Some(target) = target {
        vm.core.stage.point_in_field(target, true);
        show(vm, target, Touch::Press)?;
    }
    MouseEvent::bubbling("mouseDown").send(vm, target)?;
    Ok(is_taken)
}

pub(super) fn release(vm: &mut Vm, point: Point) -> Result<bool> {
    let is_taken = move_to(vm, Some(point))?;
    vm.core.keyboard.set_pointer_button(0, false);
    let pointer = self::pointer(vm);
    let was_down = std::mem::take(&mut pointer.is_down);
    let pressed = pointer.pressed.take();
    let target = pointer.hovered;
    if let Some(target) = target {
        show(vm, target, if pressed == Some(target) { Touch::Release } else { Touch::RollOver })?;
    }
    MouseEvent::bubbling("mouseUp").send(vm, target)?;
    if was_down && pressed == target {
        click(vm, target)?;
    } else if let Some(pressed) = pressed {
        show(vm, pressed, Touch::ReleaseOutside)?;
        MouseEvent::bubbling("releaseOutside").send(vm, Some(pressed))?;
    }
    follow_pointer(vm)?;
    Ok(is_taken)
}

/// Flash has events of their own for the right and the middle button. Scaleform has the left's, with a number.
pub(super) fn work_other_button(vm: &mut Vm, point: Point, button: u8, is_down: bool) -> Result<bool> {
    let is_taken = move_to(vm, Some(point))?;
    vm.core.keyboard.set_pointer_button(button, is_down);
    let [down, up, click] = match button {
        _ if vm.core.stage.extensions.are_enabled => ["mouseDown", "mouseUp", "click"],
        1 => ["rightMouseDown", "rightMouseUp", "rightClick"],
        2 => ["middleMouseDown", "middleMouseUp", "middleClick"],
        _ => return Ok(is_taken),
    };
    let target = pointer(vm).hovered;
    let press = std::mem::replace(&mut pointer(vm).other_press, is_down.then_some((button, target)));
    let event = |kind| MouseEvent { button, ..MouseEvent::bubbling(kind) };
    event(if is_down { down } else { up }).send(vm, target)?;
    if !is_down && press == Some((button, target)) {
        event(click).send(vm, target)?;
    }
    Ok(is_taken)
}

fn click(vm: &mut Vm, target: Option<InstanceId>) -> Result<()> {
    let click = Click { target, time: vm.core.clock.now(), position: vm.core.stage.pointer_position() };
    let object = object_or_stage(vm, target)?;
    let wants_double = vm.state::<Interactivity>(object).is_some_and(|set| set.takes_double_clicks);
    let last_click = &mut pointer(vm).last_click;
    let is_double = wants_double && last_click.is_some_and(|first| first.pairs_with(click));
    *last_click = (!is_double).then_some(click);
    if let Some((field, link)) = target.and_then(|id| Some((id, vm.core.stage.link_under_pointer(id)?))) {
        with_stage(vm, |host| host.event(field, link))?;
    }
    MouseEvent::bubbling(if is_double { "doubleClick" } else { "click" }).send(vm, target)
}

impl Click {
    fn pairs_with(self, second: Self) -> bool {
        let distance = (self.position.x - second.position.x).abs().max((self.position.y - second.position.y).abs());
        self.target == second.target
            && second.time - self.time <= DOUBLE_CLICK_TIME
            && distance <= DOUBLE_CLICK_DISTANCE
    }
}

/// Clicks the control that has the focus, and says whether there is one.
pub(super) fn click_focus(vm: &mut Vm) -> Result<bool> {
    let stage = &vm.core.stage;
    let Some(id) = stage.focus().filter(|&id| stage.field(id).is_none()) else { return Ok(false) };
    MouseEvent::bubbling("click").send(vm, Some(id)).map(|()| true)
}

pub(super) fn turn_wheel(vm: &mut Vm, lines: i32) -> Result<bool> {
    let target = pointer(vm).hovered;
    MouseEvent { wheel_lines: lines, ..MouseEvent::bubbling("mouseWheel") }.send(vm, target)?;
    if let Some((id, object)) = target.and_then(|id| Some((id, display::object_of(vm, id)?)))
        && vm.core.stage.field(id).is_some()
        && vm.get(object, "mouseWheelEnabled")?.is_truthy()
    {
        let line = vm.get(object, "scrollV")?;
        let line = vm.to_int(line)?.saturating_sub(lines);
        vm.set(object, "scrollV", line)?;
    }
    Ok(is_taken(vm))
}
