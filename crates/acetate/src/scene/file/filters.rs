//! The filters of a scene file.

use acetate_scene::{Beyond, Channel, DisplacementMap};

use super::Reader;
use super::value::{Table, Value};
use crate::scene::filter::Filter;
use crate::{Blur, Color, Convolution, Effect, Placement, Result};

#[derive(Clone, Copy)]
enum Kind {
    Blur,
    Glow,
    DropShadow,
    Bevel,
    GradientGlow,
    GradientBevel,
    ColorMatrix,
    Convolution,
    DisplacementMap,
}

const KINDS: &[(&str, Kind)] = &[
    ("blur", Kind::Blur),
    ("glow", Kind::Glow),
    ("drop-shadow", Kind::DropShadow),
    ("bevel", Kind::Bevel),
    ("gradient-glow", Kind::GradientGlow),
    ("gradient-bevel", Kind::GradientBevel),
    ("color-matrix", Kind::ColorMatrix),
    ("convolution", Kind::Convolution),
    ("displacement-map", Kind::DisplacementMap),
];

const EFFECT_KEYS: &[&str] =
    &["type", "size", "passes", "distance", "angle", "strength", "placement", "knockout", "hide-source"];

const CHANNELS: &[(&str, Option<Channel>)] = &[
    ("red", Some(Channel::Red)),
    ("green", Some(Channel::Green)),
    ("blue", Some(Channel::Blue)),
    ("alpha", Some(Channel::Alpha)),
    ("none", None),
];

const BEYONDS: &[(&str, Beyond)] = &[("wrap", Beyond::Wrap), ("clamp", Beyond::Clamp), ("ignore", Beyond::Ignore)];

impl Reader<'_> {
    fn displacement_map(&mut self, value: Value) -> Result<Filter> {
        let table = value.table(&["type", "map", "at", "channels", "scale", "beyond", "outside"], false)?;
        let beyond = match table.one_of(&["beyond", "outside"])? {
            Some(("beyond", beyond)) => beyond.choice(BEYONDS)?,
            Some((_, outside)) => Beyond::Color(outside.color()?),
            None => Beyond::Wrap,
        };
        Ok(Filter(acetate_scene::Filter::DisplacementMap(DisplacementMap {
            map: self.image(value.member("map")?)?.0,
            corner: table.read("at", |at| at.pair(Value::integer))?.unwrap_or_default(),
            channels: value.member("channels")?.pair(|channel| channel.choice(CHANNELS))?,
            scale: value
                .member("scale")?
                .pair(|scale| scale.number_within(-65_535.0, 65_535.0))?
                .map(|scale| scale as f32),
            beyond,
        })))
    }

    pub(super) fn filter(&mut self, value: Value) -> Result<Filter> {
        let effect_table = |own_keys: &[&'static str]| value.table(&[EFFECT_KEYS, own_keys].concat(), false);
        let color = |table: &Table, key: &str, default: Color| Ok(table.read(key, Value::color)?.unwrap_or(default));
        match value.member("type")?.choice(KINDS)? {
            Kind::Blur => Ok(blur(&value.table(&["type", "size", "passes"], false)?)?.into()),
            kind @ (Kind::Glow | Kind::DropShadow) => {
                let table = effect_table(&["color"])?;
                let distance = if matches!(kind, Kind::Glow) { 0.0 } else { 4.0 };
                effect(&table, Effect::glow(color(&table, "color", Color::BLACK)?, blur(&table)?), distance)
            }
            Kind::Bevel => {
                let table = effect_table(&["highlight", "shadow"])?;
                let (highlight, shadow) =
                    (color(&table, "highlight", Color::WHITE)?, color(&table, "shadow", Color::BLACK)?);
                effect(&table, Effect::bevel(highlight, shadow, blur(&table)?), 4.0)
            }
            Kind::GradientGlow => {
                let table = effect_table(&["stops"])?;
                effect(&table, Effect::gradient_glow(&value.member("stops")?.stops()?, blur(&table)?), 0.0)
            }
            Kind::GradientBevel => {
                let table = effect_table(&["stops"])?;
                effect(&table, Effect::gradient_bevel(&value.member("stops")?.stops()?, blur(&table)?), 4.0)
            }
            Kind::ColorMatrix => {
                value.table(&["type", "matrix"], false)?;
                let matrix = value.member("matrix")?;
                let rows = matrix.list(Value::numbers::<5>)?;
                Ok(Filter::color_matrix(
                    rows.as_flattened().try_into().map_err(|_| matrix.error("expected 4 rows of 5 numbers"))?,
                ))
            }
            Kind::Convolution => convolution(value),
            Kind::DisplacementMap => self.displacement_map(value),
        }
    }
}

fn blur(table: &Table) -> Result<Blur> {
    let side = |value: Value| value.number_within(0.0, 255.0);
    let size = table.read("size", |size| match size.is_list() {
        true => size.list(side)?.try_into().map_err(|_| size.error("expected one number, or [width, height]")),
        false => Ok([side(size)?; 2]),
    })?;
    let [width, height] = size.unwrap_or([4.0; 2]);
    Ok(Blur::new(width, height).passes(table.read("passes", |passes| passes.whole_number(15))?.unwrap_or(1) as u8))
}

fn effect(table: &Table, effect: Effect, distance: f64) -> Result<Filter> {
    let distance = table.read("distance", Value::number)?.unwrap_or(distance);
    let effect = effect.offset(distance, table.read("angle", Value::number)?.unwrap_or(45.0));
    let placement = |value: Value| {
        value.choice(&[("outer", Placement::Outer), ("inner", Placement::Inner), ("full", Placement::Full)])
    };
    let effect = table.apply(effect, "placement", placement, Effect::placement)?;
    let effect = table.apply(effect, "strength", |value| value.number_within(0.0, 255.0), Effect::strength)?;
    let effect = table.apply(effect, "knockout", Value::flag, Effect::knockout)?;
    Ok(table.apply(effect, "hide-source", Value::flag, Effect::hide_source)?.into())
}

fn convolution(value: Value) -> Result<Filter> {
    let table = value.table(&["type", "matrix", "divisor", "bias", "preserve-alpha", "outside"], false)?;
    let matrix = value.member("matrix")?;
    let rows = matrix.list(|row| row.list(Value::number))?;
    let columns = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != columns) {
        return Err(matrix.error("the rows differ in length"));
    }
    let filter = Convolution::new(columns, &rows.concat()).map_err(|error| matrix.blame(error))?;
    let filter = table.apply(filter, "divisor", Value::number, Convolution::divisor)?;
    let filter = table.apply(filter, "bias", Value::number, Convolution::bias)?;
    let filter = table.apply(filter, "preserve-alpha", Value::flag, Convolution::preserve_alpha)?;
    Ok(table.apply(filter, "outside", Value::color, Convolution::outside)?.into())
}
