//! The program, run as a user would run it.

mod accept;
mod bench;
mod cases;
mod compose;
mod controls;
#[cfg(target_os = "linux")]
mod desktop;
mod diff;
#[cfg(target_os = "linux")]
mod display;
mod export;
mod extract;
mod folders;
mod host_file;
#[cfg(target_os = "linux")]
mod hostile;
mod preflight;
mod reduce;
mod regression;
mod released;
mod render;
mod saves;
mod verdicts;
mod video;
#[cfg(target_os = "linux")]
mod viewer;
#[cfg(target_os = "linux")]
mod window;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use acetate_author::swf::BlendMode;
use acetate_author::{Outline, Place, Swf, solid};

/// A folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    /// With this movie in it as `movie.swf`.
    fn new(swf: &Swf) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::write(desk.path("movie.swf"), swf.finish()).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_acetate"));
        command.current_dir(self.0.path()).args(args.split_whitespace()).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    /// What a command that must succeed prints.
    fn succeed(&self, args: &str) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command that must exit with `status` complains of.
    fn fail(&self, args: &str, status: i32) -> String {
        let output = self.run(args);
        assert_eq!(output.status.code(), Some(status), "{args}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn render(&self, flags: &str) -> Png {
        self.succeed(&format!("render movie.swf -o still.png {flags}"));
        Png::read(&self.path("still.png"))
    }

    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Straight RGBA pixels.
#[derive(Clone, Debug, PartialEq)]
struct Png {
    size: (u32, u32),
    pixels: Vec<[u8; 4]>,
}

impl Png {
    fn read(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let size = reader.info().size();
        let mut pixels = vec![[0; 4]; (size.0 * size.1) as usize];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        Self { size, pixels }
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size.0 + x) as usize]
    }
}

/// Ten frames of 61×41 on blue, in which a red disc moves right by five pixels a frame.
fn moving_disc() -> Swf {
    let mut swf = Swf::new(8, 61.0, 41.0);
    let disc = swf.shape(&Outline::circle(0.0, 0.0, 6.0), solid(0xff0000));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, disc)).show_frame());
    swf.background(0x0000ff).export(clip, "Disc");
    swf.put(Place::new(1, clip).name("ball").at(8.0, 20.0).blend(BlendMode::Layer)).show_frame();
    for frame in 2..=10 {
        if frame == 6 {
            swf.label("half");
        }
        swf.put(Place::modify(1).at(f64::from(3 + 5 * frame), 20.0)).show_frame();
    }
    swf
}
