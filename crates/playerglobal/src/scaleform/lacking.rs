//! The extensions that we lack. Using one is logged.

use acetate_avm2::abc::{File, Instruction, Multiname, Opcode};
use rustc_hash::FxHashSet;

/// The methods that `info` tells of. Those that only read back what these set would add nothing.
const LISTED: &[&str] = &[
    "DisplayObjectEx.setInvertedMask",
    "DisplayObjectEx.setRendererFloat",
    "DisplayObjectEx.setRendererString",
    "Extensions.setIMEEnabled",
    "Extensions.setMouseCursorType",
    "InteractiveObjectEx.setTopmostLevel",
    "TextFieldEx.copyToClipboard",
    "TextFieldEx.cutToClipboard",
    "TextFieldEx.pasteFromClipboard",
    "TextFieldEx.setBidirectionalTextEnabled",
    "TextFieldEx.setForceVector",
    "TextFieldEx.setImageSubstitutions",
    "TextFieldEx.setInactiveSelectionBkgColor",
    "TextFieldEx.setInactiveSelectionTextColor",
    "TextFieldEx.setSelectionBkgColor",
    "TextFieldEx.setSelectionTextColor",
    "TextFieldEx.updateImageSubstitution",
];

/// A static method that takes anything, and logs once that it does nothing.
macro_rules! lacking {
    ($class:ident . $method:ident) => {
        acetate_avm2::native(concat!("static ", stringify!($method), "(...arguments)"), |vm, _, _| {
            vm.core.unsupported(concat!("Scaleform's ", stringify!($class), ".", stringify!($method)));
            Ok(acetate_avm2::Value::UNDEFINED)
        })
    };
}
pub(super) use lacking;

/// The extensions that we lack and that a movie's code calls. Its stand-ins merely declare them all.
pub fn unsupported_extensions(movie: &acetate_swf::Library) -> Vec<&'static str> {
    let blocks = movie.code_frames().iter().flat_map(|frame| &frame.blocks);
    let mut files: Vec<_> = blocks.filter_map(|block| File::read(&block.code).ok()).collect();
    files.retain(|file| file.strings.iter().any(|string| &string[..] == b"scaleform.gfx"));
    let called: FxHashSet<&[u8]> = files.iter().flat_map(called_names).collect();
    let is_called =
        |extension: &&str| extension.split_once('.').is_some_and(|(_, method)| called.contains(method.as_bytes()));
    LISTED.iter().copied().filter(is_called).collect()
}

fn called_names(file: &File) -> impl Iterator<Item = &[u8]> {
    let bodies = file.methods.iter().filter_map(|method| method.body.as_ref());
    let instructions = bodies.flat_map(|body| {
        std::iter::successors(Instruction::read(&body.code, 0).ok(), |last| {
            Instruction::read(&body.code, last.end).ok()
        })
    });
    let calls = instructions.filter(|it| matches!(it.opcode, Opcode::CallProperty | Opcode::CallPropVoid));
    calls.filter_map(|call| match file.multinames.get(call.operands[0] as usize)? {
        Multiname::Plain { local: Some(local), .. } => file.strings.get(*local as usize).map(|name| &name[..]),
        _ => None,
    })
}
