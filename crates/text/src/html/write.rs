//! Styled text to the HTML that Flash's `htmlText` gives back.

use crate::{Format, StyledText, is_newline};

pub(crate) fn write(text: &StyledText) -> String {
    let mut html = String::new();
    let mut start = 0;
    for line in text.units().split_inclusive(|&unit| is_newline(unit)) {
        let mut paragraph = Paragraph { html: &mut html, fonts: Vec::new(), styles: Vec::new(), end: "" };
        for (run, format) in text.runs(start..start + line.len()) {
            paragraph.add(String::from_utf16_lossy(&text.units()[run]).trim_end_matches(['\r', '\n']), format);
        }
        paragraph.finish();
        start += line.len();
    }
    html
}

/// Tags always nest in one order: TEXTFORMAT, P or LI, FONTs, then A, B, I and U.
struct Paragraph<'a> {
    html: &'a mut String,
    /// The attributes in force in each open FONT.
    fonts: Vec<[String; 5]>,
    /// The open A, B, I and U, as their start and end tags.
    styles: Vec<(String, &'static str)>,
    end: &'static str,
}

impl Paragraph<'_> {
    fn add(&mut self, text: &str, format: &Format) {
        if self.fonts.is_empty() {
            self.begin(format);
        }
        self.set_font(format);
        let link = || (format!(r#"<A HREF="{}" TARGET="{}">"#, format.url, format.target), "</A>");
        let plain = [(format.bold, "<B>", "</B>"), (format.italic, "<I>", "</I>"), (format.underline, "<U>", "</U>")];
        let plain = plain.into_iter().filter(|(on, ..)| *on).map(|(_, start, end)| (start.to_owned(), end));
        let wanted: Vec<_> = (!format.url.is_empty()).then(link).into_iter().chain(plain).collect();
        if self.styles != wanted {
            self.close_styles();
            self.html.extend(wanted.iter().map(|(start, _)| start.as_str()));
            self.styles = wanted;
        }
        if let Some(tag) = &format.image {
            return self.html.push_str(&tag.write().repeat(text.len()));
        }
        for character in text.chars() {
            match character {
                '&' => self.html.push_str("&amp;"),
                '<' => self.html.push_str("&lt;"),
                '>' => self.html.push_str("&gt;"),
                '"' => self.html.push_str("&quot;"),
                '\'' => self.html.push_str("&apos;"),
                _ => self.html.push(character),
            }
        }
    }

    fn begin(&mut self, format: &Format) {
        let lengths = [
            ("LEFTMARGIN", format.left_margin),
            ("RIGHTMARGIN", format.right_margin),
            ("INDENT", format.indent),
            ("LEADING", format.leading),
            ("BLOCKINDENT", format.block_indent),
        ];
        let set = lengths.iter().filter(|(_, length)| *length != 0.0);
        let mut layout: String = set.map(|(name, length)| format!(r#" {name}="{length}""#)).collect();
        if !format.tab_stops.is_empty() {
            let stops: Vec<_> = format.tab_stops.iter().map(f64::to_string).collect();
            layout += &format!(r#" TABSTOPS="{}""#, stops.join(","));
        }
        if !layout.is_empty() {
            *self.html += &format!("<TEXTFORMAT{layout}>");
        }
        match format.bullet {
            true => *self.html += "<LI>",
            false => *self.html += &format!(r#"<P ALIGN="{}">"#, format.align.name().to_uppercase()),
        }
        self.end = match (format.bullet, layout.is_empty()) {
            (true, true) => "</LI>",
            (true, false) => "</LI></TEXTFORMAT>",
            (false, true) => "</P>",
            (false, false) => "</P></TEXTFORMAT>",
        };
    }

    /// Goes back to an open FONT that fits, or opens one with the attributes that differ.
    fn set_font(&mut self, format: &Format) {
        /// How many open FONTs are searched, which keeps the work linear.
        const SEARCHED: usize = 64;
        let color = format.color;
        let wanted = [
            format!(r#" FACE="{}""#, format.font),
            format!(r#" SIZE="{}""#, format.size),
            format!(r##" COLOR="#{:02X}{:02X}{:02X}""##, color.r, color.g, color.b),
            format!(r#" LETTERSPACING="{}""#, format.letter_spacing),
            format!(r#" KERNING="{}""#, u8::from(format.kerning)),
        ];
        match self.fonts.iter().rev().take(SEARCHED).position(|font| *font == wanted) {
            Some(0) => {}
            Some(inner) => self.close_fonts(self.fonts.len() - inner),
            None => {
                self.close_styles();
                let differs = |index: &usize| self.fonts.last().is_none_or(|font| font[*index] != wanted[*index]);
                let attributes: String =
                    (0..wanted.len()).filter(differs).map(|index| wanted[index].as_str()).collect();
                *self.html += &format!("<FONT{attributes}>");
                self.fonts.push(wanted);
            }
        }
    }

    fn close_styles(&mut self) {
        self.html.extend(self.styles.drain(..).rev().map(|(_, end)| end));
    }

    fn close_fonts(&mut self, kept: usize) {
        self.close_styles();
        self.html.extend(self.fonts.drain(kept..).map(|_| "</FONT>"));
    }

    fn finish(mut self) {
        self.close_fonts(0);
        self.html.push_str(self.end);
    }
}
