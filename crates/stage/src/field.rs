//! Text fields on the stage: their fonts, and the nodes that show them.

use std::sync::Arc;

use acetate_scene::{Color, Matrix, Node, NodeId, PixelSnapping, Rect, Shape};
use acetate_swf::{Character, EditText, FieldFlags, TextAlign, TextSettings};
use acetate_text::{
    Align, AntiAliasing, AutoSize, Field, Fonts, Format, NamedPicture, Rules, Screen, Selection, utf16,
};

use crate::field_assets::FieldAssets;
use crate::{Definition, InstanceId, Kind, LinkedMovie, Model, Stage};

/// How far device text may lean and still count as upright.
const UPRIGHT: f64 = 0.006;

/// The ratio of a field's two scales is rounded to this many steps.
const SQUEEZE_STEPS: f64 = 256.0;

/// What laying a field out costs, in simple instructions, and what each character adds.
const LAYOUT_COST: usize = 100;
const LAYOUT_COST_PER_UNIT: usize = 8;

/// A live text field.
#[derive(Debug)]
pub struct FieldInstance {
    /// The text and its box.
    pub field: Field,
    /// The script variable that it shows; may be empty.
    pub variable: String,
    /// How many characters can be typed; 0 for any number.
    pub max_chars: u32,
    /// Which characters can be typed, as in `A-Z0-9^Q`; with none, all.
    pub restrict: Option<String>,
    /// How its glyphs are to be smoothed.
    pub anti_aliasing: AntiAliasing,
    /// What the movie gave as its text, while a translation of that shows.
    pub untranslated: Option<String>,
    /// The child node that holds the glyphs, so that they can be clipped without the border.
    text_node: NodeId,
    frame: Option<Shape>,
}

impl FieldInstance {
    pub(crate) fn new(stage: &mut Stage, node: NodeId, definition: &Definition, tag: &EditText) -> Self {
        let Definition { movie, id, .. } = definition;
        let has = |flag| tag.flags.contains(flag);
        let class_id = || movie.library.find_symbol(tag.font_class.as_ref()?);
        let font = tag.font.or_else(class_id).and_then(|id| movie.font(id));
        // The name under which a missing font was imported lets the host's font map stand in for it.
        let imports = movie.library.imports().iter().flat_map(|import| &import.symbols);
        let import_name = imports.filter(|symbol| Some(symbol.id) == tag.font).map(|symbol| &symbol.name).next();
        // Scaleform's menus import one stand-in under several names, each of which is mapped to a font of its own.
        let mapped_name = import_name.filter(|name| name.starts_with('$'));
        let name = mapped_name.or(font.map(|font| &font.name)).or(import_name).or(tag.font_class.as_ref());
        let swf_version = movie.library.header().version;
        let defaults = Format::default();
        let format = Format {
            font: name.map_or(defaults.font.clone(), |name| name.as_str().into()),
            size: tag.size.unwrap_or(defaults.size),
            color: tag.color.unwrap_or(Color::BLACK),
            bold: !has(FieldFlags::HTML) && font.is_some_and(|font| font.bold),
            italic: !has(FieldFlags::HTML) && font.is_some_and(|font| font.italic),
            align: match tag.align {
                // Hence the empty paragraph that authoring tools put in such a field.
                _ if has(FieldFlags::HTML) && tag.text.is_none() => Align::Left,
                TextAlign::Left => Align::Left,
                TextAlign::Center => Align::Center,
                TextAlign::Right => Align::Right,
                TextAlign::Justify => Align::Justify,
            },
            left_margin: tag.left_margin,
            right_margin: tag.right_margin,
            indent: tag.indent.round_ties_even(),
            leading: tag.leading,
            ..defaults
        };
        let rules = Rules {
            swf_version,
            html: has(FieldFlags::HTML),
            multiline: has(FieldFlags::MULTILINE),
            condense_white: false,
            word_wrap: has(FieldFlags::WORD_WRAP),
            password: has(FieldFlags::PASSWORD),
            editable: !has(FieldFlags::READ_ONLY),
            selectable: !has(FieldFlags::NO_SELECT),
            embed_fonts: has(FieldFlags::USE_OUTLINES),
            device_fallback: has(FieldFlags::USE_OUTLINES),
            auto_size: if has(FieldFlags::AUTO_SIZE) { AutoSize::Left } else { AutoSize::None },
            is_scaleform: stage.extensions.are_enabled,
            screen: (!stage.extensions.are_enabled).then(Screen::default),
            ..Rules::default()
        };
        let mut field = Field::new(tag.bounds, format, rules);
        let look = field.look_mut();
        (look.border, look.background) = (has(FieldFlags::BORDER), has(FieldFlags::BORDER));
        field.set_html(&utf16(tag.text.as_deref().unwrap_or_default()));
        let text_node = stage.scene.add(Node::default());
        stage.put_at(node, 0, text_node);
        let (variable, max_chars) = (tag.variable.clone(), tag.max_length.into());
        Self {
            field,
            variable,
            max_chars,
            restrict: None,
            anti_aliasing: movie.library.text_settings(*id).map(anti_aliasing).unwrap_or_default(),
            untranslated: None,
            text_node,
            frame: None,
        }
    }
}

