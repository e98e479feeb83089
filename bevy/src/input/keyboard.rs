//! Keys, typing and input methods.

use acetate::Input;
use bevy::clipboard::Clipboard;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::FlashFocus;
use super::pointer::Pointing;
use crate::FlashPlayer;

/// The movies that keys go to.
#[derive(SystemParam)]
pub(super) struct Listeners<'w, 's> {
    pointing: Res<'w, Pointing>,
    movies: Query<'w, 's, (Entity, &'static mut FlashPlayer, &'static InheritedVisibility, Has<FlashFocus>)>,
}

impl Listeners<'_, '_> {
    /// The movie whose text the user has clicked into, or else those with the focus. Hidden ones do not count.
    pub fn all(&mut self) -> impl Iterator<Item = Mut<'_, FlashPlayer>> {
        let pressed = self.pointing.pressed_movie.and_then(|movie| self.movies.get_mut(movie).ok());
        let typist = pressed.and_then(|(entity, mut player, visibility, _)| {
            (visibility.get() && player.player().wants_text()).then_some(entity)
        });
        self.movies.iter_mut().filter_map(move |(entity, player, visibility, has_focus)| {
            typist.map_or(has_focus && visibility.get(), |typist| typist == entity).then_some(player)
        })
    }

    /// Says whether any has consumed it.
    fn give(&mut self, input: &Input) -> bool {
        self.all().fold(false, |is_consumed, mut player| player.player().input(input) | is_consumed)
    }
}

/// Those that are down at each stroke. Bevy's own record is of the end of the frame.
#[derive(Default)]
pub(super) struct Modifiers(Vec<(KeyCode, Key)>);

impl Modifiers {
    fn note(&mut self, stroke: &KeyboardInput) {
        self.0.retain(|(code, _)| *code != stroke.key_code);
        if stroke.state.is_pressed() && matches!(stroke.logical_key, Key::Control | Key::Super | Key::Alt) {
            self.0.push((stroke.key_code, stroke.logical_key.clone()));
        }
    }

    /// On Windows, Control with Alt types characters.
    fn make_a_shortcut(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(_, key)| *key != Key::Alt)
    }
}

pub(super) fn deliver(
    mut listeners: Listeners,
    mut strokes: MessageReader<KeyboardInput>,
    mut compositions: MessageReader<Ime>,
    mut codes: ResMut<ButtonInput<KeyCode>>,
    mut keys: ResMut<ButtonInput<Key>>,
    mut clipboard: Option<ResMut<Clipboard>>,
    mut modifiers: Local<Modifiers>,
) {
    for stroke in strokes.read() {
        let key = flash_key(stroke);
        modifiers.note(stroke);
        if !stroke.state.is_pressed() {
            if let Some(key) = key {
                listeners.give(&Input::KeyUp(key));
            }
            continue;
        }
        if let (Some(acetate::Key::Character('v' | 'V')), Some(clipboard)) = (key, &mut clipboard)
            && modifiers.make_a_shortcut()
        {
            offer_clipboard(&mut listeners, clipboard);
        }
        // Bevy gives a letter's text even while Control is down.
        let text = stroke.text.as_ref().filter(|text| !modifiers.make_a_shortcut() && !text.contains(char::is_control));
        let inputs = key.map(Input::KeyDown).into_iter().chain(text.map(|text| Input::Text(text.to_string())));
        if inputs.fold(false, |is_consumed, input| listeners.give(&input) | is_consumed) {
            codes.reset(stroke.key_code);
            keys.reset(stroke.logical_key.clone());
        }
    }
    for composition in compositions.read() {
        match composition {
            Ime::Preedit { value, .. } => _ = listeners.give(&Input::Compose(value.clone())),
            Ime::Commit { value, .. } => _ = listeners.give(&Input::Text(value.clone())),
            Ime::Enabled { .. } | Ime::Disabled { .. } => {}
        }
    }
}

fn offer_clipboard(listeners: &mut Listeners, clipboard: &mut Clipboard) {
    for mut player in listeners.all() {
        if let Some(relay) = player.relay() {
            relay.to_paste = clipboard.fetch_text().poll_result().and_then(Result::ok);
        }
    }
}

fn flash_key(stroke: &KeyboardInput) -> Option<acetate::Key> {
    const PAD: [KeyCode; 10] = {
        use KeyCode::{Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9};
        [Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9]
    };
    match &stroke.logical_key {
        Key::Character(text) => {
            let on_pad = (96..).zip(PAD).find(|&(_, key)| key == stroke.key_code);
            on_pad.map(|(code, _)| acetate::Key::Code(code)).or_else(|| text.parse().ok())
        }
        // Flash takes the Command key for Control.
        Key::Super if cfg!(target_os = "macos") => Some(acetate::Key::Control),
        // The names of keys are those of the web, in Bevy as in Acetate.
        named => format!("{named:?}").parse().ok(),
    }
}
