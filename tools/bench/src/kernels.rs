//! Each blend mode over a whole frame, on one thread.

use std::hint::black_box;
use std::time::Duration;

use acetate::{BlendMode, Color, Equations, blend};

use crate::{frame_buffer, median_of};

pub fn copy_time() -> Duration {
    let (from, mut to) = (frame_buffer(), frame_buffer());
    median_of(101, || black_box(&mut to).copy_from_slice(black_box(&from)))
}

pub fn report(copy: Duration) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut noise = || -> Vec<_> {
        frame_buffer().chunks(4).map(|_| Color::from(rng.u32(..).to_le_bytes()).premultiplied()).collect()
    };
    let (source, mut destination) = (noise(), noise());
    let copies = BlendMode::all().map(|mode| {
        let time = median_of(21, || blend::span(mode, Equations::Flash, &source, black_box(&mut destination)));
        format!("{mode} {:.1}", time.div_duration_f64(copy))
    });
    println!("One blend of a whole frame, in copies: {}.\n", copies.collect::<Vec<_>>().join(", "));
}
