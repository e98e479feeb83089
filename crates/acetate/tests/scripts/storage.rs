//! A host's own storage.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use acetate::{PlayerOptions, Storage};
use acetate_author::Swf;

use crate::{said, start_with};

#[derive(Clone, Default)]
struct Memory(Arc<Mutex<HashMap<String, Vec<u8>>>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.lock().unwrap().get(name).cloned())
    }

    fn write(&self, name: &str, file: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(name.into(), file.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().remove(name);
        Ok(())
    }
}

fn movie() -> Vec<u8> {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let script = "var d = SharedObject.getLocal('game').data; trace(d.a[1].b);
        d.a = [new Date(5), { b: 'kept' }, new XML('<c/>'), 1.5, d];";
    swf.script(script).show_frame();
    swf.finish()
}

#[test]
fn what_is_saved_reaches_the_next_player() {
    let memory = Memory::default();
    let start = || start_with(movie(), PlayerOptions::default().storage(memory.clone()));
    drop(start());
    let mut second = start();
    assert_eq!(said(&mut second), "undefined");
    second.save();
    assert_eq!(said(&mut start()), "kept");
}

#[test]
fn a_changed_file_is_either_read_or_kept_aside() {
    let memory = Memory::default();
    let start = || start_with(movie(), PlayerOptions::default().storage(memory.clone()));
    start().save();
    let whole = memory.read("game").unwrap().unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    let mut kept_aside = 0;
    for _ in 0..100 {
        let mut file = whole.clone();
        for _ in 0..2 {
            file[random.usize(..whole.len())] = random.u8(..18);
        }
        memory.remove("game.damaged").and(memory.write("game", &file)).unwrap();
        start().save();
        if let Some(copy) = memory.read("game.damaged").unwrap() {
            assert_eq!(copy, file);
            kept_aside += 1;
        }
    }
    assert!(kept_aside > 10);
}
