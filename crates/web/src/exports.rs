//! The module's one export, and its imports. `web/src/engine.js` is the other side.
//!
//! Bytes go out as an address and a length. They come in by the worker saying how many it has, and then copying them
//! to where `take` points, so it never calls into the module while the module is calling it.

#![expect(unsafe_code, reason = "a foreign boundary")]

use std::sync::{Arc, LazyLock, Mutex};

use acetate::PixelRect;

use crate::{Browser, Session, lock};

/// Scripts get this much stack at once. They would otherwise allocate some for each call.
const STACK_BYTES: usize = 8 << 20;

mod worker {
    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        /// Copies the next bytes that the worker has announced.
        pub fn take(into: *mut u8);
        pub safe fn reply(json: *const u8, length: usize);
        /// Announces the answer.
        pub safe fn call(json: *const u8, length: usize) -> usize;
        /// Announces the file, which is empty if there is none.
        pub safe fn font(name: *const u8, length: usize) -> usize;
        pub safe fn paint(pixels: *const u8, width: u32, height: u32, left: i32, top: i32, right: i32, bottom: i32);
        pub safe fn play(samples: *const f32, count: usize);
        pub safe fn log(is_warning: bool, text: *const u8, length: usize);
        pub safe fn panic(text: *const u8, length: usize);
    }
}

fn take(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes as many bytes as it has announced.
    unsafe { worker::take(bytes.as_mut_ptr()) };
    bytes
}

struct Worker;

impl Browser for Worker {
    fn call(&self, call: &str) -> Vec<u8> {
        take(worker::call(call.as_ptr(), call.len()))
    }

    fn paint(&self, pixels: &[u8], width: u32, height: u32, changed: PixelRect) {
        worker::paint(pixels.as_ptr(), width, height, changed.left, changed.top, changed.right, changed.bottom);
    }

    fn play(&self, samples: &[f32]) {
        worker::play(samples.as_ptr(), samples.len());
    }
}

impl log::Log for Worker {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("acetate")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let text = record.args().to_string();
            worker::log(record.level() <= log::Level::Warn, text.as_ptr(), text.len());
        }
    }

    fn flush(&self) {}
}

static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        worker::panic(text.as_ptr(), text.len());
    }));
    _ = log::set_logger(&Worker);
    log::set_max_level(log::LevelFilter::Info);
    acetate_text::fetch_bundled_fonts_with(|name| Some(take(worker::font(name.as_ptr(), name.len()))));
    Mutex::new(Session::new(Arc::new(Worker)))
});

/// Takes a request and its file, and replies.
#[unsafe(no_mangle)]
extern "C" fn handle(request_length: usize, file_length: usize) {
    let request = take(request_length);
    let file = take(file_length);
    let reply = stacker::grow(STACK_BYTES, || lock(&SESSION).handle(&request, file));
    worker::reply(reply.as_ptr(), reply.len());
}
