//! The tables of natives, and their roots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use acetate_player::{Core, Engine, Environment, ScriptFree, Settings};
use acetate_playerglobal::Avm2Engine;
use acetate_swf::{Library, LoadOptions};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/scripts/avm2");
const TICKS: u32 = 5;

#[derive(Default)]
struct Transcript(Vec<String>);

impl Environment for Transcript {
    fn read(&mut self, url: &str) -> std::io::Result<Vec<u8>> {
        std::fs::read(Path::new(SCRIPTS).join(url))
    }

    fn trace(&mut self, text: &str) {
        self.0.push(text.into());
    }

    fn uncaught_error(&mut self, text: &str) {
        self.0.push(text.into());
    }
}

fn engine(path: &Path) -> Avm2Engine {
    let library = Library::load(std::fs::read(path).unwrap(), &LoadOptions::default()).unwrap();
    let core = Core::new(Arc::new(library), Box::new(Transcript::default()), &Settings::default());
    Avm2Engine::new(core, |core| Box::new(ScriptFree::new(core)))
}

fn trace_of(mut engine: Avm2Engine) -> Vec<String> {
    for _ in 0..TICKS {
        engine.tick(100.0);
    }
    std::mem::take(&mut engine.core_mut().environment_mut::<Transcript>().unwrap().0)
}

#[test]
fn every_declaration_can_be_read_and_names_types_that_exist() {
    let faults = engine(&Path::new(SCRIPTS).join("Events.swf")).vm_mut().check_natives();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn collecting_at_every_chance_changes_no_trace() {
    let files = Path::new(SCRIPTS).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|ending| ending == "hx")).collect();
    assert!(!sources.is_empty());
    for movie in sources.iter().map(|source| source.with_extension("swf")) {
        let mut stressed = engine(&movie);
        stressed.vm_mut().stress_collector();
        assert_eq!(trace_of(stressed), trace_of(engine(&movie)), "{}", movie.display());
    }
}
