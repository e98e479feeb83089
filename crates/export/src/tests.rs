use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use acetate_playback::Cancel;

use super::*;

/// A folder with `movie.swf`, which is 2 by 1 and has this many frames.
fn folder_with_movie(frames: u16) -> tempfile::TempDir {
    let mut swf = acetate_author::Swf::new(8, 2.0, 1.0);
    swf.show_frames(frames);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("movie.swf"), swf.finish()).unwrap();
    folder
}

fn file_count(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn progress_counts_each_frame_of_the_range() {
    let folder = folder_with_movie(5);
    let options = ExportOptions { from: Some(Position::Tick(3)), ..ExportOptions::new(Format::Png) };
    let output = Destination::File(&folder.path().join("frame.png"));
    let mut reports = Vec::new();
    export_file(&folder.path().join("movie.swf"), output, &options, |progress| reports.push(progress)).unwrap();
    assert_eq!(reports, [0, 1, 2, 3].map(|done| Progress { done, total: 3 }));
    assert_eq!(file_count(folder.path()), 1 + 3);
}

#[test]
fn cancelling_midway_leaves_nothing_behind() {
    let folder = folder_with_movie(100);
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let mut options = ExportOptions::new(Format::Png);
    options.playback.cancel = Cancel::when(move || flag.load(Ordering::Relaxed));
    let output = Destination::File(&folder.path().join("frame.png"));
    let cancel_midway = |progress: Progress| is_cancelled.store(progress.done >= 10, Ordering::Relaxed);
    let error = export_file(&folder.path().join("movie.swf"), output, &options, cancel_midway).unwrap_err();
    assert_eq!(error.to_string(), "interrupted");
    assert_eq!(file_count(folder.path()), 1);
}

#[test]
fn a_stream_takes_only_y4m() {
    let output = Destination::Stream(Box::new(std::io::sink()));
    let error = export_file(Path::new("movie.swf"), output, &ExportOptions::new(Format::Gif), |_| {}).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(OptionsError::NeedsFile)));
}
