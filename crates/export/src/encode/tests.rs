//! Random animations, encoded from their damage, are compared with each frame as a whole.

use std::io::Cursor;
use std::path::Path;

use acetate::PixelRect;
use acetate_playback::{Cancel, Pixmap, straight};
use fastrand::Rng;

use super::*;
use crate::damage::Damage;

#[derive(Clone)]
struct Animation {
    spec: VideoSpec,
    frames: Vec<(Pixmap, Damage)>,
    shown: usize,
}

impl Source for Animation {
    fn next_frame(&mut self) -> Result<Option<(&Pixmap, &Damage)>> {
        self.shown += 1;
        Ok(self.frames.get(self.shown - 1).map(|(picture, damage)| (picture, damage)))
    }
}

fn random_rect(random: &mut Rng, within: PixelRect) -> PixelRect {
    let left = random.i32(0..within.right);
    let top = random.i32(0..within.bottom);
    let part = PixelRect::new(left, top, random.i32(left..within.right) + 1, random.i32(top..within.bottom) + 1);
    if random.u8(..5) == 0 { within } else { part }
}

/// Flat fills, stripes and noise in so many colours, with frames that stand still and damage that changes nothing.
fn animation(seed: u64, colors: usize, transparent: bool, rate: f64) -> Animation {
    let mut random = Rng::with_seed(seed);
    let size = ([1, 16, 33, 64, 131, 300][random.usize(..6)], random.u32(1..80));
    let mut color = |_| {
        let alpha = if transparent { [0, 255, 255, random.u8(..)][random.usize(..4)] } else { 255 };
        let [r, g, b] = [0; 3].map(|_| [0, alpha, random.u8(..=alpha), random.u8(..=alpha)][random.usize(..4)]);
        [r, g, b, alpha]
    };
    let colors: Vec<_> = (0..colors).map(&mut color).collect();
    let mut picture = Pixmap::new(size.0, size.1).unwrap();
    picture.pixels.fill([9, 8, 7, 255]);
    let mut damage = Damage::whole(size);
    let mut frames = Vec::new();
    for _ in 0..10 {
        for _ in 0..random.usize(..3) {
            let rect = random_rect(&mut random, picture.rect());
            damage.add(rect);
            let Some(stripe) = random.choice([None, Some(1), Some(7), Some(usize::MAX)]).unwrap() else { continue };
            let indices =
                (rect.top..rect.bottom).flat_map(|y| (rect.left..rect.right).map(move |x| y * size.0 as i32 + x));
            for indices in indices.collect::<Vec<_>>().chunks(stripe) {
                let color = colors[random.usize(..colors.len())];
                for &index in indices {
                    picture.pixels[index as usize] = color;
                }
            }
        }
        frames.push((picture.clone(), damage.clone()));
        damage.clear();
    }
    Animation { spec: VideoSpec::new(size, Schedule::new(1..=10, rate, None), transparent), frames, shown: 0 }
}

impl Animation {
    fn run<E: Encoder>(
        &self,
        threads: usize,
        stages: (E, impl Writer<Packet = E::Packet>),
    ) -> Result<Vec<PendingFile>> {
        let source = &mut self.clone();
        Pipeline { spec: &self.spec, source, threads, cancel: &Cancel::default(), progress: &mut |_| {} }.run(stages)
    }

    /// The bytes of each file, which must not depend on the SIMD level or the threads.
    fn encoded<E: Encoder, W: Writer<Packet = E::Packet>>(
        &self,
        start: fn(&VideoSpec, &Path) -> Result<(E, W)>,
    ) -> Vec<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        let encode = |(level, threads)| {
            let stages = start(&VideoSpec { level, ..self.spec.clone() }, &folder.path().join("out")).unwrap();
            let files = self.run(threads, stages).unwrap();
            files.iter().map(|file| std::fs::read(file.hidden_path()).unwrap()).collect::<Vec<_>>()
        };
        let mut results: Vec<_> = acetate_blend::simd_levels().into_iter().zip(1..).map(encode).collect();
        results.dedup();
        assert_eq!(results.len(), 1);
        results.remove(0)
    }

    fn pictures(&self) -> impl Iterator<Item = &Pixmap> {
        self.frames.iter().map(|(picture, _)| picture)
    }
}

fn straight_pixels(picture: &Pixmap) -> Vec<[u8; 4]> {
    picture.pixels.iter().map(|&pixel| straight(pixel)).collect()
}

fn png_reader(file: &[u8]) -> png::Reader<Cursor<&[u8]>> {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(file), options);
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.read_info().unwrap()
}

fn paste(canvas: &mut Pixmap, [left, top, width]: [u32; 3], pixels: impl Iterator<Item = Option<[u8; 4]>>) {
    for (index, pixel) in (0..).zip(pixels) {
        let at = ((top + index / width) * canvas.width + left + index % width) as usize;
        canvas.pixels[at] = pixel.unwrap_or(canvas.pixels[at]);
    }
}

