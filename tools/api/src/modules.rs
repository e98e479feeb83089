//! The modules of the workspace's libraries, and what a path means in each.

use std::collections::BTreeMap;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Ident, Item, UseTree, Visibility};

/// How many glob imports in a row a name is looked for through. They may form a cycle.
const MOST_GLOBS: u8 = 3;

/// A path from a crate's name down, such as `acetate_scene::color::Color`.
pub type FullPath = Vec<String>;

pub fn joined(module: &[String], name: impl ToString) -> FullPath {
    [module, &[name.to_string()]].concat()
}

/// One name that a `use` brings in. A glob's name is `*`.
pub struct Import {
    pub name: String,
    pub path: Vec<String>,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Module {
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
}

pub struct Modules(pub BTreeMap<FullPath, Module>);

pub fn has_attribute(attributes: &[Attribute], text: &str) -> bool {
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string().replace(' ', "") == text)
}

/// Whether an item is `pub`, and neither hidden nor for tests.
pub fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    let is_hidden = has_attribute(attributes, "doc(hidden)") || has_attribute(attributes, "cfg(test)");
    matches!(visibility, Visibility::Public(_)) && !is_hidden
}

/// The name that an item declares, and whether it is public.
pub fn declaration(item: &Item) -> Option<(&Ident, bool)> {
    let (name, visibility, attributes) = match item {
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs),
        Item::Mod(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Struct(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Trait(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs),
        _ => return None,
    };
    Some((name, is_public(visibility, attributes)))
}

fn parse_file(path: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display())).items
}

/// The items that the module's own macros declare in it.
fn macro_items(items: &[Item]) -> Vec<Item> {
    let macros = || items.iter().filter_map(|item| if let Item::Macro(item) = item { Some(item) } else { None });
    let expand = |call: &syn::ItemMacro| {
        let name = call.mac.path.get_ident()?;
        let definition = macros().find(|item| item.ident.as_ref() == Some(name))?;
        syn::parse2::<syn::File>(crate::macros::expand(&definition.mac.tokens, &call.mac.tokens)?).ok()
    };
    macros().filter_map(expand).flat_map(|file| file.items).collect()
}

fn flatten(tree: &UseTree, prefix: &[String], is_public: bool, imports: &mut Vec<Import>) {
    let mut add = |name: String, path: Vec<String>| imports.push(Import { name, path, is_public });
    match tree {
        UseTree::Name(leaf) if leaf.ident == "self" => add(prefix[prefix.len() - 1].clone(), prefix.into()),
        UseTree::Name(leaf) => add(leaf.ident.to_string(), joined(prefix, &leaf.ident)),
        UseTree::Rename(leaf) => add(leaf.rename.to_string(), joined(prefix, &leaf.ident)),
        UseTree::Glob(_) => add("*".into(), prefix.into()),
        UseTree::Path(path) => flatten(&path.tree, &joined(prefix, &path.ident), is_public, imports),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, prefix, is_public, imports)),
    }
}

impl Modules {
    /// Reads each library in a folder of crates. The one in `NAME` is called `acetate_NAME`.
    pub fn read(crates: &Path) -> Self {
        let mut modules = Self(BTreeMap::new());
        for entry in crates.read_dir().expect("a folder of crates").flatten() {
            let sources = entry.path().join("src");
            let name = match entry.file_name().to_string_lossy().replace('-', "_") {
                name if name == "acetate" => name,
                name => format!("acetate_{name}"),
            };
            if sources.join("lib.rs").exists() {
                modules.add(vec![name], parse_file(&sources.join("lib.rs")), &sources);
            }
        }
        modules
    }

    /// Adds a module, and those in it, whose files are in `folder`.
    fn add(&mut self, path: FullPath, mut items: Vec<Item>, folder: &Path) {
        items.extend(macro_items(&items));
        let mut imports = Vec::new();
        for item in &items {
            match item {
                Item::Use(item) => flatten(&item.tree, &[], is_public(&item.vis, &item.attrs), &mut imports),
                Item::Mod(item) if !has_attribute(&item.attrs, "cfg(test)") => {
                    let folder = folder.join(item.ident.to_string());
                    let file = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter().find(|it| it.exists());
                    let items = match (&item.content, file) {
                        (Some((_, items)), _) => items.clone(),
                        (None, Some(file)) => parse_file(&file),
                        (None, None) => Vec::new(),
                    };
                    self.add(joined(&path, &item.ident), items, &folder);
                }
                _ => {}
            }
        }
        self.0.insert(path, Module { items, imports });
    }

    /// The item with this path, if it is one of ours.
    pub fn item(&self, path: &[String]) -> Option<&Item> {
        let (name, module) = path.split_last()?;
        self.0.get(module)?.items.iter().find(|item| declaration(item).is_some_and(|(declared, _)| declared == name))
    }

    /// Where the thing that `path` names in `module` is defined, following every `use` on the way.
    /// Names from the prelude, and type parameters, stay as they are.
    pub fn resolve(&self, module: &[String], path: &[String]) -> FullPath {
        self.resolve_through(module, path, MOST_GLOBS)
    }

    fn resolve_through(&self, module: &[String], path: &[String], globs: u8) -> FullPath {
        let mut place = match path[0].as_str() {
            "crate" => module[..1].to_vec(),
            name => self.look_up(module, name, globs).unwrap_or_else(|| vec![name.into()]),
        };
        for name in &path[1..] {
            place = self.look_up(&place, name, globs).unwrap_or_else(|| joined(&place, name));
        }
        place
    }

    fn look_up(&self, module: &[String], name: &str, globs: u8) -> Option<FullPath> {
        let imports = &self.0.get(module)?.imports;
        match name {
            "self" => return Some(module.into()),
            "super" => return Some(module[..module.len() - 1].into()),
            _ if self.item(&joined(module, name)).is_some() => return Some(joined(module, name)),
            _ => {}
        }
        if let Some(import) = imports.iter().find(|import| import.name == name && import.path[0] != name) {
            return Some(self.resolve_through(module, &import.path, globs));
        }
        let globs = globs.checked_sub(1)?;
        let follow = |glob: &Import| self.look_up(&self.resolve_through(module, &glob.path, 0), name, globs);
        imports.iter().filter(|import| import.name == "*").find_map(follow)
    }
}
