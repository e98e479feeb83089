//! The settings of Flash's "advanced" text rasteriser. Text is drawn as shapes are, so they are only kept.

/// What scripts can say about how a field's glyphs are smoothed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AntiAliasing {
    kind: &'static str,
    grid_fit: &'static str,
    thickness: f64,
    sharpness: f64,
}

impl Default for AntiAliasing {
    fn default() -> Self {
        Self { kind: "normal", grid_fit: "pixel", thickness: 0.0, sharpness: 0.0 }
    }
}

impl AntiAliasing {
    /// The names of the ways to fit glyphs to pixels, in the order of their numbers in a SWF.
    pub const GRID_FITS: [&str; 3] = ["none", "pixel", "subpixel"];

    /// `normal` or `advanced`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// Any other name leaves it as it is.
    pub fn set_kind(&mut self, name: &str) {
        self.kind = ["normal", "advanced"].into_iter().find(|&known| known == name).unwrap_or(self.kind);
    }

    /// One of [`Self::GRID_FITS`].
    pub fn grid_fit(&self) -> &'static str {
        self.grid_fit
    }

    /// Any other name means none.
    pub fn set_grid_fit(&mut self, name: &str) {
        self.grid_fit = Self::GRID_FITS.into_iter().find(|&known| known == name).unwrap_or("none");
    }

    /// Its useful range is from -200 to 200.
    pub fn thickness(&self) -> f64 {
        self.thickness
    }

    /// Any number is kept.
    pub fn set_thickness(&mut self, thickness: f64) {
        self.thickness = thickness;
    }

    /// Its useful range is from -400 to 400.
    pub fn sharpness(&self) -> f64 {
        self.sharpness
    }

    /// Any number is kept.
    pub fn set_sharpness(&mut self, sharpness: f64) {
        self.sharpness = sharpness;
    }
}
