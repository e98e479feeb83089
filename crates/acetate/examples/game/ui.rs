//! The game's side of its UI. The movie's side is `tools/assets/src/game/ui.as` in the repository.

use std::time::Duration;

use acetate::{
    Canvas, ChannelOrder, Compositing, Cursor, Direction, Handle, Host, Image, Input, Key, Movie, Player, Renderer,
    Value,
};
use anyhow::{Context, Result};

use crate::words;
use crate::world::{MAP_SIDE, STARS, World};

/// Hears from the movie. It answers questions at once, and notes what needs the player for later.
#[derive(Default)]
struct Desk {
    language: String,
    best_score: u32,
    requests: Vec<(String, Vec<Value>)>,
}

impl Host for Desk {
    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        match name {
            "bestScore" => return self.best_score.into(),
            "setLanguage" => self.language = args.first().and_then(Value::as_str).unwrap_or_default().into(),
            _ => {}
        }
        self.requests.push((name.into(), args.into()));
        Value::Null
    }

    fn translate(&mut self, text: &str) -> Option<String> {
        words::translate(text, &self.language).map(Into::into)
    }
}

pub struct Ui {
    player: Player,
    renderer: Renderer,
    /// The UI's own picture, which lasts from frame to frame.
    pixels: Vec<[u8; 4]>,
    size: (u32, u32),
    minimap: Image,
    score: Handle,
    /// One arrow for each star, shown while that is off the screen.
    markers: Vec<Handle>,
    is_playing: bool,
}

impl Ui {
    pub fn new() -> Result<Self> {
        let mut player = Player::new(&Movie::from_bytes(*include_bytes!("ui.swf"))?)?;
        player.set_host(Desk::default());
        // The movie embeds Latin and Cyrillic letters. Arabic needs a whole font, whose tables join them.
        let arabic = player.add_font(*include_bytes!("arabic.ttf"))?;
        player.map_font("Game Sans", &["Game Sans", &arabic]);
        player.tick()?;
        let mut renderer = Renderer::default();
        renderer.set_compositing(Compositing::Overlay);

        let minimap = Image::new(MAP_SIDE, MAP_SIDE, vec![[0; 4]; (MAP_SIDE * MAP_SIDE) as usize])?;
        player.replace_bitmap("Minimap", Some(&minimap))?;
        let score = player.find("hud.score.value")?.handle();
        let mut icons = player.find("hud.icons")?;
        let markers =
            (0..STARS).map(|index| icons.attach("Icon", &format!("star{index}"))).collect::<Result<_, _>>()?;
        Ok(Self { player, renderer, pixels: Vec::new(), size: (0, 0), minimap, score, markers, is_playing: false })
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn wants_to_quit(&self) -> bool {
        self.player.wants_to_quit()
    }

    pub fn cursor(&self) -> Cursor {
        self.player.cursor()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.size = (width, height);
        self.pixels.resize(width as usize * height as usize, [0; 4]);
        self.player.set_viewport(width, height, f64::from(height) / 720.0);
    }

    /// Says whether the UI has consumed the input. In the menus the arrow keys stand in for a gamepad.
    pub fn input(&mut self, input: &Input) -> Result<bool> {
        let is_typing = self.player.wants_text();
        let as_gamepad = match input {
            Input::KeyDown(Key::Escape) if self.is_playing => return self.show_menu(0).map(|()| true),
            _ if self.is_playing => None,
            Input::KeyDown(Key::ArrowUp) => Some(Input::Focus(Direction::Up)),
            Input::KeyDown(Key::ArrowDown) => Some(Input::Focus(Direction::Down)),
            Input::KeyDown(Key::ArrowLeft) if !is_typing => Some(Input::Focus(Direction::Left)),
            Input::KeyDown(Key::ArrowRight) if !is_typing => Some(Input::Focus(Direction::Right)),
            Input::KeyDown(Key::Enter) => Some(Input::Activate),
            _ => None,
        };
        Ok(self.player.input(as_gamepad.as_ref().unwrap_or(input)) || !self.is_playing)
    }

    /// Chooses a language by its code, as the settings dialog does.
    pub fn set_language(&mut self, code: &str) -> Result<()> {
        self.desk()?.language = code.into();
        self.player.set("settings.language", code)?;
        self.player.retranslate();
        Ok(())
    }

    fn desk(&mut self) -> Result<&mut Desk> {
        self.player.host_mut().context("the player has lost its host")
    }

    fn show_menu(&mut self, score: u32) -> Result<()> {
        let desk = self.desk()?;
        desk.best_score = desk.best_score.max(score);
        self.is_playing = false;
        self.player.call("showMenu", &[])?;
        Ok(())
    }

    pub fn step(&mut self, elapsed: Duration, world: &mut World) -> Result<()> {
        for (name, args) in std::mem::take(&mut self.desk()?.requests) {
            match (name.as_str(), args.as_slice()) {
                ("play", _) => self.is_playing = true,
                ("setLanguage", _) => self.player.retranslate(),
                ("opened", [Value::String(path)]) => {
                    let dialog = self.player.find(path)?.handle();
                    self.player.confine_focus(Some(dialog))?;
                }
                _ => {}
            }
        }
        if self.is_playing {
            self.show_state(world)?;
        }
        self.player.advance(elapsed)?;
        Ok(())
    }

    fn show_state(&mut self, world: &mut World) -> Result<()> {
        if let Some(news) = world.news.take() {
            self.player.call("toast", &[news.into()])?;
        }
        self.player.call("setHull", &[world.hull.into()])?;
        self.player.instance(self.score)?.set_text(&world.score.to_string())?;
        self.minimap.update(|pixels| world.draw_map(pixels));

        let half = [360.0 * f64::from(self.size.0) / f64::from(self.size.1), 360.0];
        for (&marker, [x, y]) in self.markers.iter().zip(world.stars_from_ship()) {
            let beyond = (x.abs() / (half[0] - 14.0)).max(y.abs() / (half[1] - 14.0));
            let mut marker = self.player.instance(marker)?;
            marker.set_visible(beyond > 1.1).set_opacity(2.0 / beyond);
            marker.set_position(half[0] + x / beyond, half[1] + y / beyond).set_rotation(y.atan2(x).to_degrees());
        }
        if world.hull <= 0.0 {
            self.show_menu(world.score)?;
            world.restart()?;
        }
        Ok(())
    }

    /// The UI as premultiplied BGRA, in which light has colour and no alpha.
    pub fn draw(&mut self) -> Result<&[[u8; 4]]> {
        let (width, height) = self.size;
        let mut canvas =
            Canvas::with_layout(self.pixels.as_flattened_mut(), width, height, width as usize * 4, ChannelOrder::Bgra)?;
        // With a GPU, upload just the rectangles that this returns.
        self.renderer.update(&self.player, &mut canvas)?;
        Ok(&self.pixels)
    }
}
