//! Asking for memory ahead of its use.

use fearless_simd::Level;

/// The bytes in a cache line.
const LINE: usize = 64;

/// Starts bringing `items` into the cache, on processors that we can ask to.
#[inline(always)]
pub(crate) fn prefetch<T>(level: Level, items: &[T]) {
    let bytes = items.as_ptr().cast::<u8>();
    let misalignment = bytes.addr() % LINE;
    for offset in (0..misalignment + size_of_val(items)).step_by(LINE) {
        prefetch_line(level, bytes.wrapping_add(offset));
    }
}

#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn prefetch_line(level: Level, byte: *const u8) {
    use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_sse2(token: Sse2, byte: *const u8) {
            _mm_prefetch::<_MM_HINT_T1>(byte.cast());
        }
    );
    if let Some(token) = level.as_sse2() {
        with_sse2(token, byte);
    }
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: Level, _: *const u8) {}
