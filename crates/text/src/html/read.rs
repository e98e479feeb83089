//! HTML to styled text.

use std::sync::Arc;

use acetate_scene::Color;

use super::tokens::{Token, attributes, has_bare_value, leading_digits, tokens, unescape};
use super::{Display, StyleSheet};
use crate::{Align, Format, ImageTag, NEWLINE, StyledText, utf16};

const SPACE: u16 = b' ' as u16;

/// What decides how HTML is read.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub base: &'a Arc<Format>,
    pub styles: Option<&'a StyleSheet>,
    pub multiline: bool,
    pub condense_white: bool,
    pub swf_version: u8,
    pub is_scaleform: bool,
}

struct Element {
    name: String,
    format: Arc<Format>,
    is_hidden: bool,
    /// Whether it is a tag of a style sheet's own that ends its line. A hidden one does too.
    is_block: bool,
}

struct Reader<'a> {
    reading: Reading<'a>,
    text: StyledText,
    open: Vec<Element>,
    in_paragraph: bool,
    /// The format inside the last `font` element that was closed.
    last_font: Option<Arc<Format>>,
}

pub(crate) fn read(html: &str, mut reading: Reading<'_>) -> StyledText {
    // Before SWF 7, paragraphs break lines in any field.
    reading.multiline |= reading.swf_version < 7;
    let mut reader =
        Reader { reading, text: StyledText::default(), open: Vec::new(), in_paragraph: false, last_font: None };
    for token in tokens(html) {
        match token {
            Token::Text(text) => reader.add_text(text),
            // Flash gives up here, and keeps what it has. Scaleform reads on.
            Token::Open { attributes, .. } if !reading.is_scaleform && has_bare_value(attributes) => break,
            Token::Open { name, attributes, is_empty } => {
                reader.open(&name, attributes);
                if is_empty {
                    reader.close(&name);
                }
            }
            Token::Close(name) => reader.close(&name),
        }
    }
    reader.text
}

impl Reader<'_> {
    fn format(&self) -> Arc<Format> {
        self.open.last().map_or(self.reading.base, |element| &element.format).clone()
    }

    fn is_hidden(&self) -> bool {
        self.open.last().is_some_and(|element| element.is_hidden)
    }

    fn add_text(&mut self, text: &str) {
        let Reading { condense_white, swf_version, .. } = self.reading;
        let is_white = |unit: u16| matches!(u8::try_from(unit), Ok(b' ' | b'\t' | b'\r' | b'\n'));
        let mut units = utf16(&unescape(text));
        if self.is_hidden() || (swf_version < 8 && text.encode_utf16().all(is_white)) {
            return;
        }
        if condense_white {
            // From SWF 8, white space also vanishes after that of other elements, and at the start of a line.
            let mut after_white = swf_version >= 8 && self.text.units().last().is_none_or(|&last| is_white(last));
            units.retain(|&unit| !(std::mem::replace(&mut after_white, is_white(unit)) && after_white));
        }
        for unit in &mut units {
            match *unit {
                white if condense_white && is_white(white) => *unit = SPACE,
                newline if crate::is_newline(newline) => *unit = NEWLINE,
                _ => {}
            }
        }
        self.text.push(&units, &self.format());
    }

    fn open(&mut self, name: &str, attribute_text: &str) {
        let mut format = Format::clone(&self.format());
        let mid_line = self.text.units().last().is_some_and(|&last| last != NEWLINE);
        match name {
            "br" | "sbr" => {
                if self.reading.multiline || name == "sbr" {
                    self.text.push(&[NEWLINE], &self.format());
                }
                return;
            }
            "img" => return self.add_image(format, attribute_text),
            "tab" => return self.text.push(&[b'\t'.into()], &self.format()),
            "p" => self.in_paragraph = true,
            "li" => {
                if self.reading.multiline && mid_line {
                    self.text.push(&[NEWLINE], &self.format());
                }
                format.bullet = true;
            }
            "b" => format.bold = true,
            "i" => format.italic = true,
            "u" => format.underline = true,
            _ => {}
        }
        let class = attributes(attribute_text).find(|(key, _)| key == "class").map(|(_, class)| class.to_lowercase());
        // A style sheet cannot restyle the tags that only format, nor make any of Flash's own break a line.
        let only_formats = matches!(name, "b" | "i" | "u" | "font" | "span" | "textformat");
        let is_built_in = only_formats || matches!(name, "p" | "li" | "a");
        let selectors = [
            (!only_formats).then(|| name.into()),
            (name == "a").then(|| "a:link".into()),
            class.map(|class| format!(".{class}")),
        ];
        let mut display = Display::Inline;
        for style in selectors.iter().flatten().filter_map(|selector| self.reading.styles?.get(selector)) {
            format = format.with(&style.format);
            display = style.display.unwrap_or(Display::Block);
        }
        for (key, value) in attributes(attribute_text) {
            set_attribute(&mut format, name, &key, &value, self.reading);
        }
        let is_hidden = self.is_hidden() || display == Display::None;
        let is_block = !is_built_in && display != Display::Inline;
        self.open.push(Element { name: name.into(), format: Arc::new(format), is_hidden, is_block });
    }

    fn add_image(&mut self, format: Format, attribute_text: &str) {
        let attributes: Vec<_> = attributes(attribute_text).map(|(key, value)| (key, value.to_string())).collect();
        if let Some(tag) = ImageTag::read(&attributes, self.reading.is_scaleform).filter(|_| !self.is_hidden()) {
            self.text.push(&[SPACE], &Arc::new(Format { image: Some(Arc::new(tag)), ..format }));
        }
    }

    /// An end tag that does not match the innermost element is ignored.
    fn close(&mut self, name: &str) {
        let was_hidden = self.is_hidden();
        let Some(Element { format, is_block, .. }) = self.open.pop_if(|element| element.name == name) else { return };
        let ends_line = match name {
            "p" => std::mem::take(&mut self.in_paragraph) && self.reading.multiline,
            "li" => self.reading.multiline,
            _ => is_block && self.text.units().last() != Some(&NEWLINE),
        };
        match name {
            "font" => self.last_font = Some(format),
            _ if !ends_line || self.is_hidden() || (was_hidden && !is_block) => {}
            "p" => self.text.push(&[NEWLINE], &Arc::new(self.format_of_break(&format))),
            _ => self.text.push(&[NEWLINE], &format),
        }
    }

    /// The break after a `p` keeps the paragraph's layout and the last font, and none of the style.
    fn format_of_break(&self, paragraph: &Format) -> Format {
        let base = self.reading.base;
        let font = if self.reading.styles.is_some() { paragraph } else { self.last_font.as_ref().unwrap_or(base) };
        Format {
            font: font.font.clone(),
            size: font.size,
            color: font.color,
            letter_spacing: font.letter_spacing,
            kerning: font.kerning,
            bold: base.bold,
            italic: base.italic,
            underline: base.underline,
            url: Arc::default(),
            target: Arc::default(),
            ..paragraph.clone()
        }
    }
}

