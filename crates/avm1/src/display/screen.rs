//! `Stage`.

use acetate_stage::{Alignment, ScaleMode};

use crate::function::Call;
use crate::library::{name_of, named_in_any_case};
use crate::properties::flags;
use crate::value::{Result, ok};
use crate::vm::Vm;

const SCALE_MODES: [(&str, ScaleMode); 4] = [
    ("showAll", ScaleMode::ShowAll),
    ("noBorder", ScaleMode::NoBorder),
    ("exactFit", ScaleMode::ExactFit),
    ("noScale", ScaleMode::NoScale),
];

const DISPLAY_STATES: [(&str, bool); 2] = [("normal", false), ("fullScreen", true)];

pub fn install(vm: &mut Vm) {
    let stage = vm.singleton("Stage");
    vm.make_broadcaster(stage);
    vm.accessor(stage, "width", 0, |vm, _| ok(vm.core.stage.viewport.stage_size()[0].round()));
    vm.accessor(stage, "height", 0, |vm, _| ok(vm.core.stage.viewport.stage_size()[1].round()));
    vm.accessor(stage, "scaleMode", 0, scale_mode);
    vm.accessor(stage, "align", 0, align);
    vm.accessor(stage, "displayState", flags::SINCE_8, display_state);
    vm.define(stage, "showMenu", true, 0);
}

fn scale_mode(vm: &mut Vm, call: &Call<'_>) -> Result {
    if !call.args.is_empty() {
        let name = call.string(vm, 0)?;
        vm.core.stage.viewport.scale_mode = named_in_any_case(&SCALE_MODES, &name).unwrap_or_default();
        vm.announce_resize();
    }
    ok(name_of(&SCALE_MODES, vm.core.stage.viewport.scale_mode))
}

/// The movie hears that it has got what it asked for, but the size of its picture stays the host's.
fn display_state(vm: &mut Vm, call: &Call<'_>) -> Result {
    if !call.args.is_empty()
        && let Some(is_full_screen) = named_in_any_case(&DISPLAY_STATES, &call.string(vm, 0)?)
        && std::mem::replace(&mut vm.displays.is_full_screen, is_full_screen) != is_full_screen
    {
        vm.core.unsupported("going full screen from a script");
        vm.broadcast(vm.original("Stage"), "onFullScreen", &[is_full_screen.into()])?;
    }
    ok(name_of(&DISPLAY_STATES, vm.displays.is_full_screen))
}

/// Of two opposite edges, the left or the top wins.
fn alignment_of(letters: &str) -> [Alignment; 2] {
    [['L', 'R'], ['T', 'B']].map(|edges| match edges.map(|letter| letters.contains(letter)) {
        [true, _] => Alignment::Start,
        [_, true] => Alignment::End,
        _ => Alignment::Center,
    })
}

fn align(vm: &mut Vm, call: &Call<'_>) -> Result {
    if !call.args.is_empty() {
        vm.displays.align = call.string(vm, 0)?.to_ascii_uppercase();
        vm.core.stage.viewport.alignment = alignment_of(&vm.displays.align);
    }
    let [x, y] = vm.core.stage.viewport.alignment;
    let is_as_set = alignment_of(&vm.displays.align) == [x, y];
    let edges = [
        ('L', x == Alignment::Start),
        ('T', y == Alignment::Start),
        ('R', x == Alignment::End),
        ('B', y == Alignment::End),
    ];
    let named = edges.into_iter().filter(|&(letter, holds)| holds || (is_as_set && vm.displays.align.contains(letter)));
    ok(named.map(|(letter, _)| letter).collect::<String>())
}

impl Vm {
    pub(crate) fn announce_resize(&mut self) {
        if self.core.take_resize() {
            self.announce("Stage", "onResize", &[]);
        }
    }
}
