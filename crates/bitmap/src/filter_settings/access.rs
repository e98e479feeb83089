//! Reading and writing one setting.

use acetate_scene::{Color, Placement};
use acetate_script::number::to_i32;

use super::{MapMode, Settings};

pub const PLACEMENTS: [(&str, Placement); 3] =
    [("inner", Placement::Inner), ("outer", Placement::Outer), ("full", Placement::Full)];
pub const MAP_MODES: [(&str, MapMode); 4] =
    [("wrap", MapMode::Wrap), ("clamp", MapMode::Clamp), ("ignore", MapMode::Ignore), ("color", MapMode::Color)];

const MOST_STOPS: usize = 16;
const GREATEST_MAP_SCALE: f64 = 65_535.0;

/// A property of a filter, by the type that it has.
#[derive(Clone, Copy)]
pub enum Setting {
    Number(NumberSetting),
    Flag(FlagSetting),
    List(ListSetting),
    Type,
    Mode,
    MapPoint,
    MapBitmap,
}

#[derive(Clone, Copy)]
pub enum NumberSetting {
    Distance,
    Angle,
    /// The only colour, or a bevel's shadow.
    Color,
    Alpha,
    HighlightColor,
    HighlightAlpha,
    BlurX,
    BlurY,
    Strength,
    Quality,
    MatrixX,
    MatrixY,
    Divisor,
    Bias,
    ComponentX,
    ComponentY,
    ScaleX,
    ScaleY,
}

#[derive(Clone, Copy)]
pub enum FlagSetting {
    Inner,
    Knockout,
    HideObject,
    PreserveAlpha,
    Clamp,
}

#[derive(Clone, Copy)]
pub enum ListSetting {
    Colors,
    Alphas,
    Ratios,
    Matrix,
}

impl ListSetting {
    pub fn name(self) -> &'static str {
        match self {
            Self::Colors => "colors",
            Self::Alphas => "alphas",
            Self::Ratios => "ratios",
            Self::Matrix => "matrix",
        }
    }
}

fn opacity(alpha: u8) -> f64 {
    f64::from(alpha) / 255.0
}

fn alpha(opacity: f64) -> u8 {
    (opacity * 255.0) as u8
}

fn opaque(rgb: f64) -> Color {
    Color::from_rgb(to_i32(rgb) as u32)
}

impl Settings {
    /// No list has a use for more numbers: it is the size of the largest convolution.
    pub const LONGEST_LIST: usize = 15 * 15;

    pub fn number(&self, setting: NumberSetting) -> f64 {
        match setting {
            NumberSetting::Distance => self.distance,
            NumberSetting::Angle => self.degrees,
            NumberSetting::Color => self.color.to_rgb().into(),
            NumberSetting::Alpha => opacity(self.color.a),
            NumberSetting::HighlightColor => self.highlight.to_rgb().into(),
            NumberSetting::HighlightAlpha => opacity(self.highlight.a),
            NumberSetting::BlurX => self.blur_x,
            NumberSetting::BlurY => self.blur_y,
            NumberSetting::Strength => self.strength,
            NumberSetting::Quality => self.quality.into(),
            NumberSetting::MatrixX => self.columns.into(),
            NumberSetting::MatrixY => self.rows.into(),
            NumberSetting::Divisor => self.divisor.into(),
            NumberSetting::Bias => self.bias.into(),
            NumberSetting::ComponentX => self.map.component_x.into(),
            NumberSetting::ComponentY => self.map.component_y.into(),
            NumberSetting::ScaleX => self.map.scale_x.into(),
            NumberSetting::ScaleY => self.map.scale_y.into(),
        }
    }

    pub fn set_number(&mut self, setting: NumberSetting, number: f64) {
        // NaN becomes 0.
        let up_to = |most: f64| number.max(0.0).min(most);
        let nibble = up_to(15.0) as u8;
        let map_scale = number.clamp(-GREATEST_MAP_SCALE, GREATEST_MAP_SCALE) as f32;
        match setting {
            NumberSetting::Distance => self.distance = number,
            NumberSetting::Angle => self.degrees = number % 360.0,
            NumberSetting::Color => self.color = Color { a: self.color.a, ..opaque(number) },
            NumberSetting::Alpha => self.color.a = alpha(number),
            NumberSetting::HighlightColor => self.highlight = Color { a: self.highlight.a, ..opaque(number) },
            NumberSetting::HighlightAlpha => self.highlight.a = alpha(number),
            NumberSetting::BlurX => self.blur_x = up_to(255.0),
            NumberSetting::BlurY => self.blur_y = up_to(255.0),
            NumberSetting::Strength => self.strength = (up_to(255.0) * 256.0).trunc() / 256.0,
            NumberSetting::Quality => self.quality = nibble,
            NumberSetting::MatrixX => self.columns = nibble,
            NumberSetting::MatrixY => self.rows = nibble,
            NumberSetting::Divisor => self.divisor = number as f32,
            NumberSetting::Bias => self.bias = number as f32,
            NumberSetting::ComponentX => self.map.component_x = to_i32(number),
            NumberSetting::ComponentY => self.map.component_y = to_i32(number),
            NumberSetting::ScaleX => self.map.scale_x = map_scale,
            NumberSetting::ScaleY => self.map.scale_y = map_scale,
        }
        self.fit_matrix();
    }

    pub fn flag(&self, setting: FlagSetting) -> bool {
        match setting {
            FlagSetting::Inner => self.placement == Placement::Inner,
            FlagSetting::Knockout => self.knockout,
            FlagSetting::HideObject => self.hides_object,
            FlagSetting::PreserveAlpha => self.preserves_alpha,
            FlagSetting::Clamp => self.clamps,
        }
    }

    pub fn set_flag(&mut self, setting: FlagSetting, flag: bool) {
        match setting {
            FlagSetting::Inner => self.placement = if flag { Placement::Inner } else { Placement::Outer },
            FlagSetting::Knockout => self.knockout = flag,
            FlagSetting::HideObject => self.hides_object = flag,
            FlagSetting::PreserveAlpha => self.preserves_alpha = flag,
            FlagSetting::Clamp => self.clamps = flag,
        }
    }

    pub fn list(&self, setting: ListSetting) -> Vec<f64> {
        match setting {
            ListSetting::Colors => self.colors.iter().map(|color| color.to_rgb().into()).collect(),
            ListSetting::Alphas => self.alphas.iter().copied().map(opacity).collect(),
            ListSetting::Ratios => self.ratios.iter().copied().map(f64::from).collect(),
            ListSetting::Matrix => self.matrix.iter().copied().map(f64::from).collect(),
        }
    }

    pub fn set_list(&mut self, setting: ListSetting, numbers: &[f64]) {
        let stops = numbers.iter().copied().take(MOST_STOPS);
        match setting {
            ListSetting::Colors => self.colors = stops.map(opaque).collect(),
            ListSetting::Alphas => self.alphas = stops.map(alpha).collect(),
            ListSetting::Ratios => self.ratios = stops.map(|ratio| ratio as u8).collect(),
            ListSetting::Matrix => self.matrix = numbers.iter().map(|&weight| weight as f32).collect(),
        }
        self.fit_matrix();
    }
}
