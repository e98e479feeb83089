use std::sync::Arc;

use acetate_text::{Format, FormatChange, Style, StyledText, utf16};

use crate::{field, plain};

const FONT: &str = r##"<FONT FACE="Box" SIZE="20" COLOR="#000000" LETTERSPACING="0" KERNING="0">"##;

#[test]
fn html_comes_back_as_flash_writes_it() {
    let source = "<P Align='right'>a<i><b>b</b>&lt;</i><font color='#f00' size='+2'>c</font>d</p><li>e</li>";
    let expected = format!(
        r##"<P ALIGN="RIGHT">{FONT}a<B><I>b</I></B><I>&lt;</I><FONT SIZE="22" COLOR="#000F00">c</FONT>d{}"##,
        r##"<FONT SIZE="22" COLOR="#000F00"></FONT></FONT></P>"##
    );
    let field = field(source, |_| {});
    assert_eq!(plain(&field), "ab<cd\re\r");
    let html = String::from_utf16_lossy(&field.html());
    assert_eq!(html.split_once("<LI>").unwrap().0, expected);
}

#[test]
fn white_space_follows_the_version() {
    let text = |version| {
        plain(&field(" a \n b <b> c</b> ", |rules| (rules.swf_version, rules.condense_white) = (version, true)))
    };
    assert_eq!((text(7), text(8)), (" a b  c".into(), "a b c ".into()));
    assert_eq!(plain(&field("a<br>b<p>c</p>", |rules| rules.multiline = false)), "abc");
}

#[test]
fn a_style_sheet_styles_tags_and_classes() {
    let style = |size| Style { format: FormatChange { size: Some(size), ..FormatChange::default() }, display: None };
    let mut field = field("", |_| {});
    field.set_style_sheet(Some(Arc::new(
        [("h".into(), style(30.0)), (".small".into(), style(8.0))].into_iter().collect(),
    )));
    field.set_html(&utf16("<H>a</H><span class='Small'>b</span>"));
    assert_eq!(plain(&field), "a\rb");
    assert_eq!([0, 2].map(|index| field.text().format_at(index).unwrap().size), [30.0, 8.0]);
}

#[test]
fn any_markup_is_read_and_laid_out() {
    let pieces =
        ["<", ">", "/", "p", "li", "font ", "size=", "'", "\"", "&", "#", ";", "9", "é", "😀", " ", "\n", "<br>", "\t"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let source: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut field = field(&source, |rules| rules.word_wrap = true);
        assert_eq!(field.layout().lines().last().unwrap().range.end, field.text().units().len());
        assert!(field.take_drawing().is_some());
    }
}

#[test]
fn runs_agree_with_a_format_for_each_unit() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut text, mut sizes) = (StyledText::default(), Vec::new());
    for _ in 0..500 {
        let (start, size, length) = (random.usize(..=sizes.len()), f64::from(random.u8(..3)), random.usize(..4));
        let range = start..sizes.len().min(start + random.usize(..4));
        if random.bool() {
            text.replace(range.clone(), &vec![0; length], &Arc::new(Format { size, ..Format::default() }));
            sizes.splice(range, vec![size; length]);
        } else {
            text.restyle(range.clone(), &FormatChange { size: Some(size), ..FormatChange::default() });
            sizes[range].fill(size);
        }
        let runs: Vec<_> = text.runs(0..usize::MAX).map(|(run, format)| vec![format.size; run.len()]).collect();
        assert_eq!(runs, sizes.chunk_by(|a, b| a == b).collect::<Vec<_>>());
    }
}
