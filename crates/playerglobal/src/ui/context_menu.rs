//! `ContextMenu` and its parts. They keep their settings, and no menu is ever shown.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};

const BUILT_IN_ITEMS: [&str; 8] = ["forwardAndBack", "loop", "play", "print", "quality", "rewind", "save", "zoom"];
const CLIPBOARD_ITEMS: [&str; 5] = ["clear", "copy", "cut", "paste", "selectAll"];
/// In the order of the constructor's parameters.
const ITEM_PROPERTIES: [&str; 4] = ["caption", "separatorBefore", "enabled", "visible"];

pub static NATIVE_MENU: NativeClass = NativeClass::new("class flash.display.NativeMenu extends EventDispatcher", &[]);

pub static NATIVE_MENU_ITEM: NativeClass = NativeClass::new(
    "class flash.display.NativeMenuItem extends EventDispatcher",
    &[field("property enabled: Boolean = true")],
);

pub static CONTEXT_MENU: NativeClass = NativeClass::new(
    "final class flash.ui.ContextMenu extends NativeMenu",
    &[
        field("static readonly isSupported: Boolean = true"),
        field("property builtInItems: ContextMenuBuiltInItems"),
        field("property clipboardItems: ContextMenuClipboardItems"),
        field("property clipboardMenu: Boolean"),
        field("property customItems: Array"),
        field("property link: URLRequest"),
        native("new()", construct),
        native("clone(): ContextMenu", clone),
        native("hideBuiltInItems(): void", |vm, this, _| {
            let items = vm.field(this, "builtInItems");
            BUILT_IN_ITEMS.iter().try_for_each(|name| vm.set(items, name, false)).map(Value::from)
        }),
    ],
);

pub static CONTEXT_MENU_ITEM: NativeClass = NativeClass::new(
    "final class flash.ui.ContextMenuItem extends NativeMenuItem",
    &[
        field("property caption: String"),
        field("property separatorBefore: Boolean"),
        field("property visible: Boolean = true"),
        native(
            "new(caption: String, separatorBefore: Boolean = false, enabled: Boolean = true, visible: Boolean = true)",
            |vm, this, args| {
                let mut given = ITEM_PROPERTIES.iter().zip(args.all());
                given.try_for_each(|(name, &value)| vm.set_field(this, name, value)).map(Value::from)
            },
        ),
        native("clone(): ContextMenuItem", |vm, this, _| {
            let arguments = ITEM_PROPERTIES.map(|name| vm.field(this, name));
            vm.construct_native(&CONTEXT_MENU_ITEM, &arguments).map(Value::from)
        }),
    ],
);

pub static CONTEXT_MENU_BUILT_IN_ITEMS: NativeClass = NativeClass::new(
    "final class flash.ui.ContextMenuBuiltInItems",
    &[
        field("property forwardAndBack: Boolean = true"),
        field("property loop: Boolean = true"),
        field("property play: Boolean = true"),
        field("property print: Boolean = true"),
        field("property quality: Boolean = true"),
        field("property rewind: Boolean = true"),
        field("property save: Boolean = true"),
        field("property zoom: Boolean = true"),
        native("clone(): ContextMenuBuiltInItems", |vm, this, _| copy(vm, this, &BUILT_IN_ITEMS).map(Value::from)),
    ],
);

pub static CONTEXT_MENU_CLIPBOARD_ITEMS: NativeClass = NativeClass::new(
    "final class flash.ui.ContextMenuClipboardItems",
    &[
        field("property clear: Boolean"),
        field("property copy: Boolean"),
        field("property cut: Boolean"),
        field("property paste: Boolean"),
        field("property selectAll: Boolean"),
        native("clone(): ContextMenuClipboardItems", |vm, this, _| copy(vm, this, &CLIPBOARD_ITEMS).map(Value::from)),
    ],
);

fn construct(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    for (name, class) in
        [("builtInItems", &CONTEXT_MENU_BUILT_IN_ITEMS), ("clipboardItems", &CONTEXT_MENU_CLIPBOARD_ITEMS)]
    {
        let items = vm.construct_native(class, &[])?;
        vm.set_field(this, name, items)?;
    }
    let items = vm.new_array(Vec::new());
    vm.set_field(this, "customItems", items).map(Value::from)
}

/// A new object of the same class, with these fields the same.
fn copy(vm: &mut Vm, this: Object, fields: &[&str]) -> Result<Object> {
    let copy = vm.allocate(vm.class_of(this))?;
    for name in fields {
        let value = vm.field(this, name);
        vm.set_field(copy, name, value)?;
    }
    Ok(copy)
}

fn clone(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let menu = copy(vm, this, &["clipboardMenu", "link"])?;
    for name in ["builtInItems", "clipboardItems"] {
        let items = vm.field(this, name);
        let items = vm.call_named(items, "clone", &[])?;
        vm.set_field(menu, name, items)?;
    }
    let items = vm.field(this, "customItems");
    let items =
        vm.elements(items)?.into_iter().map(|item| vm.call_named(item, "clone", &[])).collect::<Result<Vec<_>>>()?;
    let items = vm.new_array(items);
    vm.set_field(menu, "customItems", items).map(|()| menu.into())
}
