//! The paths by which a host names what is in a movie, such as `menu.items[2].label`.

/// The names along a path.
pub fn names_in(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    let has_names = !path.is_empty();
    let names = path.strip_prefix('[').unwrap_or(path).split(['.', '[']);
    names.filter(move |_| has_names).map(|name| name.strip_suffix(']').unwrap_or(name))
}

/// All but the last name of a path, and the last, unless it has none.
pub fn split_path(path: &str) -> Option<(impl Iterator<Item = &str>, &str)> {
    let mut names = names_in(path);
    let last = names.next_back().filter(|name| !name.is_empty())?;
    Some((names, last))
}

#[test]
fn brackets_part_names_as_dots_do() {
    assert!(names_in("a[0][12].b").eq(["a", "0", "12", "b"]));
    assert!(names_in("[3].b").eq(["3", "b"]));
    assert!(split_path("a.").is_none() && split_path("a[]").is_none() && split_path("").is_none());
}
