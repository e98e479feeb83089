//! Writing types as users see them: by their public names, wherever they are defined.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Item, Type};

use crate::modules::{FullPath, Modules, declaration, joined};

/// Each item that users can name, and that name from the crate's root.
pub type Exports = BTreeMap<FullPath, String>;

pub fn exports(modules: &Modules) -> Exports {
    let mut exports = Exports::new();
    add_exports(modules, &["acetate".into()], "", &mut exports);
    exports
}

fn add_exports(modules: &Modules, path: &[String], prefix: &str, exports: &mut Exports) {
    let module = &modules.0[path];
    let mut offered = Vec::new();
    for (name, _) in module.items.iter().filter_map(declaration).filter(|&(_, is_public)| is_public) {
        offered.push((name.to_string(), joined(path, name)));
    }
    for import in module.imports.iter().filter(|import| import.is_public) {
        offered.push((import.name.clone(), modules.resolve(path, &import.path)));
    }
    for (name, target) in offered {
        if name == "*" {
            add_exports(modules, &target, prefix, exports);
        } else if modules.0.contains_key(&target) {
            add_exports(modules, &target, &format!("{prefix}{name}::"), exports);
        } else {
            assert!(modules.item(&target).is_some(), "cannot find {}, which is public", target.join("::"));
            exports.insert(target, format!("{prefix}{name}"));
        }
    }
}

/// Rewrites the paths in syntax that comes from one module.
#[derive(Clone)]
pub struct Namer<'a> {
    modules: &'a Modules,
    exports: &'a Exports,
    module: &'a [String],
    /// What `Self` stands for.
    pub self_type: Option<Type>,
    /// Whether it has met an item that users can name.
    pub met_public: bool,
    /// Whether it has met an item of ours that they cannot.
    pub met_internal: bool,
}

impl<'a> Namer<'a> {
    pub fn new(modules: &'a Modules, exports: &'a Exports, module: &'a [String]) -> Self {
        Self { modules, exports, module, self_type: None, met_public: false, met_internal: false }
    }

    fn resolve(&self, path: &syn::Path) -> FullPath {
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.modules.resolve(self.module, &names)
    }

    pub fn type_text(&mut self, ty: &Type) -> String {
        let mut ty = ty.clone();
        self.visit_type_mut(&mut ty);
        text(&ty)
    }

    /// The parameters, and the `where` clause after a space if there is one.
    pub fn generics_text(&mut self, generics: &syn::Generics) -> (String, String) {
        let mut generics = generics.clone();
        self.visit_generics_mut(&mut generics);
        let clause = generics.where_clause.as_ref().map(|clause| format!(" {}", text(clause)));
        (text(&generics), clause.unwrap_or_default())
    }
}

impl VisitMut for Namer<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        if let Type::Path(named) = ty {
            if let Some(self_type) = self.self_type.clone().filter(|_| named.path.is_ident("Self")) {
                *ty = self_type;
                return;
            }
            // An internal alias is only a way to write the type that it stands for.
            let target = self.resolve(&named.path);
            if let Some(Item::Type(alias)) = self.modules.item(&target)
                && alias.generics.params.is_empty()
                && !self.exports.contains_key(&target)
            {
                *ty = (*alias.ty).clone();
                return Namer::new(self.modules, self.exports, &target[..target.len() - 1]).visit_type_mut(ty);
            }
        }
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        visit_mut::visit_path_mut(self, path);
        let target = self.resolve(path);
        let name = if let Some(name) = self.exports.get(&target) {
            self.met_public = true;
            name.clone()
        } else if self.modules.item(&target).is_some() {
            self.met_internal = true;
            format!("internal::{}", target[target.len() - 1])
        } else {
            target.join("::")
        };
        let arguments = path.segments.last().map(|segment| segment.arguments.clone()).unwrap_or_default();
        *path = syn::parse_str(&name).expect("a path");
        let last = path.segments.last_mut().expect("a path that is not empty");
        last.arguments = arguments;
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

/// Syntax as text, spaced much as rustfmt would.
pub fn text(syntax: &impl ToTokens) -> String {
    let mut text = syntax.to_token_stream().to_string();
    for mark in ["::", "<", ">", ",", ":", ";", "("] {
        text = text.replace(&format!(" {mark}"), mark);
    }
    for mark in ["::", "<", "&", "?"] {
        text = text.replace(&format!("{mark} "), mark);
    }
    text
}
