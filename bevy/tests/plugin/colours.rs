//! What Bevy's renderer shows, against Acetate's own picture of the same movie over the same backdrop.

use std::sync::{Arc, Mutex};

use acetate_author::swf::BlendMode;
use acetate_author::{Outline, Place, Swf, solid, translucent};
use bevy::camera::{CompositingSpace, Hdr, RenderTarget, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy_acetate::acetate::{Canvas, Compositing, Renderer};

use crate::Game;

const SIDE: u32 = 64;
const COLORS: [u32; 8] = [0x000000, 0xffffff, 0x808080, 0x0c0a06, 0xe04020, 0x30c060, 0x2050f0, 0xffd250];
const OPACITIES: [f64; 5] = [1.0, 0.8, 0.5, 0.25, 0.1];
const BLACK: [u8; 3] = [0; 3];
const BACKDROPS: [[u8; 3]; 4] = [BLACK, [40, 60, 110], [128; 3], [255; 3]];

/// Squares of 8 pixels: a row of the colours for each opacity, a row of them that adds, and a disc named `disc`.
fn chart() -> Swf {
    let mut swf = Swf::new(8, SIDE.into(), SIDE.into());
    let mut places = Vec::new();
    for (x, color) in (0..).step_by(8).map(f64::from).zip(COLORS) {
        let fills = OPACITIES.map(|opacity| (translucent(color, opacity), BlendMode::Normal));
        let fills = fills.into_iter().chain([(solid(color), BlendMode::Add)]);
        for (y, (fill, mode)) in (0..).step_by(8).map(f64::from).zip(fills) {
            let square = swf.shape(&Outline::rect(x, y, 8.0, 8.0), fill);
            let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
            places.push(Place::new(places.len() as u16 + 1, clip).blend(mode));
        }
    }
    let disc = swf.shape(&Outline::circle(8.0, 56.0, 6.0), solid(0xffd250));
    let disc = swf.sprite(|clip| _ = clip.put(Place::new(1, disc)).show_frame());
    places.into_iter().for_each(|place| _ = swf.put(place));
    swf.put(Place::new(99, disc).name("disc")).show_frame();
    swf
}

/// The differences in levels, for the red, green and blue of each pixel.
struct Errors(Vec<u8>);

impl Errors {
    fn rows(&self, rows: std::ops::Range<usize>) -> &[u8] {
        &self.0[rows.start * 3 * SIDE as usize..rows.end * 3 * SIDE as usize]
    }

    fn worst(&self) -> u8 {
        *self.0.iter().max().unwrap()
    }

    fn worst_opaque(&self) -> u8 {
        *self.rows(0..8).iter().max().unwrap()
    }

    fn mean_translucent(&self) -> f64 {
        let errors = self.rows(8..40);
        errors.iter().copied().map(f64::from).sum::<f64>() / errors.len() as f64
    }

    fn worst_translucent(&self) -> u8 {
        *self.rows(8..40).iter().max().unwrap()
    }
}

struct Studio {
    game: Game,
    target: Handle<Image>,
    /// Each picture that has been read back.
    photos: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Studio {
    fn new() -> Self {
        let mut game = Game::with_renderer(default());
        let mut target = Image::new_target_texture(2 * SIDE, 2 * SIDE, TextureFormat::Rgba8UnormSrgb, None);
        target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = game.app.world_mut().resource_mut::<Assets<Image>>().add(target);
        let photos = Arc::<Mutex<Vec<_>>>::default();
        let album = photos.clone();
        let keep = move |photo: On<ReadbackComplete>| album.lock().unwrap().push(photo.data.clone());
        game.app.world_mut().spawn(Readback::texture(target.clone())).observe(keep);
        Self { game, target, photos }
    }

    /// Its viewport is the lower right quarter of the target.
    fn camera(&self) -> impl Bundle + use<> {
        let viewport =
            Viewport { physical_position: UVec2::splat(SIDE), physical_size: UVec2::splat(SIDE), ..default() };
        let camera = Camera { viewport: Some(viewport), ..default() };
        (camera, RenderTarget::from(self.target.clone()), Tonemapping::None, DebandDither::Disabled, IsDefaultUiCamera)
    }

    fn photo(&mut self) -> Vec<u8> {
        self.photos.lock().unwrap().clear();
        let photos = self.photos.clone();
        self.game.run_until(|_| photos.lock().unwrap().len() >= 5);
        photos.lock().unwrap().pop().unwrap()
    }

    fn compare(&mut self, movie: Entity, [red, green, blue]: [u8; 3]) -> Errors {
        self.game.app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
        let photo = self.photo();
        let rows = photo.as_chunks::<4>().0.chunks(2 * SIDE as usize).skip(SIDE as usize);
        let shown = rows.flat_map(|row| &row[SIDE as usize..]);

        let mut expected = vec![[red, green, blue, 255]; (SIDE * SIDE) as usize];
        let mut renderer = Renderer::new(1);
        renderer.set_compositing(Compositing::OverCanvas);
        let mut canvas = Canvas::new(expected.as_flattened_mut(), SIDE, SIDE).unwrap();
        renderer.render(self.game.player(movie).player(), &mut canvas).unwrap();
        Errors(
            shown.zip(expected).flat_map(|(a, b)| [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]))).collect(),
        )
    }

    /// The errors over each backdrop, once the disc has been moved by an upload of a part. It then clears the scene.
    #[expect(clippy::print_stdout, reason = "the manual's figures come from here")]
    fn measure(&mut self, name: &str, movie: Entity, camera: Entity) -> [Errors; 4] {
        self.photo();
        self.game.player(movie).player().find("disc").unwrap().set_position(30.5, 0.0);
        let errors = BACKDROPS.map(|backdrop| self.compare(movie, backdrop));
        let figures = errors
            .each_ref()
            .map(|it| format!("{:.1}/{}/{}", it.mean_translucent(), it.worst_translucent(), it.worst()));
        println!("{name}: translucent mean/translucent worst/worst over each backdrop: {figures:?}");
        _ = [movie, camera].map(|entity| self.game.app.world_mut().try_despawn(entity));
        errors
    }
}