fn is_upright(matrix: &Matrix) -> bool {
    matrix.a > 0.0 && matrix.d > 0.0 && matrix.b.abs() < UPRIGHT && matrix.c.abs() < UPRIGHT
}

fn anti_aliasing(settings: TextSettings) -> AntiAliasing {
    let mut kept = AntiAliasing::default();
    kept.set_kind(if settings.is_advanced { "advanced" } else { "normal" });
    kept.set_grid_fit(AntiAliasing::GRID_FITS.get(usize::from(settings.grid_fit)).unwrap_or(&"none"));
    kept.set_thickness(settings.thickness.into());
    kept.set_sharpness(settings.sharpness.into());
    kept
}

impl LinkedMovie {
    /// A text field of this size as `createTextField` makes it: empty, selectable and read-only. With a
    /// negative size, its box lies to the left of its origin, or above.
    pub fn empty_field(self: &Arc<Self>, width: f64, height: f64) -> Definition {
        let bounds = Rect::new(width.min(0.0), height.min(0.0), width.max(0.0), height.max(0.0));
        self.blank_field(bounds, FieldFlags::READ_ONLY)
    }

    pub(crate) fn blank_field(self: &Arc<Self>, bounds: Rect, flags: FieldFlags) -> Definition {
        let tag = EditText {
            bounds,
            flags,
            font: None,
            font_class: None,
            size: None,
            color: None,
            max_length: 0,
            align: TextAlign::Left,
            left_margin: 0.0,
            right_margin: 0.0,
            indent: 0.0,
            leading: 0.0,
            variable: String::new(),
            text: None,
        };
        Definition { movie: self.clone(), id: 0, character: Character::EditText(Arc::new(tag)) }
    }
}

