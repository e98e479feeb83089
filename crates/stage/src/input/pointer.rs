//! The pointer: what it hovers over, presses and drags.

use acetate_scene::{Point, Rect, twips};

use super::picking::control_at;
use super::{Cursor, Drag, Touch, focus};
use crate::{ButtonState, Event, Host, InstanceId, Model, Stage, goto, set_button_state};

impl Stage {
    /// Where the pointer is on the stage, or last was.
    pub fn pointer_position(&self) -> Point {
        self.input.position
    }

    /// Puts the pointer at a point of the viewport, or takes it away. [`follow_pointer`] acts on that.
    pub fn place_pointer(&mut self, point: Option<Point>) {
        self.input.has_moved |= point.is_none_or(|point| !self.is_pointer_at(point));
        self.input.position = point.map_or(self.input.position, |point| self.to_stage(point));
        (self.input.is_inside, self.input.is_keyboard_led) = (point.is_some(), false);
    }

    /// Whether the pointer is at this point of the viewport.
    pub fn is_pointer_at(&self, point: Point) -> bool {
        self.input.is_inside && self.input.position == self.to_stage(point)
    }

    fn movie_version(&self, id: InstanceId) -> u8 {
        self.instances[id].definition.movie.library.header().version
    }

    pub(super) fn to_stage(&self, point: Point) -> Point {
        self.viewport.matrix().inverse().unwrap_or_default().apply(point)
    }

    /// A button that a keyframe has placed anew takes over from the one that it replaces, without events.
    fn pass_on_to(&mut self, id: InstanceId) -> Option<ButtonState> {
        let placement = self.get(id).map(|it| (self.scene[it.node].depth, it.definition.id));
        let [hovered, pressed] =
            [self.input.hovered, self.input.pressed].map(|old| old.is_some_and(|old| self.get(old).is_none()));
        let input = &mut self.input;
        if std::mem::replace(&mut input.last_hovered, placement) != placement {
            return None;
        }
        input.pressed = if pressed { Some(id) } else { input.pressed };
        input.hovered = if hovered { Some(id) } else { input.hovered };
        hovered.then_some(if pressed { ButtonState::Down } else { ButtonState::Over })
    }

    /// The control that has captured the pointer, or else the one under it.
    pub fn pointer_target(&self) -> Option<InstanceId> {
        if self.input.is_down { self.input.pressed } else { self.input.hovered }
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        self.input.cursor
    }

    /// Sets the shape of the pointer, for an engine that follows the pointer itself.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.input.cursor = cursor;
    }

    /// Whether the pointer is inside the viewport.
    pub fn has_pointer(&self) -> bool {
        self.input.is_inside
    }

    /// The clip that follows the pointer.
    pub fn dragged(&self) -> Option<InstanceId> {
        self.input.drag.map(|drag| drag.clip)
    }

    /// Makes a clip follow the pointer, within `bounds` of its parent's space.
    pub fn start_drag(&mut self, clip: InstanceId, locks_centre: bool, bounds: Option<Rect>) {
        let Some(node) = self.get(clip).map(|instance| instance.node) else { return };
        let (world, pointer) = (self.scene.parent_world_matrix(node) * self.scene[node].matrix, self.input.position);
        let offset =
            if locks_centre { Point::default() } else { Point::new(world.tx - pointer.x, world.ty - pointer.y) };
        self.input.drag = Some(Drag { clip, offset, bounds });
    }

    /// Lets go of the clip that follows the pointer.
    pub fn stop_drag(&mut self) {
        self.drag_along();
        self.input.drag = None;
    }

    /// The clip that this one was over when it was last dragged.
    pub fn drop_target(&self, clip: InstanceId) -> Option<InstanceId> {
        self.input.dropped.filter(|&(dragged, target)| dragged == clip && self.get(target).is_some()).map(|it| it.1)
    }

    /// Moves the clip that is being dragged to the pointer.
    pub fn drag_along(&mut self) {
        let Some(Drag { clip, offset, bounds }) = self.input.drag else { return };
        let Some(instance) = self.instances.get_mut(clip) else { return self.input.drag = None };
        instance.transformed_by_script = true;
        let (node, pointer) = (instance.node, self.input.position);
        let to_parent = self.scene.parent_world_matrix(node).inverse().unwrap_or_default();
        let Point { x, y } = to_parent.apply(Point::new(pointer.x + offset.x, pointer.y + offset.y));
        let place = bounds.map_or([x, y], |it| [x.max(it.left).min(it.right), y.max(it.top).min(it.bottom)]);
        let matrix = &mut self.scene[node].matrix;
        [matrix.tx, matrix.ty] = place.map(|pixels| (pixels * twips::PER_PIXEL).round() / twips::PER_PIXEL);
        let target = match self.instances[clip].model {
            Model::Avm1 => self.clip_at(pointer, clip),
            Model::Avm2 => self.artwork_at(pointer, clip),
        };
        self.input.dropped = target.map(|target| (clip, target));
    }

    /// The [`Event::Link`] for the link of a field that is under the pointer, if any.
    pub fn link_under_pointer(&self, id: InstanceId) -> Option<Event> {
        let format = self.field(id)?.field.format_at(self.to_local(id, self.input.position)?)?;
        (!format.url.is_empty()).then(|| Event::Link { url: format.url.to_string(), window: format.target.to_string() })
    }
}

