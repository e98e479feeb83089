//! A movie's bytecode, and the ties that SymbolClass makes between its classes and its characters.

use std::sync::Arc;

use acetate_avm2::{Class, Domain, Object, Origin, Result, Shared, Vm};
use acetate_stage::{Definition, LinkedMovie};
use acetate_swf::{CharacterId, CodeFrame, Symbol};
use rustc_hash::FxHashMap;

use crate::engine::contain;

/// The movies whose code has been loaded. Code is never unloaded, so neither are they.
#[derive(Default)]
struct Symbols {
    /// In the order of loading. An [`Origin`]'s tag is an index here.
    movies: Vec<MovieCode>,
    /// By the address of the movie.
    indices: FxHashMap<usize, usize>,
    definitions: FxHashMap<Class, Definition>,
}

impl Shared for Symbols {}

struct MovieCode {
    movie: Arc<LinkedMovie>,
    domain: Domain,
    /// How many of its frames with code have been reached.
    frames_loaded: usize,
    classes: FxHashMap<CharacterId, Class>,
}

impl Symbols {
    fn index_of(&self, movie: &Arc<LinkedMovie>) -> Option<usize> {
        self.indices.get(&Arc::as_ptr(movie).addr()).copied()
    }
}

/// Makes a movie known, whose definitions are to go into `domain`. A movie without code is not kept.
pub fn add_movie(vm: &mut Vm, movie: &Arc<LinkedMovie>, domain: Domain) {
    if movie.library.code_frames().is_empty() {
        return;
    }
    if let Some((depth, _)) = movie.library.header().script_limits {
        vm.core.budget.ask_for_recursion(depth.into());
    }
    let symbols = vm.shared::<Symbols>();
    symbols.indices.insert(Arc::as_ptr(movie).addr(), symbols.movies.len());
    symbols.movies.push(MovieCode { movie: movie.clone(), domain, frames_loaded: 0, classes: FxHashMap::default() });
}

/// Loads the code of a movie's frames up to `frame`. A preloader counts on later frames' classes not being there yet.
pub fn load_code(vm: &mut Vm, movie: &Arc<LinkedMovie>, frame: u16) -> Result<()> {
    let Some(index) = vm.shared::<Symbols>().index_of(movie) else { return Ok(()) };
    loop {
        let code = &mut vm.shared::<Symbols>().movies[index];
        let Some(next) = movie.library.code_frames().get(code.frames_loaded).filter(|next| next.frame <= frame) else {
            return Ok(());
        };
        code.frames_loaded += 1;
        let origin = Origin { domain: code.domain, swf_version: movie.library.header().version, tag: index as u64 };
        load_frame(vm, next, origin)?;
    }
}

/// The scripts that do not wait to be needed run last, when the frame's symbols have their classes.
fn load_frame(vm: &mut Vm, frame: &CodeFrame, origin: Origin) -> Result<()> {
    let mut eager = Vec::new();
    for block in &frame.blocks {
        let unit = contain(vm, |vm| vm.load_abc(&block.code, origin, true))?;
        eager.extend(unit.filter(|_| !block.is_lazy));
    }
    for symbol in &frame.classes {
        contain(vm, |vm| link(vm, symbol, origin))?;
    }
    for unit in eager {
        contain(vm, |vm| vm.run_entry_script(unit))?;
    }
    Ok(())
}

fn link(vm: &mut Vm, symbol: &Symbol, origin: Origin) -> Result<()> {
    let value = vm.definition(origin.domain, &symbol.name)?;
    let Some(class) = vm.as_class(value) else { return Ok(()) };
    let symbols = vm.shared::<Symbols>();
    let code = &mut symbols.movies[origin.tag as usize];
    // An id that names no character means the main timeline, as 0 does.
    let own = code.movie.definition(symbol.id).filter(|_| symbol.id != 0);
    let definition = own.unwrap_or_else(|| code.movie.root());
    code.classes.insert(definition.id, class);
    // A class that two movies share, or that is named twice, keeps its first character.
    symbols.definitions.entry(class).or_insert(definition);
    Ok(())
}

/// The class that a character's instances get, if it has one of its own.
pub fn class_for(vm: &mut Vm, definition: &Definition) -> Option<Class> {
    let symbols = vm.shared::<Symbols>();
    let is_made_from_nothing = definition.id == 0 && !definition.is_root();
    let code = &symbols.movies[symbols.index_of(&definition.movie)?];
    code.classes.get(&definition.id).copied().filter(|_| !is_made_from_nothing)
}

/// The character that an object's class, or else its nearest ancestor with one, is linked to.
pub fn definition_of(vm: &Vm, object: Object) -> Option<Definition> {
    definition_of_class(vm, vm.class_of(object))
}

/// The character that a class, or else its nearest ancestor with one, is linked to.
pub fn definition_of_class(vm: &Vm, class: Class) -> Option<Definition> {
    let symbols = vm.existing_shared::<Symbols>()?;
    vm.ancestors(class).find_map(|class| symbols.definitions.get(&class)).cloned()
}

/// The movie of the running script, or else the one that the player began with.
pub fn caller_movie(vm: &Vm) -> Arc<LinkedMovie> {
    let code = vm.caller().and_then(|origin| vm.existing_shared::<Symbols>()?.movies.get(origin.tag as usize));
    code.map_or(&vm.core.movie, |code| &code.movie).clone()
}