#[test]
fn y4m_has_each_whole_frame_by_the_plain_formula() {
    for seed in 0..20 {
        let animation = animation(seed, 2000, false, 25.0);
        let mut expected = Vec::new();
        for picture in animation.pictures() {
            expected.extend(b"FRAME\n");
            for [red, green, blue, offset] in
                [[16829, 33039, 6416, 16], [-9714, -19070, 28784, 128], [28784, -24103, -4681, 128]]
            {
                let channels = picture.pixels.iter().map(|pixel| pixel.map(i32::from));
                expected.extend(
                    channels.map(|[r, g, b, _]| (((red * r + green * g + blue * b + 32768) >> 16) + offset) as u8),
                );
            }
        }
        let file = animation.encoded(y4m::start).remove(0);
        assert!(file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap() == expected, "seed {seed}");
    }
}

#[test]
fn each_png_is_exact_and_the_same_as_if_all_had_changed() {
    for seed in 0..30 {
        let mut animation = animation(seed, [3, 2000][seed as usize % 2], seed % 3 > 0, 25.0);
        let files = animation.encoded(sequence::start);
        assert_eq!(files.len(), 10);
        for (file, picture) in files.iter().zip(animation.pictures()) {
            let mut reader = png_reader(file);
            let mut pixels = vec![[0; 4]; picture.pixels.len()];
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            reader.finish().unwrap();
            assert!(pixels == straight_pixels(picture), "seed {seed}");
            let has_alpha = pixels.iter().any(|pixel| pixel[3] < 255);
            assert_eq!(reader.info().color_type == png::ColorType::Rgba, has_alpha, "seed {seed}");
        }
        for (picture, damage) in &mut animation.frames {
            damage.add(picture.rect());
        }
        assert!(animation.encoded(sequence::start) == files, "seed {seed}");
    }
}

#[test]
fn an_apng_is_exact() {
    for seed in 0..8 {
        let animation = animation(seed, 50, seed % 2 > 0, 25.0);
        let file = animation.encoded(apng::start).remove(0);
        let mut reader = png_reader(&file);
        let mut canvas = Pixmap::new(animation.spec.width, animation.spec.height).unwrap();
        for picture in animation.pictures() {
            let mut pixels = canvas.pixels.clone();
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            let frame = reader.info().frame_control.unwrap();
            let pixels = pixels.into_iter().take((frame.width * frame.height) as usize).map(Some);
            paste(&mut canvas, [frame.x_offset, frame.y_offset, frame.width], pixels);
            assert!(canvas.pixels == straight_pixels(picture), "seed {seed}");
        }
    }
}

#[test]
fn a_gif_of_few_colours_is_exact_even_where_frames_are_dropped() {
    for seed in 0..24 {
        let transparent = seed % 2 > 0;
        let (rate, ticks) = if seed % 3 > 0 { (25.0, (1..=10).collect()) } else { (100.0, vec![1, 4, 6, 8, 10]) };
        let animation = animation(seed, 254, transparent, rate);
        let file = animation.encoded(gif::start).remove(0);
        let mut options = ::gif::DecodeOptions::new();
        options.set_color_output(::gif::ColorOutput::RGBA);
        let mut reader = options.read_info(file.as_slice()).unwrap();
        let mut canvas = Pixmap::new(animation.spec.width, animation.spec.height).unwrap();
        for tick in ticks {
            let frame = reader.read_next_frame().unwrap().unwrap();
            let pixels = frame.buffer.as_chunks::<4>().0.iter().map(|&pixel| (pixel[3] > 0).then_some(pixel));
            paste(&mut canvas, [frame.left, frame.top, frame.width].map(u32::from), pixels);
            let on_or_off = |[r, g, b, alpha]: [u8; 4]| if alpha < 128 { [0; 4] } else { [r, g, b, 255] };
            let expected = straight_pixels(&animation.frames[tick - 1].0).into_iter().map(on_or_off);
            assert!(expected.eq(canvas.pixels.iter().copied()), "seed {seed}, tick {tick}");
            if frame.dispose == ::gif::DisposalMethod::Background {
                canvas.pixels.fill([0; 4]);
            }
        }
        assert!(reader.read_next_frame().unwrap().is_none());
    }
}

#[test]
fn a_gif_of_many_colours_is_the_same_as_if_all_had_changed() {
    for seed in 0..8 {
        let mut animation = animation(seed, 2000, seed % 2 > 0, 60.0);
        let files = animation.encoded(gif::start);
        for (picture, damage) in &mut animation.frames {
            damage.add(picture.rect());
        }
        assert!(animation.encoded(gif::start) == files, "seed {seed}");
    }
}

#[test]
fn a_full_disk_ends_the_export_at_any_frame() {
    let animation = animation(1, 50, false, 25.0);
    for frames in 0..9 {
        let room = vec![0; 100 + frames * 3 * animation.spec.pixel_count()].into_boxed_slice();
        let stages = y4m::start_stream(&animation.spec, Box::new(Cursor::new(room))).unwrap();
        let error = animation.run(2, stages).err().unwrap();
        assert_eq!(error.downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::WriteZero);
    }
}
