//! ActionScript 2, through the rascal compiler.

use rascal::{CompileOptions, ProgramBuilder, SourceProvider, SwfOptions};

const PATH: &str = "script.as";

struct OneFile<'a> {
    path: &'a str,
    source: &'a str,
}

impl SourceProvider for OneFile<'_> {
    fn load(&self, path: &str) -> std::io::Result<String> {
        if self.is_file(path) { Ok(self.source.into()) } else { Err(std::io::ErrorKind::NotFound.into()) }
    }

    fn is_file(&self, path: &str) -> bool {
        path == self.path
    }
}

/// The bytecode of a frame script.
///
/// The compiler gives `&&` and `||` one precedence, and likewise `&` and `|`: always parenthesise a mix of them.
pub fn compile(source: &str, version: u8) -> Vec<u8> {
    let mut builder = ProgramBuilder::new(OneFile { path: PATH, source });
    builder.add_script(PATH);
    bytecode(builder, version)
}

/// The bytecode that defines the class `name`, which may have a package.
pub(crate) fn compile_class(name: &str, source: &str, version: u8) -> Vec<u8> {
    let path = format!("{}.as", name.replace('.', "/"));
    let mut builder = ProgramBuilder::new(OneFile { path: &path, source });
    builder.add_class(name);
    bytecode(builder, version)
}

fn bytecode(builder: ProgramBuilder<OneFile<'_>>, version: u8) -> Vec<u8> {
    let options = CompileOptions::default().with_swf_version(version);
    let program = builder.with_compile_options(options).build().unwrap_or_else(|error| panic!("{error}"));
    let file = program.compile().to_swf(&SwfOptions::default()).expect("a script that fits a SWF");
    let file = swf::decompress_swf(&file[..]).expect("the compiler's own output");
    let tags = swf::parse_swf(&file).expect("the compiler's own output").tags;
    let code = tags.into_iter().rev().find_map(|tag| match tag {
        swf::Tag::DoAction(code) | swf::Tag::DoInitAction { action_data: code, .. } => Some(code.to_vec()),
        _ => None,
    });
    code.unwrap_or(vec![0])
}
