//! The focus: giving it, and showing it.

use acetate_scene::{BoundsKind, Color, Draw, FillRule, Node, Paint, Path, Rect, Shape};

use super::pointer::{hover, touch};
use super::{Direction, Touch, for_each_controller, next_in_direction, next_tab_stop};
use crate::{Host, InstanceId, Kind, Stage};

/// The width of the yellow frame, in device pixels.
const FRAME_WIDTH: f64 = 3.0;

impl Stage {
    /// The instance that keys go to.
    pub fn focus(&self) -> Option<InstanceId> {
        self.input.focus.filter(|&id| self.get(id).is_some())
    }

    /// Keeps Tab and directions within a clip for as long as that exists, or lets them go anywhere.
    pub fn confine_focus(&mut self, clip: Option<InstanceId>) {
        self.input.confinement = clip;
    }

    /// The clip that a script has confined the current controller's focus to.
    pub fn modal_clip(&self) -> Option<InstanceId> {
        self.input.modal_clip.filter(|&id| self.get(id).is_some())
    }

    /// Confines the current controller's focus, as Scaleform's `setModalClip` does.
    pub fn set_modal_clip(&mut self, clip: Option<InstanceId>) {
        self.input.modal_clip = clip;
    }

    /// Whether the control that has the focus can be seen, and so may be pressed by a gamepad.
    pub fn is_focus_in_sight(&self) -> bool {
        self.focus().is_some_and(|id| self.is_in_sight(id, self.control_box(id)))
    }

    /// Whether the focus is shown, as it is from a key's moving it until the pointer moves.
    pub fn is_keyboard_led(&self) -> bool {
        self.input.is_keyboard_led
    }

    /// Shows the frame around the focus, as a key's moving it does, or hides it.
    pub fn set_keyboard_led(&mut self, is_led: bool) {
        self.input.is_keyboard_led = is_led;
    }

    pub(super) fn is_shown(&self, id: InstanceId) -> bool {
        self.is_running(id) && self.ancestry(id).all(|id| self.node(id).is_some_and(|node| node.visible))
    }

    /// A control's box on the stage. A button's is that of its hit area, which its state does not change.
    pub(super) fn control_box(&self, id: InstanceId) -> Rect {
        let Some(instance) = self.get(id) else { return Rect::EMPTY };
        let world = self.scene.world_matrix(instance.node);
        let bounds = |area| self.scene.bounds(area, world * self.scene[area].content_matrix(), BoundsKind::Drawn);
        let area = self.hit_area(id).map(bounds);
        area.filter(|area| !area.is_empty())
            .unwrap_or_else(|| self.scene.bounds(instance.node, world, BoundsKind::Drawn))
    }

    fn show_frame(&mut self, around: Option<Rect>) {
        if self.input.frame.map(|(_, rect)| rect) == around {
            return;
        }
        if let Some((node, _)) = self.input.frame.take() {
            self.scene.remove(node);
        }
        let Some(rect @ Rect { left, top, right, bottom }) = around else { return };
        let width = FRAME_WIDTH / self.viewport.matrix().a;
        let bars = [
            Rect { right: left + width, ..rect },
            Rect { left: right - width, ..rect },
            Rect { bottom: top + width, ..rect },
            Rect { top: bottom - width, ..rect },
        ];
        let draws =
            bars.map(|bar| Draw::fill(Path::rect(bar), FillRule::NonZero, Paint::Solid(Color::rgb(255, 255, 0))));
        let node = self.scene.add(Node::with_shape(Shape::new(draws.into())));
        self.put_at(self.top(), i32::MAX, node);
        self.input.frame = Some((node, rect));
    }

    /// Drops a focus that is gone or hidden, and puts the frame around one that is not.
    pub fn refresh_focus(host: &mut dyn Host) {
        for_each_controller(host, Self::refresh_current_focus);
    }

