//! Linux's ALSA, loaded when it is needed so that building takes no headers. PulseAudio and
//! PipeWire answer through it too.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};

use acetate_playback::sound::{SAMPLE_RATE, to_i16};
use anyhow::{Context, Result, bail};
use libloading::Library;

use super::LEAD_SAMPLES;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;
const STATE_PREPARED: c_int = 2;
/// The device's buffer, in microseconds. It is never full: it only has to hold the lead and a tick.
const BUFFER_TIME: c_uint = 300_000;

type Pcm = *mut c_void;

/// Declares the functions that are used, with the signatures of `<alsa/asoundlib.h>`.
macro_rules! functions {
    ($($name:ident: $signature:ty,)*) => {
        struct Alsa {
            $($name: $signature,)*
            _library: Library,
        }

        impl Alsa {
            fn load() -> Result<Self> {
                // SAFETY: libasound has no harmful initialisers, the signatures are its own, and
                // the pointers go when the library does.
                unsafe {
                    let library = Library::new("libasound.so.2")?;
                    Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    snd_lib_error_set_handler: unsafe extern "C" fn(extern "C" fn()) -> c_int,
    snd_strerror: unsafe extern "C" fn(c_int) -> *const c_char,
    snd_pcm_open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    snd_pcm_set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    snd_pcm_state: unsafe extern "C" fn(Pcm) -> c_int,
    snd_pcm_start: unsafe extern "C" fn(Pcm) -> c_int,
    snd_pcm_get_params: unsafe extern "C" fn(Pcm, *mut c_ulong, *mut c_ulong) -> c_int,
    snd_pcm_avail: unsafe extern "C" fn(Pcm) -> c_long,
    snd_pcm_writei: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    snd_pcm_recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    snd_pcm_close: unsafe extern "C" fn(Pcm) -> c_int,
}

/// Without a handler, ALSA prints a dozen lines where there is no device. The caller of a variadic
/// function clears its arguments away, so this may ignore them.
extern "C" fn ignore_error() {}

impl Alsa {
    fn check(&self, status: c_int) -> Result<()> {
        if status < 0 {
            // SAFETY: it returns a static string for any number.
            bail!("{}", unsafe { CStr::from_ptr((self.snd_strerror)(status)) }.to_string_lossy());
        }
        Ok(())
    }
}

pub struct Device {
    alsa: Alsa,
    /// Open for as long as the device lives.
    pcm: Pcm,
    /// How many pairs of samples its buffer holds.
    capacity: c_ulong,
}

impl Device {
    pub fn open() -> Result<Self> {
        let alsa = Alsa::load().context("ALSA (libasound2) is not installed")?;
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the name is a C string, and `pcm` is used only once it has been opened.
        unsafe {
            (alsa.snd_lib_error_set_handler)(ignore_error);
            alsa.check((alsa.snd_pcm_open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0))
                .context("no sound device")?;
            let mut device = Self { alsa, pcm, capacity: 0 };
            let status =
                (device.alsa.snd_pcm_set_params)(pcm, FORMAT_S16, ACCESS_INTERLEAVED, 2, SAMPLE_RATE, 1, BUFFER_TIME);
            device.alsa.check(status)?;
            let mut period = 0;
            let status = (device.alsa.snd_pcm_get_params)(pcm, &mut device.capacity, &mut period);
            device.alsa.check(status).map(|()| device)
        }
    }

    /// Queues samples, and returns how many seconds were queued before them.
    pub fn write(&mut self, samples: &[f32]) -> Result<Option<f64>> {
        // `snd_pcm_delay` would add the fixed latency beyond the buffer, which over Bluetooth is more than the lead.
        // SAFETY: the device is open.
        let room = c_ulong::try_from(unsafe { (self.alsa.snd_pcm_avail)(self.pcm) });
        let queued = room.ok().and_then(|room| self.capacity.checked_sub(room)).filter(|&queued| queued > 0);
        let samples: Vec<i16> = samples.iter().copied().map(to_i16).collect();
        let mut rest = &samples[..];
        while rest.len() >= 2 {
            // SAFETY: the device is open.
            if unsafe { (self.alsa.snd_pcm_state)(self.pcm) } == STATE_PREPARED {
                self.write_some(&[0; LEAD_SAMPLES])?;
                // SAFETY: the device is open. Left to itself, it would wait for its buffer to fill.
                unsafe { (self.alsa.snd_pcm_start)(self.pcm) };
            }
            rest = &rest[self.write_some(rest)?..];
        }
        Ok(queued.map(|queued| queued as f64 / f64::from(SAMPLE_RATE)))
    }

    /// Says how many samples were taken: none, if the device had run dry and had to be prepared again.
    fn write_some(&mut self, samples: &[i16]) -> Result<usize> {
        // SAFETY: the device is open, and `samples` holds that many pairs.
        let pairs = unsafe { (self.alsa.snd_pcm_writei)(self.pcm, samples.as_ptr(), (samples.len() / 2) as c_ulong) };
        match usize::try_from(pairs) {
            Ok(pairs) => Ok(2 * pairs),
            // SAFETY: the device is open.
            Err(_) => self.alsa.check(unsafe { (self.alsa.snd_pcm_recover)(self.pcm, pairs as c_int, 1) }).map(|()| 0),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.snd_pcm_close)(self.pcm) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CAPACITY: c_ulong = 13_230;

    /// A running device that has a tenth of a second in its buffer. Nothing can ask it for its latency.
    fn device() -> Device {
        extern "C" fn succeed(_: Pcm) -> c_int {
            0
        }
        extern "C" fn room(_: Pcm) -> c_long {
            CAPACITY as c_long - 4410
        }
        extern "C" fn take_all(_: Pcm, _: *const i16, pairs: c_ulong) -> c_long {
            pairs as c_long
        }
        let real = Alsa::load().unwrap();
        let alsa = Alsa {
            snd_pcm_state: succeed,
            snd_pcm_close: succeed,
            snd_pcm_avail: room,
            snd_pcm_writei: take_all,
            ..real
        };
        Device { alsa, pcm: std::ptr::null_mut(), capacity: CAPACITY }
    }

    #[test]
    #[ignore = "needs ALSA"]
    fn the_queue_is_what_the_buffer_holds() {
        assert_eq!(device().write(&[0.0; 8]).unwrap(), Some(0.1));
    }
}
