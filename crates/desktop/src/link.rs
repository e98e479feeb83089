//! The addresses that a movie asks to have opened.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Escaping these, and all that is not ASCII, leaves nothing that looks like something else or that a shell would read.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\').add(b'^').add(b'|');
/// Browsers take more, but nobody can check it.
const LONGEST: usize = 4096;

/// The address of a web page or an e-mail. Any other kind might run a program or a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub url: String,
    /// The site or the recipient: the part that the user has to judge.
    pub destination: String,
}

impl Link {
    pub fn parse(address: &str) -> Option<Self> {
        let url = utf8_percent_encode(address.trim(), ESCAPED).to_string();
        let (scheme, rest) = url.split_once(':').filter(|_| url.len() <= LONGEST)?;
        let destination = match scheme.to_ascii_lowercase().as_str() {
            "http" | "https" => rest.strip_prefix("//")?.split(['/', '?', '#']).next()?.rsplit('@').next()?,
            "mailto" => rest.split('?').next()?,
            _ => return None,
        };
        (!destination.is_empty()).then(|| Self { destination: destination.into(), url: url.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::Link;

    #[test]
    fn only_pages_and_mail_are_links_and_their_true_site_is_named() {
        let site = |address| Link::parse(address).map(|link| link.destination);
        assert_eq!(site(" HTTP://example.com/a b?c").as_deref(), Some("example.com"));
        assert_eq!(site("https://bank.example@other.example/").as_deref(), Some("other.example"));
        assert_eq!(site("mailto:a@example.com?subject=x").as_deref(), Some("a@example.com"));
        for address in ["javascript:alert(1)", "file:///etc/passwd", "page.html", "--help", "http:x", "http:///x"] {
            assert_eq!(site(address), None, "{address}");
        }
        assert_eq!(Link::parse("http://a.example/\"\u{202e}\n!").unwrap().url, "http://a.example/%22%E2%80%AE%0A!");
    }
}
