//! The program on a virtual display, driven as a user would.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Desk, Png};

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The program, with its window in the top-left corner of a display of its own.
pub struct Session<'a> {
    player: Running,
    desk: &'a Desk,
    display: String,
    _server: Running,
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl<'a> Session<'a> {
    /// ALSA is configured by the desk's `alsa.conf`, and without one has no device. The desk's `bin` is first on the path.
    pub fn start(desk: &'a Desk, args: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -nolisten tcp -nocursor -noreset -screen 0 800x600x24 -fbdir".split(' '))
            .arg(desk.path(""));
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut player = desk.command(args);
        player.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        let path = std::env::join_paths(
            [desk.path("bin")].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
        );
        player.env("PATH", path.unwrap());
        let player = Running(player.env("ALSA_CONFIG_PATH", desk.path("alsa.conf")).spawn().unwrap());
        let session = Self { player, desk, display, _server: server };
        session.xdotool("search --sync --onlyvisible --name Acetate windowfocus --sync");
        session
    }

    pub fn xdotool(&self, args: &str) {
        self.tool("xdotool", args);
    }

    /// Runs a program on the display, and returns what it prints.
    pub fn tool(&self, program: &str, args: &str) -> String {
        let output = Command::new(program).env("DISPLAY", &self.display).args(args.split(' ')).output().expect(program);
        assert!(output.status.success(), "{args}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn expect_title(&self, start: &str) {
        eventually(start, || self.tool("xdotool", "getwindowfocus getwindowname").starts_with(start));
    }

    /// Xvfb keeps its screen in an XWD file.
    pub fn screen(&self) -> Png {
        let file = std::fs::read(self.desk.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 800 * 600 * 4..].as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b, 255]);
        Png { size: (800, 600), pixels: pixels.collect() }
    }

    /// Waits until the window holds these rows of `expected`.
    pub fn expect_rows(&self, what: &str, expected: &Png, rows: std::ops::Range<u32>) {
        eventually(what, || {
            let screen = self.screen();
            rows.clone().all(|y| (0..expected.size.0).all(|x| screen.at(x, y) == expected.at(x, y)))
        });
    }

    pub fn expect(&self, what: &str, expected: &Png) {
        self.expect_rows(what, expected, 0..expected.size.1);
    }

    pub fn quit(mut self) {
        self.xdotool("key ctrl+q");
        eventually("the program end", || self.player.0.try_wait().unwrap().is_some());
        assert!(self.player.0.wait().unwrap().success());
    }
}
