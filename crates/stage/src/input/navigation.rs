//! Where the focus goes next, by Tab and by direction.

use acetate_scene::{Rect, twips};

use crate::{Host, InstanceId, Kind, Stage, key};

/// A control that keys can reach, and its box on the stage.
type Stop = (InstanceId, Rect);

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

/// A key that moves the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FocusMove {
    /// Tab.
    Next,
    /// Tab with Shift.
    Previous,
    /// An arrow.
    Towards(Direction),
}

impl FocusMove {
    /// What a key does, by Flash's code for it.
    pub fn of_key(code: u8, shift: bool) -> Option<Self> {
        Some(match code {
            key::TAB if shift => Self::Previous,
            key::TAB => Self::Next,
            key::UP => Self::Towards(Direction::Up),
            key::DOWN => Self::Towards(Direction::Down),
            key::LEFT => Self::Towards(Direction::Left),
            key::RIGHT => Self::Towards(Direction::Right),
            _ => return None,
        })
    }

    /// What Scaleform's scripts call it, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "tab" => Self::Next,
            "shifttab" => Self::Previous,
            "up" => Self::Towards(Direction::Up),
            "down" => Self::Towards(Direction::Down),
            "left" => Self::Towards(Direction::Left),
            "right" => Self::Towards(Direction::Right),
            _ => return None,
        })
    }
}

/// How the next control is sought. By default it is as Flash's keys do.
#[derive(Clone, Copy, Debug, Default)]
pub struct FocusSearch {
    /// Where to start, in place of the focus.
    pub from: Option<InstanceId>,
    /// The clip to look in.
    pub within: Option<InstanceId>,
    /// Whether a direction that leads nowhere comes in again from the far side.
    pub wraps: bool,
    /// Whether clips with `focusEnabled` count.
    pub takes_focus_enabled: bool,
    /// Whether controls that are transparent, masked out or off the screen are passed over.
    pub skips_unseen: bool,
}

impl FocusSearch {
    /// As a gamepad does.
    pub fn in_sight() -> Self {
        Self { skips_unseen: true, ..Self::default() }
    }
}

/// The control that a key would give the focus to. From nowhere, that is the first.
pub fn find_focus(host: &mut dyn Host, key: FocusMove, search: &FocusSearch) -> Option<InstanceId> {
    let stops = stops(host, search);
    let stage = host.stage();
    let from = search.from.or(stage.focus());
    let FocusMove::Towards(direction) = key else {
        return in_tab_order(stage, stops, from, key == FocusMove::Previous);
    };
    let Some(&(_, start)) = stops.iter().find(|&&(id, _)| Some(id) == from) else {
        return in_tab_order(stage, stops, None, false);
    };
    let wrapped = || nearest(&stops, start, direction, true).filter(|&id| search.wraps && Some(id) != from);
    nearest(&stops, start, direction, false).or_else(wrapped)
}

/// The control after the one that has the focus, or the one before.
pub fn next_tab_stop(host: &mut dyn Host, backwards: bool) -> Option<InstanceId> {
    find_focus(host, if backwards { FocusMove::Previous } else { FocusMove::Next }, &FocusSearch::default())
}

/// The nearest control in a direction that can be seen.
pub fn next_in_direction(host: &mut dyn Host, direction: Direction) -> Option<InstanceId> {
    find_focus(host, FocusMove::Towards(direction), &FocusSearch::in_sight())
}

/// The controls that keys can reach, in the order of the display list, with their boxes.
fn stops(host: &mut dyn Host, search: &FocusSearch) -> Vec<Stop> {
    let stage = host.stage();
    stage.refresh_fields();
    let containers = [search.within, stage.input.modal_clip, stage.input.confinement];
    let confinement = containers.into_iter().flatten().find(|&clip| stage.is_shown(clip));
    let group_bit = 1 << stage.focus_group(stage.controller());
    let mut pending: Vec<_> = confinement.map_or_else(|| stage.levels().rev().collect(), |clip| vec![clip]);
    let mut stops = Vec::new();
    while let Some(id) = pending.pop() {
        let stage = host.stage();
        let Some(instance) = stage.get(id).filter(|it| stage.is_running(id) && stage.scene[it.node].visible) else {
            continue;
        };
        if instance.extensions.barred_focus_groups & group_bit != 0 {
            continue;
        }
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
        let by_default = by_default || (search.takes_focus_enabled && control.focus_enabled == Some(true));
        if control.tab_enabled.unwrap_or(by_default) && control.enabled != Some(false) && !is_root {
            stops.push((id, stage.control_box(id)));
        }
        if is_clip && control.tab_children != Some(false) {
            pending.extend(stage.children(id).rev());
        }
    }
    let stage = host.stage();
    stops.retain(|&(id, area)| !search.skips_unseen || stage.is_in_sight(id, area));
    stops
}

fn in_tab_order(stage: &Stage, mut stops: Vec<Stop>, from: Option<InstanceId>, backwards: bool) -> Option<InstanceId> {
    let index = |&(id, _): &Stop| stage.get(id)?.tab_index.filter(|&index| index != -1);
    if stops.iter().any(|stop| index(stop).is_some()) {
        stops.retain(|stop| index(stop).is_some());
        stops.sort_by_key(index);
    } else {
        // Flash sweeps the stage with a slanted line, and of two controls on it visits only one.
        let sweep = |(_, rect): &Stop| ((6.0 * rect.top + rect.left) * twips::PER_PIXEL).round() as i64;
        stops.sort_by_key(sweep);
        stops.dedup_by_key(|stop| sweep(stop));
    }
    if backwards {
        stops.reverse();
    }
    let after = stops.iter().position(|&(id, _)| Some(id) == from).and_then(|at| stops.get(at + 1));
    after.or(stops.first()).map(|&(id, _)| id)
}

fn nearest(stops: &[Stop], from: Rect, direction: Direction, from_far_side: bool) -> Option<InstanceId> {
    // Each box is turned so that the direction points to the right.
    let turned = |Rect { left, top, right, bottom }| match direction {
        Direction::Right => Rect::new(left, top, right, bottom),
        Direction::Left => Rect::new(-right, top, -left, bottom),
        Direction::Down => Rect::new(top, left, bottom, right),
        Direction::Up => Rect::new(-bottom, left, -top, right),
    };
    let mut from = turned(from);
    if from_far_side {
        let start = stops.iter().map(|&(_, rect)| turned(rect).left).fold(f64::INFINITY, f64::min) - 1.0;
        from = Rect { left: start, right: start, ..from };
    }
    let ahead =
        stops.iter().map(|&(id, rect)| (id, turned(rect))).filter(|(_, to)| to.left > (from.left + from.right) / 2.0);
    // Being out of line counts for more than being far, so that focus keeps to its row or column.
    let cost = |to: &Rect| {
        let sideways = (to.top - from.bottom).max(from.top - to.bottom).max(0.0);
        (to.left - from.right).max(0.0) + 4.0 * sideways + (to.top + to.bottom - from.top - from.bottom).abs() / 100.0
    };
    ahead.min_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1))).map(|(id, _)| id)
}