impl Stage {
    /// The instance's text, if it is a text field. Its layout may be out of date.
    pub fn field(&self, id: InstanceId) -> Option<&FieldInstance> {
        match &self.get(id)?.kind {
            Kind::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The instance's text to change, if it is a text field. Its layout may be out of date.
    pub fn field_mut(&mut self, id: InstanceId) -> Option<&mut FieldInstance> {
        match &mut self.get_mut(id)?.kind {
            Kind::Field(field) => Some(field),
            _ => None,
        }
    }

    /// Selects all the text of an instance that is a text field.
    pub fn select_all(&mut self, id: InstanceId) {
        let selects = !self.extensions_of(id).no_auto_selection;
        if let Some(live) = self.field_mut(id).filter(|_| selects) {
            live.field.select(Selection { anchor: 0, caret: live.field.text().units().len() });
        }
    }

    /// Whether a field that takes typing has the focus.
    pub fn wants_text(&self) -> bool {
        self.focus().and_then(|id| self.field(id)).is_some_and(|live| live.field.rules().editable)
    }

    /// The text fields, oldest first.
    pub fn fields(&self) -> impl Iterator<Item = InstanceId> {
        self.fields.iter().copied().filter(|&id| self.instances.contains_key(id))
    }

    /// The fonts from outside the movie, to change. Every field is then laid out again.
    pub fn fonts_mut(&mut self) -> &mut Fonts {
        for index in 0..self.fields.len() {
            if let Some(live) = self.field_mut(self.fields[index]) {
                live.field.invalidate();
            }
        }
        &mut self.assets.fonts
    }

    /// The addresses in a field's `<img>` tags that are neither its movie's symbols nor have been tried.
    pub fn wanted_pictures(&self, id: InstanceId) -> Vec<String> {
        let Some((instance, live)) = self.get(id).zip(self.field(id)) else { return Vec::new() };
        let tags = live.field.text().runs(0..usize::MAX).filter_map(|(_, format)| format.image.as_ref());
        let is_wanted = |source: &&String| {
            !self.assets.pictures.contains_key(*source) && instance.definition.movie.find_artwork(source).is_none()
        };
        tags.map(|tag| &tag.source).filter(is_wanted).cloned().collect()
    }

    /// Sets what the `<img>` tags with this address show.
    pub fn set_field_picture(&mut self, address: String, picture: Option<Shape>) {
        if self.assets.pictures.insert(address, picture).is_some() {
            self.fonts_mut();
        }
    }

    /// Lays out a field that need not be on the stage, with the fonts of `movie`.
    pub fn lay_out(&self, field: &mut Field, movie: &Arc<LinkedMovie>) {
        field.lay_out(&self.assets.fonts, &FieldAssets { movie, shared: &self.assets });
        field.fit();
    }

    /// Whether a character typed into a field would have a glyph.
    pub(crate) fn field_can_show(&self, id: InstanceId, character: char) -> bool {
        let Some((instance, live)) = self.get(id).zip(self.field(id)) else { return false };
        let assets = FieldAssets { movie: &instance.definition.movie, shared: &self.assets };
        live.field.can_show(character, &self.assets.fonts, &assets)
    }

    /// Tells a field how it lies on the screen, and whether it is in a mask.
    fn situate_field(&mut self, id: InstanceId) -> Option<()> {
        let rules = self.field(id)?.field.rules();
        let node = self.instances[id].node;
        let screen = rules.screen.filter(|_| !rules.embed_fonts).and_then(|_| self.screen_of(node)).or(rules.screen);
        let is_in_mask = self.scene.ancestry(node).any(|node| self.is_hard_mask(node));
        let field = &mut self.field_mut(id)?.field;
        if field.rules().screen != screen {
            field.rules_mut().screen = screen;
        }
        if field.look().is_in_mask != is_in_mask {
            field.look_mut().is_in_mask = is_in_mask;
        }
        Some(())
    }

    fn screen_of(&self, node: NodeId) -> Option<Screen> {
        let world = Some(self.scene.world_matrix(node)).filter(is_upright)?;
        // Matrices are kept in single precision, so scales that are meant to be equal often are not quite.
        let squeeze = (world.d / world.a * SQUEEZE_STEPS).round() / SQUEEZE_STEPS;
        let scale = world.d * self.viewport.matrix().d;
        (squeeze.is_normal() && scale.is_normal()).then_some(Screen { scale, squeeze })
    }

    fn is_hard_mask(&self, node: NodeId) -> bool {
        let is_soft = |masked: NodeId| self.scene[masked].is_cached() && self.scene[node].is_cached();
        self.scene[node].clip_depth.is_some() || self.scene.masked(node).is_some_and(|masked| !is_soft(masked))
    }

    /// Puts the clips that stand for a field's `<img>` tags where its text has room for them.
    fn arrange_picture_clips(&mut self, field: InstanceId, pictures: Vec<NamedPicture>) {
        for NamedPicture { name, shape, matrix } in pictures {
            let Some(clip) = self.child_named(field, &name, |other| other == name) else { continue };
            let is_symbol = self.instances[clip].definition.id != 0;
            let node = &mut self.scene[self.instances[clip].node];
            node.visible = matrix.is_some();
            node.matrix = matrix.unwrap_or(node.matrix);
            if !is_symbol {
                node.shape = Some(shape);
            }
        }
    }

    /// Brings a field's layout up to date, and lends it out for its measures. Its box stays as it is.
    pub fn lay_out_field(&mut self, id: InstanceId) -> Option<&mut Field> {
        self.situate_field(id)?;
        let instance = self.instances.get_mut(id)?;
        let Kind::Field(live) = &mut instance.kind else { return None };
        let movie = &instance.definition.movie;
        if live.field.needs_layout() {
            let cost = LAYOUT_COST + LAYOUT_COST_PER_UNIT * live.field.text().units().len();
            self.work += cost * live.field.rules().text_fit.layouts();
        }
        live.field.lay_out(&self.assets.fonts, &FieldAssets { movie, shared: &self.assets });
        Some(&mut live.field)
    }

    /// Brings a field's layout, box and nodes up to date, and lends it out.
    pub fn refresh_field(&mut self, id: InstanceId) -> Option<&mut Field> {
        self.lay_out_field(id)?.fit();
        let instance = self.instances.get_mut(id)?;
        let Kind::Field(live) = &mut instance.kind else { return None };
        let drawing = live.field.take_drawing();
        let is_redrawn = drawing.is_some();
        let mut pictures = Vec::new();
        if let Some(drawing) = drawing {
            pictures = drawing.named_pictures;
            live.frame = Some(drawing.frame);
            let text = &mut self.scene[live.text_node];
            (text.shape, text.scroll_rect) = (Some(drawing.text), drawing.clip);
            text.matrix = drawing.clip.map_or(Matrix::IDENTITY, |clip| Matrix::translate(clip.left, clip.top));
            let is_on_pixels = live.field.rules().screen.is_some() && !live.field.rules().embed_fonts;
            text.pixel_snapping = if is_on_pixels { PixelSnapping::Always } else { PixelSnapping::Never };
        }
        // Flash cannot turn or mirror device text, and then leaves out its box too, though not its bounds.
        let shows = live.field.rules().embed_fonts || is_upright(&self.scene.world_matrix(instance.node));
        if is_redrawn || self.scene[live.text_node].visible != shows {
            let blank = || Shape::with_bounds(Vec::new(), live.field.bounds(), live.field.bounds());
            self.scene[instance.node].shape = if shows { live.frame.clone() } else { Some(blank()) };
            self.scene[live.text_node].visible = shows;
        }
        self.arrange_picture_clips(id, pictures);
        Some(&mut self.field_mut(id)?.field)
    }

    /// Brings every field on the stage up to date. Call it before drawing the scene, or testing it for hits.
    pub fn refresh_fields(&mut self) {
        for index in 0..self.fields.len() {
            let id = self.fields[index];
            if self.get(id).is_some_and(|instance| instance.model == Model::Avm1) || self.is_on_stage(id) {
                self.refresh_field(id);
            }
        }
    }
}
