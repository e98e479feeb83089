//! Every package of Flash Player's that is not a part of the language.

use acetate_avm2::builtins::bytes::EmbeddedBytes;
use acetate_avm2::{Library, Vm};

static LIBRARIES: &[&Library] = &[
    &crate::bitmap::LIBRARY,
    &crate::display::LIBRARY,
    &crate::events::LIBRARY,
    &crate::filters::LIBRARY,
    &crate::geom::LIBRARY,
    &crate::graphics::LIBRARY,
    &crate::events::devices::LIBRARY,
    &crate::inert::names::LIBRARY,
    &crate::inert::records::LIBRARY,
    &crate::inert::services::LIBRARY,
    &crate::loading::LIBRARY,
    &crate::media::LIBRARY,
    &crate::net::LIBRARY,
    &crate::scaleform::LIBRARY,
    &crate::system::LIBRARY,
    &crate::text::LIBRARY,
    &crate::ui::LIBRARY,
];

pub fn register(vm: &mut Vm) {
    for library in LIBRARIES {
        vm.register_library(library);
    }
    vm.shared::<EmbeddedBytes>().0 = Some(crate::byte_array::embedded_bytes);
}
