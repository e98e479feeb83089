//! Flash's eight filters. Their lengths follow the scene's zoom, and no node's transform.

use acetate_scene::EffectColors;

use super::paint::ramp;
use crate::{Color, Error, ErrorKind, Placement, Result};

/// A [`Blur`], an [`Effect`], a [`Convolution`] or a colour matrix.
///
/// ```
/// use acetate::{Blur, Color, Effect, Scene};
///
/// let mut scene = Scene::new(100, 100)?;
/// let shadow = Effect::glow(Color::BLACK, Blur::new(8.0, 8.0).passes(2)).offset(4.0, 45.0);
/// scene.node(scene.root())?.set_filters([shadow.into(), Blur::new(2.0, 0.0).into()]);
/// # Ok::<(), acetate::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Filter(pub(super) acetate_scene::Filter);

impl Filter {
    /// Four rows, for red, green, blue and alpha. Each has four factors on the straight channels,
    /// then an offset in levels of 255.
    pub fn color_matrix(matrix: [f64; 20]) -> Self {
        Self(acetate_scene::Filter::ColorMatrix(matrix.map(|value| value as f32)))
    }
}

impl From<Blur> for Filter {
    fn from(blur: Blur) -> Self {
        Self(acetate_scene::Filter::Blur(blur.0))
    }
}

impl From<Effect> for Filter {
    fn from(effect: Effect) -> Self {
        Self(acetate_scene::Filter::Effect(effect.0))
    }
}

impl From<Convolution> for Filter {
    fn from(convolution: Convolution) -> Self {
        Self(acetate_scene::Filter::Convolution(convolution.0))
    }
}

/// A box blur, whose cost does not grow with its size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Blur(acetate_scene::Blur);

impl Blur {
    /// One pass of a box of this whole width and height, each up to 255.
    pub fn new(width: f64, height: f64) -> Self {
        Self(acetate_scene::Blur { x: width as f32, y: height as f32, passes: 1 })
    }

    /// Applied this many times, up to 15. Three come close to a Gaussian.
    pub fn passes(self, passes: u8) -> Self {
        Self(acetate_scene::Blur { passes, ..self.0 })
    }
}

/// A glow, a drop shadow or a bevel: the node's silhouette, blurred and coloured.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Effect(acetate_scene::Effect);

impl Effect {
    /// A glow behind the node. With an [offset](Effect::offset) it is a drop shadow.
    pub fn glow(color: Color, blur: Blur) -> Self {
        Self::new(EffectColors::Glow(color), blur)
    }

    /// A glow whose stops run from 0, far outside, to 1, deep inside.
    pub fn gradient_glow(stops: &[(f64, Color)], blur: Blur) -> Self {
        Self::new(EffectColors::GradientGlow(ramp(stops)), blur)
    }

    /// An inner bevel, 4 pixels deep and lit from the top left.
    pub fn bevel(highlight: Color, shadow: Color, blur: Blur) -> Self {
        Self::new(EffectColors::Bevel { highlight, shadow }, blur).placement(Placement::Inner).offset(4.0, 45.0)
    }

    /// Such a bevel whose stops run from the highlight at 0, over flat ground at 0.5, to the shadow.
    pub fn gradient_bevel(stops: &[(f64, Color)], blur: Blur) -> Self {
        Self::new(EffectColors::GradientBevel(ramp(stops)), blur).placement(Placement::Inner).offset(4.0, 45.0)
    }

    /// Shifted by `distance`, at `degrees` clockwise from the x axis.
    pub fn offset(self, distance: f64, degrees: f64) -> Self {
        let colors = match self.0.colors {
            EffectColors::Glow(color) if distance != 0.0 => EffectColors::Shadow(color),
            colors => colors,
        };
        Self(acetate_scene::Effect { colors, distance: distance as f32, angle: degrees.to_radians() as f32, ..self.0 })
    }

    /// With the blurred alpha multiplied by `strength`, up to 255.
    pub fn strength(self, strength: f64) -> Self {
        Self(acetate_scene::Effect { strength: strength as f32, ..self.0 })
    }

    /// Behind the node, within it, or on top of it.
    pub fn placement(self, placement: Placement) -> Self {
        Self(acetate_scene::Effect { placement, ..self.0 })
    }

    /// With the node cut out of the result, or not.
    pub fn knockout(self, knockout: bool) -> Self {
        Self(acetate_scene::Effect { knockout, ..self.0 })
    }

    /// With the node left out, so that the whole effect shows, or not.
    pub fn hide_source(self, hide_source: bool) -> Self {
        Self(acetate_scene::Effect { hide_source, ..self.0 })
    }

    fn new(colors: EffectColors, blur: Blur) -> Self {
        let (blur, placement) = (blur.0, Placement::Outer);
        Self(acetate_scene::Effect {
            colors,
            blur,
            distance: 0.0,
            angle: 0.0,
            strength: 1.0,
            placement,
            knockout: false,
            hide_source: false,
        })
    }
}

/// A weighted sum of the neighbouring pixels' straight colours.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Convolution(acetate_scene::Convolution);

impl Convolution {
    /// A matrix of `weights`, row by row, with this many columns. Each side may be up to 255.
    /// Alpha is left as it is.
    pub fn new(columns: usize, weights: &[f64]) -> Result<Self> {
        let rows = weights.len().checked_div(columns).filter(|rows| rows * columns == weights.len());
        let (Ok(columns @ 1..), Some(Ok(rows @ 1..))) = (u8::try_from(columns), rows.map(u8::try_from)) else {
            let message = format!("{} weights do not make 1 to 255 rows of {columns}", weights.len());
            return Err(Error::new(ErrorKind::Argument, message));
        };
        let weights = weights.iter().map(|&weight| weight as f32).collect();
        Ok(Self(acetate_scene::Convolution {
            columns,
            rows,
            weights,
            divisor: 1.0,
            bias: 0.0,
            preserve_alpha: true,
            outside: None,
        }))
    }

    /// With the sum divided by `divisor`.
    pub fn divisor(self, divisor: f64) -> Self {
        Self(acetate_scene::Convolution { divisor: divisor as f32, ..self.0 })
    }

    /// With `bias` levels of 255 added after that.
    pub fn bias(self, bias: f64) -> Self {
        Self(acetate_scene::Convolution { bias: bias as f32, ..self.0 })
    }

    /// With alpha left as it is, or summed like the colours.
    pub fn preserve_alpha(self, preserve_alpha: bool) -> Self {
        Self(acetate_scene::Convolution { preserve_alpha, ..self.0 })
    }

    /// With this colour beyond the node's bounds, in place of its edge pixels.
    pub fn outside(self, color: Color) -> Self {
        Self(acetate_scene::Convolution { outside: Some(color), ..self.0 })
    }
}
