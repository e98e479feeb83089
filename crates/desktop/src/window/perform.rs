//! What each action does.

use std::path::Path;

use acetate::Point;
use anyhow::{Context, Result};
use winit::window::Fullscreen;

use super::PlayerWindow;
use crate::action::Action;
use crate::gallery;
use crate::speaker::Volume;
use crate::transport::{Ending, LoopRange};

pub const ZOOM_STEP: f64 = 1.25;

impl PlayerWindow<'_> {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        if action == Action::Nothing {
            return Ok(());
        }
        let had_menu = self.menu.take().is_some();
        match action {
            Action::Menu if !had_menu => self.open_menu(),
            Action::Help | Action::Warnings => {
                self.panel = Some(action).filter(|_| self.panel != Some(action));
                self.notices.hide_warning();
            }
            Action::Fullscreen => {
                if let Some(window) = self.surface.as_ref().map(|surface| surface.frame.window()) {
                    window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
                }
            }
            Action::Quit => self.quits = true,
            Action::Gallery => match self.movie().map(|transport| transport.document.path.clone()) {
                Some(path) => self.show_gallery(&gallery::folder_of(&path), Some(&path)),
                None => self.leave_gallery(),
            },
            Action::Pick(tile) => {
                if let Some(path) = self.gallery.path_of(tile).map(Path::to_owned) {
                    self.open_path(&path);
                }
            }
            Action::ParentFolder => {
                self.gallery.browse_parent();
                self.gallery_picture = None;
            }
            Action::Neighbour(direction) => self.open_neighbour(direction),
            Action::Mute => {
                self.volume.is_muted = !self.volume.is_muted;
                self.notices.say(if self.volume.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Volume(change) => {
                self.volume =
                    Volume { level: self.volume.level.saturating_add_signed(change).min(100), is_muted: false };
                self.notices.say(format!("Volume {}%", self.volume.level));
            }
            Action::Edit(letter) => self.edit(letter),
            Action::DismissLink => self.notices.dismiss_link(),
            Action::OpenLink | Action::SavesFolder | Action::Screenshot => {
                if let Err(error) = self.reach_out(action) {
                    self.notices.fail(&error);
                }
            }
            _ => self.control_movie(action)?,
        }
        Ok(())
    }

    fn control_movie(&mut self, action: Action) -> Result<()> {
        let Some(transport) = self.transport.as_mut().filter(|_| !self.shows_gallery) else { return Ok(()) };
        let notices = &mut self.notices;
        match action {
            Action::Pause => transport.set_paused(!transport.paused),
            Action::Step(ticks) => {
                transport.set_paused(true);
                transport.seek_tick(transport.playback.ticks().saturating_add_signed(ticks))?;
            }
            Action::Skip(seconds) => {
                let ticks = (seconds as f64 * transport.playback.frame_rate()) as i64;
                transport.seek_tick(transport.playback.ticks().saturating_add_signed(ticks))?;
            }
            Action::Restart => transport.seek_tick(1)?,
            Action::Speed(steps) => {
                transport.change_speed(steps);
                notices.say(format!("Speed {}×", transport.speed()));
            }
            Action::Loop | Action::Repeat => {
                transport.ending = match (transport.ending, action) {
                    (Ending::Repeat, Action::Loop) => Ending::Pause,
                    (Ending::Pause, Action::Loop) | (Ending::Repeat, _) => Ending::AsAuthored,
                    _ => Ending::Repeat,
                };
                notices.say(match transport.ending {
                    Ending::Repeat => "Loop",
                    Ending::Pause => "Pause at the end",
                    Ending::AsAuthored => "End as the movie does",
                });
            }
            Action::MarkRange => {
                transport.mark_range();
                notices.say(match transport.range {
                    LoopRange::Started(_) => "The range starts here: do the same where it ends".into(),
                    LoopRange::Set(first, last) => format!("Looping from frame {} to {}", first.frame, last.frame),
                    LoopRange::Unset => "The range is cleared".into(),
                });
            }
            Action::ForcePlay if self.settings.record.is_some() => {
                notices.say("A recording cannot hold that: start with --force-play")
            }
            Action::ForcePlay => {
                transport.set_force_play(!transport.forces_play());
                notices.say(if transport.forces_play() {
                    "Going on past stops"
                } else {
                    "Stopping where the movie does"
                });
            }
            Action::Zoom(steps) => {
                let middle = Point::new(f64::from(self.size.0) / 2.0, f64::from(self.size.1) / 2.0);
                transport.zoom_about(middle, ZOOM_STEP.powi(steps));
            }
            Action::Fit => transport.set_zoomed(None),
            _ => {}
        }
        if matches!(action, Action::Pause | Action::Step(_) | Action::Skip(_) | Action::Restart | Action::MarkRange) {
            self.show_bar();
        }
        Ok(())
    }

    /// The actions that involve other programs or files.
    fn reach_out(&mut self, action: Action) -> Result<()> {
        let Some(transport) = self.transport.as_ref().filter(|_| !self.shows_gallery) else { return Ok(()) };
        match action {
            Action::OpenLink => {
                if let Some(link) = self.notices.accept_link() {
                    open::that_detached(&link.url)
                        .with_context(|| format!("cannot start a browser for {}", link.url))?;
                }
            }
            Action::SavesFolder => {
                let folder =
                    std::path::absolute(transport.document.options().saves.as_ref().context("there are none")?)?;
                let opened = std::fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder));
                opened.with_context(|| format!("cannot show the folder {}", folder.display()))?;
            }
            _ => {
                // It goes in the working folder, under a name that is not taken.
                let stem = transport.document.path.file_stem().unwrap_or_default().display();
                let mut name = format!("{stem}-{:05}.png", transport.playback.ticks());
                while Path::new(&name).exists() {
                    name.insert(name.len() - ".png".len(), '+');
                }
                self.surface.as_ref().context("no window")?.frame.screen.picture().save_png(name.as_ref())?;
                self.notices.say(format!("Saved {}", std::path::absolute(name)?.display()));
            }
        }
        Ok(())
    }
}
