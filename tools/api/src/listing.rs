//! The lines that each kind of item promises.
//!
//! Where adding to an item would break users, one line names all its parts: the variants of an
//! exhaustive enum, the fields of a struct that users can build, the required methods of a trait.

use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Fields, FnArg, ImplItem, Item, ReturnType, Signature, Token, TraitItem};

use crate::Listing;
use crate::modules::{Modules, has_attribute, is_public};
use crate::names::{self, Namer, text};

pub fn list(modules: &Modules) -> Listing {
    let exports = names::exports(modules);
    let mut listing = Listing::new();
    for (path, name) in &exports {
        let namer = Namer::new(modules, &exports, &path[..path.len() - 1]);
        let item = modules.item(path).expect("exports are items");
        Writer { namer, listing: &mut listing }.item(name, item);
    }
    // A method is public wherever its `impl` is, even in a private module of an internal crate.
    for (path, module) in &modules.0 {
        for item in &module.items {
            if let Item::Impl(block) = item {
                Writer { namer: Namer::new(modules, &exports, path), listing: &mut listing }.impl_block(block);
            }
        }
    }
    listing
}

struct Writer<'a> {
    namer: Namer<'a>,
    listing: &'a mut Listing,
}

impl Writer<'_> {
    /// Lines start with the name, so that sorting keeps a type's promises together.
    fn line(&mut self, name: &str, promise: impl AsRef<str>) {
        self.listing.insert(format!("{name}: {}", promise.as_ref()));
    }

    fn item(&mut self, name: &str, item: &Item) {
        match item {
            Item::Struct(item) => {
                self.data_type(name, "struct", &item.generics, &item.attrs);
                let is_open = item.fields.iter().all(|field| is_public(&field.vis, &field.attrs));
                if is_open && !has_attribute(&item.attrs, "non_exhaustive") {
                    let fields = self.fields(&item.fields);
                    self.line(name, format!("is exactly {fields}"));
                }
                for (index, field) in item.fields.iter().enumerate().filter(|(_, it)| is_public(&it.vis, &it.attrs)) {
                    let field_name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
                    let ty = self.namer.type_text(&field.ty);
                    self.line(&format!("{name}::{field_name}"), format!("field {ty}"));
                }
            }
            Item::Enum(item) => {
                self.data_type(name, "enum", &item.generics, &item.attrs);
                if !has_attribute(&item.attrs, "non_exhaustive") {
                    let variants: Vec<_> = item.variants.iter().map(|variant| variant.ident.to_string()).collect();
                    self.line(name, format!("is exactly {}", variants.join(" | ")));
                }
                for variant in &item.variants {
                    let fields = self.fields(&variant.fields);
                    self.line(&format!("{name}::{}", variant.ident), format!("variant {fields}").trim_end());
                }
            }
            Item::Trait(item) => self.trait_item(name, item),
            Item::Fn(item) => self.function(name, &item.sig),
            Item::Const(syn::ItemConst { ty, .. }) | Item::Static(syn::ItemStatic { ty, .. }) => {
                self.constant(name, ty)
            }
            Item::Type(item) => {
                let (parameters, _) = self.namer.generics_text(&item.generics);
                let ty = self.namer.type_text(&item.ty);
                self.line(name, format!("type{parameters} = {ty}"));
            }
            _ => {}
        }
    }

    fn data_type(&mut self, name: &str, keyword: &str, generics: &syn::Generics, attributes: &[Attribute]) {
        let (parameters, clause) = self.namer.generics_text(generics);
        self.line(name, format!("{keyword}{parameters}{clause}"));
        self.namer.self_type = syn::parse_str(name).ok();
        for derive in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
            let traits = derive.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
            for path in traits.expect("a list of traits") {
                self.line(name, format!("impl {}", text(&path.segments.last())));
            }
        }
    }

    fn fields(&mut self, fields: &Fields) -> String {
        let mut describe = |field: &syn::Field| match &field.ident {
            Some(name) => format!("{name}: {}", self.namer.type_text(&field.ty)),
            None => self.namer.type_text(&field.ty),
        };
        let list = fields.iter().map(&mut describe).collect::<Vec<_>>().join(", ");
        match fields {
            Fields::Named(_) => format!("{{ {list} }}"),
            Fields::Unnamed(_) => format!("({list})"),
            Fields::Unit => String::new(),
        }
    }

    fn constant(&mut self, name: &str, ty: &syn::Type) {
        let ty = self.namer.type_text(ty);
        self.line(name, format!("const {ty}"));
    }

    /// The names of parameters are no promise.
    fn function(&mut self, name: &str, signature: &Signature) {
        let (parameters, clause) = self.namer.generics_text(&signature.generics);
        let describe = |input: &FnArg| match input {
            FnArg::Receiver(receiver) if receiver.reference.is_none() => "self".into(),
            FnArg::Receiver(receiver) => text(receiver),
            FnArg::Typed(input) => self.namer.type_text(&input.ty),
        };
        let inputs = signature.inputs.iter().map(describe).collect::<Vec<_>>().join(", ");
        let output = match &signature.output {
            ReturnType::Default => String::new(),
            ReturnType::Type(_, ty) => format!(" -> {}", self.namer.type_text(ty)),
        };
        let keyword = if signature.unsafety.is_some() { "unsafe fn" } else { "fn" };
        self.line(name, format!("{keyword}{parameters}({inputs}){output}{clause}"));
        if signature.constness.is_some() {
            self.line(name, "is const");
        }
    }

    fn trait_item(&mut self, name: &str, item: &syn::ItemTrait) {
        let mut supertraits = item.supertraits.clone();
        for bound in &mut supertraits {
            self.namer.visit_type_param_bound_mut(bound);
        }
        let mut required = Vec::new();
        for member in &item.items {
            match member {
                TraitItem::Fn(method) => {
                    self.function(&format!("{name}::{}", method.sig.ident), &method.sig);
                    if method.default.is_none() {
                        required.push(method.sig.ident.to_string());
                    }
                }
                TraitItem::Type(member) => required.push(member.ident.to_string()),
                TraitItem::Const(member) => required.push(member.ident.to_string()),
                _ => {}
            }
        }
        required.sort();
        self.line(name, format!("trait that extends [{}] and requires [{}]", text(&supertraits), required.join(", ")));
    }

    fn impl_block(&mut self, block: &syn::ItemImpl) {
        let mut self_type = (*block.self_ty).clone();
        self.namer.visit_type_mut(&mut self_type);
        let name = text(&self_type).replace("<'_>", "").replace("<'a>", "");
        self.namer.self_type = Some(self_type);
        let mut implemented = block.trait_.as_ref().map(|(_, path, _)| path.clone());
        if let Some(path) = &mut implemented {
            self.namer.visit_path_mut(path);
        }
        if !self.namer.met_public || self.namer.met_internal || has_attribute(&block.attrs, "doc(hidden)") {
            return;
        }

        if let Some(path) = implemented {
            // Without its module, a trait reads the same whether it is derived or written out.
            return self.line(&name, format!("impl {}", text(&path.segments.last())));
        }
        for member in &block.items {
            match member {
                ImplItem::Fn(method) if is_public(&method.vis, &method.attrs) => {
                    self.function(&format!("{name}::{}", method.sig.ident), &method.sig);
                }
                ImplItem::Const(constant) if is_public(&constant.vis, &constant.attrs) => {
                    self.constant(&format!("{name}::{}", constant.ident), &constant.ty);
                }
                _ => {}
            }
        }
    }
}
