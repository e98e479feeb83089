//! `ID3Info`.

use acetate_audio::Id3;
use acetate_avm2::{NativeClass, Object, Result, Vm, field};

pub static ID3_INFO: NativeClass = NativeClass::new(
    "dynamic final class flash.media.ID3Info",
    &[
        field("var album: String"),
        field("var artist: String"),
        field("var comment: String"),
        field("var genre: String"),
        field("var songName: String"),
        field("var track: String"),
        field("var year: String"),
    ],
);

pub fn new_info(vm: &mut Vm, tags: &Id3) -> Result<Object> {
    let info = vm.construct_native(&ID3_INFO, &[])?;
    for (frame, text) in tags.frames() {
        let text = vm.string(text);
        vm.set(info, frame, text)?;
        if let Some(name) = Id3::plain_name(frame) {
            vm.set_field(info, name, text)?;
        }
    }
    Ok(info)
}