fn set_attribute(format: &mut Format, tag: &str, key: &str, value: &str, reading: Reading<'_>) {
    let swf_version = reading.swf_version;
    let parse = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let set = |length: &mut f64| *length = parse(value).unwrap_or(*length);
    match (tag, key) {
        ("p", "align") => format.align = Align::from_name(value).unwrap_or(format.align),
        ("a", "href") => format.url = value.into(),
        ("a", "target") => format.target = value.into(),
        ("font", "face") => format.font = value.into(),
        ("font", "size") => format.size = font_size(value, format.size, swf_version).unwrap_or(format.size),
        ("font", "color") => format.color = color(value, format.color.a).unwrap_or(format.color),
        ("font", "alpha") if reading.is_scaleform => format.color.a = color(value, 0).map_or(format.color.a, |it| it.b),
        ("font", "letterspacing") => set(&mut format.letter_spacing),
        ("font", "kerning") if swf_version >= 8 && matches!(value, "0" | "1") => format.kerning = value == "1",
        ("textformat", "leftmargin") => set(&mut format.left_margin),
        ("textformat", "rightmargin") => set(&mut format.right_margin),
        ("textformat", "indent") => set(&mut format.indent),
        ("textformat", "blockindent") => set(&mut format.block_indent),
        ("textformat", "leading") => set(&mut format.leading),
        ("textformat", "tabstops") => {
            format.tab_stops = value.trim_matches(['[', ']']).split(',').filter_map(parse).collect()
        }
        _ => {}
    }
}

/// A whole size, or with a sign a step from the present one.
fn font_size(value: &str, present: f64, swf_version: u8) -> Option<f64> {
    let value = value.trim_start();
    let amount: f64 = leading_digits(value.strip_prefix(['+', '-']).unwrap_or(value), 10).parse().ok()?;
    let size = match value.chars().next() {
        Some('+') => present + amount,
        Some('-') => present - amount,
        _ => amount,
    };
    Some(size.clamp(1.0, if swf_version < 13 { 127.0 } else { i32::MAX.into() }))
}

/// The last six of the hexadecimal digits after a `#`.
fn color(value: &str, alpha: u8) -> Option<Color> {
    let digits = leading_digits(value.strip_prefix('#')?.trim_start(), 16);
    let [_, r, g, b] = u32::from_str_radix(&digits[digits.len().saturating_sub(6)..], 16).ok()?.to_be_bytes();
    Some(Color::rgba(r, g, b, alpha))
}
