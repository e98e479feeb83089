//! Video on a timeline, and video files as movies.

use acetate::{Limits, Movie, MovieOptions, Player};
use acetate_author::swf::{BlendMode, VideoCodec};
use acetate_author::{Flv, Outline, Place, Swf, blur, h263_frame, screen_frame, solid};

use super::{BLUE, Frame, GREEN, RED, WHITE, play};

const SMOOTHED: u8 = 1;

/// Two tiles. Frames 0 and 3 are key frames, and each of the others changes one tile.
pub fn five_frames() -> [Vec<u8>; 5] {
    let [red, green, blue] = [0xff0000, 0x00ff00, 0x0000ff].map(Some);
    [[red, red], [green, None], [None, blue], [blue, green], [red, None]].map(|tiles| screen_frame(&tiles))
}

pub const PICTURES: [[[u8; 3]; 2]; 5] = [[RED, RED], [GREEN, RED], [GREEN, BLUE], [BLUE, GREEN], [RED, GREEN]];

/// [`five_frames`], at ten a second.
pub fn five_frame_file() -> Flv {
    let mut flv = Flv::default();
    flv.call(0, "onMetaData", &[("duration", 0.5)]);
    for (number, frame) in (0..).zip(five_frames()) {
        flv.video(100 * number, &frame);
    }
    flv
}

pub fn tiles(player: &Player) -> [[u8; 3]; 2] {
    let frame = Frame::of(player);
    [frame.at(8, 8), frame.at(24, 8)]
}

fn timeline(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut swf = Swf::new(8, 32.0, 16.0);
    let video = swf.video(VideoCodec::ScreenVideo, 32, 16, 0);
    for (number, frame) in (0..).zip(frames) {
        let place = if number == 0 { Place::new(1, video) } else { Place::modify(1) };
        swf.video_frame(video, number, frame).put(place.ratio(number)).show_frame();
    }
    swf.finish()
}

fn played(player: &mut Player, count: usize) -> Vec<[[u8; 3]; 2]> {
    let look_and_tick = |_| {
        let picture = tiles(player);
        player.tick().unwrap();
        picture
    };
    (0..count).map(look_and_tick).collect()
}

#[test]
fn a_timeline_shows_each_frame_and_loops() {
    assert_eq!(played(&mut play(timeline(&five_frames())), 10), PICTURES.repeat(2));
}

#[test]
fn a_goto_shows_what_playing_there_would() {
    let mut player = play(timeline(&five_frames()));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let index = random.usize(..5);
        player.root().unwrap().go_to_frame(index as u32 + 1, false).unwrap();
        assert_eq!(tiles(&player), PICTURES[index]);
    }
}

#[test]
fn a_damaged_frame_is_one_warning_and_the_next_key_frame_mends_the_picture() {
    let mut frames = five_frames();
    frames[1].truncate(12);
    let mut player = play(timeline(&frames));
    assert_eq!(played(&mut player, 10), [0, 0, 0, 3, 4].map(|index| PICTURES[index]).repeat(2));
    assert_eq!(player.movie().damage(), ["a video frame is damaged: it is cut off"]);
}

/// A movie of 64×16 with one frame of video, which is 32×16.
fn still(codec: VideoCodec, flags: u8, data: &[u8], place: impl FnOnce(&mut Swf, Place) -> Place) -> Frame {
    let mut swf = Swf::new(8, 64.0, 16.0);
    let video = swf.video(codec, 32, 16, flags);
    let place = place(&mut swf, Place::new(2, video));
    swf.video_frame(video, 0, data).put(place).show_frame();
    Frame::of(&play(swf.finish()))
}

fn red_and_blue(flags: u8, place: impl FnOnce(&mut Swf, Place) -> Place) -> Frame {
    still(VideoCodec::ScreenVideo, flags, &screen_frame(&[Some(0xff0000), Some(0x0000ff)]), place)
}

#[test]
fn a_video_takes_masks_blend_modes_and_filters() {
    let masked = red_and_blue(0, |swf, place| {
        let window = swf.shape(&Outline::rect(10.0, 0.0, 10.0, 16.0), solid(0));
        swf.put(Place::new(1, window).clip_depth(2));
        place
    });
    assert_eq!([9, 10, 19, 20].map(|x| masked.at(x, 8)), [WHITE, RED, BLUE, WHITE]);

    let subtracted = red_and_blue(0, |_, place| place.blend(BlendMode::Difference));
    assert_eq!([8, 24].map(|x| subtracted.at(x, 8)), [[0, 255, 255], [255, 255, 0]]);

    // A box of three pixels takes in one of the other colour.
    let blurred = red_and_blue(0, |_, place| place.filter(blur(3.0, 0.0, 1)));
    assert_eq!([14, 15, 16, 17].map(|x| blurred.at(x, 8)), [RED, [170, 0, 85], [85, 0, 170], BLUE]);
}

