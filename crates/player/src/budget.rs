//! The work that scripts may do before they count as runaways.

use acetate_scene::{LimitError, Limits};

/// After this many runaway scripts, a movie's scripts stay off.
const MOST_RUNAWAYS: u8 = 3;

const INSTRUCTIONS_LIMIT: &str = "script instructions";
const HEAP_LIMIT: &str = "script heap bytes";

/// How deep Flash lets calls nest in a movie without a ScriptLimits tag.
const USUAL_RECURSION: u32 = 256;

/// What the player's services cost, in simple instructions.
pub mod price {
    /// Queuing a script or a handler.
    pub const QUEUED_JOB: usize = 16;
    /// Making a display object.
    pub const INSTANCE: usize = 20;
    /// A goto, before the tags that it reads.
    pub const GOTO: usize = 20;
    /// A line of trace, before its characters.
    pub const TRACE: usize = 100;
    /// A call to the host.
    pub const HOST_CALL: usize = 200;
    /// Asking for a file, a page or a command.
    pub const REQUEST: usize = 1000;
    /// Looking at one packet of a video file.
    pub const PACKET: usize = 8;
    /// Reading a file, before its bytes.
    pub const FILE: usize = 10_000;
    /// How many bytes of a file are read for one instruction.
    pub const FILE_BYTES_EACH: usize = 16;
}

/// The instructions that are left of one tick, input or call from the host.
#[derive(Debug)]
pub struct Budget {
    allowed: u64,
    left: i64,
    /// What was used before the last refuelling.
    used_before: u64,
    heap_bytes: u64,
    recursion: u32,
    /// The host's limit on what a movie may ask for.
    deepest_recursion: u32,
    /// Whether a runaway has ended this tick's scripts.
    is_stopped: bool,
    runaways: u8,
    fault: Option<LimitError>,
}

impl Budget {
    /// A full budget.
    pub fn new(limits: &Limits) -> Self {
        let allowed = limits.script_instructions.min(i64::MAX as u64);
        Self {
            allowed,
            left: allowed as i64,
            used_before: 0,
            heap_bytes: limits.script_heap_bytes,
            recursion: USUAL_RECURSION.min(limits.script_recursion),
            // In WebAssembly, calls take the browser's own stack. That cannot grow, and to pass its end stops the module.
            deepest_recursion: if cfg!(target_family = "wasm") {
                USUAL_RECURSION.min(limits.script_recursion)
            } else {
                limits.script_recursion
            },
            is_stopped: false,
            runaways: 0,
            fault: None,
        }
    }

    /// Starts a new tick, input or call.
    pub fn refuel(&mut self) {
        self.used_before = self.used_in_all();
        self.left = self.allowed as i64;
        self.is_stopped = self.are_scripts_off();
    }

    /// Whether scripts have run away too often, and are off.
    pub fn are_scripts_off(&self) -> bool {
        self.runaways >= MOST_RUNAWAYS
    }

    /// Forgets the runaways so far, which turns scripts on again.
    pub fn forgive(&mut self) {
        self.runaways = 0;
    }

    /// Lets calls nest as deep as a movie's ScriptLimits tag asks, up to the host's limit.
    pub fn ask_for_recursion(&mut self, depth: u32) {
        self.recursion = depth.min(self.deepest_recursion);
    }

    /// How deep scripts' calls may nest.
    #[inline]
    pub fn recursion_limit(&self) -> u32 {
        self.recursion
    }

    /// Whether another script may start.
    #[inline]
    pub fn has_fuel(&self) -> bool {
        !self.is_stopped && self.left >= 0
    }

    /// Whether a runaway has ended this tick's scripts.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Takes instructions for work that cannot be stopped halfway. The next [`Budget::spend`] notices.
    #[inline]
    pub fn charge(&mut self, instructions: usize) {
        self.left = self.left.saturating_sub_unsigned(instructions as u64);
    }

    /// Takes instructions, and fails once there are none left.
    #[inline]
    pub fn spend(&mut self, instructions: usize) -> Result<(), LimitError> {
        self.charge(instructions);
        if self.left < 0 { Err(self.overrun()) } else { Ok(()) }
    }

    /// Fails at once, as spending would, if work that is about to begin costs more than is left.
    pub fn afford(&mut self, instructions: u64) -> Result<(), LimitError> {
        if instructions > self.left.max(0) as u64 { self.spend(usize::MAX) } else { Ok(()) }
    }

    /// Whether `error` is that of a script that has used up its instructions or its memory.
    pub fn is_runaway(error: &LimitError) -> bool {
        [INSTRUCTIONS_LIMIT, HEAP_LIMIT].contains(&error.name)
    }

    /// Fails if scripts may not hold this much memory.
    #[inline]
    pub fn check_heap(&self, bytes: usize) -> Result<(), LimitError> {
        LimitError::check(HEAP_LIMIT, bytes as u64, self.heap_bytes)
    }

    /// Fails if calls may not nest this deep.
    #[inline]
    pub fn check_recursion(&self, depth: u32) -> Result<(), LimitError> {
        LimitError::check("script recursion", depth.into(), self.recursion.into())
    }

    /// Whether more has been taken than there was.
    #[inline]
    pub fn is_overdrawn(&self) -> bool {
        self.left < 0
    }

    #[cold]
    fn overrun(&self) -> LimitError {
        LimitError { name: INSTRUCTIONS_LIMIT, wanted: self.allowed.saturating_add(1), allowed: self.allowed }
    }

    /// The instructions taken since the last [`Budget::refuel`].
    pub fn used(&self) -> u64 {
        self.allowed.saturating_sub(self.left.max(0) as u64)
    }

    /// The instructions taken since the movie began.
    pub fn used_in_all(&self) -> u64 {
        self.used_before.saturating_add(self.used())
    }

    /// Keeps the limit that stopped a script, for the host to hear of.
    pub fn note_fault(&mut self, fault: LimitError) {
        self.fault.get_or_insert(fault);
    }

    /// A script has used up its instructions or its memory: the rest of this tick's scripts are dropped.
    pub fn stop_runaway(&mut self) {
        self.is_stopped = true;
        self.runaways = self.runaways.saturating_add(1);
        if self.runaways == MOST_RUNAWAYS {
            log::warn!("scripts have run away {MOST_RUNAWAYS} times, and are now off");
        }
    }

    /// Takes the limit that a script has run into, if any.
    pub fn take_fault(&mut self) -> Option<LimitError> {
        self.fault.take()
    }
}
