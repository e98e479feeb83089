//! The focus: moving it by Tab and by direction, and showing it.

use acetate_scene::{BoundsKind, Color, Draw, FillRule, Node, Paint, Path, Rect, Shape, twips};

use super::Touch;
use super::pointer::{hover, touch};
use crate::{Host, InstanceId, Kind, Stage};

/// The width of the yellow frame, in device pixels.
const FRAME_WIDTH: f64 = 3.0;

/// A way for the focus to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the top of the screen.
    Up,
    /// Towards its bottom.
    Down,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Stage {
    /// The instance that keys go to.
    pub fn focus(&self) -> Option<InstanceId> {
        self.input.focus.filter(|&id| self.get(id).is_some())
    }

    /// Keeps Tab and directions within a clip for as long as that exists, or lets them go anywhere.
    pub fn confine_focus(&mut self, clip: Option<InstanceId>) {
        self.input.confinement = clip;
    }

    /// Whether the focus is shown, as it is from a key's moving it until the pointer moves.
    pub fn is_keyboard_led(&self) -> bool {
        self.input.is_keyboard_led
    }

    /// Shows the frame around the focus, as a key's moving it does, or hides it.
    pub fn set_keyboard_led(&mut self, is_led: bool) {
        self.input.is_keyboard_led = is_led;
    }

    fn is_shown(&self, id: InstanceId) -> bool {
        self.is_running(id) && self.ancestry(id).all(|id| self.node(id).is_some_and(|node| node.visible))
    }

    /// A control's box on the stage. A button's is that of its hit area, which its state does not change.
    fn control_box(&self, id: InstanceId) -> Rect {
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
        let stage = host.stage();
        if stage.input.focus.is_some_and(|id| !stage.is_shown(id)) {
            set_focus(host, None);
        }
        let stage = host.stage();
        let framed = stage.input.focus.filter(|&id| stage.input.is_keyboard_led && stage.field(id).is_none());
        let by_default = stage.shows_focus;
        let framed = framed.filter(|&id| host.control(id).shows_focus.unwrap_or(by_default));
        let stage = host.stage();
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
        }
    }
    if old != new {
        host.focus_moved(old, new);
    }
}

/// Gives the focus to an instance as a key or a script does, if it can have it.
pub fn focus(host: &mut dyn Host, id: Option<InstanceId>) -> bool {
    let Some(id) = id else {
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
    let stage = host.stage();
    stage.select_all(id);
    if stage.input.is_down {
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

/// The controls that keys can reach, in the order of the display list, with their boxes.
fn stops(host: &mut dyn Host) -> Vec<(InstanceId, Rect)> {
    let stage = host.stage();
    stage.refresh_fields();
    let confinement = stage.input.confinement.filter(|&clip| stage.is_shown(clip));
    let mut pending: Vec<_> = confinement.map_or_else(|| stage.levels().rev().collect(), |clip| vec![clip]);
    let mut stops = Vec::new();
    while let Some(id) = pending.pop() {
        let stage = host.stage();
        let Some(instance) = stage.get(id).filter(|it| stage.is_running(id) && stage.scene[it.node].visible) else {
            continue;
        };
        let has_index = instance.tab_index.is_some();
        let is_clip = stage.clip(id).is_some();
        let is_root = stage.parent(id).is_none();
        let by_default = match &instance.kind {
            Kind::Field(live) if live.field.rules().editable => true,
            Kind::Button(_) => true,
            Kind::Clip(_) => has_index || host.reacts(id),
            _ => continue,
        };
        let control = host.control(id);
        let stage = host.stage();
        if control.tab_enabled.unwrap_or(by_default) && control.enabled != Some(false) && !is_root {
            stops.push((id, stage.control_box(id)));
        }
        if is_clip && control.tab_children != Some(false) {
            pending.extend(stage.children(id).rev());
        }
    }
    stops
}

/// Moves the focus to the next control, or the one before. Says whether there was one.
pub fn tab(host: &mut dyn Host, backwards: bool) -> bool {
    next_tab_stop(host, backwards).map(|id| lead_to(host, id)).is_some()
}

/// The control after the one that has the focus, or the one before.
pub fn next_tab_stop(host: &mut dyn Host, backwards: bool) -> Option<InstanceId> {
    let mut stops = stops(host);
    let stage = host.stage();
    let index = |&(id, _): &(InstanceId, Rect)| stage.get(id)?.tab_index.filter(|&index| index != -1);
    if stops.iter().any(|stop| index(stop).is_some()) {
        stops.retain(|stop| index(stop).is_some());
        stops.sort_by_key(index);
    } else {
        // Flash sweeps the stage with a slanted line, and of two controls on it visits only one.
        let sweep = |(_, rect): &(InstanceId, Rect)| ((6.0 * rect.top + rect.left) * twips::PER_PIXEL).round() as i64;
        stops.sort_by_key(sweep);
        stops.dedup_by_key(|stop| sweep(stop));
    }
    if backwards {
        stops.reverse();
    }
    let after = stops.iter().position(|&(id, _)| Some(id) == stage.focus()).and_then(|at| stops.get(at + 1));
    after.or(stops.first()).map(|&(id, _)| id)
}

/// Moves the focus to the nearest control in a direction or, if no control has it, to the first.
/// Says whether it moved.
pub fn move_focus(host: &mut dyn Host, direction: Direction) -> bool {
    next_in_direction(host, direction).map(|id| lead_to(host, id)).is_some()
}

/// The control that [`move_focus`] would go to.
pub fn next_in_direction(host: &mut dyn Host, direction: Direction) -> Option<InstanceId> {
    let stops = stops(host);
    let focus = host.stage().focus();
    let Some(&(_, from)) = stops.iter().find(|&&(id, _)| Some(id) == focus) else { return next_tab_stop(host, false) };
    // Each box is turned so that the direction points to the right.
    let turned = |Rect { left, top, right, bottom }| match direction {
        Direction::Right => Rect::new(left, top, right, bottom),
        Direction::Left => Rect::new(-right, top, -left, bottom),
        Direction::Down => Rect::new(top, left, bottom, right),
        Direction::Up => Rect::new(-bottom, left, -top, right),
    };
    let from = turned(from);
    let ahead =
        stops.iter().map(|&(id, rect)| (id, turned(rect))).filter(|(_, to)| to.left > (from.left + from.right) / 2.0);
    // Being out of line counts for more than being far, so that focus keeps to its row or column.
    let cost = |to: &Rect| {
        let sideways = (to.top - from.bottom).max(from.top - to.bottom).max(0.0);
        (to.left - from.right).max(0.0) + 4.0 * sideways + (to.top + to.bottom - from.top - from.bottom).abs() / 100.0
    };
    ahead.min_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1))).map(|(id, _)| id)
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
