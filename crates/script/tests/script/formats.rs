use acetate_script::xml::{self, SyntaxError, Token, Tokens};
use acetate_script::{css, percent};

#[test]
fn xml_is_split_into_tokens_up_to_the_first_error() {
    let tokens: Vec<_> = Tokens::new("<?xml?><a b = '1'>x<!--c--><![cdata[<]]><d/></a ><e f='>g").collect();
    let expected = [
        Ok(Token::Instruction("<?xml?>")),
        Ok(Token::Start { name: "a", attributes: vec![("b", "1")], is_empty: false }),
        Ok(Token::Text("x")),
        Ok(Token::Comment("c")),
        Ok(Token::CharacterData("<")),
        Ok(Token::Start { name: "d", attributes: Vec::new(), is_empty: true }),
        Ok(Token::End("a")),
        Err(SyntaxError::UnterminatedAttribute),
    ];
    assert_eq!(tokens, expected);
}

#[test]
fn unknown_entities_stay() {
    assert_eq!(xml::unescape("&lt;&#65;&#x42;&copy;&"), "<AB&copy;&");
    assert_eq!(xml::escape("a<'&"), "a&lt;&apos;&amp;");
}

#[test]
fn css_gives_camel_case_declarations_or_nothing() {
    let rules = css::parse("p, .a { font-size: 12px; /* no */ }").unwrap();
    assert_eq!(rules[0].selectors, ["p", ".a"]);
    assert_eq!(rules[0].declarations, [("fontSize".into(), "12px".into())]);
    assert_eq!(css::parse("p a { color: red }"), None);
    assert_eq!(css::font_list("Arial, serif"), "Arial,_serif");
}

#[test]
fn percent_encoding_round_trips_and_drops_broken_escapes() {
    assert_eq!(percent::encode("é a_.".as_bytes(), "_"), "%C3%A9%20a_%2E");
    assert_eq!(percent::decode(b"%C3%a9+a%4zb%00c"), "é ab".as_bytes());
    assert!(percent::form_pairs("a=1=2&&b").eq([("a", Some("1=2")), ("b", None)]));
}
