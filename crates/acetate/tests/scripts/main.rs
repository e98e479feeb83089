//! Scripts, input and embedding, through the public API alone.

mod bridge;
mod budgets;
mod clik;
mod clips;
mod compositing;
mod costs;
mod embedding;
mod game;
mod gfx;
mod input;
mod international;
mod language;
mod loading;
mod scaleform;
mod script_free;
mod storage;

use acetate::{Canvas, Host, Input, Movie, Player, PlayerOptions, Point, Renderer, Value};
use acetate_author::{Outline, Place, Swf, solid};

/// Writes down all that a movie says.
#[derive(Default)]
struct Log {
    lines: Vec<String>,
    dictionary: Vec<(&'static str, &'static str)>,
}

impl Host for Log {
    fn trace(&mut self, text: &str) {
        self.lines.push(text.into());
    }

    fn command(&mut self, name: &str, argument: &str) {
        self.lines.push(format!("command {name} {argument}"));
    }

    fn open_url(&mut self, url: &str, _: &str) {
        self.lines.push(format!("url {url}"));
    }

    fn call(&mut self, name: &str, args: &[Value]) -> Value {
        self.lines.push(format!("{name}{args:?}"));
        Value::from(42)
    }

    fn translate(&mut self, text: &str) -> Option<String> {
        self.dictionary.iter().find(|entry| entry.0 == text).map(|entry| entry.1.into())
    }
}

/// A player after its first tick.
fn start_with(file: Vec<u8>, options: PlayerOptions) -> Player {
    let mut player = Player::with_options(&Movie::from_bytes(file).unwrap(), options).unwrap();
    player.set_host(Log::default());
    player.tick().unwrap();
    player
}

fn start(swf: &Swf) -> Player {
    start_with(swf.finish(), PlayerOptions::default())
}

/// What the movie has said since it was last asked, with `|` between the lines.
fn said(player: &mut Player) -> String {
    std::mem::take(&mut player.host_mut::<Log>().unwrap().lines).join("|")
}

fn said_in(player: &mut Player, ticks: u32) -> String {
    (0..ticks).for_each(|_| player.tick().unwrap());
    said(player)
}

/// A movie of 100 by 100 at 10 frames a second that exports `Box`, a red square of side 10.
fn movie(version: u8) -> (Swf, u16) {
    let mut swf = Swf::new(version, 100.0, 100.0);
    let square = swf.frame_rate(10.0).shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0xff0000));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
    swf.export(clip, "Box");
    (swf, clip)
}

fn scripted(version: u8, source: &str) -> Swf {
    let mut swf = movie(version).0;
    swf.script(source).show_frame();
    swf
}

fn traces(source: &str) -> String {
    said(&mut start(&scripted(8, source)))
}

fn pixel_of(player: &Player, (width, height): (u32, u32), x: u32, y: u32) -> [u8; 4] {
    let mut pixels = vec![[0; 4]; (width * height) as usize];
    Renderer::new(1).render(player, &mut Canvas::new(pixels.as_flattened_mut(), width, height).unwrap()).unwrap();
    pixels[(y * width + x) as usize]
}

fn pixel(player: &Player, x: u32, y: u32) -> [u8; 4] {
    pixel_of(player, (100, 100), x, y)
}

/// Gives each of these input lines, with `;` between them, and says whether the last was consumed.
fn give(player: &mut Player, lines: &str) -> bool {
    lines.split(';').fold(false, |_, line| player.input(&line.parse().unwrap()))
}

fn click(player: &mut Player, path: &str) {
    let bounds = player.find(path).unwrap().bounds();
    let middle = Point::new((bounds.left + bounds.right) / 2.0, (bounds.top + bounds.bottom) / 2.0);
    assert!(player.input(&Input::Down(middle)) && player.input(&Input::Up(middle)), "{path} takes the click");
}

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
