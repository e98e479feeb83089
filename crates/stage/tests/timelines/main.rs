//! Playing movies that the tests author.

mod containers;
mod growth;
mod host;
mod playing;

use std::sync::Arc;

use acetate_author::{Outline, Swf, solid};
use acetate_scene::Limits;
use acetate_stage::{InstanceId, LinkedMovie, Stage};
use acetate_swf::{Library, LoadOptions};

fn stage_of(swf: &Swf) -> (Stage, InstanceId) {
    let library = Library::load(swf.finish(), &LoadOptions::default()).unwrap();
    let mut limits = Limits::default();
    limits.live_instances = 5000;
    let mut stage = Stage::new(limits);
    let root = stage.add_level(0, &Arc::new(LinkedMovie::new(Arc::new(library), String::new()))).unwrap();
    (stage, root)
}

fn square(swf: &mut Swf) -> u16 {
    swf.shape(&Outline::rect(0.0, 0.0, 10.0, 10.0), solid(0))
}

fn child(stage: &Stage, parent: InstanceId, name: &str) -> Option<InstanceId> {
    stage.child_named(parent, name, |other| other == name)
}
