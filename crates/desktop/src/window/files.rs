//! Going from one movie, or the gallery, to another.

use std::path::Path;
use std::time::Instant;

use acetate::Player;
use acetate_playback::saves;
use anyhow::{Context, Result};

use super::PlayerWindow;
use crate::transport::Transport;
use crate::{gallery, recent};

/// How many files in a row that cannot be opened are tried, for the next or the previous movie.
const MOST_PASSED_OVER: usize = 50;

impl PlayerWindow<'_> {
    pub(super) fn show_gallery(&mut self, folder: &Path, selected: Option<&Path>) {
        self.release_keys(None);
        self.gallery.browse(folder, selected);
        self.gallery_picture = None;
        self.shows_gallery = true;
        self.bar_until = None;
    }

    pub(super) fn show_movie(&mut self, transport: Transport) {
        recent::add(&transport.document.path);
        self.transport = Some(transport);
        self.leave_gallery();
        self.fit_to_window();
    }

    pub(super) fn leave_gallery(&mut self) {
        let Some(transport) = &mut self.transport else { return };
        transport.set_paused(transport.paused);
        self.shows_gallery = false;
        self.gallery.rest();
    }

    /// Opens a movie, a folder or a saved game. What cannot be opened leaves the old one on show, under the reason.
    pub(super) fn open_path(&mut self, path: &Path) {
        if self.settings.record.is_some() && self.transport.as_ref().is_some_and(|open| open.document.movie().is_some())
        {
            return self.notices.say("Another file cannot be opened while recording");
        }
        let outcome = if path.is_dir() {
            self.show_gallery(path, None);
            Ok(())
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sol")) {
            self.import_save(path).with_context(|| path.display().to_string())
        } else {
            self.open_movie(path)
        };
        if let Err(error) = outcome {
            self.notices.fail(&error);
        }
    }

    fn open_movie(&mut self, path: &Path) -> Result<()> {
        self.release_keys(None);
        // The new movie may be the old one again, and has to find what that has saved.
        if let Some(old) = &mut self.transport {
            old.playback.save();
        }
        self.notices.take_in(Instant::now());
        let opened =
            Transport::open(path, self.settings).and_then(|mut transport| transport.seek_tick(1).map(|()| transport));
        if opened.is_err() {
            self.notices.discard_news();
        }
        let transport = opened?;
        self.notices.clear();
        self.show_movie(transport);
        Ok(())
    }

    fn import_save(&mut self, file: &Path) -> Result<()> {
        let transport = self.movie_mut().context("open its movie first, and then drop the saved game on that")?;
        let folder = transport.document.options().saves.clone().context("this movie is keeping no saved games")?;
        transport.playback.save();
        let name = saves::import(file, &folder)?;
        transport.restart_from_disk()?;
        self.notices.say(format!("Started again with the saved game {name}"));
        Ok(())
    }

    /// Passes over the files that cannot be opened.
    pub(super) fn open_neighbour(&mut self, direction: isize) {
        let Some(current) = self.movie().map(|transport| transport.document.path.clone()) else { return };
        let mut passed_over = None;
        for path in (1..).map_while(|places| gallery::neighbour(&current, direction * places)).take(MOST_PASSED_OVER) {
            self.open_path(&path);
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if self.movie().is_some_and(|transport| transport.document.path == path) {
                let note = passed_over.map_or(String::new(), |other| format!(" ({other} cannot be opened)"));
                return self.notices.say(name + &note);
            }
            passed_over = Some(name);
        }
        if passed_over.is_none() {
            self.notices.say("There is no other movie in this folder");
        }
    }

    /// A movie that quits closes the window only if the window was opened for it.
    pub(super) fn obey_quit(&mut self) {
        if !self.player().is_some_and(Player::wants_to_quit) {
            return;
        }
        if self.movie().is_some_and(|transport| self.settings.is_first_file(&transport.document.path)) {
            self.quits = true;
        } else if let Some(mut transport) = self.transport.take() {
            transport.close();
            self.show_gallery(&gallery::folder_of(&transport.document.path), Some(&transport.document.path));
        }
    }
}
