//! The mouse and touches. This runs between Bevy's finding of all that is under a pointer and its choice of what is
//! hovered, so a movie blocks what lies behind it just where it has a control.

use acetate::{Input, Point};
use bevy::camera::NormalizedRenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::backend::PointerHits;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::window::CursorLeft;

use super::locate::{Locator, Target};
use crate::{Flash, FlashPlayer};

/// Flash scrolls three lines for a notch of the wheel.
const LINES_A_NOTCH: f32 = 3.0;
const PIXELS_A_LINE: f32 = 20.0;
/// Where a press that is called off ends, so that it clicks nothing.
const NOWHERE: Point = Point::new(-1e5, -1e5);

/// Movies have one pointer: whichever of Bevy's last moved, or the first finger for as long as it is down.
#[derive(Resource, Default)]
pub(super) struct Pointing {
    id: PointerId,
    /// In the window's logical pixels, while it is in the window.
    position: Option<Vec2>,
    is_pressed: bool,
    /// The part of a line that the wheel has turned.
    owed_lines: f32,
    /// The movies that it is on, the nearest first, and where each last saw it.
    reached: Vec<(Target, Point)>,
    pub window: Option<Entity>,
    /// The movie that was last pressed, unless a press has since missed it.
    pub pressed_movie: Option<Entity>,
}

impl Pointing {
    /// The movies that it is on, the nearest first.
    pub fn movies(&self) -> impl Iterator<Item = Entity> {
        self.reached.iter().map(|(target, _)| target.movie)
    }

    fn whole_lines(&mut self, unit: MouseScrollUnit, amount: f32) -> i32 {
        let lines = self.owed_lines
            + match unit {
                MouseScrollUnit::Line => amount * LINES_A_NOTCH,
                MouseScrollUnit::Pixel => amount / PIXELS_A_LINE,
            };
        self.owed_lines = lines.fract();
        lines as i32
    }
}

#[derive(SystemParam)]
pub(super) struct Courier<'w, 's> {
    pointing: ResMut<'w, Pointing>,
    locator: Locator<'w, 's>,
    movies: Query<'w, 's, (&'static Flash, &'static mut FlashPlayer)>,
    pickables: Query<'w, 's, &'static mut Pickable>,
}

/// Lets Bevy look behind all movies that can be seen through.
pub(super) fn unblock(mut movies: Query<(&Flash, &mut Pickable)>) {
    for (flash, mut pickable) in movies.iter_mut().filter(|(_, pickable)| pickable.is_hoverable) {
        pickable.set_if_neq(Pickable { should_block_lower: flash.is_opaque, is_hoverable: true });
    }
}

pub(super) fn deliver(
    mut courier: Courier,
    mut hits: MessageReader<PointerHits>,
    mut inputs: MessageReader<PointerInput>,
    mut exits: MessageReader<CursorLeft>,
    windows: Query<&Window>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
) {
    let hits: Vec<&PointerHits> = hits.read().collect();
    for input in inputs.read() {
        if courier.pointing.is_pressed && input.pointer_id != courier.pointing.id {
            continue;
        }
        let is_taken = courier.take(input, &hits);
        if let PointerAction::Press(button) = input.action
            && is_taken
            && input.pointer_id.is_mouse()
        {
            buttons.reset(mouse_button(button));
        }
    }
    // Bevy's own pointer stays where it left the window.
    let has_left = |exit: &CursorLeft| windows.get(exit.window).is_ok_and(|window| window.cursor_position().is_none());
    if exits.read().filter(|exit| has_left(exit)).count() > 0 && !courier.pointing.is_pressed {
        courier.pointing.position = None;
    }
    // Things also move under a pointer that is still.
    courier.visit(&hits, |_| None);
    courier.block();
}

fn mouse_button(button: PointerButton) -> MouseButton {
    match button {
        PointerButton::Primary => MouseButton::Left,
        PointerButton::Secondary => MouseButton::Right,
        PointerButton::Middle => MouseButton::Middle,
    }
}

fn button_input(button: PointerButton, is_down: bool, at: Point) -> Input {
    let other = match button {
        PointerButton::Primary => return if is_down { Input::Down(at) } else { Input::Up(at) },
        PointerButton::Secondary => acetate::PointerButton::Right,
        PointerButton::Middle => acetate::PointerButton::Middle,
    };
    if is_down { Input::ButtonDown(other, at) } else { Input::ButtonUp(other, at) }
}