/// Shows a control's picture for what has happened to it, and tells the host.
pub fn touch(host: &mut dyn Host, id: InstanceId, touch: Touch) {
    if !host.stage().is_running(id) || host.stage().field(id).is_some() {
        return;
    }
    if host.control(id).enabled == Some(false) {
        return set_button_state(host, id, ButtonState::Up);
    }
    let (state, label) = match touch {
        Touch::DragOut if tracks_as_menu(host, id) => (ButtonState::Up, "_up"),
        Touch::RollOut | Touch::ReleaseOutside => (ButtonState::Up, "_up"),
        Touch::RollOver | Touch::Release | Touch::DragOut => (ButtonState::Over, "_over"),
        Touch::Press | Touch::DragOver => (ButtonState::Down, "_down"),
    };
    let stage = host.stage();
    if let Some(button) = stage.button(id).map(|button| button.definition().clone()) {
        let cue = match touch {
            Touch::RollOver => &button.sounds.roll_over,
            Touch::RollOut | Touch::ReleaseOutside => &button.sounds.roll_out,
            Touch::Press => &button.sounds.press,
            Touch::Release => &button.sounds.release,
            Touch::DragOver | Touch::DragOut => &None,
        };
        cue.iter().for_each(|cue| stage.cue_sound(id, cue));
        set_button_state(host, id, state);
    } else if let Some(frame) = stage.clip(id).and_then(|clip| clip.timeline().find_label(label))
        && host.reacts(id)
    {
        goto(host, id, frame, false);
    }
    host.event(id, Event::Touch(touch));
}

fn tracks_as_menu(host: &mut dyn Host, id: InstanceId) -> bool {
    let by_definition = host.stage().button(id).is_some_and(|button| button.definition().track_as_menu);
    host.control(id).tracks_as_menu.unwrap_or(by_definition)
}

/// Makes a control the one under the pointer.
pub(super) fn hover(host: &mut dyn Host, new: Option<InstanceId>) {
    let input = &mut host.stage().input;
    let (old, is_down, pressed) = (std::mem::replace(&mut input.hovered, new), input.is_down, input.pressed);
    if old == new {
        return;
    }
    for (id, when_up, when_down) in [(old, Touch::RollOut, Touch::DragOut), (new, Touch::RollOver, Touch::DragOver)] {
        match id {
            Some(id) if !is_down => touch(host, id, when_up),
            Some(id) if pressed == Some(id) || tracks_as_menu(host, id) => touch(host, id, when_down),
            _ => {}
        }
    }
}

/// Acts on where the pointer is. Call it when that has moved, and when the stage has changed beneath it.
pub fn follow_pointer(host: &mut dyn Host) {
    let stage = host.stage();
    stage.drag_along();
    let moved = std::mem::take(&mut stage.input.has_moved);
    stage.input.focus_is_hovered &= !moved;
    if stage.input.focus_is_hovered || !(moved || stage.input.is_inside) {
        return;
    }
    stage.refresh_fields();
    if let Some(field) = stage.input.pressed.filter(|_| moved) {
        stage.point_in_field(field, false);
    }
    let (position, is_inside) = (stage.input.position, stage.input.is_inside);
    let over = if is_inside { control_at(host, position) } else { None };
    if let Some((id, state)) = over.and_then(|id| Some((id, host.stage().pass_on_to(id)?))) {
        set_button_state(host, id, state);
    }
    hover(host, over);
    let cursor = host.stage().pointer_target().map_or(Cursor::Arrow, |id| {
        let control = host.control(id);
        let stage = host.stage();
        match stage.field(id) {
            Some(_) if stage.link_under_pointer(id).is_some() => Cursor::Hand,
            Some(_) => Cursor::Text,
            None if control.enabled == Some(false) || control.hand_cursor == Some(false) => Cursor::Arrow,
            None => Cursor::Hand,
        }
    });
    host.stage().input.cursor = cursor;
    host.settle();
}

/// The pointer's button has gone down.
pub fn press(host: &mut dyn Host) {
    let input = &mut host.stage().input;
    (input.is_keyboard_led, input.focus_is_hovered) = (false, false);
    follow_pointer(host);
    let stage = host.stage();
    let pressed = stage.input.hovered;
    (stage.input.is_down, stage.input.pressed) = (true, pressed);
    // A click gives the focus to text alone, and takes it from text alone.
    let field = pressed.filter(|&id| stage.field(id).is_some_and(|live| live.field.rules().selectable));
    // From SWF 9 on, a field that takes typing keeps it until another field is clicked.
    let is_kept = stage.wants_text() && stage.focus().is_some_and(|id| stage.movie_version(id) >= 9);
    if field.is_some() || (!is_kept && stage.focus().is_some_and(|id| stage.field(id).is_some())) {
        focus::set_focus(host, field);
    }
    if let Some(id) = pressed {
        let had_focus = host.stage().focus() == pressed;
        host.stage().point_in_field(id, true);
        touch(host, id, Touch::Press);
        host.settle();
        // A control that takes the focus as it is pressed is pressed again. Flash MX's combo box counts on that.
        if !had_focus && host.stage().focus() == pressed {
            touch(host, id, Touch::Press);
        }
    }
    host.settle();
}

/// The pointer's button has gone up.
pub fn release(host: &mut dyn Host) {
    follow_pointer(host);
    let input = &mut host.stage().input;
    if !std::mem::take(&mut input.is_down) {
        return;
    }
    let (pressed, hovered) = (input.pressed.take(), input.hovered);
    if let Some(id) = pressed.filter(|_| pressed != hovered)
        && !tracks_as_menu(host, id)
    {
        touch(host, id, Touch::ReleaseOutside);
    }
    if let Some(id) = hovered {
        let is_release = pressed == hovered || tracks_as_menu(host, id);
        touch(host, id, if is_release { Touch::Release } else { Touch::RollOver });
        if let Some(link) = host.stage().link_under_pointer(id).filter(|_| is_release) {
            host.event(id, link);
        }
    }
    host.settle();
    follow_pointer(host);
}