#[test]
fn a_stretched_video_is_smoothed_only_if_it_asks() {
    let colours = |flags| {
        let frame = red_and_blue(flags, |_, place| place.scale(2.0, 1.0));
        (28..36).map(|x| frame.at(x, 8)).filter(|colour| ![RED, BLUE].contains(colour)).count()
    };
    assert_eq!(colours(0), 0);
    assert!(colours(SMOOTHED) > 0);
}

#[test]
fn colours_are_bt601_in_video_range_and_chroma_is_not_interpolated() {
    // 1.164 × (100 - 16) = 97.8. Cb is 22 and Cr is -28, which add -44.7, 22.8 - 8.6 and 44.4.
    let frame = still(VideoCodec::H263, 0, &h263_frame(1, &[[100, 150, 100], [16, 128, 128]]), |_, place| place);
    assert_eq!([15, 16].map(|x| frame.at(x, 4)), [[53, 112, 142], [0; 3]]);
}

#[test]
fn deblocking_softens_an_edge_unless_it_is_turned_off() {
    let data = h263_frame(16, &[[100, 128, 128], [116, 128, 128]]);
    let edge = |deblocking: u8| {
        let frame = still(VideoCodec::H263, deblocking << 1, &data, |_, place| place);
        [14, 15, 16, 17].map(|x| frame.at(x, 4)[0])
    };
    let grey = |luma: f64| ((luma - 16.0) * 255.0 / 219.0).round() as u8;
    assert_eq!(edge(1), [100.0, 100.0, 116.0, 116.0].map(grey));
    // By Annex J, a step of 16 moves the inner samples by 3 × 16 / 8, and the outer ones by half that.
    assert_eq!(edge(0), [103.0, 106.0, 110.0, 113.0].map(grey));
}

#[test]
fn a_frame_over_a_limit_is_refused_by_name() {
    let changes: [fn(&mut Limits); 2] = [|limits| limits.bitmap_pixels = 511, |limits| limits.library_pixels = 511];
    for change in changes {
        let mut limits = Limits::default();
        change(&mut limits);
        let movie = Movie::with_options(timeline(&five_frames()), &MovieOptions::default().limits(limits)).unwrap();
        let mut player = Player::new(&movie).unwrap();
        player.tick().unwrap();
        assert_eq!(tiles(&player), [WHITE; 2]);
        assert!(movie.damage()[0].starts_with("over the limit on bitmap pixels"), "{:?}", movie.damage());
    }
}

#[test]
fn playing_on_takes_no_more_memory() {
    let frames: Vec<_> = (0..400).map(|color| screen_frame(&[Some(color); 2])).collect();
    let mut player = play(timeline(&frames));
    let growth = allocation_counter::measure(|| drop(played(&mut player, 399))).bytes_current;
    assert!(growth < 4 * 32 * 16, "{growth} bytes");
}

#[test]
fn an_flv_opens_as_a_movie() {
    let mut player = play(five_frame_file().finish());
    let movie = player.movie();
    assert_eq!((movie.size(), movie.frame_rate(), movie.frame_count()), ((32.0, 16.0), 10.0, 5));
    assert_eq!(played(&mut player, 5), PICTURES);
}

#[test]
fn a_cut_off_flv_plays_as_far_as_it_goes() {
    let file = five_frame_file().finish();
    let mut player = play(file[..file.len() - 10].to_vec());
    assert_eq!(player.movie().damage(), ["the file is cut off after 0.4 seconds"]);
    assert_eq!(played(&mut player, 4), PICTURES[..4]);
    let error = Movie::from_bytes(&file[..20]).unwrap_err();
    assert_eq!(error.to_string(), "the video cannot be played: it has neither picture nor sound");
}

/// The digests are of our own output, from decoders that `crates/video/tests` holds against ffmpeg's.
#[test]
fn every_machine_decodes_the_same_bytes() {
    let files: [&[u8]; 4] = [
        include_bytes!("../media/h263.flv"),
        include_bytes!("../media/screen.flv"),
        include_bytes!("../media/screen2.flv"),
        include_bytes!("../media/h264-aac.mp4"),
    ];
    let digests = files.map(|file| {
        let mut player = play(file.to_vec());
        let mut digest = flate2::Crc::new();
        for _ in 0..player.movie().frame_count() {
            digest.update(Frame::of(&player).pixels.as_flattened());
            player.tick().unwrap();
        }
        assert!(player.movie().damage().is_empty());
        digest.sum()
    });
    assert_eq!(digests, [131_256_539, 3_842_874_861, 355_285_856, 326_140_406]);
}