#[test]
#[ignore = "needs Vulkan, such as Mesa's software driver"]
fn every_surface_shows_acetates_colours() {
    let mut studio = Studio::new();
    let flash = studio.game.add(&chart());
    let mut exact = Vec::new();
    let mut close = Vec::new();

    let camera = studio.game.spawn((Camera3d::default(), studio.camera(), flash.clone()));
    exact.push(studio.measure("3D camera", camera, camera));
    let camera = studio.game.spawn((Camera3d::default(), Hdr, studio.camera(), flash.clone()));
    exact.push(studio.measure("HDR camera", camera, camera));
    let camera = studio.game.spawn((Camera2d, CompositingSpace::Srgb, studio.camera(), flash.clone()));
    exact.push(studio.measure("sRGB camera", camera, camera));

    let camera = studio.game.spawn((Camera2d, studio.camera()));
    let node = studio.game.spawn((flash.clone(), Node::default()));
    close.push(studio.measure("node", node, camera));
    let camera = studio.game.spawn((Camera2d, studio.camera()));
    let sprite = studio.game.spawn((flash.clone(), Sprite::default()));
    close.push(studio.measure("sprite", sprite, camera));
    let lens = Projection::from(PerspectiveProjection { fov: 90_f32.to_radians(), ..default() });
    let camera = studio.game.spawn((Camera3d::default(), lens, Transform::from_xyz(0.0, 0.0, 1.0), studio.camera()));
    let quad = studio.game.app.world_mut().resource_mut::<Assets<Mesh>>().add(Rectangle::new(2.0, 2.0));
    let mesh = studio.game.spawn((flash.clone(), Mesh3d(quad)));
    close.push(studio.measure("mesh", mesh, camera));

    let camera = studio.game.spawn((Camera2d, studio.camera()));
    let sprite = studio.game.spawn((flash.clone().plain_alpha(), Sprite::default()));
    let plain = studio.measure("sprite with plain alpha", sprite, camera);
    let camera = studio.game.spawn((Camera2d, CompositingSpace::Srgb, studio.camera()));
    let sprite = studio.game.spawn((flash.plain_alpha(), Sprite::default()));
    let in_srgb = studio.measure("sprite with plain alpha, sRGB camera", sprite, camera);

    assert!(exact.iter().flatten().all(|errors| errors.worst_opaque() == 0 && errors.worst() <= 1));
    assert!(plain.iter().all(|errors| errors.worst_opaque() == 0));
    assert!(in_srgb.iter().all(|errors| errors.worst_opaque() == 0 && errors.worst_translucent() <= 1));
    let total = |errors: &[Errors; 4]| errors.iter().map(Errors::mean_translucent).sum::<f64>();
    for errors in &close {
        assert!(errors.iter().all(|errors| errors.worst_opaque() == 0));
        assert!(errors[0].worst() <= 1, "over black");
        assert!(total(errors) < total(&plain));
    }
}