impl Courier<'_, '_> {
    /// Says whether a movie has taken the input.
    fn take(&mut self, input: &PointerInput, hits: &[&PointerHits]) -> bool {
        self.pointing.id = input.pointer_id;
        self.pointing.position = Some(input.location.position);
        if let NormalizedRenderTarget::Window(window) = input.location.target {
            self.pointing.window = Some(window.entity());
        }
        let taker = match input.action {
            PointerAction::Move { .. } => self.visit(hits, |_| None),
            PointerAction::Press(button) => self.visit(hits, |at| Some(button_input(button, true, at))),
            PointerAction::Release(button) => self.visit(hits, |at| Some(button_input(button, false, at))),
            PointerAction::Cancel => self.visit(hits, |_| Some(Input::Up(NOWHERE))),
            PointerAction::Scroll { unit, y, .. } => {
                let lines = self.pointing.whole_lines(unit, y);
                self.visit(hits, |_| (lines != 0).then_some(Input::Wheel(lines)))
            }
        };
        match input.action {
            PointerAction::Press(PointerButton::Primary) => {
                self.pointing.is_pressed = true;
                self.pointing.pressed_movie = taker;
            }
            PointerAction::Release(PointerButton::Primary) | PointerAction::Cancel => {
                self.pointing.is_pressed = false;
                self.pointing.position.take_if(|_| input.pointer_id.is_touch());
            }
            _ => {}
        }
        taker.is_some()
    }

    /// Moves the pointer over each movie under it and gives that `input`, from the nearest to the first that takes it.
    fn visit(&mut self, hits: &[&PointerHits], input: impl Fn(Point) -> Option<Input>) -> Option<Entity> {
        let before = std::mem::take(&mut self.pointing.reached);
        // A press stays with the movies on which it began.
        let targets = if self.pointing.is_pressed {
            before.iter().map(|&(target, _)| target).collect()
        } else {
            self.under(hits)
        };
        let mut taker = None;
        for target in targets {
            let Some(position) = self.pointing.position else { break };
            let Ok((flash, mut player)) = self.movies.get_mut(target.movie) else { continue };
            let last = before.iter().find(|(seen, _)| *seen == target).map(|&(_, at)| at);
            let in_texture = self.locator.locate(target, position).filter(|place| place.is_finite());
            let in_pixels = in_texture.map(|place| (place * player.screen.size.as_vec2()).as_dvec2());
            let Some(at) = in_pixels.map(|place| Point::new(place.x, place.y)).or(last) else { continue };

            self.pointing.reached.push((target, at));
            if last != Some(at) {
                player.has_pointer = player.player().input(&Input::Move(at));
            }
            let mut is_taken = player.has_pointer;
            if let Some(input) = input(at) {
                is_taken = player.player().input(&input);
                // What a click shows or hides is known to the next move.
                if !matches!(input, Input::Wheel(_)) {
                    player.has_pointer = is_taken;
                }
            }
            if is_taken || flash.is_opaque {
                taker = taker.or(Some(target.movie));
                if !self.pointing.is_pressed {
                    break;
                }
            }
        }
        for (target, _) in before {
            if self.pointing.movies().all(|movie| movie != target.movie)
                && let Ok((_, mut player)) = self.movies.get_mut(target.movie)
            {
                player.player().input(&Input::Leave);
                player.has_pointer = false;
            }
        }
        taker
    }

    /// The movies under the pointer, the nearest first, as far as the first other thing that blocks it.
    fn under(&self, hits: &[&PointerHits]) -> Vec<Target> {
        let layers = hits.iter().filter(|hits| hits.pointer == self.pointing.id);
        let mut picks: Vec<_> =
            layers.flat_map(|hits| hits.picks.iter().map(|(entity, hit)| (hits.order, *entity, hit))).collect();
        picks.sort_by(|(order_a, _, a), (order_b, _, b)| order_b.total_cmp(order_a).then(a.depth.total_cmp(&b.depth)));

        let mut targets: Vec<Target> = Vec::new();
        for (_, entity, hit) in picks {
            let pickable = self.pickables.get(entity).copied().unwrap_or_default();
            if self.movies.contains(entity) && pickable.is_hoverable {
                // A mesh may be hit on two of its faces.
                if targets.iter().all(|target| target.movie != entity) {
                    targets.push(Target { movie: entity, camera: hit.camera });
                }
            } else if pickable.should_block_lower {
                break;
            }
        }
        targets
    }

    /// Keeps Bevy's own pointer events from what lies behind a control.
    fn block(&mut self) {
        for movie in self.pointing.movies() {
            if self.movies.get(movie).is_ok_and(|(_, player)| player.has_pointer)
                && let Ok(mut pickable) = self.pickables.get_mut(movie)
            {
                pickable.should_block_lower = true;
            }
        }
    }
}