    fn refresh_current_focus(host: &mut dyn Host) {
        let stage = host.stage();
        if stage.input.focus.is_some_and(|id| !stage.is_shown(id)) {
            set_focus(host, None);
        }
        let stage = host.stage();
        let framed = stage.input.focus.filter(|&id| stage.input.is_keyboard_led && stage.field(id).is_none());
        let by_default = stage.shows_focus;
        // Flash asks when the focus arrives, so a frame that shows stays until that moves on.
        let settled = stage.input.framed.filter(|_| !stage.extensions.are_enabled);
        let framed = framed.filter(|&id| settled == Some(id) || host.control(id).shows_focus.unwrap_or(by_default));
        let stage = host.stage();
        stage.input.framed = framed;
        stage.show_frame(framed.map(|id| stage.control_box(id)).filter(|rect| !rect.is_empty()));
    }
}

/// Gives the focus to any instance or takes it away, and tells the host.
pub fn set_focus(host: &mut dyn Host, new: Option<InstanceId>) {
    let stage = host.stage();
    let old = std::mem::replace(&mut stage.input.focus, new);
    for (id, has_focus) in [(old, false), (new, true)] {
        if let Some(field) = id.and_then(|id| stage.refresh_field(id)) {
            field.look_mut().has_focus = has_focus;
            field.cancel_composition();
        }
    }
    if old != new {
        host.focus_moved(old, new);
    }
}

/// Gives the focus to an instance as a key or a script does, if it can have it.
pub fn focus(host: &mut dyn Host, id: Option<InstanceId>) -> bool {
    let Some(id) = id else {
        if std::mem::take(&mut host.stage().input.focus_is_hovered) {
            hover(host, None);
        }
        set_focus(host, None);
        return true;
    };
    let stage = host.stage();
    let can_have_it = match stage.get(id).map(|instance| (&instance.kind, stage.parent(id))) {
        Some((Kind::Button(_) | Kind::Field(_), _)) => true,
        Some((Kind::Clip(_), Some(_))) => host.reacts(id) || host.control(id).focus_enabled == Some(true),
        _ => false,
    };
    if can_have_it {
        lead_to(host, id);
    }
    can_have_it
}

fn lead_to(host: &mut dyn Host, id: InstanceId) {
    hover_and_focus(host, id);
    // Flash selects last, and so undoes what a handler of the focus has selected.
    host.stage().select_all(id);
}

fn hover_and_focus(host: &mut dyn Host, id: InstanceId) {
    let stage = host.stage();
    if stage.input.is_down {
        return set_focus(host, Some(id));
    }
    if stage.extensions.disables_focus_rollover {
        stage.input.is_keyboard_led = true;
        return set_focus(host, Some(id));
    }
    (stage.input.is_keyboard_led, stage.input.focus_is_hovered) = (true, true);
    if let Some(old) = stage.input.hovered.take() {
        touch(host, old, Touch::RollOut);
    }
    hover(host, Some(id));
    host.settle();
    set_focus(host, Some(id));
}

/// Moves the focus to the next control, or the one before. Says whether there was one.
pub fn tab(host: &mut dyn Host, backwards: bool) -> bool {
    next_tab_stop(host, backwards).map(|id| lead_to(host, id)).is_some()
}

/// Moves the focus to the nearest control in a direction or, if no control has it, to the first.
/// Says whether it moved.
pub fn move_focus(host: &mut dyn Host, direction: Direction) -> bool {
    next_in_direction(host, direction).map(|id| lead_to(host, id)).is_some()
}

/// Presses and releases the control that has the focus, and says whether there is one.
pub fn activate_focus(host: &mut dyn Host) -> bool {
    let stage = host.stage();
    let Some(id) = stage.focus().filter(|&id| stage.field(id).is_none()) else { return false };
    for event in [Touch::Press, Touch::Release] {
        touch(host, id, event);
        host.settle();
    }
    true
}
