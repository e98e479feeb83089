//! The extensions that we lack. Using one is logged.

use acetate_swf::Library;

use crate::properties::flags;
use crate::value::ok;
use crate::vm::Vm;

const LACKING: &[&str] = &[
    "MovieClip.topmostLevel",
    "MovieClip.rendererString",
    "MovieClip.rendererFloat",
    "MovieClip._z",
    "MovieClip._zscale",
    "MovieClip._xrotation",
    "MovieClip._yrotation",
    "MovieClip._matrix3d",
    "MovieClip._perspfov",
    "TextField.autoFit",
    "TextField.fauxBold",
    "TextField.fauxItalic",
    "TextField.fontScaleFactor",
    "TextField.setImageSubstitutions",
    "TextField.updateImageSubstitution",
    "TextField.selectionTextColor",
    "TextField.selectionBkgColor",
    "TextField.inactiveSelectionTextColor",
    "TextField.inactiveSelectionBkgColor",
    "TextField.shadowStyle",
    "TextField.shadowBlurX",
    "TextField.shadowBlurY",
    "TextField.shadowKnockOut",
    "TextField.shadowHideObject",
    "TextField.copyToClipboard",
    "TextField.cutToClipboard",
    "TextField.pasteFromClipboard",
    "TextField.useRichTextClipboard",
    "TextField.disableIME",
    "TextField.setIMECompositionStringStyle",
    "Mouse.setCursorType",
    "Selection.captureFocus",
    "Stage.translateToScreen",
];

fn class_and_member(extension: &str) -> (&str, &str) {
    extension.split_once('.').unwrap_or_default()
}

pub fn install(vm: &mut Vm) {
    for (index, extension) in LACKING.iter().enumerate() {
        let (class, member) = class_and_member(extension);
        let holder =
            if matches!(class, "MovieClip" | "TextField") { vm.prototype_named(class) } else { vm.original(class) };
        vm.accessor_variant(holder, member, flags::BUILT_IN, index, |vm, call| {
            ok(vm.core.unsupported(&format!("Scaleform's {}", LACKING[call.variant])))
        });
    }
}

/// The extensions that we lack and that a movie's scripts name, if they turn the extensions on.
pub fn unsupported_extensions(movie: &Library) -> Vec<&'static str> {
    let strings = movie.action_strings();
    if !strings.contains("gfxExtensions") {
        return Vec::new();
    }
    LACKING.iter().copied().filter(|extension| strings.contains(class_and_member(extension).1)).collect()
}
