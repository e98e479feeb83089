//! Drawing what has changed.

use acetate::{Canvas, Compositing, PixelRect, Player, Renderer};
use bevy::prelude::*;

use crate::start::name_of;
use crate::texels::Encoding;
use crate::{Flash, FlashPlayer};

/// The longest side of a texture that wgpu's default limits allow.
const LONGEST_SIDE: f32 = 8192.0;

/// The texture that a movie is to be drawn into.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Screen {
    pub size: UVec2,
    pub pixel_ratio: f32,
    pub encoding: Encoding,
    /// Whether it may be scaled or turned, so that neighbouring texels mix.
    pub is_filtered: bool,
    /// Its top left corner among the window's physical pixels, if it lies flat on the window.
    pub origin: Option<Vec2>,
}

impl Screen {
    /// One that is too large for a texture gets fewer texels.
    pub fn new(size: Vec2, pixel_ratio: f32, encoding: Encoding) -> Self {
        let size = size.max(Vec2::ZERO);
        let scale = (LONGEST_SIDE / size.max_element()).min(1.0);
        let size = (size * scale).round().as_uvec2().min(UVec2::splat(LONGEST_SIDE as u32));
        Self { size, pixel_ratio: pixel_ratio * scale, encoding, is_filtered: false, origin: None }
    }

    /// One that has a texel for each physical pixel of this part of a window.
    pub fn in_window(flash: &Flash, area: Rect, scale_factor: f32, encoding: Encoding) -> Self {
        let pixel_ratio = flash.stage_height.map_or(scale_factor, |height| area.height() / height);
        Self { origin: Some(area.min), ..Self::new(area.size(), pixel_ratio, encoding) }
    }

    pub fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }
}

/// New texels for a part of a texture.
pub(crate) struct Patch {
    pub area: URect,
    pub texels: Vec<[u8; 4]>,
}

pub(crate) struct Picture {
    renderer: Renderer,
    /// The last picture, from which the renderer goes on.
    pixels: Vec<[u8; 4]>,
    layout: (UVec2, Encoding),
    /// Whether the last picture passed a limit, which is then not reported again.
    is_failing: bool,
    /// What has been drawn, and is yet to reach the texture.
    pub patches: Vec<Patch>,
}

impl Picture {
    pub fn new(flash: &Flash) -> Self {
        let mut renderer = Renderer::new(flash.threads);
        renderer.set_compositing(if flash.is_opaque { Compositing::Premultiplied } else { Compositing::Overlay });
        Self { renderer, pixels: Vec::new(), layout: default(), is_failing: false, patches: Vec::new() }
    }

    fn draw(&mut self, player: &Player, screen: &Screen) -> acetate::Result<()> {
        let UVec2 { x: width, y: height } = screen.size;
        let whole = PixelRect::new(0, 0, width as i32, height as i32);
        self.pixels.resize(width as usize * height as usize, [0; 4]);
        let mut canvas = Canvas::new(self.pixels.as_flattened_mut(), width, height)?;
        let changed = if self.layout == (screen.size, screen.encoding) && !self.is_failing {
            self.renderer.update(player, &mut canvas)?.to_vec()
        } else {
            self.renderer.render(player, &mut canvas)?;
            vec![whole]
        };
        self.layout = (screen.size, screen.encoding);

        // A clear texel's colour depends on its neighbours.
        let margin = i32::from(screen.is_filtered);
        for PixelRect { left, top, right, bottom } in changed {
            let PixelRect { left, top, right, bottom } =
                PixelRect::new(left - margin, top - margin, right + margin, bottom + margin).intersection(whole);
            let area = URect::new(left as u32, top as u32, right as u32, bottom as u32);
            self.patches.push(Patch { area, texels: self.texels(area, screen) });
        }
        Ok(())
    }

    fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.layout.0.x as usize;
        &self.pixels[y as usize * width..][..width]
    }

    fn texels(&self, area: URect, screen: &Screen) -> Vec<[u8; 4]> {
        let mut texels = Vec::with_capacity(area.size().element_product() as usize);
        let columns = area.min.x as usize..area.max.x as usize;
        for y in area.min.y..area.max.y {
            let row = self.row(y);
            if screen.encoding == Encoding::Premultiplied {
                texels.extend_from_slice(&row[columns.clone()]);
                continue;
            }
            let rows = [row, self.row(y.saturating_sub(1)), self.row((y + 1).min(screen.size.y - 1))];
            texels.extend(columns.clone().map(|x| match row[x] {
                [0, 0, 0, 0] if screen.is_filtered => clear_texel(rows, x, screen.encoding),
                pixel => screen.encoding.encode(pixel),
            }));
        }
        texels
    }
}

/// Filtering mixes in the colour of clear texels too, so beside art they take its colour, or it would get a dark rim.
fn clear_texel(rows: [&[[u8; 4]]; 3], x: usize, encoding: Encoding) -> [u8; 4] {
    let columns = x.saturating_sub(1)..(x + 2).min(rows[0].len());
    let neighbour = rows.iter().flat_map(|row| &row[columns.clone()]).find(|&&pixel| pixel != [0; 4]);
    let [red, green, blue, _] = neighbour.map_or([0; 4], |&pixel| encoding.encode(pixel));
    [red, green, blue, 0]
}

pub(crate) fn draw(mut playing: Query<(&Flash, &mut FlashPlayer, &InheritedVisibility)>) {
    playing.par_iter_mut().for_each(|(flash, mut player, visibility)| {
        let FlashPlayer { player, picture, screen, .. } = &mut *player;
        if !visibility.get() || screen.is_empty() {
            return;
        }
        let picture = picture.get();
        let outcome = picture.draw(player.get(), screen);
        if let Err(error) = &outcome
            && !picture.is_failing
        {
            warn!("cannot draw {}: {error}", name_of(flash));
        }
        picture.is_failing = outcome.is_err();
    });
}
