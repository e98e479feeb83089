//! Loading files that the tests author.

mod artwork;
mod files;
mod soundtracks;

use acetate_author::Swf;
use acetate_swf::{Library, LoadOptions};

fn load(swf: &Swf) -> Library {
    Library::load(swf.finish(), &LoadOptions::default()).unwrap()
}
