//! PlaceObject tags.

use swf::{BlendMode, ClipEventFlag, ColorTransform, Filter, Fixed8, PlaceObjectAction, SwfStr};

use crate::{compile, matrix};

/// A PlaceObject tag. What is not set is left out of the tag.
#[derive(Debug)]
pub struct Place {
    tag: swf::PlaceObject<'static>,
    position: Option<(f64, f64)>,
    scale: Option<(f64, f64)>,
    degrees: Option<f64>,
    name: Option<String>,
    handlers: Vec<(ClipEventFlag, String)>,
}

impl Place {
    /// Puts a character on an empty depth.
    pub fn new(depth: u16, character: u16) -> Self {
        Self::with_action(depth, PlaceObjectAction::Place(character))
    }

    /// Changes what is at a depth.
    pub fn modify(depth: u16) -> Self {
        Self::with_action(depth, PlaceObjectAction::Modify)
    }

    /// Swaps the character at a depth.
    pub fn replace(depth: u16, character: u16) -> Self {
        Self::with_action(depth, PlaceObjectAction::Replace(character))
    }

    fn with_action(depth: u16, action: PlaceObjectAction) -> Self {
        let tag = swf::PlaceObject {
            version: 2,
            action,
            depth,
            matrix: None,
            color_transform: None,
            ratio: None,
            name: None,
            clip_depth: None,
            class_name: None,
            filters: None,
            background_color: None,
            blend_mode: None,
            clip_actions: None,
            has_image: false,
            is_bitmap_cached: None,
            is_visible: None,
            amf_data: None,
        };
        Self { tag, position: None, scale: None, degrees: None, name: None, handlers: Vec::new() }
    }

    /// Sets the position.
    pub fn at(self, x: f64, y: f64) -> Self {
        Self { position: Some((x, y)), ..self }
    }

    /// Sets the scale.
    pub fn scale(self, x: f64, y: f64) -> Self {
        Self { scale: Some((x, y)), ..self }
    }

    /// Sets the rotation, clockwise.
    pub fn rotate(self, degrees: f64) -> Self {
        Self { degrees: Some(degrees), ..self }
    }

    /// Sets the instance name.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Adds an `onClipEvent` or `on` handler, in ActionScript 2.
    pub fn on(mut self, events: ClipEventFlag, source: &str) -> Self {
        self.handlers.push((events, source.into()));
        self
    }

    /// Fades the object, from 0 to 1.
    pub fn alpha(self, alpha: f64) -> Self {
        self.color(ColorTransform { a_multiply: Fixed8::from_f64(alpha), ..ColorTransform::IDENTITY })
    }

    /// Sets the colour transform.
    pub fn color(self, transform: ColorTransform) -> Self {
        self.with(|tag| tag.color_transform = Some(transform))
    }

    /// Sets the morph position, which is also a sprite's identity across gotos.
    pub fn ratio(self, ratio: u16) -> Self {
        self.with(|tag| tag.ratio = Some(ratio))
    }

    /// Makes the object a mask for the depths up to `last`.
    pub fn clip_depth(self, last: u16) -> Self {
        self.with(|tag| tag.clip_depth = Some(last))
    }

    /// Sets the blend mode.
    pub fn blend(self, mode: BlendMode) -> Self {
        self.with(|tag| tag.blend_mode = Some(mode))
    }

    /// Appends a filter.
    pub fn filter(self, filter: Filter) -> Self {
        self.with(|tag| tag.filters.get_or_insert_default().push(filter))
    }

    /// Sets any other field of the tag.
    pub fn with(mut self, edit: impl FnOnce(&mut swf::PlaceObject<'static>)) -> Self {
        edit(&mut self.tag);
        self
    }

    pub(crate) fn write(self, version: u8, out: &mut Vec<u8>) {
        let code: Vec<_> = self.handlers.iter().map(|(events, source)| (*events, compile(source, version))).collect();
        let mut tag: swf::PlaceObject<'_> = self.tag;
        tag.name = self.name.as_deref().map(SwfStr::from_utf8_str);
        if self.position.is_some() || self.scale.is_some() || self.degrees.is_some() {
            let ((x, y), (scale_x, scale_y)) = (self.position.unwrap_or_default(), self.scale.unwrap_or((1.0, 1.0)));
            let (sin, cos) = self.degrees.unwrap_or_default().to_radians().sin_cos();
            tag.matrix = Some(matrix([scale_x * cos, scale_x * sin, -scale_y * sin, scale_y * cos, x, y]));
        }
        if !code.is_empty() {
            let records = code.iter().map(|(events, code)| swf::ClipAction {
                events: *events,
                key_code: None,
                action_data: code,
            });
            let all_event_flags = code.iter().map(|(events, _)| *events).collect();
            tag.clip_actions = Some(swf::ClipActions { all_event_flags, records: records.collect() });
        }
        let has_effects = tag.filters.is_some() || tag.blend_mode.is_some() || tag.is_bitmap_cached.is_some();
        if has_effects || tag.is_visible.is_some() || tag.background_color.is_some() {
            tag.version = tag.version.max(3);
        }
        swf::write::write_tag(&swf::Tag::PlaceObject(Box::new(tag)), version, out).expect("a valid placement");
    }
}
